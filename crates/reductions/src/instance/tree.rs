//! Reading a graph as a rooted tree.

use super::Instance;
use posetgames_game_core::{Error, Result};
use posetgames_geography::{Geography, Link, Start, Variant, Vertex};
use posetgames_graph_formats::Graph;
use std::sync::Arc;

impl Instance {
    /// Treeography on a tree whose arcs lead from parent to child.
    ///
    /// If its edges have no direction, the root is the graph's start vertex.
    pub fn tree(graph: &Graph) -> Result<Self> {
        let size = graph.vertex_count();
        let mut exits = vec![Vec::new(); size];
        let mut entered = vec![false; size];
        for edge in graph.edges() {
            exits[edge.from()].push(edge.to());
            entered[edge.to()] = true;
            if !edge.is_directed() {
                exits[edge.to()].push(edge.from());
                entered[edge.from()] = true;
            }
        }
        let root = graph.start()?.or(entered.iter().position(|&entered| !entered));
        let root = root.ok_or_else(|| {
            Error::input("the tree has no root")
                .remark("point its arcs from parent to child, or name a start")
        })?;

        let mut parents = vec![None; size];
        parents[root] = Some(root);
        let (mut links, mut waiting) = (Vec::new(), vec![root]);
        while let Some(node) = waiting.pop() {
            for &child in &exits[node] {
                if parents[child].is_none() {
                    parents[child] = Some(node);
                    links.push(Link::arc(node, child));
                    waiting.push(child);
                } else if parents[child] != Some(node) && parents[node] != Some(child) {
                    let name = graph.name(child);
                    return Err(Error::input(format!("this is no tree: two paths lead to {name}")));
                }
            }
        }
        if let Some(stray) = parents.iter().position(Option::is_none) {
            let (root, stray) = (graph.name(root), graph.name(stray));
            let fault = format!("this is no tree: no path leads from the root {root} to {stray}");
            return Err(Error::input(fault));
        }
        let start = Start::FirstMove(Vertex(root));
        Ok(Self::Tree(Arc::new(Geography::new(graph.names(), links, Variant::Vertex, start)?)))
    }
}

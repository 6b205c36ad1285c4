//! Posets to and from graphs.

use super::Poset;
use petgraph::graph::{DiGraph, IndexType, NodeIndex};
use posetgames_game_core::Result;
use std::fmt::Display;

impl Poset {
    /// The order in which an arc from u to v means u < v. Node weights become names.
    ///
    /// ```
    /// # use posetgames_poset_core::Poset;
    /// let poset = Poset::named(["a", "b", "c"], [(0, 1), (1, 2), (0, 2)])?;
    /// let diagram = poset.to_petgraph();
    /// assert_eq!(diagram.edge_count(), 2);
    /// assert_eq!(Poset::from_petgraph(&diagram)?, poset);
    /// # Ok::<(), posetgames_game_core::Error>(())
    /// ```
    pub fn from_petgraph<N: Display, E, Ix: IndexType>(graph: &DiGraph<N, E, Ix>) -> Result<Self> {
        let arcs = graph.raw_edges().iter().map(|arc| (arc.source().index(), arc.target().index()));
        Self::named(graph.node_weights().map(N::to_string), arcs)
    }

    /// The Hasse diagram, with arcs pointing up and names as node weights.
    pub fn to_petgraph(&self) -> DiGraph<String, ()> {
        let mut graph = DiGraph::new();
        for x in self.elements() {
            graph.add_node(self.name(x).into_owned());
        }
        for (x, y) in self.covers() {
            graph.add_edge(NodeIndex::new(x.index()), NodeIndex::new(y.index()), ());
        }
        graph
    }
}

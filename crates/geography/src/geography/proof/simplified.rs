//! Geography with every position put in a standard form that has the same winner.
//!
//! What the token can no longer reach counts as used. In the edge game, two links that undo each
//! other count as used too: whoever wins without them answers one with the other.

use crate::{Geography, Link, Trail, Variant};
use posetgames_game_core::Game;
use std::collections::BTreeMap;

/// A game whose positions are those of `graph`.
pub(crate) struct Simplified<'a, G> {
    rules: &'a G,
    graph: &'a Geography,
    /// In the edge game, each group of equal links by their indexes.
    bundles: BTreeMap<Link, Vec<usize>>,
}

impl<'a, G> Simplified<'a, G> {
    pub fn new(rules: &'a G, graph: &'a Geography) -> Self {
        let mut bundles = BTreeMap::<_, Vec<_>>::new();
        if graph.variant() == Variant::Edge {
            for (index, &link) in graph.links().iter().enumerate() {
                bundles.entry(link).or_default().push(index);
            }
        }
        Self { rules, graph, bundles }
    }

    fn cancel(&self, position: &Trail) -> Trail {
        let open = |links: &Vec<usize>| links.iter().filter(|&&i| !position.has_used(i)).count();
        let mut cancelled = position.clone();
        for (link, links) in &self.bundles {
            let left = if link.two_way || link.from == link.to {
                open(links) % 2
            } else {
                let opposite = self.bundles.get(&Link::arc(link.to, link.from));
                open(links).saturating_sub(opposite.map_or(0, open))
            };
            links.iter().enumerate().for_each(|(rank, &i)| cancelled.used.set(i, rank >= left));
        }
        cancelled
    }

    fn forget_unreachable(&self, position: &Trail) -> Trail {
        let mut simple = position.clone();
        simple.used.insert_range(..);
        let mut seen = vec![false; self.graph.vertex_count()];
        let mut waiting = Vec::from_iter(position.token);
        while let Some(v) = waiting.pop() {
            if std::mem::replace(&mut seen[v as usize], true) {
                continue;
            }
            for (step, link) in self.graph.open_exits(position, v) {
                let is_edge_game = self.graph.variant() == Variant::Edge;
                simple.used.remove(if is_edge_game { link } else { step.to } as usize);
                waiting.push(step.to);
            }
        }
        simple
    }
}

impl<G: Game<Position = Trail>> Game for Simplified<'_, G> {
    type Position = Trail;
    type Move = G::Move;

    fn start(&self) -> Trail {
        self.rules.start()
    }

    fn moves(&self, position: &Trail) -> Vec<G::Move> {
        self.rules.moves(position)
    }

    fn play(&self, position: &Trail, chosen: &G::Move) -> Trail {
        self.forget_unreachable(&self.cancel(&self.rules.play(position, chosen)))
    }

    fn heap_size(&self, position: &Trail) -> usize {
        self.rules.heap_size(position)
    }
}

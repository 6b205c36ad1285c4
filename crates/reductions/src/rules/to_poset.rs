//! Games that are read as posets piece for piece.

use super::map::{Built, MoveMap, Next, Pairing, Reading};
use super::{Rule, WRONG_KIND};
use crate::{Instance, Kind, Move, Size};
use posetgames_chomp::{self as chomp, Bite};
use posetgames_game_core::{Budget, Game, Result};
use posetgames_geography::Geography;
use posetgames_poset_core::Poset;
use std::sync::Arc;

pub(super) const FROM_CHOMP: Rule = Rule {
    name: "chomp-to-poset",
    about: "the squares other than the poison, ordered by row and column",
    from: Kind::Chomp,
    to: Kind::Poset,
    keeps_winner: true,
    bound: |bar| Size::new(Kind::Poset, bar.pieces - 1.0, 2.0 * (bar.pieces - 1.0)),
    build: from_chomp,
};

pub(super) const FROM_LABELED_CHOMP: Rule = Rule {
    name: "labeled-chomp-to-poset",
    about: "the labels, ordered by row and column",
    from: Kind::LabeledChomp,
    to: Kind::Poset,
    keeps_winner: true,
    // A Hasse diagram has no triangle, so Mantel's theorem bounds its edges.
    bound: |board| Size::new(Kind::Poset, board.pieces, (board.pieces.powi(2) / 4.0).floor()),
    build: from_labeled_chomp,
};

/// Wilson, section 4.5. The poset has a greatest element, so its first player always wins.
pub(super) const FROM_TREE: Rule = Rule {
    name: "tree-to-poset",
    about: "Wilson's translation with the root on top; it does not keep the winner",
    from: Kind::Tree,
    to: Kind::Poset,
    keeps_winner: false,
    bound: |tree| Size::new(Kind::Poset, tree.pieces, tree.links),
    build: from_tree,
};

/// Element i is the i-th of the bar's bites.
pub(super) fn poset_of_bar(bar: &chomp::Position) -> Result<Poset> {
    let bites: Vec<_> = bar.bites().collect();
    let covers = bites.iter().enumerate().flat_map(|(lower, bite)| {
        let (row, column) = (*bite).into();
        let beyond = [Bite::new(row + 1, column), Bite::new(row, column + 1)];
        beyond.map(|upper| Some((lower, bites.binary_search(&upper).ok()?)))
    });
    Poset::named(bites.iter().map(Bite::to_string), covers.flatten())
}

fn bites_as_elements(bites: impl Iterator<Item = Bite>) -> Pairing {
    Pairing::new(bites.enumerate().map(|(index, bite)| (Move::Bite(bite), Move::element(index))))
}

fn from_chomp(source: &Instance, _: &Budget) -> Result<Built> {
    let Instance::Chomp(bar) = source else { unreachable!("{WRONG_KIND}") };
    Ok(Built::new(poset_of_bar(bar)?, bites_as_elements(bar.bites())))
}

fn from_labeled_chomp(source: &Instance, budget: &Budget) -> Result<Built> {
    let Instance::LabeledChomp(board) = source else { unreachable!("{WRONG_KIND}") };
    let squares = board.labels().map(|(_, square)| square);
    Ok(Built::new(board.order(budget)?.clone(), bites_as_elements(squares)))
}

fn from_tree(source: &Instance, _: &Budget) -> Result<Built> {
    let Instance::Tree(tree) = source else { unreachable!("{WRONG_KIND}") };
    let covers =
        tree.links().iter().map(|link| link.ends()).map(|(parent, child)| (child.0, parent.0));
    Ok(Built::new(Poset::named(tree.names(), covers)?, Descent(Arc::clone(tree))))
}

/// A walk down the tree takes the same nodes from the poset. Other poset moves have no counterpart.
struct Descent(Arc<Geography>);

impl MoveMap for Descent {
    fn act_out(&self, _: &[Move], chosen: &Move) -> Vec<Move> {
        vec![Move::element(chosen.index())]
    }

    fn read(&self, play: &[Move]) -> Reading {
        let (mut position, mut walk) = (self.0.start(), Vec::new());
        for node in play.iter().map(Move::index) {
            let onto_node =
                self.0.moves(&position).into_iter().find(|step| step.target().0 == node);
            let Some(step) = onto_node else {
                return Reading { play: walk, next: Next::Punish(None) };
            };
            position = self.0.play(&position, &step);
            walk.push(Move::Step(step));
        }
        Reading { play: walk, next: Next::CHOOSE }
    }
}

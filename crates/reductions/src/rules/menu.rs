//! Games in which each move can be made once, in the one form that a formula can be written from.

use super::to_poset::poset_of_bar;
use crate::{Instance, Move};
use posetgames_game_core::{Game, Result};
use posetgames_geography::{Geography, NodeKayles, Start, Step, Variant, Vertex};
use posetgames_poset_core::{Element, Poset};

/// Every move that a game can ever offer, and what makes each legal.
pub(super) struct Menu {
    pub choices: Vec<Choice>,
}

pub(super) struct Choice {
    pub chosen: Move,
    pub name: String,
    /// Whether it is used up before play begins.
    pub spent: bool,
    /// The choices that use it up, itself among them.
    pub spent_by: Vec<usize>,
    /// In Geography, what must come just before it.
    pub route: Option<Approach>,
}

pub(super) struct Approach {
    /// Whether it can be the first move.
    pub opens: bool,
    /// The choices that it can follow.
    pub follows: Vec<usize>,
}

impl Choice {
    fn new(chosen: Move, name: impl Into<String>, spent_by: Vec<usize>) -> Self {
        Self { chosen, name: name.into(), spent: false, spent_by, route: None }
    }
}

impl Menu {
    pub fn of(source: &Instance) -> Result<Self> {
        let choices = match source {
            Instance::Poset(poset) => elements(poset, poset.elements().map(Move::Element)),
            Instance::Chomp(bar) => elements(&poset_of_bar(bar)?, bar.bites().map(Move::Bite)),
            Instance::Kayles(graph) => independent_vertices(graph),
            Instance::Geography(game) if game.variant() == Variant::Vertex => vertices(game),
            Instance::Geography(game) => edges(game),
            _ => unreachable!("{}", super::WRONG_KIND),
        };
        Ok(Self { choices })
    }

    /// Whether the choice with this number is legal after those in `made`.
    pub fn allows(&self, made: &[usize], number: usize) -> bool {
        self.choices.get(number).is_some_and(|choice| {
            let arrives = |route: &Approach| {
                made.last().map_or(route.opens, |last| route.follows.contains(last))
            };
            let is_spent =
                choice.spent || made.iter().any(|earlier| choice.spent_by.contains(earlier));
            !is_spent && choice.route.as_ref().is_none_or(arrives)
        })
    }
}

fn elements(poset: &Poset, moves: impl Iterator<Item = Move>) -> Vec<Choice> {
    let at_or_below = |x| poset.down_set([x]).iter().map(Element::index).collect();
    let choice = |(x, chosen)| Choice::new(chosen, poset.name(x), at_or_below(x));
    poset.elements().zip(moves).map(choice).collect()
}

fn independent_vertices(graph: &NodeKayles) -> Vec<Choice> {
    let around = |v| graph.neighbours(v).chain([v]).map(|near| near.0).collect();
    let choice = |v| Choice::new(Move::Vertex(v), graph.name(v), around(v));
    (0..graph.vertex_count()).map(Vertex).map(choice).collect()
}

fn vertices(game: &Geography) -> Vec<Choice> {
    let mut routes: Vec<_> =
        game.names().iter().map(|_| Approach { opens: false, follows: Vec::new() }).collect();
    for step in game.moves(&game.start()) {
        routes[step.target().0].opens = true;
    }
    for from in 0..game.vertex_count() {
        for step in game.moves(&game.token_on(Vertex(from))) {
            routes[step.target().0].follows.push(from);
        }
    }
    let choice = |(v, route)| Choice {
        spent: game.convention() == Start::Token(Vertex(v)),
        route: Some(route),
        ..Choice::new(Move::step(v), game.name(Vertex(v)), vec![v])
    };
    routes.into_iter().enumerate().map(choice).collect()
}

/// A choice is a place to put the token, or one direction of one edge.
fn edges(game: &Geography) -> Vec<Choice> {
    let token = game.start().token();
    let (mut choices, mut tails) = (Vec::new(), Vec::new());
    if token.is_none() {
        for step in game.moves(&game.start()) {
            choices.push(Choice::new(
                Move::Step(step),
                game.name(step.target()),
                vec![choices.len()],
            ));
            tails.push(None);
        }
    }
    for link in game.links() {
        let (one, other) = link.ends();
        let ways =
            &[(one, other), (other, one)][..if link.is_directed() || one == other { 1 } else { 2 }];
        let both_ways: Vec<_> = (choices.len()..).take(ways.len()).collect();
        for &(from, to) in ways {
            let along = |step: &Step| {
                step.target() == to && step.uses_undirected_edge() != link.is_directed()
            };
            let step = game.moves(&game.token_on(from)).into_iter().find(along);
            let step = step.expect("an edge that is not used up can be followed");
            let name = format!("{}>{}", game.name(from), game.name(to));
            choices.push(Choice::new(Move::Step(step), name, both_ways.clone()));
            tails.push(Some(from));
        }
    }
    let mut arriving = vec![Vec::new(); game.vertex_count()];
    for (number, choice) in choices.iter().enumerate() {
        arriving[choice.chosen.index()].push(number);
    }
    for (choice, tail) in choices.iter_mut().zip(tails) {
        let follows = tail.map_or(Vec::new(), |tail| arriving[tail.0].clone());
        choice.route = Some(Approach { opens: tail == token, follows });
    }
    choices
}

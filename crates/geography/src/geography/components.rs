//! Strongly connected components, by Kosaraju's two passes.
//!
//! Once the token leaves a component it never returns, and it finds the next one untouched.

use super::game::Geography;
use crate::vertex::{Lists, NONE};

/// The components, numbered so that every link leads to the same or a lesser number.
pub struct Components {
    pub members: Lists,
    /// Each vertex's component, and its place among the members.
    pub places: Vec<(u32, u32)>,
}

impl Components {
    pub fn new(game: &Geography) -> Self {
        let order = game.vertex_count();
        let reversed = Lists::new(order, game.exits.pairs().map(|(u, (step, _))| (step.to, u)));
        let (mut seen, mut finished) = (vec![false; order], Vec::with_capacity(order));
        let mut stack = Vec::new();
        for root in 0..order as u32 {
            if !std::mem::replace(&mut seen[root as usize], true) {
                stack.push((root, reversed.of(root).iter()));
            }
            while let Some((u, untried)) = stack.last_mut() {
                if let Some(&v) = untried.find(|&&v| !seen[v as usize]) {
                    seen[v as usize] = true;
                    stack.push((v, reversed.of(v).iter()));
                } else {
                    finished.push(*u);
                    stack.pop();
                }
            }
        }

        let (mut places, mut count) = (vec![(NONE, 0); order], 0);
        let mut waiting = Vec::new();
        for &root in finished.iter().rev() {
            if places[root as usize].0 != NONE {
                continue;
            }
            waiting.push(root);
            while let Some(u) = waiting.pop() {
                if places[u as usize].0 == NONE {
                    places[u as usize].0 = count;
                    waiting.extend(game.exits.of(u).iter().map(|(step, _)| step.to));
                }
            }
            count += 1;
        }
        let members = Lists::new(count as usize, (0..).zip(&places).map(|(v, at)| (at.0, v)));
        for component in 0..count {
            (0..).zip(members.of(component)).for_each(|(place, &v)| places[v as usize].1 = place);
        }
        Self { members, places }
    }

    pub fn of(&self, v: u32) -> u32 {
        self.places[v as usize].0
    }

    pub fn place(&self, v: u32) -> u32 {
        self.places[v as usize].1
    }
}

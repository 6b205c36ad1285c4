//! Seeded property tests: each fast method against the definition that it shortens.

mod arrows;
mod canonical;
mod notation;
mod order;

use fastrand::Rng;
use posetgames_game_core::Budget;
use posetgames_game_order::{Comparer, Convention, Form, Number, Side, Values, universe_named};

fn comparer(universe: &str) -> Comparer {
    Comparer::new(universe_named(universe).unwrap(), &Budget::unlimited()).unwrap()
}

fn values() -> Values {
    Values::new(&Budget::unlimited()).unwrap()
}

/// `count` members of the universe, of rank at most `rank`, each built on the ones before it.
fn random_members(comparer: &mut Comparer, rank: u32, count: usize, random: &mut Rng) -> Vec<Form> {
    let spread = if comparer.universe().convention() == Convention::Scoring { 4 } else { 0 };
    let mut members = vec![Form::ZERO];
    while members.len() < count {
        let [left, right] = [(); 2].map(|()| match random.usize(..4) {
            0 => Side::Atom(Number::fraction(random.i128(-spread..=spread), 2).unwrap()),
            options => {
                // Favour the early, simple forms, or nearly all pairs would be confused.
                let newest = random.usize(..members.len());
                Side::Options((0..options).map(|_| members[random.usize(..=newest)]).collect())
            }
        });
        let right =
            if matches!(left, Side::Atom(_)) && random.bool() { left.clone() } else { right };
        let form = comparer.forms_mut().make(left, right).unwrap();
        if comparer.forms().rank(form) <= rank
            && !members.contains(&form)
            && comparer.admit(&[form]).is_ok()
        {
            members.push(form);
        }
    }
    members
}

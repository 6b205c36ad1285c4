//! The laws of the category.

use crate::{comparer, random_members};
use fastrand::Rng;
use posetgames_game_core::{Budget, Game};
use posetgames_game_order::*;

/// Left answers each of Right's moves legally, wherever play gets to.
fn assert_wins(comparer: &mut Comparer, arrow: &Arrow) {
    let [g, h] = arrow.games();
    assert!(comparer.meets_proviso(g, h).unwrap());
    let game = ProvisionalGame::new(comparer, Position::new(g, h, Player::Right)).unwrap();
    let exchanges: Vec<_> = arrow.exchanges().collect();
    let is_answered = |position: Position| {
        let covers =
            |attack| exchanges.iter().any(|e| (e.position, e.attack) == (position, attack));
        game.moves(&position).into_iter().all(covers)
    };
    assert!(is_answered(game.start()));
    for exchange in &exchanges {
        let attacked = exchange.position.after(exchange.attack);
        assert!(game.moves(&attacked).contains(&exchange.answer));
        assert!(is_answered(attacked.after(exchange.answer)));
    }
}

#[test]
fn composition_is_legal_and_associative_and_has_identities() {
    let budget = Budget::unlimited();
    for universe in UNIVERSES {
        let (mut comparer, mut random) = (comparer(universe.name()), Rng::with_seed(6));
        let games = random_members(&mut comparer, 3, 150, &mut random);
        let mut proper_chains = 0;
        for _ in 0..200 {
            let mut chain = vec![games[random.usize(..games.len())]];
            for step in 0..3 {
                let upper = chain[step];
                let below =
                    games.iter().filter(|&&h| h != upper && comparer.at_least(upper, h).unwrap());
                chain.push(*random.choice(below.collect::<Vec<_>>()).unwrap_or(&upper));
            }
            proper_chains += usize::from(chain[2] != chain[3]);
            let [r, s, t] = [0, 1, 2]
                .map(|i| Arrow::find(&mut comparer, chain[i], chain[i + 1]).unwrap().unwrap());
            let then = |first: &Arrow, second: &Arrow| first.then(second, &budget).unwrap();
            let whole = then(&then(&r, &s), &t);
            assert!(whole == then(&r, &then(&s, &t)));
            assert_eq!(whole.games(), [chain[0], chain[3]]);
            let [before, after] =
                whole.games().map(|g| Arrow::identity(comparer.forms(), g).unwrap());
            assert!(then(&before, &whole) == whole && then(&whole, &after) == whole);
            for arrow in [&r, &whole, &before] {
                assert_wins(&mut comparer, arrow);
            }
        }
        assert!(proper_chains >= 10, "{}: {proper_chains}", universe.name());
    }
}

#[test]
fn arrows_with_the_same_ends_can_differ() {
    let (mut normal, budget) = (comparer("normal"), Budget::unlimited());
    let [g, zero] = ["*+*", "0"].map(|text| normal.read(text).unwrap());
    let [there, back] =
        [(g, zero), (zero, g)].map(|(g, h)| Arrow::find(&mut normal, g, h).unwrap().unwrap());
    assert!(there.then(&back, &budget).unwrap() != Arrow::identity(normal.forms(), g).unwrap());
    assert!(there.then(&there, &budget).is_err());
}

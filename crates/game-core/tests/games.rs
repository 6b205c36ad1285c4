//! The generic solvers and the proof checker, on games played on small digraphs.

use fastrand::Rng;
use posetgames_game_core::*;

/// A token moves along arcs from node 0. `self.0[u]` has bit v set for each arc from u to v.
struct Digraph(Vec<u32>);

impl Game for Digraph {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &node: &usize) -> Vec<usize> {
        (0..self.0.len()).filter(|to| self.0[node] >> to & 1 == 1).collect()
    }

    fn play(&self, _: &usize, &to: &usize) -> usize {
        to
    }
}

fn acyclic(random: &mut Rng) -> Digraph {
    Digraph((0..9).map(|node| random.u32(..512) & random.u32(..512) & (!1 << node)).collect())
}

/// The relation W, built round by round just as it is defined.
fn relation(game: &Digraph) -> Vec<Vec<usize>> {
    let mut relation = vec![Vec::new(); game.0.len()];
    loop {
        let is_lost = |t: &usize| game.moves(t).iter().all(|&option| !relation[option].is_empty());
        let grow = |(s, moves): (usize, &Vec<usize>)| match moves.is_empty() {
            true => game.moves(&s).into_iter().filter(is_lost).collect(),
            false => moves.clone(),
        };
        let next: Vec<Vec<usize>> = relation.iter().enumerate().map(grow).collect();
        if next == relation {
            return relation;
        }
        relation = next;
    }
}

#[test]
fn the_fixed_point_is_the_relation_w_on_every_four_node_digraph() {
    for arcs in 0..1 << 16 {
        let game = Digraph((0..4).map(|node| arcs >> (4 * node) & 15).collect());
        let (expected, found) =
            (relation(&game), FixedPoint::new(&game, &Budget::unlimited()).unwrap());
        for (node, verdict) in (0..4).filter_map(|node| Some((node, found.verdict(&node)?))) {
            let mut moves = found.moves(&node).to_vec();
            moves.sort_unstable();
            assert_eq!(moves, expected[node]);
            let lost = game.moves(&node).iter().all(|&option| !expected[option].is_empty());
            assert_eq!(
                (verdict == Verdict::Win, verdict == Verdict::Loss),
                (!moves.is_empty(), lost)
            );
        }
    }
}

#[test]
fn a_heap_of_two_has_value_two_and_a_heap_of_one_loses_in_misere_play() {
    let (heap, budget) = (Digraph(vec![0b110, 0b100, 0]), Budget::unlimited());
    assert_eq!(Exhaustive::new(&heap, &budget).grundy(&0), Ok(Nimber(2)));
    assert_eq!(Exhaustive::new(&Misere(&heap), &budget).winning_moves(&Some(0)), Ok(vec![Some(1)]));
}

#[test]
fn a_cycle_has_no_grundy_value_and_no_proof() {
    let (ring, budget) = (Digraph(vec![0b10, 0b01]), Budget::unlimited());
    assert_eq!(Exhaustive::new(&ring, &budget).grundy(&0).unwrap_err().kind(), ErrorKind::Input);
    let endless = Strategy::record(&ring, &budget, |&node| Ok(Some(1 - node)));
    assert!(endless.unwrap_err().message().contains("for ever"));
}

#[test]
fn whatever_a_strategy_proves_is_true() {
    let (random, budget) = (&mut Rng::with_seed(1), Budget::unlimited());
    let mut rejected = 0;
    for _ in 0..2000 {
        let (game, other) = (acyclic(random), acyclic(random));
        let mut search = Exhaustive::new(&game, &budget);
        let winning = search.winning_moves(&0).unwrap();
        let honest =
            Strategy::record(&game, &budget, |node| Ok(search.winning_moves(node)?.pop())).unwrap();
        assert_eq!(honest.check(&game, &budget).unwrap(), winning);

        let guess =
            |node: &usize| Ok(random.choice(game.moves(node)).filter(|_| random.u8(..4) > 0));
        match Strategy::record(&game, &budget, guess) {
            Ok(lucky) => assert_eq!(lucky.check(&game, &budget).unwrap(), winning),
            Err(error) => rejected += u32::from(error.kind() == ErrorKind::CheckFailed),
        }
        if let Ok(proved) = honest.check(&other, &budget) {
            assert_eq!(proved, Exhaustive::new(&other, &budget).winning_moves(&0).unwrap());
        }
    }
    assert!(rejected > 500);
}

#[test]
fn a_spent_budget_is_an_error() {
    let game = Digraph(vec![0b110, 0b100, 0]);
    for budget in
        [Budget::unlimited().with_memory(10), Budget::unlimited().with_timeout(Default::default())]
    {
        assert_eq!(
            Exhaustive::new(&game, &budget).grundy(&0).unwrap_err().kind(),
            ErrorKind::Exhausted
        );
        assert!(FixedPoint::new(&game, &budget).is_err());
    }
}

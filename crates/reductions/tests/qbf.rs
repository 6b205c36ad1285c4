//! The formula solver against the definition, and QDIMACS as people write it.

use posetgames_game_core::{Budget, ErrorKind, Exhaustive, Game, Result};
use posetgames_reductions::qbf::Quantifier::{Exists, ForAll};
use posetgames_reductions::qbf::{Formula, Literal, Solver, Step};
use std::time::Duration;

/// Some variables are gates, to exercise the solver's short cut, and other clauses are arbitrary.
fn random_formula(random: &mut fastrand::Rng) -> Formula {
    let variables = random.i32(1..9);
    let literal =
        |random: &mut fastrand::Rng, most| random.i32(1..=most) * [1, -1][random.usize(..2)];
    let mut clauses: Vec<Vec<i32>> = Vec::new();
    for gate in 2..=variables {
        if random.u8(..3) == 0 {
            let output = if random.bool() { gate } else { -gate };
            let inputs = [(); 2].map(|()| literal(random, gate - 1));
            clauses.push(vec![output, -inputs[0], -inputs[1]]);
            clauses.extend(inputs.map(|input| vec![-output, input]));
        }
    }
    for _ in 0..random.usize(..7) {
        let length = [0, 1, 2, 3, 4][random.usize(..60).div_ceil(15)];
        clauses.push((0..length).map(|_| literal(random, variables)).collect());
    }
    let quantifier = |variable| (if random.u8(..3) == 0 { ForAll } else { Exists }, variable);
    Formula::new((1..=variables as u32).map(quantifier).collect::<Vec<_>>(), &clauses).unwrap()
}

/// The definition of truth, with the first variables set to `values`.
fn is_true(formula: &Formula, values: &[bool]) -> bool {
    let Some(&(quantifier, _)) = formula.prefix().get(values.len()) else {
        let holds = |literal: Literal| values[literal.variable() as usize - 1] == literal.value();
        return formula.clauses().all(|mut clause| clause.any(holds));
    };
    let [yes, no] = [true, false].map(|value| is_true(formula, &[values, &[value]].concat()));
    if quantifier == Exists { yes || no } else { yes && no }
}

fn read(text: &str) -> Result<(Formula, Vec<String>)> {
    Formula::read_qdimacs(text.as_bytes(), &Budget::unlimited())
}

fn value(text: &str) -> bool {
    Solver::new(&read(text).unwrap().0, &Budget::unlimited()).unwrap().solve().unwrap().value()
}

#[test]
fn values_and_first_assignments_follow_the_definition() {
    let (mut random, budget) = (fastrand::Rng::with_seed(1), Budget::unlimited());
    for _ in 0..5000 {
        let formula = random_formula(&mut random);
        let opener = formula.prefix()[0].0;
        let block = formula.prefix().iter().take_while(|variable| variable.0 == opener).count();
        let spell = |number: u32| (0..block).rev().map(|bit| number >> bit & 1 == 0).collect();
        let wins = |values: &Vec<bool>| is_true(&formula, values) == (opener == Exists);
        let expected: Vec<_> = (0..1 << block).map(spell).filter(wins).collect();

        let values = |literals: &[Literal]| literals.iter().map(|l| l.value()).collect::<Vec<_>>();
        let mut solver = Solver::new(&formula, &budget).unwrap();
        let solution = solver.solve().unwrap();
        assert_eq!(solution.value(), is_true(&formula, &[]), "{formula:?}");
        match solution.first_assignment() {
            Some(literals) => assert!(expected.contains(&values(literals)), "{formula:?}"),
            None => assert!(expected.is_empty(), "{formula:?}"),
        }
        let mut found = Vec::new();
        let listed = solver.each_first_assignment(|literals| {
            found.push(values(&literals));
            Ok(())
        });
        assert_eq!((listed, found), (Ok(()), expected), "{formula:?}");
    }
}

#[test]
fn the_solver_agrees_with_exhaustive_search_throughout_a_game() {
    let (mut random, budget) = (fastrand::Rng::with_seed(2), Budget::unlimited());
    for _ in 0..1000 {
        let formula = random_formula(&mut random);
        let mut solver = Solver::new(&formula, &budget).unwrap();
        let mut twin = Exhaustive::new(&formula, &budget);
        let mut position = formula.start();
        assert_eq!(twin.outcome(&position).unwrap().is_win(), is_true(&formula, &[]));
        while let Some(step) = random.choice(formula.moves(&position)) {
            assert_eq!(solver.winning_moves(&position), twin.winning_moves(&position));
            position = formula.play(&position, &step);
            assert_eq!(solver.outcome(&position), twin.outcome(&position), "{formula:?}");
        }
    }
}

#[test]
fn the_first_player_passes_if_the_prefix_begins_with_for_all() {
    let formula = Formula::new([(ForAll, 1)], [[1]]).unwrap();
    assert_eq!(formula.moves(&formula.start()), [Step::Pass]);
}

#[test]
fn what_is_written_is_read_back_without_a_note() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let (formula, mut file) = (random_formula(&mut random), Vec::new());
        formula.write_qdimacs(&mut file).unwrap();
        assert_eq!(Formula::read_qdimacs(&file, &Budget::unlimited()), Ok((formula, Vec::new())));
    }
}

#[test]
fn awkward_files_have_the_right_value() {
    assert!(!value("p cnf 2 2\na 1 0\n1 -2 0\n-1 2 0\n"), "a free variable is outermost");
    assert!(value("p cnf 0 0"));
    assert!(!value("p cnf 0 1\n0"), "an empty clause is false");
    assert!(value("p cnf 1 1\na 1 0\n1 -1 0"), "a tautology survives universal reduction");
    assert!(value("p cnf 4000000000 1\n2147483647 0\n%\n0\n"), "nothing is sized by the header");

    let (_, notes) = read("p cnf 1 1\ne 1 2 0\n1 2 0\n").unwrap();
    assert_eq!(notes, ["the header counts 1 variables, and the file uses 2"]);
}

#[test]
fn a_file_saved_another_way_is_the_same_formula() {
    let clean = read("p cnf 3 2\ne 1 0\na 2 3 0\n1 -2 0\n3 0\n").unwrap().0;
    for saved in [
        "\u{feff}My formula\r\nP CNF 3 2\r\nE 1 0\r\nA 2 0\r\nA 3 0\r\n\r\n 1  \u{2212}2 0 3 0",
        "p;cnf;3;2\ne;1;0;\na;2;3;0\n;;;\n\"1\";\"-2\";0;\n3;0;;\n",
        "p,cnf,3,2\ne,1,0,\na,2,3,0\n1,-2,0,\n3,0,,\n",
        "c note\np cnf 3 2\ne 1 0\na 2\n3 0\nc note\n1\n-2 1 0 c note\n+3 0\n",
    ] {
        assert_eq!(read(saved).unwrap().0, clean, "{saved}");
    }
}

#[test]
fn a_bad_file_names_the_cause_and_the_line() {
    for (text, message) in [
        ("", "QDIMACS begins with the header"),
        ("e 1 0\n1 0", "line 1: QDIMACS begins with the header"),
        ("p edge 2 1", "line 1: the header is `p edge 2 1`"),
        ("p cnf 1 1\np cnf 1 1", "line 2: a second header"),
        ("p cnf 1 2\n1 0", "line 1: the header counts 2 clauses, and the file has 1"),
        ("p cnf 2 1\n1 2", "line 2: the last line lacks its closing 0"),
        ("p cnf 1 0\ne 1 0\na 1 0", "line 3: variable 1 is quantified twice"),
        ("p cnf 2 0\ne 1\na 2 0", "line 3: the quantifier line before this one lacks"),
        ("p cnf 1 1\n1 0\ne 1 0", "line 3: a quantifier follows a clause"),
        ("p cnf 1 0\ne -1 0", "line 2: -1 is negated in a quantifier line"),
        ("p cnf 1 1\n-2147483648 0", "line 2: \"-2147483648\" is not a literal"),
        ("p cnf 1200 1\n1,200 0", "line 2: \"1,200\" is not a literal"),
        ("p cnf 2 0\nd 1 2 0", "line 2: a `d` line is DQDIMACS"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn a_long_prefix_needs_no_deep_stack() {
    // ∀x1 ∃x2 ∀x3 …, where each existential is free to satisfy its own clause.
    let prefix = (1..=200_000).map(|v| (if v % 2 == 1 { ForAll } else { Exists }, v));
    let formula = Formula::new(prefix, (1..=100_000).map(|i| [2 * i, 1 - 2 * i])).unwrap();
    assert!(Solver::new(&formula, &Budget::unlimited()).unwrap().solve().unwrap().value());
}

#[test]
fn a_spent_budget_is_an_error() {
    let formula = Formula::new([(Exists, 1)], [[1]]).unwrap();
    let no_time = Budget::unlimited().with_timeout(Duration::ZERO);
    let error = Solver::new(&formula, &no_time).unwrap().solve().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Exhausted);
    assert!(Solver::new(&formula, &Budget::unlimited().with_memory(10)).is_err());
}

//! Canonical forms, and the arithmetic of normal play against literal trees.

use crate::{comparer, random_members, values};
use fastrand::Rng;
use posetgames_game_core::ErrorKind;
use posetgames_game_order::*;

#[test]
fn games_are_equal_exactly_when_their_canonical_forms_are_the_same() {
    for universe in ["normal", "misere", "dicot-misere"] {
        let mut comparer = comparer(universe);
        let mut games = random_members(&mut comparer, 5, 1500, &mut Rng::with_seed(7));
        for index in 0..100 {
            let sum = comparer.forms_mut().sum(games[index / 10], games[index % 10]).unwrap();
            games.push(sum);
        }
        let canonical: Vec<_> = games.iter().map(|&g| comparer.canonical(g).unwrap()).collect();
        games.extend(&canonical);
        let order = Order::new(&mut comparer, &games).unwrap();
        let (before, after) = order.classes().split_at(canonical.len());
        assert_eq!(before, after, "{universe}");
        let distinct: std::collections::BTreeSet<_> = canonical.iter().collect();
        assert_eq!(distinct.len(), order.values().len(), "{universe}");
        assert!(distinct.len() < canonical.len());
    }
}

/// The value's text spells out the very tree that plain reduction of the literal form gives.
fn assert_same_canonical_form(normal: &mut Comparer, values: &mut Values, text: &str) {
    let (form, value) = (normal.read(text).unwrap(), values.read(text).unwrap());
    let canonical = normal.canonical(form).unwrap();
    let written = values.write(value).unwrap();
    assert_eq!(normal.read(&written).unwrap(), canonical, "{text} gave {written}");
    assert_eq!(values.read(&written).unwrap(), value, "{written}");
    assert_eq!(values.birthday(value), normal.forms().rank(canonical).into(), "{text}");
    assert_eq!(values.outcomes(value), normal.outcomes(form, Form::ZERO), "{text}");
    assert_eq!(values.of_forms(normal.forms(), &[form]).unwrap(), [value]);
}

fn random_expression(depth: u32, random: &mut Rng) -> String {
    let list = |random: &mut Rng| {
        let options = (0..random.usize(..3)).map(|_| random_expression(depth - 1, random));
        options.collect::<Vec<_>>().join(",")
    };
    match if depth == 0 { 0 } else { random.u32(..8) } {
        0 | 1 => [
            ["0", "0", "0", "1", "-1", "1/2", "-3/4", "2"][random.usize(..8)],
            ["", "", "", "^", "v", "^^", "v3"][random.usize(..7)],
            ["", "", "*", "*2", "*3"][random.usize(..5)],
        ]
        .concat(),
        2 => format!("+-({})", random_expression(depth - 1, random)),
        3 => format!("({}).Miny", random_expression(depth - 1, random)),
        _ => format!("{{{}|{}}}", list(random), list(random)),
    }
}

#[test]
fn values_agree_with_literal_trees() {
    let (mut normal, mut values, mut random) = (comparer("normal"), values(), Rng::with_seed(8));
    for _ in 0..1500 {
        assert_same_canonical_form(&mut normal, &mut values, &random_expression(3, &mut random));
    }
    for _ in 0..500 {
        let [g, h] = [2, 1].map(|depth| random_expression(depth, &mut random));
        assert_same_canonical_form(&mut normal, &mut values, &format!("{g} - ({h})"));
        let (forms, pair) =
            ([&g, &h].map(|t| normal.read(t).unwrap()), [&g, &h].map(|t| values.read(t).unwrap()));
        assert_eq!(values.compare(pair[0], pair[1]), normal.compare(forms[0], forms[1]), "{g} {h}");
    }
}

#[test]
fn large_names_are_not_spelled_out() {
    let budget = posetgames_game_core::Budget::unlimited().with_memory(1 << 20);
    let mut values = Values::new(&budget).unwrap();
    for (text, canonical) in [
        ("1000000 + *1000 + ^1000000 + *24", "1000000^1000000*1008"),
        ("{1000000|-1000000} + 1000000", "{2000000|0}"),
        ("{9223372036854775807|}", "9223372036854775808"),
        ("{0|1/4294967296}", "1/8589934592"),
        ("{*1000|*1000}", "0"),
        ("{0|*1000}", "^*1001"),
        ("{1000000*|-5}", "{1000000*|-5}"),
    ] {
        let value = values.read(text).unwrap();
        assert_eq!(values.write(value).unwrap(), canonical);
    }
    for text in [
        "{18446744073709551615|}",
        "{|-18446744073709551615}",
        "18446744073709551615+1",
        "{0|1/4611686018427387904}",
        "1/9223372036854775808",
        "^9223372036854775807+^",
        "*18446744073709551616",
        "1000000000000000000000000000000000000000000",
    ] {
        let error = values.read(text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Exhausted && error.message().contains("overflow"),
            "{text}"
        );
    }
}

//! Reading and writing.

use crate::{comparer, random_members, values};
use fastrand::Rng;
use posetgames_game_order::UNIVERSES;

#[test]
fn spellings_are_read_and_written_as_cgsuite_has_them() {
    let mut values = values();
    for (text, written) in [
        ("^^^", "^3"),
        ("vv*", "vv*"),
        ("v3*2", "v3*2"),
        ("-1^", "-1^"),
        ("-(1^)", "-1v"),
        ("2-1^", "1v"),
        ("- -1/2*", "1/2*"),
        ("1 / 2 + 0.25", "3/4"),
        ("3/6", "1/2"),
        ("1+-1", "{2|0}"),
        ("1 + -1", "0"),
        ("+-{2|1}", "+-{2|1}"),
        ("+-{1,1*}", "+-(1,1*)"),
        ("+-(1*, 1)", "+-(1,1*)"),
        ("{3||2|1}", "{3||2|1}"),
        ("{{{5|4}|3}|{2|1}}", "{5|4||3|||2|1}"),
        ("{||0|}", "0"),
        ("Tiny", "Tiny(1)"),
        ("-2.Tiny", "Miny(2)"),
        ("miny(1/2)", "Miny(1/2)"),
        ("Tiny(0)", "^"),
        ("-1Tiny(2)", "{-1||-1|-3}"),
        ("\u{feff}↑∗ − ↓ ± 0\r\n", "^^"),
        ("a := {0|*}; value_2 := a + a; {0|value_2};", "^3*"),
    ] {
        let value = values.read(text).unwrap();
        assert_eq!(values.write(value).unwrap(), written, "{text}");
        assert_eq!(values.read(written).unwrap(), value);
    }
}

#[test]
fn errors_point_at_the_character() {
    for (text, column, cause) in [
        ("", 1, "expected a game"),
        ("{0|*", 1, "never closed"),
        ("{0|*}}", 6, "end of the game"),
        ("{1|2|3}", 5, "which bar"),
        ("{1,2}", 1, "need a bar"),
        ("{}", 1, "need a bar"),
        ("(1,2)", 1, "only follow +-"),
        ("Tiny(1,2)", 5, "only follow +-"),
        ("{1,|2}", 4, "expected a game"),
        ("{1+|2}", 4, "expected a game"),
        ("1|0", 2, "inside braces"),
        ("↑ + 1/3", 5, "power of two"),
        ("1/0", 1, "zero"),
        ("1 2", 3, "expected +"),
        ("{0|é}", 4, "not part of the notation"),
        ("{0|x}", 4, "not been defined"),
        ("1; 2", 2, "only a definition"),
        ("{E(1)|0}", 1, "only scoring play"),
        ("{E(1),0|0}", 6, "whole side"),
        ("1.Mean", 3, "Tiny or Miny"),
    ] {
        let error = values().read(text).unwrap_err();
        assert!(
            error.column() == Some(column) && error.message().contains(cause),
            "{text}: {error}"
        );
    }
    assert_eq!(values().read("{0|\n  ?}").unwrap_err().line(), Some(2));
    assert!(comparer("guaranteed").read("{0|}").unwrap_err().message().contains("E(0)"));
}

#[test]
fn deep_nesting_is_read_or_refused() {
    let nested = |depth| format!("{}0{}", "{".repeat(depth), "|*}".repeat(depth));
    let mut dicots = comparer("dicot-misere");
    let deep = dicots.read(&nested(10_000)).unwrap();
    assert_eq!(dicots.read(&dicots.write(deep).unwrap()), Ok(deep));
    assert!(values().read(&nested(10_000)).is_ok());
    assert!(values().read(&nested(1_000_000)).unwrap_err().message().contains("too deep"));
    assert!(values().read(&format!("{}^", "-".repeat(100_000))).is_ok());
}

#[test]
fn every_form_is_read_back_and_shared_subgames_are_written_once() {
    for universe in UNIVERSES {
        let mut comparer = comparer(universe.name());
        for form in random_members(&mut comparer, 12, 400, &mut Rng::with_seed(9)) {
            assert_eq!(comparer.read(&comparer.write(form).unwrap()), Ok(form));
        }
        let wide = comparer.read("*9+*9+*5").unwrap();
        let text = comparer.write(wide).unwrap();
        assert!(text.len() < 100_000 && comparer.read(&text) == Ok(wide));
    }
}

#[test]
fn no_string_of_tokens_causes_a_panic() {
    let tokens = "{ { } } | | || , ( ) + - +- * ^ v 0 1 2 / . Tiny E( a := ; é \n";
    let (tokens, mut random): (Vec<_>, _) = (tokens.split(' ').collect(), Rng::with_seed(10));
    let (mut values, mut scoring, mut read) = (values(), comparer("guaranteed"), 0);
    for _ in 0..60_000 {
        let text: String =
            (0..random.usize(..7)).map(|_| tokens[random.usize(..tokens.len())]).collect();
        // Runs of digits make heaps that take long to spell out.
        if text.chars().filter(char::is_ascii_digit).count() > 2 {
            continue;
        }
        if let Ok(value) = values.read(&text) {
            let written = values.write(value).unwrap();
            assert_eq!(values.read(&written), Ok(value), "{text}");
            read += 1;
        }
        if let Ok(form) = scoring.read(&text) {
            assert_eq!(scoring.read(&scoring.write(form).unwrap()), Ok(form), "{text}");
        }
    }
    assert!(read > 1000);
}

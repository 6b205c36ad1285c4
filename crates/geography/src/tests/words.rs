use crate::{Accents, Word, WordCertificate, WordChain, WordSolver, parse_word_list};
use fastrand::Rng;
use posetgames_game_core::{Budget, Exhaustive, Game};

#[test]
fn random_lists_agree_with_the_twin() {
    let (random, budget) = (&mut Rng::with_seed(1), Budget::unlimited());
    for _ in 0..500 {
        let last = random.char('a'..='e');
        let words: Vec<_> = (0..random.usize(1..12))
            .map(|i| format!("{}{i}{}", random.char('a'..=last), random.char('a'..=last)))
            .collect();
        let mut game = WordChain::new(&words, Accents::Distinct).unwrap();
        if random.bool() {
            game = game.with_start(&words[0][..if random.bool() { 1 } else { 3 }]).unwrap();
        }
        let (mut fast, mut slow) =
            (WordSolver::new(&game, &budget), Exhaustive::new(&game, &budget));
        let start = game.start();
        assert_eq!(fast.outcome(&start), slow.outcome(&start), "{words:?}");
        assert_eq!(fast.grundy(&start), slow.grundy(&start), "{words:?}");
        let winning = slow.winning_moves(&start).unwrap();
        assert_eq!(fast.winning_moves(&start).unwrap(), winning, "{words:?}");
        let certificate = WordCertificate::new(&mut fast).unwrap();
        assert_eq!(certificate.check(&budget), Ok((game.clone(), winning)));
    }
}

fn follows(first: &str, second: &str, accents: Accents) -> bool {
    let game = WordChain::new([first, second], accents).unwrap().with_start(first).unwrap();
    game.moves(&game.start()) == [Word(1)]
}

#[test]
fn letters_are_told_in_any_script() {
    for (first, second) in [
        ("Congo (Rep.)", "'Peru'"),
        ("Κύπρος", "Σουηδία"),
        ("Москва", "Астана"),
        ("Peru\u{301}", "Úbeda"),
        ("コーヒー", "ひこうき"),
        ("でんしゃ", "やま"),
        ("ירושלים", "מצרים"),
        ("사과", "과자"),
        ("दिल्ली", "लखनऊ"),
        ("Oslo", "Ｏｓａｋａ"),
    ] {
        assert!(follows(first, second, Accents::Distinct), "{first} {second}");
    }
    assert!(!follows("Perú", "Uruguay", Accents::Distinct));
    assert!(follows("Perú", "Uruguay", Accents::Ignored));
    assert!(!follows("사과", "가방", Accents::Ignored));
    assert_eq!(WordChain::new(["Chad", "CHAD"], Accents::Distinct).unwrap().words(), ["Chad"]);
    assert!(WordChain::new(["--"], Accents::Distinct).is_err());
}

#[test]
fn lists_are_read_as_people_save_them() {
    for text in [
        "Peru\nKorea, South\nChad",
        "# places\n\n Peru \n\"Korea, South\"\nChad\n\n",
        "sep=;\nPeru;;\nKorea,\u{a0}South;;\n;;\nChad;;",
        "Peru; Korea, South; Chad",
        "\"Peru\",\"Korea, South\",\"Chad\"",
        r#"["Peru", "Korea, South", "Chad"]"#,
        "// places\n[\"Peru\", \"Korea, South\", \"Chad\"]",
        r#"{"note": "three", "places": ["Peru", "Korea, South", " Chad"]}"#,
    ] {
        assert_eq!(parse_word_list(text).unwrap(), ["Peru", "Korea, South", "Chad"], "{text}");
    }
    for (text, cause) in [
        ("\n", "no words"),
        ("Peru,Lima\nChad,N'Djamena", "line 1: `Peru,Lima` looks like several columns"),
        ("[\"Peru\",\n 4]", "item 2"),
        ("[\"Peru\"\n \"Chad\"]", "line 2"),
        (r#"{"a": [], "b": []}"#, "2 arrays"),
    ] {
        assert!(parse_word_list(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

//! Word lists, and the certificates of Geography and Node Kayles.

use super::targets::decoded;
use posetgames_game_core::{Budget, Game, Result, container};
use posetgames_geography::{
    Accents, GeographySolver, KaylesSolver, WordChain, WordSolver, parse_word_list,
};
pub use posetgames_geography::{GeographyCertificate, KaylesCertificate, WordCertificate};

pub const WORD_LISTS: &[&str] = &[
    "# places\nPerú\n\"Korea, South\";;\nΚύπρος\nコーヒー\n",
    "Oslo, Osaka, Ankara, Amman",
    r#"{"note": "two", "places": ["Peru", "Uganda"]}"#,
];

pub fn word_list(bytes: &[u8], budget: &Budget) -> Result<()> {
    let game = WordChain::new(parse_word_list(&decoded(bytes, budget)?)?, Accents::Ignored)?;
    WordSolver::new(&game, budget).winning_moves(&game.start()).map(drop)
}

/// Here and below, a certificate that passes proves what is true.
pub fn word_certificate(bytes: &[u8], budget: &Budget) -> Result<()> {
    let (game, winning) = container::open::<WordCertificate>(bytes)?.check(budget)?;
    assert_eq!(winning, WordSolver::new(&game, budget).winning_moves(&game.start())?);
    Ok(())
}

pub fn certificate(bytes: &[u8], budget: &Budget) -> Result<()> {
    let (game, winning) = container::open::<GeographyCertificate>(bytes)?.check(budget)?;
    assert_eq!(winning, GeographySolver::new(&game, budget).winning_moves(&game.start())?);
    Ok(())
}

pub fn kayles_certificate(bytes: &[u8], budget: &Budget) -> Result<()> {
    let (game, value, winning) = container::open::<KaylesCertificate>(bytes)?.check(budget)?;
    let mut solver = KaylesSolver::new(&game, budget);
    assert_eq!(value, solver.grundy(&game.start())?);
    assert_eq!(winning, solver.winning_moves(&game.start())?);
    Ok(())
}

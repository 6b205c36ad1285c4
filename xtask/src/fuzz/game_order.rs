//! Game notation, and certificates of comparisons.

use super::targets::{assert_same, decoded};
use posetgames_game_core::{Budget, Result, container};
pub use posetgames_game_order::Certificate;
use posetgames_game_order::{Comparer, UNIVERSES, Values};

pub const GAMES: &[&str] = &["{6/8|7/8}", "^^ + *2", "+-1", "{3||2|1}", "{0,*|{|0}} - 1/4"];

pub fn notation(bytes: &[u8], budget: &Budget) -> Result<()> {
    let text = decoded(bytes, budget)?;
    let mut comparer = Comparer::new(UNIVERSES[bytes.len() % UNIVERSES.len()], budget)?;
    if let Ok(form) = comparer.read(&text) {
        let printed = comparer.write(form)?;
        assert_same(comparer.read(&printed), &form);
    }
    let mut values = Values::new(budget)?;
    let value = values.read(&text)?;
    let printed = values.write(value)?;
    assert_same(values.read(&printed), &value);
    Ok(())
}

pub fn certificate(bytes: &[u8], budget: &Budget) -> Result<()> {
    container::open::<Certificate>(bytes)?.check(UNIVERSES, budget).map(drop)
}

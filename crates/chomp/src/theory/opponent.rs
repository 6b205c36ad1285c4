//! A player that wins fast and loses slowly, as far as the size of the board lets it know how.

use super::effort::{lengths_are_quick, search_is_quick};
use super::known;
use crate::{Bite, Lengths, Position, Table};
use posetgames_game_core::{Budget, ErrorKind, Game, Result};

/// What an [`Opponent`] knows of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// Exactly these bites win. If there are none, the position is lost.
    All(Vec<Bite>),
    /// These bites win, and the board is too large to say whether others do.
    AtLeast(Vec<Bite>),
    /// No rule names a bite, and the board is too large for a quick search.
    Unknown,
}

/// Chooses bites. It searches once the position is small enough, and keeps what it found.
///
/// ```
/// use posetgames_chomp::{Bite, theory::Opponent};
/// use posetgames_game_core::Budget;
///
/// let mut opponent = Opponent::new(&Budget::unlimited());
/// assert_eq!(opponent.choose(&"3x4".parse()?)?, Some(Bite::new(2, 3)));
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
pub struct Opponent {
    budget: Budget,
    /// Each search is kept with the position that it started from.
    table: Option<(Position, Table)>,
    lengths: Option<(Position, Lengths)>,
    /// The caller's table, which answers before anything else does.
    given: Option<Table>,
}

impl Opponent {
    /// An opponent that has searched nothing yet.
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), table: None, lengths: None, given: None }
    }

    /// Takes winning bites from `table`, which must hold every position that is asked about.
    #[must_use]
    pub fn with_table(self, table: Table) -> Self {
        Self { given: Some(table), ..self }
    }

    /// The winning bites, as far as a rule or a quick search gives them.
    pub fn advice(&mut self, position: &Position) -> Result<Advice> {
        let all = |table: &Table| Ok(Advice::All(table.solve(position)?.winning_bites().to_vec()));
        if let Some(table) = &self.given {
            return all(table);
        }
        let ruling = known(position);
        if let Some(ruling) = ruling.as_ref().filter(|ruling| ruling.is_complete()) {
            return Ok(Advice::All(ruling.winning_bites().to_vec()));
        }
        let build = || Table::build(position, &self.budget);
        if let Some(table) = kept(&mut self.table, position, search_is_quick, build, &self.budget)?
        {
            return all(table);
        }
        Ok(match ruling.as_ref().map(|ruling| ruling.winning_bites()) {
            Some(bites @ [_, ..]) => Advice::AtLeast(bites.to_vec()),
            _ => Advice::Unknown,
        })
    }

    /// The bite to play, or `None` if only the poison is left.
    ///
    /// On a board of up to about 50 million positions it is the fastest win or the slowest loss. On a
    /// larger one it is the largest bite known to win or, failing that, a single square.
    pub fn choose(&mut self, position: &Position) -> Result<Option<Bite>> {
        let winning = match self.advice(position)? {
            Advice::All(bites) | Advice::AtLeast(bites) => bites,
            Advice::Unknown => Vec::new(),
        };
        if let [only] = winning[..] {
            return Ok(Some(only));
        }
        let left = |bite: &Bite| position.play(position, bite);
        let build = || Lengths::build(position, &self.budget);
        let lengths = kept(&mut self.lengths, position, lengths_are_quick, build, &self.budget)?;
        let Some(lengths) = lengths else {
            let largest = winning.into_iter().min_by_key(|bite| left(bite).squares());
            return Ok(largest.or_else(|| nibble(position)));
        };
        let with_length = |bite: Bite| Ok((lengths.of(&left(&bite))?, bite));
        let best = if winning.is_empty() {
            position.bites().map(with_length).collect::<Result<Vec<_>>>()?.into_iter().max()
        } else {
            winning.into_iter().map(with_length).collect::<Result<Vec<_>>>()?.into_iter().min()
        };
        Ok(best.map(|(_, bite)| bite))
    }
}

/// The search in `slot` if it covers `position`, or else a new one if that is quick and fits.
fn kept<'a, T>(
    slot: &'a mut Option<(Position, T)>,
    position: &Position,
    is_quick: fn(&Position) -> bool,
    build: impl FnOnce() -> Result<T>,
    budget: &Budget,
) -> Result<Option<&'a T>> {
    slot.take_if(|(board, _)| !board.contains(position));
    if slot.is_none() && is_quick(position) {
        match build() {
            Ok(search) => *slot = Some((position.clone(), search)),
            // Play goes on without memory, but not without time.
            Err(error) if error.kind() == ErrorKind::Exhausted => budget.check_time()?,
            Err(error) => return Err(error),
        }
    }
    Ok(slot.as_ref().map(|(_, search)| search))
}

/// A bite of one square: if possible, one to which no rule gives the reply.
fn nibble(position: &Position) -> Option<Bite> {
    let corners = position.corners().iter().filter(|&&corner| corner != Bite::POISON);
    let is_safe = |corner: &Bite| {
        known(&position.play(position, corner)).is_none_or(|left| left.winning_bites().is_empty())
    };
    corners.copied().max_by_key(|corner| (is_safe(corner), corner.row.0.min(corner.column.0)))
}

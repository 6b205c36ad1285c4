//! Strategy stealing (Wilson's section 3.5.1 and Theorem 21), acted out.

use crate::{Bite, Position};
use posetgames_game_core::{Error, Result};

/// How the first player comes by a winning opening on a whole bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Theft {
    /// On 1x1 the far corner is the poison, and the first player loses.
    Impossible,
    /// Eating the far corner alone leaves the opponent no winning reply.
    CornerWins,
    /// These replies beat the corner. Each eats the corner too, so it wins as an opening.
    Stolen(Vec<Bite>),
}

impl Theft {
    /// Eats the far corner of `bar`, and asks `solver` for winning replies. The solver may leave
    /// some out, but must name one if there is one.
    ///
    /// ```
    /// use posetgames_chomp::{Bite, solve, theory::Theft};
    /// use posetgames_game_core::Budget;
    ///
    /// let theft = Theft::new(&"3x4".parse()?, |nibbled| {
    ///     Ok(solve(nibbled, &Budget::unlimited())?.winning_bites().to_vec())
    /// })?;
    /// assert_eq!(theft, Theft::Stolen(vec![Bite::new(2, 3)]));
    /// # Ok::<(), posetgames_game_core::Error>(())
    /// ```
    pub fn new(
        bar: &Position,
        solver: impl FnOnce(&Position) -> Result<Vec<Bite>>,
    ) -> Result<Self> {
        match *bar.corners() {
            [Bite::POISON] => Ok(Self::Impossible),
            [corner] => {
                let replies = solver(&bar.after(corner)?)?;
                Ok(if replies.is_empty() { Self::CornerWins } else { Self::Stolen(replies) })
            }
            _ => Err(Error::input(format!("stealing needs a whole bar, and {bar} is bitten"))),
        }
    }

    /// The winning openings that this finds on `bar`: all of them, if the solver named all replies.
    pub fn openings(&self, bar: &Position) -> Vec<Bite> {
        match self {
            Self::Impossible => Vec::new(),
            Self::CornerWins => bar.corners().to_vec(),
            Self::Stolen(replies) => replies.clone(),
        }
    }
}

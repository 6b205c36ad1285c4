//! How far a search has come with its first moves. Its count of positions cannot tell that.

use super::knowledge::Question;
use std::fmt;

#[derive(Clone, Copy)]
pub(super) enum Standing {
    /// The position after each move is a query of its own, and this one has been taken up.
    AtMove { index: usize, moves: usize },
    /// The only query has put `question` to its options, and has this many answers.
    AmongOptions { question: Question, answered: usize, options: usize },
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::AtMove { index, moves } => write!(f, "at move {} of {moves}", index + 1),
            Self::AmongOptions { question, answered, options } => {
                write!(f, "{answered} of {options} options ")?;
                match question {
                    Question::Value => write!(f, "valued"),
                    Question::Equals(value) => write!(f, "shown not to have the value {value}"),
                }
            }
        }
    }
}

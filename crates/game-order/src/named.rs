//! The games that have names: a number, plus a multiple of up, plus a nimber.

use crate::{Number, Player};
use posetgames_game_core::{Error, Result};
use std::fmt;

/// Stands for the normal-play canonical form of `number + ups·↑ + *star`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Named {
    pub number: Number,
    /// Never `i64::MIN`, so it can be negated.
    pub ups: i64,
    pub star: u64,
}

impl Named {
    pub const ZERO: Self = Self::number(Number::ZERO);

    pub const fn number(number: Number) -> Self {
        Self { number, ups: 0, star: 0 }
    }

    pub fn is_number(self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub fn negative(self) -> Self {
        Self { number: -self.number, ups: -self.ups, star: self.star }
    }

    pub fn plus(self, other: Self) -> Result<Self> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups != i64::MIN);
        Ok(Self {
            number: self.number.plus(other.number)?,
            ups: ups.ok_or_else(|| Error::exhausted("overflow: 2^63 ups or more"))?,
            star: self.star ^ other.star,
        })
    }

    /// The order of normal play. Up exceeds every nimber but `*`, and double up exceeds them all.
    pub fn at_least(self, other: Self) -> bool {
        if self.number != other.number {
            return self.number > other.number;
        }
        match i128::from(self.ups) - i128::from(other.ups) {
            2.. => true,
            1 => self.star ^ other.star != 1,
            0 => self.star == other.star,
            _ => false,
        }
    }

    /// One option of the canonical form. They are counted from 0, in ascending order for `Ord`.
    pub fn option(self, player: Player, index: usize) -> Option<Self> {
        let base = Self::number(self.number);
        let star = index as u64;
        let ups_for_player = if player == Player::Left { self.ups } else { -self.ups };
        match (ups_for_player, self.star) {
            (0, 0) if index > 0 => None,
            (0, 0) if player == Player::Left => self.number.left_option().map(Self::number),
            (0, 0) => (-self.number).left_option().map(|option| Self::number(-option)),
            (0, heap) => (star < heap).then_some(Self { star, ..base }),
            (1, 1) => (index < 2).then_some(Self { star, ..base }),
            _ if index > 0 => None,
            (1.., _) => Some(base),
            (-1, 1) => Some(base),
            _ => Some(Self { ups: self.ups - self.ups.signum(), star: self.star ^ 1, ..base }),
        }
    }

    pub fn options(self, player: Player) -> impl Iterator<Item = Self> {
        (0..).map_while(move |index| self.option(player, index))
    }

    /// The named game whose canonical form has exactly these options, in any order.
    pub fn recognise(mut left: Vec<Self>, mut right: Vec<Self>) -> Option<Self> {
        left.sort_unstable();
        right.sort_unstable();
        let step = |game: Self, ups| game.plus(Self { number: Number::ZERO, ups, star: 1 }).ok();
        let shift = |game: Self, by| game.plus(Self::number(by)).ok();
        let guesses = match (&left[..], &right[..]) {
            ([], []) => [Some(Self::ZERO), None],
            (&[below], []) => [shift(below, Number::ONE), None],
            ([], &[above]) => [shift(above, -Number::ONE), None],
            (&[below], &[above]) if below.number != above.number => {
                let middle = Number::from_bits((below.number.bits() + above.number.bits()) / 2);
                [middle.ok().map(Self::number), None]
            }
            (&[first, ..], _) if left == right => {
                [Some(Self { star: left.len() as u64, ..first }), None]
            }
            (&[below, ..], &[above, ..]) => [step(above, 1), step(below, -1)],
            _ => return None,
        };
        guesses.into_iter().flatten().find(|guess| {
            guess.options(Player::Left).eq(left.iter().copied())
                && guess.options(Player::Right).eq(right.iter().copied())
        })
    }

    /// The height of the canonical form.
    pub fn birthday(self) -> u128 {
        let infinitesimal = match self.ups.unsigned_abs() {
            0 => self.star.into(),
            // Each step down to a single up adds a star. Then ↑* has height 2, and ↑*n = {0 | *n+*}.
            ups => match self.star ^ ((ups - 1) & 1) {
                1 => u128::from(ups) + 1,
                star => u128::from(ups) + u128::from(star ^ 1),
            },
        };
        self.number.birthday() + infinitesimal
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_number() || self.number != Number::ZERO {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { "^" } else { "v" };
        match self.ups.unsigned_abs() {
            few @ 0..=2 => f.write_str(&arrow.repeat(few as usize))?,
            many => write!(f, "{arrow}{many}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => f.write_str("*"),
            star => write!(f, "*{star}"),
        }
    }
}

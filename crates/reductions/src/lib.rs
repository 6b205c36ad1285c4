//! Quantified Boolean formulas, and translations between games.

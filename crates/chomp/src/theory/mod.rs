//! Why a bite wins: known strategies, and the logic of Wilson's chapter 6.

/// Every winning bite, where a theorem gives them all.
pub(crate) fn all_winning_bites(position: &crate::Position) -> Option<Vec<crate::Bite>> {
    (position.squares() == 1).then(Vec::new)
}

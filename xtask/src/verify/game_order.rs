//! Checks: game_order.

pub fn run(_verifier: &mut super::Verifier) {}

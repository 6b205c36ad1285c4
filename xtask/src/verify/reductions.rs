//! Checks: reductions.

pub fn run(_verifier: &mut super::Verifier) {}

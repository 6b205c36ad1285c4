//! Checks: subtraction.

pub fn run(_verifier: &mut super::Verifier) {}

//! Checks: geography.

pub fn run(_verifier: &mut super::Verifier) {}

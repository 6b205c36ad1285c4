//! Checks: poset.

pub fn run(_verifier: &mut super::Verifier) {}

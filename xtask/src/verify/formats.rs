//! Checks: formats.

pub fn run(_verifier: &mut super::Verifier) {}

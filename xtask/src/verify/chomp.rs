//! Checks: chomp.

pub fn run(_verifier: &mut super::Verifier) {}

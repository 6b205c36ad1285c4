//! Checks: chomp_theory.

pub fn run(_verifier: &mut super::Verifier) {}

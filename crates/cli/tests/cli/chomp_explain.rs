//! End-to-end tests: chomp_explain.

//! End-to-end tests: chomp.

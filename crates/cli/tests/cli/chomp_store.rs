//! End-to-end tests: chomp_store.

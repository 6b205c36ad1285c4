//! End-to-end tests: poset.

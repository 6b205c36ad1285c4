//! End-to-end tests: reduce.

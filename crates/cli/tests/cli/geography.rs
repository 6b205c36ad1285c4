//! End-to-end tests: geography.

//! End-to-end tests: kayles.

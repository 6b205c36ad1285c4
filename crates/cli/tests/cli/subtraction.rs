//! End-to-end tests: subtraction.

//! End-to-end tests: game.

//! Partial orders, poset games, Nim and forests.

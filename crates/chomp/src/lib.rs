//! An exact solver for Chomp.

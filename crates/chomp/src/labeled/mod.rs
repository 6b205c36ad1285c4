//! Labeled Chomp.

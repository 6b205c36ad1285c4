//! Comparison of games in normal, misère and scoring play.

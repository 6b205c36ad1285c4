//! Reading the graph files that commands are given, and writing theirs.

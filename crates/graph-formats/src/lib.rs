//! Readers and writers for graph files.

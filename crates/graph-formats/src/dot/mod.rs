//! DOT, the language of Graphviz.

mod write;

pub(crate) use write::write;

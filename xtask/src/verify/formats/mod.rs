//! Our DOT and graph6 code against the programs that define those formats.

mod graphviz;
mod nauty;

use super::Verifier;
use posetgames_game_core::{Budget, Result};
use posetgames_graph_formats::{Format, Graph, ReadOptions, read, write};

pub fn run(verifier: &mut Verifier) {
    let scale = if verifier.options.full { 20 } else { 1 };
    verifier.check_with("formats: DOT is read as gvpr reads it", &["gvpr"], |gvpr, random| {
        graphviz::reading(&gvpr, 2000 * scale, random)
    });
    verifier.check_with("formats: gvpr reads the DOT that we write", &["gvpr"], |gvpr, random| {
        graphviz::writing(&gvpr, 500 * scale, random)
    });
    let listg = &["nauty-listg", "listg"];
    verifier.check_with("formats: nauty's lines are read as listg does", listg, |listg, random| {
        nauty::reading(&listg, 5 * scale, random)
    });
    verifier.check_with(
        "formats: nauty's lines are written as by copyg",
        listg,
        |listg, random| nauty::writing(&listg, 5 * scale, random),
    );
}

fn parse(text: &str) -> Result<Graph> {
    Ok(read(text.as_bytes(), &ReadOptions::default(), &Budget::unlimited())?.graph)
}

fn written(graph: &Graph, format: Format) -> Result<String> {
    let mut bytes = Vec::new();
    write(graph, format, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

//! `posetgames kayles make`.

use crate::context::Context;
use crate::graph_input::GraphOutput;
use posetgames_game_core::{Error, Result};
use posetgames_geography::NodeKayles;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames kayles make grid 3 18 -o grid.dot\n  \
                        posetgames kayles make petersen 21 2 | posetgames kayles solve -")]
pub struct Args {
    /// The kind of graph
    #[arg(value_enum, ignore_case = true)]
    family: Family,
    /// The family's numbers; 3x18 is the same as 3 18
    #[arg(required = true)]
    sizes: Vec<String>,
    #[command(flatten)]
    output: GraphOutput,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Family {
    /// N: vertices 1 to N in a row
    Path,
    /// N: vertices 1 to N in a ring
    Cycle,
    /// ROWS COLUMNS: squares r1c1, r1c2, ..., each joined to those beside it
    Grid,
    /// N: the squares of an N by N board, joined by a queen's move
    #[value(alias = "queen")]
    Queens,
    /// N K: the generalized Petersen graph P(N,K), with K = 2 if it is left out
    #[value(alias = "generalized-petersen")]
    Petersen,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let number = |text: &str| {
        let fault = |_| Error::input(format!("`{}` is not a size", args.sizes.join(" ")));
        text.trim().parse::<usize>().map_err(fault)
    };
    let parts = args.sizes.iter().flat_map(|size| size.split(['x', 'X', '×', ',']));
    let sizes = parts.map(number).collect::<Result<Vec<_>>>()?;
    let usage = |text| Err(Error::input(text));
    let game = match (args.family, &sizes[..]) {
        (Family::Path, &[n]) => NodeKayles::path(n),
        (Family::Cycle, &[n]) => NodeKayles::cycle(n),
        (Family::Path | Family::Cycle, _) => usage("give one number: how many vertices there are"),
        (Family::Grid, &[rows, columns]) => NodeKayles::grid(rows, columns),
        (Family::Grid, _) => usage("a grid takes two numbers: its rows and its columns"),
        (Family::Queens, &[n]) => NodeKayles::queens(n),
        (Family::Queens, &[n, same]) if n == same => NodeKayles::queens(n),
        (Family::Queens, _) => usage("give one number: the side of the square board"),
        (Family::Petersen, &[n]) => NodeKayles::petersen(n, 2),
        (Family::Petersen, &[n, k]) => NodeKayles::petersen(n, k),
        (Family::Petersen, _) => usage("P(N,K) takes N, and K unless it is 2"),
    }?;
    args.output.write_graph(context, &game.to_graph())
}

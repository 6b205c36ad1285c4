//! `chomp build`, `chomp verify` and `chomp forecast`.

use crate::context::Context;
use posetgames_chomp::Position;
use posetgames_chomp::store::{self, Built, Depth};
use posetgames_game_core::{Bytes, Result};
use serde_json::json;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp build 18x18 --store table\n  \
                        posetgames chomp solve 14x16 --store table")]
pub struct BuildArgs {
    /// 8x10 (rows by columns), 5,5,3 (row lengths from the poisoned row) or path:01001101
    board: String,
    /// The folder to write: a new or empty one, or this board's store to resume or repair
    #[arg(long, value_name = "DIR")]
    store: PathBuf,
}

pub fn build(args: BuildArgs, context: &Context) -> Result<()> {
    let board: Position = args.board.parse()?;
    let built = if launched_by_mpi() {
        build_with_mpi(&board, &args.store, context)?
    } else {
        Some(store::build(&board, &args.store, &context.budget)?)
    };
    let Some(built) = built else { return Ok(()) };
    built.repaired.iter().for_each(|fault| context.note(&format!("{fault}; it was solved again")));
    let json = json!({
        "board": board.to_string(),
        "positions": built.positions,
        "p_positions": built.p_positions,
        "tiles": built.tiles,
        "reused_tiles": built.reused,
        "bytes": built.bytes,
    });
    context.answer(&json, || {
        format!(
            "The table of {board} is finished: {} P-positions among {} positions.\n\
             Tiles: {}, of which {} were there already; {}, or {:.2} bytes a P-position.",
            built.p_positions,
            built.positions,
            built.tiles,
            built.reused,
            Bytes(built.bytes),
            built.bytes as f64 / built.p_positions as f64,
        )
    })
}

/// Whether Open MPI, MPICH or Slurm started this process as one of several ranks.
fn launched_by_mpi() -> bool {
    let sizes = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"];
    sizes.into_iter().any(|name| std::env::var(name).is_ok_and(|ranks| ranks != "1"))
}

#[cfg(feature = "mpi")]
fn build_with_mpi(board: &Position, folder: &Path, context: &Context) -> Result<Option<Built>> {
    store::build_with_mpi(board, folder, &context.budget)
}

#[cfg(not(feature = "mpi"))]
fn build_with_mpi(_: &Position, _: &Path, _: &Context) -> Result<Option<Built>> {
    let cause =
        "this is one of several MPI ranks, but the program was built without `--features mpi`";
    Err(posetgames_game_core::Error::input(cause))
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp verify --store table --full")]
pub struct VerifyArgs {
    /// The folder that `chomp build` wrote
    #[arg(long, value_name = "DIR")]
    store: PathBuf,
    /// Check every position against the rule, at one bit of memory each
    #[arg(long, conflicts_with_all = ["samples", "seed"])]
    full: bool,
    /// Check this many random positions, half of them P, and every reported bite
    #[arg(long, default_value_t = 1_000_000, value_name = "N")]
    samples: u64,
    /// The seed that picks them
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn verify(args: VerifyArgs, context: &Context) -> Result<()> {
    let sampled = Depth::Sampled { positions: args.samples, seed: args.seed };
    let verified =
        store::verify(&args.store, if args.full { Depth::Full } else { sampled }, &context.budget)?;
    let json = json!({
        "valid": true,
        "board": verified.board.to_string(),
        "tiles": verified.tiles,
        "p_positions": verified.p_positions,
        "full": verified.full,
        "positions_checked": verified.positions_checked,
        "bites_checked": verified.bites_checked,
    });
    context.answer(&json, || {
        let covered = match (verified.positions_checked, verified.bites_checked) {
            (all, _) if verified.full => format!("all {all} positions"),
            (some, bites) => format!("{some} sampled positions, among them {bites} reported bites"),
        };
        format!(
            "The table of {} is sound: {} P-positions, and every tile's checksum holds.\n\
             The rule of the game holds at {covered}.",
            verified.board, verified.p_positions
        )
    })
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp forecast 22x22 --cores 16,64")]
pub struct ForecastArgs {
    /// 8x10 (rows by columns), 5,5,3 (row lengths from the poisoned row) or path:01001101
    board: String,
    /// The numbers of cores to model
    #[arg(long, value_delimiter = ',', default_value = "64,1024", value_name = "N")]
    cores: Vec<NonZeroU32>,
}

pub fn forecast(args: ForecastArgs, context: &Context) -> Result<()> {
    let board: Position = args.board.parse()?;
    let model = store::forecast(&board, &context.budget)?;
    let mut lines = vec![
        format!(
            "A model of building {board}, in which a tile costs in proportion to its positions."
        ),
        format!("Work: {} positions in {} tiles", model.positions, model.tiles),
        format!("Critical path: {} positions", model.critical_path),
        format!("Table: {} or more", Bytes(model.table_bytes as u64)),
        format!("Tiles read, with no cache: {} or more", Bytes(model.bytes_read as u64)),
    ];
    let mut speedups = Vec::new();
    for cores in args.cores {
        let (least, most) = model.speedup(cores.get());
        lines.push(format!("On {cores} cores: {least:.1} to {most:.1} times as fast as on one"));
        speedups.push(json!({ "cores": cores, "least": least, "most": most }));
    }
    let json = json!({
        "board": board.to_string(),
        "positions": model.positions,
        "tiles": model.tiles,
        "critical_path": model.critical_path,
        "table_bytes": model.table_bytes as u64,
        "bytes_read": model.bytes_read as u64,
        "speedups": speedups,
    });
    context.answer(&json, || lines.join("\n"))
}

//! `posetgames machine diagram`: the tape at each step, with time running down.

use super::input::{ProgramArgs, RouteArgs};
use crate::context::{Context, counted};
use crate::picture::{self, Colour, INK, PAPER, Picture, class_colour};
use crate::terminal;
use posetgames_game_core::{Reservation, Result};
use posetgames_subtraction_ca::{Run, Snapshot};
use serde_json::json;
use std::num::{NonZeroU16, NonZeroU64};
use std::ops::Range;
use std::path::{Path, PathBuf};

const HEAD: Colour = [230, 40, 40];
/// Past this many rows a diagram shows only every second step, then every fourth, and so on.
const COMFORTABLE_ROWS: usize = 1200;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    posetgames machine diagram 1RB1LB_1LA0LC_1RZ1LD_1RD0RA --via subtraction -o beaver.png")]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Stop after T steps
    #[arg(long, value_name = "T", default_value_t = 255)]
    steps: u64,
    #[command(flatten)]
    route: RouteArgs,
    /// Draw one step in every K [default: as many as fit in about a thousand rows]
    #[arg(long, value_name = "K")]
    every: Option<NonZeroU64>,
    /// Draw the stage's own symbols or bits, and not the tape that they stand for
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Pixels to a cell [default: enough for about a thousand a side]
    #[arg(long, value_name = "N")]
    scale: Option<NonZeroU16>,
    /// Write the PNG here [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl PictureArgs {
    /// Writes the picture, and unless it went to standard output says how to read it.
    pub fn write(&self, picture: &Picture, caption: &str, context: &Context) -> Result<()> {
        let scale = self.scale.map_or(picture.readable_scale(), |scale| scale.get().into());
        picture.write_png(self.output.as_deref(), scale)?;
        let Some(path) = self.output.as_ref().filter(|&path| path != Path::new("-")) else {
            return Ok(());
        };
        let name = path.display().to_string();
        context.answer(&json!({ "output": name, "scale": scale, "caption": caption }), || {
            format!("Wrote {}. {caption}", terminal::plain(&name))
        })
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut program = args.program.read(args.route.via, context)?;
    if args.raw {
        program = program.without_legend();
    }
    let mut run = args.route.start(&program, context)?;
    let rows = record(&mut run, args.steps, args.every.map(u64::from), context)?;
    let last = &rows.snapshots[rows.snapshots.len() - 1];
    let caption = format!(
        "Time runs down, {} to a row, to step {}. Blank cells are white{}.",
        counted(rows.every, "step"),
        last.steps(),
        if last.head().is_some() { ", and the head is red" } else { "" },
    );
    args.picture.write(&rows.draw(None, context)?, &caption, context)
}

/// The tape at every `every`-th step, and at the last.
pub struct Rows {
    snapshots: Vec<Snapshot>,
    every: u64,
    memory: Reservation,
}

pub fn record(run: &mut Run, steps: u64, every: Option<u64>, context: &Context) -> Result<Rows> {
    let memory = context.budget.reserve(0, "the diagram")?;
    let mut rows = Rows { snapshots: Vec::new(), every: every.unwrap_or(1), memory };
    let bytes = |row: &Snapshot| (200 + size_of_val(row.cells()) + row.tape().len()) as u64;
    context.budget.begin("Running steps", steps);
    loop {
        let row =
            run.advance_to(rows.every.saturating_mul(rows.snapshots.len() as u64).min(steps))?;
        picture::check_size(row.cells().len().max(1) as u64, rows.snapshots.len() as u64 + 1)?;
        rows.memory.grow(bytes(&row))?;
        let is_last = row.halted() || row.steps() == steps;
        rows.snapshots.push(row);
        if is_last {
            return Ok(rows);
        }
        if every.is_none() && rows.snapshots.len() > COMFORTABLE_ROWS {
            rows.snapshots = rows.snapshots.into_iter().step_by(2).collect();
            rows.every *= 2;
            rows.memory.resize(rows.snapshots.iter().map(bytes).sum())?;
        }
    }
}

impl Rows {
    /// Draws these `columns`, or else all that were used and a margin.
    pub fn draw(&self, columns: Option<Range<i64>>, context: &Context) -> Result<Picture> {
        let used = self.snapshots.iter().flat_map(|row| {
            [row.first_cell(), row.first_cell() + row.cells().len() as i64 - 1]
                .into_iter()
                .chain(row.head())
        });
        let whole = used.clone().min().unwrap_or(0) - 1..used.max().unwrap_or(0) + 2;
        let columns = columns.unwrap_or(whole);
        let width = (columns.end - columns.start) as usize;
        let mut picture = Picture::new(width, self.snapshots.len(), PAPER, &context.budget)?;
        for (y, row) in self.snapshots.iter().enumerate() {
            let cells = (row.first_cell()..).zip(row.cells()).map(|(at, &symbol)| match symbol {
                0 => (at, PAPER),
                1 => (at, INK),
                _ => (at, class_colour(symbol as usize - 2)),
            });
            for (at, colour) in cells.chain(row.head().map(|at| (at, HEAD))) {
                if columns.contains(&at) {
                    picture.set((at - columns.start) as usize, y, colour);
                }
            }
        }
        Ok(picture)
    }
}

//! `posetgames subtraction plot`.

use super::input::{GameArgs, sides, small_position};
use crate::commands::machine::diagram::{self, PictureArgs};
use crate::context::Context;
use crate::picture::{self, Colour, INK, PAPER, Picture};
use posetgames_game_core::{Error, Game, Result};
use posetgames_subtraction_ca::{Program, SubtractionGame};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    posetgames subtraction plot --moves '(2,6),(3,3),(6,1),(1,2),(5,0)' --box 256x256 -o game.png")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The cells across and up. A lone heap wraps into rows of this width
    #[arg(long = "box", value_name = "WxH", default_value = "256x256")]
    sides: String,
    /// The heaps that run across and up, counted from 1 [default: 1,2]
    #[arg(long, value_name = "I,J", value_delimiter = ',')]
    axes: Option<Vec<usize>>,
    /// Slice through this position [default: the game file's start, or empty heaps]
    #[arg(long, value_name = "X")]
    at: Option<String>,
    /// Colour the N-positions by Grundy value
    #[arg(long)]
    grundy: bool,
    /// Draw a compiled game heap against heap, and not as its automaton's steps
    #[arg(long)]
    heaps: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (game, text) = args.game.read(context)?;
    let sides = sides(&args.sides, 2)?;
    let size = [sides[0], sides[1]];
    picture::check_size(size[0], size[1])?;
    let by_heaps = args.heaps || args.grundy || args.at.is_some() || args.axes.is_some();
    let program = text.filter(|_| !by_heaps && args.game.is_plain()).map(|t| Program::read(&t));
    let (picture, caption) = match program.and_then(Result::ok).filter(Program::is_compiled_game) {
        Some(program) => steps_of(program, size, context)?,
        None => slice_of(&game, size, &args, context)?,
    };
    args.picture.write(&picture, &format!("{caption}\n{}", args.game.convention()), context)
}

/// In a compiled game most diagonals are scaffolding, and drawing them all would hide the automaton.
fn steps_of(
    program: Program,
    [width, height]: [u64; 2],
    context: &Context,
) -> Result<(Picture, String)> {
    let program = program.without_legend();
    let mut run = program.start(&context.budget)?;
    let first = -(width as i64 / 2);
    let rows = diagram::record(&mut run, height - 1, Some(1), context)?;
    let caption = "P-positions are dark. Row t from the top, column u from the middle, is the \
                   position (Nt+u, Nt-u).";
    Ok((rows.draw(Some(first..first + width as i64), context)?, caption.to_owned()))
}

fn slice_of(
    game: &SubtractionGame,
    [width, height]: [u64; 2],
    args: &Args,
    context: &Context,
) -> Result<(Picture, String)> {
    let dimension = game.dimension();
    let through = args.at.as_ref().map_or(Ok(game.start()), |at| small_position(at, dimension))?;
    let mut window: Vec<_> = through.iter().map(|&heap| heap..heap.saturating_add(1)).collect();
    let (across_is_fastest, mut caption) = match *args.axes.as_deref().unwrap_or(&[1, 2]) {
        _ if dimension == 1 && args.axes.is_none() => {
            window[0] = 0..width * height;
            (true, format!("The heap runs across in rows of {width}, from 0 at the bottom left."))
        }
        [across, up]
            if across != up && [across, up].iter().all(|a| (1..=dimension).contains(a)) =>
        {
            (window[across - 1], window[up - 1]) = (0..width, 0..height);
            (across > up, format!("Heap {across} runs across and heap {up} up, from 0."))
        }
        _ => {
            let message = format!("expected two different heaps from 1 to {dimension}");
            return Err(Error::input(message).in_file("--axes"));
        }
    };
    let (width, height) = (width as usize, height as usize);
    let mut picture = Picture::new(width, height, PAPER, &context.budget)?;
    let values = args.game.solver(game, context).with_grundy(args.grundy).values(&window)?;
    let largest = values.iter().copied().max().unwrap_or(0);
    for (index, &value) in values.iter().enumerate() {
        let (x, y) = match across_is_fastest {
            true => (index % width, index / width),
            false => (index / height, index % height),
        };
        picture.set(x, height - 1 - y, colour(value, largest));
    }
    caption += " P-positions are dark.";
    if args.grundy && largest > 1 {
        caption +=
            &format!(" Grundy values run from white at 1, through gold, to red at {largest}.");
    }
    Ok((picture, caption))
}

fn colour(value: u32, largest: u32) -> Colour {
    if value == 0 {
        return INK;
    }
    // Blue fades out first, and then green.
    let share = f64::from(value - 1) / f64::from(largest.max(2) - 1);
    [255.0 - 30.0 * share, 255.0 - 200.0 * share * share, 255.0 - 215.0 * (2.0 * share).min(1.0)]
        .map(|channel| channel as u8)
}

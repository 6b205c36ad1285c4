//! The heat map of Grundy values.

use super::grid::Grid;
use posetgames_chomp::Position;
use posetgames_game_core::{Nimber, Result};

/// From pale yellow to deep blue. Lightness falls all the way, so it reads in grey too.
const RAMP: [[f64; 3]; 5] =
    [[255., 250., 205.], [175., 222., 170.], [80., 180., 190.], [35., 100., 170.], [15., 30., 90.]];
const CELL_HEIGHT: usize = 32;
const LEGEND_STEPS: usize = 40;

pub fn svg(bars: &[Position], values: &[Nimber]) -> Result<String> {
    let most = values.iter().map(|value| value.0).max().unwrap_or(0).max(1);
    let mut legend = "<text y=\"11\">0</text>".to_owned();
    for step in 0..=LEGEND_STEPS {
        let (x, fill) = (14 + 5 * step, colour(step as f64 / LEGEND_STEPS as f64));
        legend += &format!("<rect x=\"{x}\" width=\"6\" height=\"14\" fill=\"{fill}\"/>");
    }
    legend += &format!("<text x=\"{}\" y=\"11\">{most}</text>", 27 + 5 * LEGEND_STEPS);
    let grid = Grid {
        title: "The Grundy values of Chomp bars",
        subtitle: "The poison may not be taken, so 1x1 has value 0.",
        legend,
        cell_width: 42,
        cell_height: CELL_HEIGHT,
    };
    grid.svg(&Vec::from_iter(bars), |index| {
        let (value, share) = (values[index], values[index].0 as f64 / most as f64);
        let ink = if share > 0.57 { " fill=\"#fff\"" } else { "" };
        format!(
            "<rect width=\"41\" height=\"{}\" fill=\"{}\"/><text x=\"20\" y=\"20\"{ink}>{value}</text>",
            CELL_HEIGHT - 1,
            colour(share)
        )
    })
}

/// The colour at a `share` of the ramp, from 0 to 1.
fn colour(share: f64) -> String {
    let along = share * (RAMP.len() - 1) as f64;
    let from = (along as usize).min(RAMP.len() - 2);
    let mix = |i: usize| {
        (RAMP[from][i] + (RAMP[from + 1][i] - RAMP[from][i]) * (along - from as f64)) as u8
    };
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}

//! The table of winning bites: each bar in miniature, with the part that the bite eats.

use super::grid::Grid;
use posetgames_chomp::{Bite, Position, Solution};
use posetgames_game_core::Result;

const LEFT_OVER: &str = "#5b3a29";
const EATEN: &str = "#f5b041";
const SEVERAL: &str = "#bfe0f7";
/// A miniature is stretched to fill its cell, whatever the bar's shape.
const BAR_HEIGHT: usize = 26;
const LINE: usize = 13;
const PADDING: usize = 4;

/// The table of winning bites as SVG.
pub fn bites_svg(boards: &[(Position, Solution)]) -> Result<String> {
    let bites = boards.iter().flat_map(|(_, solution)| solution.winning_bites());
    let longest = bites.map(|&bite| caption(bite).len()).max().unwrap_or(0);
    let most = boards.iter().map(|(_, solution)| solution.winning_bites().len()).max().unwrap_or(0);
    let keys = [
        (0, LEFT_OVER, "left after the bite"),
        (150, EATEN, "eaten"),
        (235, SEVERAL, "several winning bites"),
    ];
    let key = |&(x, colour, meaning): &(usize, &str, &str)| {
        format!(
            "<rect x=\"{x}\" width=\"20\" height=\"14\" fill=\"{colour}\"/>\
             <text x=\"{}\" y=\"11\">{meaning}</text>",
            x + 26
        )
    };
    let grid = Grid {
        title: "The winning first bites of Chomp",
        subtitle: "A bite is row,column. Each bar is stretched to fit, with the poison, 1,1, at its bottom left.",
        legend: keys[..if most > 1 { 3 } else { 2 }].iter().map(key).collect(),
        cell_width: (7 * longest + 2 * PADDING).max(50),
        // The captions of several bites take a line each.
        cell_height: BAR_HEIGHT + 2 * PADDING + LINE * most.max(1),
    };
    let bars: Vec<_> = boards.iter().map(|(bar, _)| bar).collect();
    grid.svg(&bars, |index| cell(&grid, bars[index], boards[index].1.winning_bites()))
}

fn caption(bite: Bite) -> String {
    format!("{},{}", bite.row.0, bite.column.0)
}

fn cell(grid: &Grid, bar: &Position, bites: &[Bite]) -> String {
    let Grid { cell_width, cell_height, .. } = *grid;
    let width = cell_width - 2 * PADDING;
    let mut svg = String::new();
    if bites.len() > 1 {
        svg +=
            &format!("<rect width=\"{cell_width}\" height=\"{cell_height}\" fill=\"{SEVERAL}\"/>");
    }
    svg += &format!(
        "<path d=\"M{PADDING} {PADDING}h{width}v{BAR_HEIGHT}h-{width}z\" fill=\"{LEFT_OVER}\"/>"
    );
    // Where bites overlap, an outline shows each one whole.
    let outline = if bites.len() > 1 { " stroke=\"#fff\" fill-opacity=\".8\"" } else { "" };
    for bite in bites {
        let share = |from: u64, side: u64| (side + 1 - from) as f64 / side as f64;
        let across = width as f64 * share(bite.column.0, bar.columns());
        let down = BAR_HEIGHT as f64 * share(bite.row.0, bar.rows());
        svg += &format!(
            "<path d=\"M{} {PADDING}v{down:.1}h-{across:.1}v-{down:.1}z\" fill=\"{EATEN}\"{outline}/>",
            PADDING + width
        );
    }
    let captions = bites.iter().map(|&bite| caption(bite));
    for (line, text) in (1..).zip(captions.chain(bites.is_empty().then(|| "none".to_owned()))) {
        let (x, y) = (cell_width / 2, PADDING + BAR_HEIGHT + LINE * line);
        svg += &format!("<text x=\"{x}\" y=\"{y}\">{text}</text>");
    }
    svg
}

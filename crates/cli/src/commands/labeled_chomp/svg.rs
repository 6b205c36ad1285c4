//! A board as SVG.

use super::grid::Grid;
use posetgames_chomp::Bite;
use posetgames_graph_formats::escape;
use unicode_width::UnicodeWidthStr;

/// In pixels, for a monospaced font of 14.
const CHARACTER: usize = 9;
const SQUARE: usize = 36;
const MARGIN: usize = 16;
const LEGEND_LINE: usize = 22;

const UNLABELLED: &str = "#f1ebe4";
const LABELLED: &str = "#c9a27e";
const WINNING: &str = "#ffcf70";
const POISON: &str = "#3d3d3d";

fn rectangle(x: usize, y: usize, width: usize, height: usize, fill: &str) -> String {
    let line = if fill == WINNING { "#c96a00" } else { "white" };
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}" stroke="{line}"/>"#
    )
}

/// `y` is the middle of the line.
fn text(x: usize, y: usize, anchor: &str, fill: &str, words: &str) -> String {
    let (y, words) = (y + 5, escape::xml(words));
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{fill}">{words}</text>"#)
}

pub fn draw(grid: &Grid, winning: &[Bite]) -> String {
    let digits = |number: u64| number.to_string().len();
    let left = MARGIN + CHARACTER * (digits(grid.rows[grid.rows.len() - 1]).max(3) + 1);
    let top = MARGIN + LEGEND_LINE;
    let bottom = top + SQUARE * grid.rows.len();
    let mut parts = vec![text(left - 8, top - 12, "end", "#555", "row")];
    let heights = || grid.rows.iter().rev().copied().zip((top..).step_by(SQUARE));
    parts.extend(
        heights().map(|(row, y)| text(left - 8, y + SQUARE / 2, "end", "#555", &row.to_string())),
    );

    let mut x = left;
    for &column in &grid.columns {
        let labels = grid.rows.iter().filter_map(|&row| grid.board.label(Bite::new(row, column)));
        let longest = labels.map(UnicodeWidthStr::width).fold(digits(column), usize::max);
        let width = SQUARE.max(CHARACTER * (longest + 2));
        for (row, y) in heights() {
            let square = Bite::new(row, column);
            let (fill, words) = match grid.board.label(square) {
                None if square == Bite::POISON => (POISON, Some(("white", "X"))),
                None => (UNLABELLED, None),
                Some(label) if winning.contains(&square) => (WINNING, Some(("black", label))),
                Some(label) => (LABELLED, Some(("black", label))),
            };
            parts.push(rectangle(x + 1, y + 1, width - 2, SQUARE - 2, fill));
            parts.extend(
                words.map(|(ink, words)| text(x + width / 2, y + SQUARE / 2, "middle", ink, words)),
            );
        }
        parts.push(text(x + width / 2, bottom + 14, "middle", "#555", &column.to_string()));
        x += width;
    }
    parts.push(text(x + 8, bottom + 14, "start", "#555", "column"));

    let mut legend =
        vec![(POISON, "poison"), (LABELLED, "can be bitten"), (UNLABELLED, "out of play")];
    legend.extend((!winning.is_empty()).then_some((WINNING, "winning move")));
    let mut y = bottom + 2 * LEGEND_LINE;
    for (fill, meaning) in legend {
        parts.extend([
            rectangle(left + 1, y - 8, 16, 16, fill),
            text(left + 26, y, "start", "black", meaning),
        ]);
        y += LEGEND_LINE;
    }
    let remark = grid.omission().unwrap_or_default();
    if !remark.is_empty() {
        parts.push(text(left, y, "start", "#555", remark));
        y += LEGEND_LINE;
    }
    let width = MARGIN + (x + 7 * CHARACTER).max(left + CHARACTER * remark.len().max(17));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{y}\" viewBox=\"0 0 {width} {y}\" \
         font-family=\"monospace\" font-size=\"14\">\n<title>Labeled Chomp</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
        parts.join("\n")
    )
}

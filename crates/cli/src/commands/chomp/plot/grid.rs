//! An SVG table with one cell for each rectangle. A wide table is cut into bands.
//!
//! ```text
//!  Title
//!  legend
//!              columns
//!              1  2  3 ... 25
//!   rows   1  [ ][ ][ ]   [ ]
//!          2  [ ][ ][ ]   [ ]
//!
//!             26 27 28 ... 50
//!          1  [ ][ ][ ]   [ ]
//! ```

use posetgames_chomp::Position;
use posetgames_game_core::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};

/// A picture of this many boards takes about 15 MB.
const MOST_BOARDS: u128 = 50_000;
const BAND_COLUMNS: usize = 25;
/// The room on the left for the row numbers.
const LEFT: usize = 72;
const MARGIN: usize = 16;
/// Where the table starts, below the title and the legend.
const TOP: usize = 108;
/// The width that a title and a legend may take.
const LEAST_WIDTH: usize = 600;

pub fn check_size(boards: u128) -> Result<()> {
    if boards > MOST_BOARDS {
        return Err(Error::exhausted(format!(
            "a picture holds at most {MOST_BOARDS} boards, and this one would have {boards}"
        )));
    }
    Ok(())
}

pub struct Grid<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    /// SVG elements, about 20 high, drawn from their own origin.
    pub legend: String,
    pub cell_width: usize,
    pub cell_height: usize,
}

impl Grid<'_> {
    /// Draws `cell(i)`, from its own origin, in the place of the i-th bar. Rows and columns that hold
    /// no bar are left out.
    pub fn svg(&self, bars: &[&Position], cell: impl Fn(usize) -> String) -> Result<String> {
        check_size(bars.len() as u128)?;
        let Self { title, subtitle, legend, cell_width, cell_height } = self;
        let columns = Vec::from_iter(bars.iter().map(|bar| bar.columns()).collect::<BTreeSet<_>>());
        // For each band and number of rows: the bars, with their places across the band.
        let mut bands = vec![BTreeMap::<u64, Vec<_>>::new(); columns.len().div_ceil(BAND_COLUMNS)];
        for (index, bar) in bars.iter().enumerate() {
            let place = columns.partition_point(|&other| other < bar.columns());
            let row = bands[place / BAND_COLUMNS].entry(bar.rows()).or_default();
            row.push((place % BAND_COLUMNS, index));
        }

        let (mut body, mut y) = (String::new(), TOP);
        let across = cell_width * columns.len().min(BAND_COLUMNS);
        if bars.is_empty() {
            body += &label(LEAST_WIDTH / 2, y, "There is no such board.");
        }
        for (band, headings) in bands.iter().zip(columns.chunks(BAND_COLUMNS)) {
            body += &label(LEFT + cell_width * headings.len() / 2, y, "columns");
            for (place, heading) in headings.iter().enumerate() {
                body += &label(LEFT + place * cell_width + cell_width / 2, y + 18, heading);
            }
            y += 26;
            let middle = y + band.len() * cell_height / 2;
            body += &format!(
                "<g transform=\"translate(24 {middle}) rotate(-90)\">{}</g>\n",
                label(0, 0, "rows")
            );
            for (rows, cells) in band {
                body += &label(LEFT - 22, y + cell_height / 2 + 4, rows);
                for &(place, index) in cells {
                    let x = LEFT + place * cell_width;
                    body += &format!("<g transform=\"translate({x} {y})\">{}</g>\n", cell(index));
                }
                y += cell_height;
            }
            y += 28;
        }
        let (width, height) = ((LEFT + across + MARGIN).max(LEAST_WIDTH), y.max(TOP + 28) - 12);
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"12\" fill=\"#181c30\">\n\
             <title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             <text x=\"{MARGIN}\" y=\"28\" font-size=\"18\" font-weight=\"bold\">{title}</text>\n\
             <text x=\"{MARGIN}\" y=\"48\">{subtitle}</text>\n\
             <g transform=\"translate({MARGIN} 62)\">{legend}</g>\n\
             <g text-anchor=\"middle\">\n{body}</g>\n</svg>\n"
        ))
    }
}

fn label(x: usize, y: usize, text: impl std::fmt::Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-weight=\"bold\">{text}</text>\n")
}

//! Friedman and Landsberg's sheets of three-row positions, side by side at the same size.

use crate::picture::{Colour, INK, PAPER, Picture};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use posetgames_chomp::theory::{Sheet, SheetCell};
use posetgames_game_core::{Budget, Error, Result};

const MOST_LEVEL: u64 = 2000;
const MOST_PANELS: usize = 8;
const LOST: Colour = [205, 30, 45];
const INSTANT_WIN: Colour = [160, 190, 222];

const LEAST_PANEL: usize = 480;
/// The room for labels to the left of a panel, above it and below it.
const LEFT: usize = 70;
const TOP: usize = 150;
const BOTTOM: usize = 64;
/// The width that the title and the legend take.
const LEAST_WIDTH: usize = 680;
const LETTER: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size20);

/// The cells on a side: the P-positions reach a little past z = x/√2.
fn side(level: u64) -> usize {
    (level * 4 / 5).max((level + 4).min(48)) as usize
}

pub fn draw(levels: &[u64], budget: &Budget) -> Result<Picture> {
    let largest = levels.iter().copied().max().unwrap_or(1);
    if largest > MOST_LEVEL || levels.len() > MOST_PANELS {
        return Err(Error::exhausted(format!(
            "a picture holds at most {MOST_PANELS} sheets, with top rows of at most {MOST_LEVEL}"
        )));
    }
    let panel = side(largest).max(LEAST_PANEL);
    let width = (levels.len() * (LEFT + panel) + 30).max(LEAST_WIDTH);
    let mut picture = Picture::new(width, TOP + panel + BOTTOM, PAPER, budget)?;
    write(&mut picture, 16, 12, "Three-row Chomp: the positions with rows x+y+z, x+y and x");
    let keys = [
        (LOST, "P-position"),
        (INSTANT_WIN, "won by a bite that shortens the top row"),
        (PAPER, "won only by other bites"),
    ];
    for (y, (colour, meaning)) in (42..).step_by(22).zip(keys) {
        fill(&mut picture, [16, y + 2, 16, 16], INK);
        fill(&mut picture, [17, y + 3, 14, 14], colour);
        write(&mut picture, 42, y, meaning);
    }
    for (index, &level) in levels.iter().enumerate() {
        let sheet = Sheet::new(level, side(level) as u64, budget)?;
        draw_panel(&mut picture, &sheet, level, LEFT + index * (LEFT + panel), panel);
    }
    Ok(picture)
}

fn draw_panel(picture: &mut Picture, sheet: &Sheet, level: u64, left: usize, panel: usize) {
    let (side, bottom) = (side(level), TOP + panel);
    let edge = |cell: usize| cell * panel / side;
    fill(picture, [left - 1, TOP - 1, panel + 2, panel + 2], INK);
    fill(picture, [left, TOP, panel, panel], PAPER);
    // A P-position of one pixel would be lost among the rest, so it is drawn last and no smaller than 3.
    for (kind, colour, least) in
        [(SheetCell::InstantWin, INSTANT_WIN, 1), (SheetCell::Lost, LOST, 3)]
    {
        let span = |cell: usize| {
            let size = (edge(cell + 1) - edge(cell)).max(least);
            (edge(cell).min(panel - size), size)
        };
        for (y, z) in (0..side).flat_map(|y| (0..side).map(move |z| (y, z))) {
            if sheet.cell(y, z) == Some(kind) {
                let ((across, width), (up, height)) = (span(y), span(z));
                fill(picture, [left + across, bottom - up - height, width, height], colour);
            }
        }
    }

    let round_steps = (0..4).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let step = round_steps.into_iter().find(|step| step * 7 >= side).unwrap_or(side);
    for cell in (0..side).step_by(step) {
        let (middle, number) = ((edge(cell) + edge(cell + 1)) / 2, cell.to_string());
        let length = LETTER * number.len();
        fill(picture, [left + middle, bottom, 1, 6], INK);
        write(picture, left + middle - length / 2, bottom + 8, &number);
        fill(picture, [left - 6, bottom - 1 - middle, 6, 1], INK);
        write(picture, left - 10 - length, bottom - 11 - middle, &number);
    }
    let (title, across) = (format!("x = {level}"), "y: columns of height 2");
    write(picture, left + panel - LETTER * title.len(), TOP - 26, &title);
    write(picture, left + (panel - LETTER * across.len()) / 2, bottom + 32, across);
    write(picture, left - 40, TOP - 26, "z: columns of height 1");
}

fn fill(picture: &mut Picture, [left, top, width, height]: [usize; 4], colour: Colour) {
    for y in top..top + height {
        (left..left + width).for_each(|x| picture.set(x, y, colour));
    }
}

/// Writes a line of ASCII on blank paper, from its top left corner.
fn write(picture: &mut Picture, left: usize, top: usize, text: &str) {
    for (place, letter) in text.chars().enumerate() {
        let Some(glyph) = get_raster(letter, FontWeight::Regular, RasterHeight::Size20) else {
            continue;
        };
        for (y, row) in glyph.raster().iter().enumerate() {
            for (x, &cover) in row.iter().enumerate() {
                let shade =
                    INK.map(|ink| 255 - (u16::from(255 - ink) * u16::from(cover) / 255) as u8);
                picture.set(left + place * LETTER + x, top + y, shade);
            }
        }
    }
}

//! Pictures made of pixels, written as PNG.

use crate::files;
use posetgames_game_core::{Budget, Error, Reservation, Result};
use std::io::{IsTerminal, Write};
use std::path::Path;

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const PAPER: Colour = [255, 255, 255];
pub const INK: Colour = [24, 28, 48];

/// Viewers refuse much more than this on a side.
const MAX_SIDE: u64 = 32_768;

/// A grid of cells, with (0, 0) at the top left.
pub struct Picture {
    width: usize,
    height: usize,
    cells: Vec<Colour>,
    _memory: Reservation,
}

/// Fails unless a picture may be this many pixels wide and high.
pub fn check_size(width: u64, height: u64) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Error::input("a picture needs at least one cell each way"));
    }
    if width.max(height) > MAX_SIDE {
        let message =
            format!("a picture of {width}x{height} is over the limit of {MAX_SIDE} a side");
        return Err(Error::exhausted(message));
    }
    Ok(())
}

/// The colour for the `index`-th of any number of classes. Neighbours differ plainly.
pub fn class_colour(index: usize) -> Colour {
    // Steps of the golden angle round the hue circle never land close together.
    let hue = 3.6 + index as f64 * 2.399_963;
    [0.0, 2.094, 4.189].map(|phase: f64| (165.0 + 80.0 * (hue - phase).cos()) as u8)
}

impl Picture {
    pub fn new(width: usize, height: usize, background: Colour, budget: &Budget) -> Result<Self> {
        check_size(width as u64, height as u64)?;
        let _memory = budget.reserve(3 * (width * height) as u64, "the picture")?;
        Ok(Self { width, height, cells: vec![background; width * height], _memory })
    }

    pub fn set(&mut self, x: usize, y: usize, colour: Colour) {
        self.cells[y * self.width..][..self.width][x] = colour;
    }

    /// The pixels to a cell that make the longer side about a thousand pixels.
    pub fn readable_scale(&self) -> usize {
        (1024 / self.width.max(self.height)).clamp(1, 32)
    }

    /// Writes each cell as a square of `scale` pixels, to a file or to standard output.
    pub fn write_png(&self, path: Option<&Path>, scale: usize) -> Result<()> {
        let [width, height] =
            [self.width, self.height].map(|side| side.saturating_mul(scale) as u64);
        check_size(width, height)?;
        if path.is_none_or(|path| path == Path::new("-")) && std::io::stdout().is_terminal() {
            return Err(Error::input("a PNG cannot go to a terminal; name a file with -o"));
        }
        files::write(path, |out| {
            // Encoding to memory first leaves a failed write its own kind of error.
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header().map_err(std::io::Error::from)?;
            let mut stream = writer.stream_writer().map_err(std::io::Error::from)?;
            for row in self.cells.chunks(self.width) {
                let pixels = row.iter().flat_map(|&cell| std::iter::repeat_n(cell, scale));
                let line: Vec<_> = pixels.flatten().collect();
                (0..scale).try_for_each(|_| stream.write_all(&line))?;
            }
            stream.finish().map_err(std::io::Error::from)?;
            writer.finish().map_err(std::io::Error::from)?;
            Ok(out.write_all(&bytes)?)
        })
    }
}

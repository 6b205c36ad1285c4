//! One graph to one line, character for character as nauty writes it.

use super::{BIAS, vertex_bits};
use crate::{Format, Graph};
use std::io::{self, Write};

/// Packs bits into characters.
struct Bits<'a> {
    out: &'a mut dyn Write,
    /// The last `count % 6` bits.
    pending: u8,
    count: u64,
}

impl Bits<'_> {
    fn push(&mut self, value: u64, width: u32) -> io::Result<()> {
        for place in (0..width).rev() {
            self.pending = self.pending << 1 | (value >> place & 1) as u8;
            self.count += 1;
            if self.count.is_multiple_of(6) {
                self.out.write_all(&[std::mem::take(&mut self.pending) + BIAS])?;
            }
        }
        Ok(())
    }

    fn zeros_up_to(&mut self, count: u64) -> io::Result<()> {
        (self.count..count).try_for_each(|_| self.push(0, 1))
    }

    fn padding(&self) -> u32 {
        (self.count.next_multiple_of(6) - self.count) as u32
    }
}

/// graph6 and digraph6 merge parallel edges, and graph6 must be given no loop.
pub(crate) fn write(graph: &Graph, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let n = graph.vertex_count() as u64;
    match format {
        Format::Sparse6 => out.write_all(b":")?,
        Format::Digraph6 => out.write_all(b"&")?,
        _ => {}
    }
    let mut bits = Bits { out, pending: 0, count: 0 };
    match n {
        ..63 => bits.push(n, 6)?,
        63..258_048 => bits.push(0o77 << 18 | n, 24)?,
        _ => bits.push(0o7777 << 36 | n, 48)?,
    }
    let pairs = graph.edges().iter().map(|edge| (edge.from() as u64, edge.to() as u64));
    let larger_first = pairs.map(|(from, to)| (from.max(to), from.min(to)));
    let triangle = |side: u64| side * side.saturating_sub(1) / 2;
    match format {
        Format::Sparse6 => sparse(n, larger_first.collect(), &mut bits)?,
        Format::Digraph6 => {
            let places = graph.arcs().map(|(from, to)| from as u64 * n + to as u64);
            dense(places.collect(), n * n, &mut bits)?;
        }
        _ => dense(larger_first.map(|(j, i)| triangle(j) + i).collect(), triangle(n), &mut bits)?,
    }
    bits.out.write_all(b"\n")
}

fn dense(mut places: Vec<u64>, length: u64, bits: &mut Bits) -> io::Result<()> {
    places.sort_unstable();
    places.dedup();
    let start = bits.count;
    for place in places {
        bits.zeros_up_to(start + place)?;
        bits.push(1, 1)?;
    }
    bits.zeros_up_to((start + length).next_multiple_of(6))
}

fn sparse(n: u64, mut edges: Vec<(u64, u64)>, bits: &mut Bits) -> io::Result<()> {
    edges.sort_unstable();
    let k = vertex_bits(n);
    let mut current = 0;
    for (larger, smaller) in edges {
        if larger > current + 1 {
            bits.push(1 << k | larger, k + 1)?;
        }
        bits.push(u64::from(larger == current + 1) << k | smaller, k + 1)?;
        current = larger;
    }
    // Padding with ones would here be read as a loop on the last vertex.
    if n == 1 << k && current + 2 == n && bits.padding() > k {
        bits.push(0, 1)?;
    }
    bits.push(u64::MAX, bits.padding())
}

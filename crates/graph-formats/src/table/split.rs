//! From text to rows of cells.
//!
//! This is CSV and more: a space may stand before a quote, brackets keep a name whole, comments may
//! come anywhere, and runs of spaces or an arrow may be the separator.

use super::grid::{Declared, Grid};
use super::separator::{self, DELIMITERS, Separator, is_comment, masked};
use crate::Format;
use crate::builder::Builder;
use crate::comment;
use crate::escape::needs_formula_guard;
use crate::text::excerpt;
use posetgames_game_core::{Error, Result};
use std::borrow::Cow;

pub(super) fn split(text: &str, builder: &mut Builder) -> Result<Grid> {
    let (stated, text, first_line) = match stated_separator(text) {
        Some((separator, rest)) => (Some(separator), rest, 2),
        None => (None, text, 1),
    };
    let mut grid = Grid::default();
    let comments =
        text.lines().map(str::trim).take_while(|line| line.is_empty() || is_comment(line));
    comments.for_each(|comment| declare(comment, &mut grid.declared));
    let separator = match (stated, grid.declared.header) {
        (Some(separator), _) => separator,
        (None, Some(false)) => Separator::Spaces,
        (None, Some(true)) => Separator::Delimiter(','),
        (None, None) => separator::detect(text)?,
    };
    if let Separator::Arrow { arrow, .. } = separator {
        grid.declared.format = Some(Format::AdjacencyList);
        grid.declared.directed = (arrow != ":").then_some(arrow != "--");
    }
    let mut splitter = Splitter { grid, builder, separator, tight_comment: None, hash_name: None };
    splitter.lines(text, first_line)?;
    if let (Some(line), Some(name)) = (splitter.tight_comment, splitter.hash_name) {
        let cause = format!("this line may be a comment, or start with a name like {name}");
        let remedy = "put such names in quotes, or a space after the `#` of a comment";
        return Err(Error::input(cause).remark(remedy).at_line(line));
    }
    Ok(splitter.grid)
}

/// Excel's `sep=;`.
fn stated_separator(text: &str) -> Option<(Separator, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let separator = match first.trim_matches('"').strip_prefix("sep=")? {
        "space" | " " => Separator::Spaces,
        other => Separator::Delimiter(other.chars().next().filter(char::is_ascii)?),
    };
    Some((separator, rest))
}

/// Reads the comments that our writers put at the top, and the one that NetworkX does.
fn declare(text: &str, declared: &mut Declared) {
    if text.starts_with("# GMT ") {
        declared.format = Some(Format::AdjacencyList);
    }
    let Some((key, value)) = text.trim_start_matches(['#', ' ']).split_once(':') else { return };
    match (key, value.trim()) {
        ("edges", "directed") => declared.directed = Some(true),
        ("edges", "undirected") => declared.directed = Some(false),
        ("posetgames", format) => {
            declared.format = format.parse().ok();
            let is_matrix = |format| !matches!(format, Format::EdgeList | Format::AdjacencyList);
            declared.header = declared.format.map(is_matrix);
        }
        _ => declared.attributes.extend(comment::attribute(text)),
    }
}

struct Splitter<'s, 'b> {
    grid: Grid,
    builder: &'s mut Builder<'b>,
    separator: Separator,
    /// The first comment with no space after its `#`, and the first name that starts with one.
    tight_comment: Option<usize>,
    hash_name: Option<String>,
}

impl Splitter<'_, '_> {
    fn lines(&mut self, mut rest: &str, mut line: usize) -> Result<()> {
        while !rest.is_empty() {
            let first = rest.split('\n').next().unwrap_or_default();
            let mut record = first;
            if is_comment(first.trim_start()) {
                if starts_with_hash_name(first.trim_start()) {
                    self.tight_comment.get_or_insert(line);
                }
            } else if !is_rule(first) {
                record = Self::record(rest).map_err(|error| error.at_line(line))?;
                self.row(record, line)?;
            }
            line += 1 + record.matches('\n').count();
            rest = rest.get(record.len() + 1..).unwrap_or_default();
        }
        Ok(())
    }

    /// A line, and those after it that a quoted cell runs into.
    fn record(text: &str) -> Result<&str> {
        let (mut quoted, mut previous) = (false, b' ');
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                b'\n' if !quoted => return Ok(&text[..at]),
                b'#' if !quoted
                    && previous.is_ascii_whitespace()
                    && text[at..].starts_with("# ") =>
                {
                    return Ok(text[at..].find('\n').map_or(text, |length| &text[..at + length]));
                }
                b'"' => quoted = !quoted && separator::may_open_quote(previous),
                _ => {}
            }
            previous = byte;
        }
        if quoted { Err(Error::input("a quote on this line is never closed")) } else { Ok(text) }
    }

    fn row(&mut self, record: &str, line: usize) -> Result<()> {
        let mask = masked(record);
        if mask.len() < record.len() && matches!(self.separator, Separator::Delimiter(_)) {
            self.builder.note_once("what follows ` # ` on a line is taken for a comment");
        }
        let original = |piece: &str| unmasked(piece, &mask, record);
        let quoted = record.contains('"');
        match self.separator {
            Separator::Delimiter(delimiter) => {
                self.cells(mask.split(delimiter).map(original))?;
                self.grid.end_row(line, quoted || mask.contains(delimiter), self.builder)
            }
            Separator::Bits => {
                self.cells(record.trim().split_inclusive(|_| true))?;
                self.grid.end_row(line, false, self.builder)
            }
            Separator::Spaces => {
                let words = mask.split_whitespace().map(|word| word.trim_end_matches([',', ';']));
                self.cells(words.filter(|word| !word.is_empty()).map(original))?;
                self.grid.end_row(line, quoted, self.builder)
            }
            Separator::Arrow { arrow, spaced_list } => {
                let groups = mask.trim_end().trim_end_matches(';').split(arrow).map(original);
                let mut groups: Vec<_> = groups
                    .enumerate()
                    .map(|(place, group)| names_in(group, spaced_list, arrow == ":" && place > 0))
                    .collect();
                if arrow == " > " {
                    groups.reverse();
                }
                self.arrows(&groups, line)
            }
        }
    }

    /// Gives each name a row, with the names of the next group after it.
    fn arrows(&mut self, groups: &[Vec<&str>], line: usize) -> Result<()> {
        if let [only] = groups {
            self.cells(only.iter().copied())?;
            return self.grid.end_row(line, false, self.builder);
        }
        for pair in groups.windows(2) {
            if pair[0].is_empty() {
                return Err(Error::input("a name is missing before the arrow").at_line(line));
            }
            for head in &pair[0] {
                self.cells([head].into_iter().chain(&pair[1]).copied())?;
                self.grid.end_row(line, true, self.builder)?;
            }
        }
        Ok(())
    }

    fn cells<'t>(&mut self, cells: impl Iterator<Item = &'t str>) -> Result<()> {
        for (column, cell) in cells.map(str::trim).enumerate() {
            if starts_with_hash_name(cell) {
                if column > 1 && self.separator == Separator::Spaces {
                    break;
                }
                if column == 1 {
                    self.hash_name.get_or_insert_with(|| excerpt(cell));
                }
            }
            let text = unquoted(cell);
            let text = text.trim();
            let bare = text.strip_prefix('\'').filter(|rest| needs_formula_guard(rest));
            self.grid.push_cell(bare.unwrap_or(text), self.builder)?;
        }
        Ok(())
    }
}

/// The part of `text` that `piece` of its `mask` stands for. The two agree byte for byte.
fn unmasked<'t>(piece: &str, mask: &str, text: &'t str) -> &'t str {
    let start = piece.as_ptr() as usize - mask.as_ptr() as usize;
    &text[start..start + piece.len()]
}

/// The names on one side of an arrow. After a colon they may stand in square brackets.
fn names_in(group: &str, spaced: bool, after_colon: bool) -> Vec<&str> {
    let list = group.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let group = list.filter(|_| after_colon).unwrap_or(group);
    let mask = masked(group);
    let names = mask.split(|c: char| c == ',' || spaced && c.is_whitespace());
    names.filter(|name| !name.trim().is_empty()).map(|name| unmasked(name, &mask, group)).collect()
}

fn starts_with_hash_name(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
}

/// A line under a heading, such as `-----` or Markdown's `|---|---|`.
fn is_rule(line: &str) -> bool {
    (line.contains("---") || line.contains("==="))
        && line.chars().all(|c| "-=+: ".contains(c) || DELIMITERS.contains(&c))
}

fn unquoted(cell: &str) -> Cow<'_, str> {
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if inside.contains('"') => inside.replace("\"\"", "\"").into(),
        Some(inside) => inside.into(),
        None => cell.into(),
    }
}

//! A recorded game, as people write it down.

use crate::context::Context;
use posetgames_chomp::Bite;
use posetgames_chomp::theory::logic::Path;
use posetgames_game_core::{Error, Result};
use serde_json::Value;

pub enum Record {
    Segments(Vec<Path>),
    Bites(Vec<Bite>),
}

/// Reads a record whose paths have `bits` bits. It also gives the line of each segment or bite,
/// unless the record is JSON.
pub fn read(text: &str, bits: usize, context: &Context) -> Result<(Record, Vec<usize>)> {
    if text.trim_start().starts_with('{') {
        return Ok((Record::Bites(from_json(text)?), Vec::new()));
    }
    let lines = (1..).zip(text.lines()).map(|(number, line)| (number, line, words(line)));
    let mut lines = lines.filter(|(_, _, words)| !words.is_empty()).peekable();
    let (mut title_ends, mut column_first) = (None, false);
    while let Some((number, _, words)) =
        lines.next_if(|(_, line, words)| is_title(line, words, bits))
    {
        let place = |name| words.iter().position(|word| word.to_lowercase().starts_with(name));
        column_first = place("col").zip(place("row")).is_some_and(|(column, row)| column < row);
        title_ends = Some(number);
    }
    if let Some(number) = title_ends {
        let order = if column_first { ", which puts the column before the row" } else { "" };
        context.note(&format!("the text up to line {number} is taken as a title{order}"));
    }
    let has_paths = match lines.peek() {
        Some((_, _, words)) => is_path(words[0], bits),
        None => return Err(Error::input("the record holds no path and no bite")),
    };
    let (mut segments, mut bites, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for (number, _, words) in lines {
        let at_line = |error: Error| error.at_line(number);
        if has_paths {
            for word in words {
                segments.extend(segments_in(word, bits).map_err(at_line)?);
            }
        } else {
            for pair in words.chunks(2) {
                let bite: Bite = pair.join(",").parse().map_err(at_line)?;
                bites.push(if column_first { bite.transposed() } else { bite });
            }
        }
        places.resize(segments.len() + bites.len(), number);
    }
    Ok((if has_paths { Record::Segments(segments) } else { Record::Bites(bites) }, places))
}

/// The words before any comment. A spreadsheet's `2.0` is 2, and its `#N/A` starts no comment.
fn words(line: &str) -> Vec<&str> {
    let is_failed_cell =
        line.contains("#N/A") || (line.contains('!') && ends_in_a_numeric_cell(line));
    let line = line.split_once('#').filter(|_| !is_failed_cell).map_or(line, |(before, _)| before);
    let words = line.split(|c: char| c.is_whitespace() || ",;|()[]\"'".contains(c));
    words
        .map(|word| word.strip_suffix(".0").unwrap_or(word))
        .filter(|word| !word.is_empty())
        .collect()
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn ends_in_a_numeric_cell(line: &str) -> bool {
    line.rsplit_once([',', ';', '|', '\t']).is_some_and(|(_, cell)| is_number(cell.trim()))
}

/// A title or a header starts with a letter, and does not end as a damaged line of data would.
fn is_title(line: &str, words: &[&str], bits: usize) -> bool {
    let numbers: Vec<_> = words.iter().rev().take_while(|word| is_number(word)).collect();
    let ends_in_data = numbers.len() > 1 || numbers.iter().any(|word| is_path(word, bits));
    words[0].starts_with(char::is_alphabetic) && !ends_in_data && !ends_in_a_numeric_cell(line)
}

/// A row number never starts with a zero, and is shorter than a path.
fn is_path(word: &str, bits: usize) -> bool {
    word.len() > 1
        && word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
        && (word.starts_with('0') || word.len() >= bits)
}

/// One path, or several run together as the thesis writes a game.
fn segments_in(word: &str, bits: usize) -> Result<Vec<Path>> {
    let whole = word.parse()?;
    if !word.len().is_multiple_of(bits) {
        return Ok(vec![whole]);
    }
    (0..word.len()).step_by(bits).map(|start| word[start..start + bits].parse()).collect()
}

fn from_json(text: &str) -> Result<Vec<Bite>> {
    let value: Value = serde_json::from_str(text)
        .map_err(|error| Error::input(format!("the record is not valid JSON: {error}")))?;
    let moves = value["moves"].as_array();
    let moves = moves.ok_or_else(|| Error::input("the record has no list named \"moves\""))?;
    let bite =
        |chosen: &Value| chosen.as_str().map_or_else(|| chosen.to_string().parse(), str::parse);
    moves.iter().map(bite).collect()
}

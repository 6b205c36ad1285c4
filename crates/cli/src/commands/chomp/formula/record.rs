//! A recorded game, as people write it down.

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
pub fn read(text: &str, bits: usize) -> Result<(Record, Vec<usize>)> {
    if text.trim_start().starts_with('{') {
        return Ok((Record::Bites(from_json(text)?), Vec::new()));
    }
    let is_separator = |c: char| c.is_whitespace() || ",;|()[]\"'".contains(c);
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let lines = (1..).zip(text.lines()).map(|(number, line)| {
        let line = line.split('#').next().unwrap_or_default();
        (number, line.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>())
    });
    // A title or a header starts with a letter and does not end with a bite or a path.
    let is_title = |words: &[&str]| {
        let numbers: Vec<_> = words.iter().copied().rev().take_while(is_number).collect();
        let ends_in_data = numbers.len() > 1 || numbers.iter().any(|word| is_path(word, bits));
        words[0].starts_with(char::is_alphabetic) && !ends_in_data
    };
    let lines = lines.filter(|(_, words)| !words.is_empty());
    let mut lines = lines.skip_while(|(_, words)| is_title(words)).peekable();
    let has_paths = match lines.peek() {
        Some((_, words)) => is_path(words[0], bits),
        None => return Err(Error::input("the record holds no path and no bite")),
    };
    let (mut segments, mut bites, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for (number, words) in lines {
        let at_line = |error: Error| error.at_line(number);
        if has_paths {
            for word in words {
                segments.extend(segments_in(word, bits).map_err(at_line)?);
            }
        } else {
            for pair in words.chunks(2) {
                bites.push(pair.join(",").parse().map_err(at_line)?);
            }
        }
        places.resize(segments.len() + bites.len(), number);
    }
    Ok((if has_paths { Record::Segments(segments) } else { Record::Bites(bites) }, places))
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

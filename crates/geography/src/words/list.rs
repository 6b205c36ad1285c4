//! Word lists, as text or JSON.

use posetgames_game_core::{Error, Result};
use serde_json::Value;

const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The words of a list.
///
/// Text has one word to a line, or all of them on one line between commas, semicolons or tabs.
/// Empty lines and lines that begin with `#` or `//` are skipped, and a spreadsheet's quotes and
/// empty cells are removed. JSON is an array of strings, or an object with one such array.
///
/// ```
/// # use posetgames_geography::parse_word_list;
/// assert_eq!(parse_word_list("Peru\nNew Zealand\n")?, ["Peru", "New Zealand"]);
/// assert_eq!(parse_word_list(r#"{"places": ["Peru", "Chad"]}"#)?, ["Peru", "Chad"]);
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
pub fn parse_word_list(text: &str) -> Result<Vec<String>> {
    // Comments are emptied and not removed, so that the lines keep their numbers.
    let is_comment = |line: &str| ["#", "//"].iter().any(|mark| line.trim().starts_with(mark));
    let lines = text.lines().map(|line| if is_comment(line) { "" } else { line });
    let text = lines.collect::<Vec<_>>().join("\n");
    let is_json = text.trim_start().starts_with(['[', '{']);
    let words = if is_json { from_json(&text)? } else { from_lines(&text)? };
    // Spreadsheets and web pages leave invisible spaces around and within words.
    let tidy = |word: &String| {
        let visible = word.replace(['\u{200b}', '\u{feff}'], "");
        visible.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let words: Vec<_> = words.iter().map(tidy).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { Err(Error::input("the list has no words")) } else { Ok(words) }
}

fn from_json(text: &str) -> Result<Vec<String>> {
    let value: Value = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        Error::input(format!("malformed JSON: {cause}"))
            .at_line(error.line())
            .at_column(error.column())
    })?;
    let arrays: Vec<_> = match &value {
        Value::Object(fields) => fields.values().filter_map(Value::as_array).collect(),
        other => other.as_array().into_iter().collect(),
    };
    let [items] = arrays[..] else {
        return Err(Error::input(format!(
            "the JSON object holds {} arrays, and a word list has exactly one",
            arrays.len()
        )));
    };
    let word = |(index, item): (usize, &Value)| match item {
        Value::String(word) => Ok(word.clone()),
        _ => Err(Error::input(format!("item {} of the JSON array is not a string", index + 1))),
    };
    items.iter().enumerate().map(word).collect()
}

/// The cells of a line that are not empty.
fn cells(line: &str, separator: char) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(separator as u8).buffer_capacity(line.len() + 1);
    let record = reader.from_reader(line.as_bytes()).into_records().flatten().next();
    let cells = record.iter().flatten().map(str::trim).filter(|cell| !cell.is_empty());
    cells.map(|cell| unquoted(cell).unwrap_or_else(|| cell.to_owned())).collect()
}

/// What is between the quotes, if the whole of `cell` is one quoted cell.
fn unquoted(cell: &str) -> Option<String> {
    let inside = cell.strip_prefix('"')?.strip_suffix('"')?;
    (!inside.replace("\"\"", "").contains('"')).then(|| inside.replace("\"\"", "\""))
}

fn from_lines(text: &str) -> Result<Vec<String>> {
    let padding = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let is_blank = |line: &str| line.is_empty() || line.eq_ignore_ascii_case("sep=");
    let lines = (1..).zip(text.lines().map(|line| line.trim_matches(padding)));
    let lines: Vec<(usize, _)> = lines.filter(|(_, line)| !is_blank(line)).collect();
    let divides = |line: &str, separator| line.contains(separator) && unquoted(line).is_none();
    for separator in SEPARATORS {
        let mut divided = lines.iter().filter(|(_, line)| divides(line, separator));
        let Some(&(number, line)) = divided.next() else { continue };
        if lines.len() == 1 {
            return Ok(cells(line, separator));
        }
        // A few names hold a comma, as "Korea, South" does. If most lines do, they are columns.
        if separator != ',' || 2 * (1 + divided.count()) > lines.len() {
            return Err(Error::input(format!("`{line}` looks like several columns"))
                .remark("keep one word to a line, and put double quotes around one that holds a separator")
                .at_line(number));
        }
    }
    Ok(lines.iter().map(|&(_, line)| unquoted(line).unwrap_or_else(|| line.to_owned())).collect())
}

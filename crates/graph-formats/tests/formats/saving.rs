//! The ways in which editors, Windows and spreadsheets save the same text.

use crate::support::{has_note, parse, summary};
use flate2::{Compression, write::GzEncoder};
use posetgames_game_core::Budget;
use posetgames_graph_formats::text::decode;
use std::io::Write;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn ways_to_save(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let mut files: Vec<Vec<u8>> = vec![
        text.trim_end().into(),
        format!("\n\n{text}\n \n\x1a").into(),
        format!("```text\n{text}```\n").into(),
        text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        gzip(text.as_bytes()),
        gzip(&utf16(&marked, u16::to_le_bytes)),
        marked.clone().into(),
    ];
    files.extend(["\r\n", "\r", "\r\r\n", "  \n"].map(|end| text.replace('\n', end).into()));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        files.extend([utf16(text, order), utf16(&marked, order)]);
    }
    files
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let files = [
        ("digraph {\n\"é\" -> b\n}\n", "é>b"),
        ("source,target\né,b\n", "é>b"),
        (",é,b\né,0,1\nb,0,0\n", "é>b"),
        ("{\"edges\":\n[[\"é\", \"b\"]]}\n", "é>b"),
        ("<graphml>\n<graph><edge source=\"é\" target=\"b\"/></graph>\n</graphml>\n", "é>b"),
        ("c é\np edge 2 1\ne 1 2\n", "1-2"),
        (":An\n", "0-1"),
    ];
    for (text, expected) in files {
        for file in ways_to_save(text) {
            assert_eq!(summary(&parse(&file).graph), expected, "{file:?}");
        }
    }
    has_note(b"a,b\nb,\xe9", "line 2 is not UTF-8, so the file was read as Windows-1252");
}

#[test]
fn what_is_not_text_is_refused() {
    let cases: [(&[u8], &str); 5] = [
        (b"some text\nand then some more \0", "line 2: this is not a text file"),
        (b"\xc3\xa9,a\n\xe9,b", "line 2: this line is not UTF-8"),
        (b"\xff\xfea\0b", "UTF-16"),
        (b"\xff\xfe\0\0a\0\0\0", "UTF-32"),
        (b"\x1f\x8b\x08\0\0", "damaged or cut short"),
    ];
    for (bytes, cause) in cases {
        let error = decode(bytes, &Budget::unlimited()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

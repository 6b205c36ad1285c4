//! Which letter a word begins and ends with, in any script.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Whether an accent makes a different letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accents {
    /// Perú cannot be followed by Uruguay.
    Distinct,
    /// Perú can be followed by Uruguay.
    Ignored,
}

/// The form in which two spellings of one word are equal.
pub fn folded(word: &str) -> String {
    // By way of upper case, ς becomes σ and ß becomes ss.
    let letters = word.trim().nfkc().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    letters.flat_map(char::to_lowercase).nfc().collect()
}

/// The first and the last letter or digit, if there is one.
pub fn ends(word: &str, accents: Accents) -> Option<(char, char)> {
    let word = folded(word);
    // The Japanese long-vowel mark counts as a letter in Unicode, but no word begins with it.
    let counts = |&c: &char| c.is_alphanumeric() && !is_combining_mark(c) && c != 'ー';
    let mut letters = word.chars().filter(counts).map(|c| standard(c, accents));
    let first = letters.next()?;
    Some((first, letters.next_back().unwrap_or(first)))
}

/// One form for the letters that have several, beyond upper and lower case.
fn standard(letter: char, accents: Accents) -> char {
    let shifted = |c: char, by: i32| char::from_u32((c as i32 + by) as u32).unwrap_or(c);
    let letter = match letter {
        // Katakana to hiragana.
        'ァ'..='ヶ' => shifted(letter, -0x60),
        _ => letter,
    };
    // Each small kana and Hebrew final form comes just before its ordinary letter.
    let letter = if "ぁぃぅぇぉっゃゅょゎךםןףץ".contains(letter) {
        shifted(letter, 1)
    } else {
        letter
    };
    let mut parts = letter.nfd();
    match parts.next() {
        // A Hangul syllable also comes apart, but not into a letter and accents.
        Some(base) if accents == Accents::Ignored && parts.all(is_combining_mark) => base,
        _ => letter,
    }
}

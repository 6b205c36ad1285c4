//! DOT's tokens.

use crate::text::excerpt;
use posetgames_game_core::{Error, Result};
use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    Strict,
    Graph,
    Digraph,
    Subgraph,
    Node,
    Edge,
}

const KEYWORDS: [(&str, Keyword); 6] = [
    ("strict", Keyword::Strict),
    ("graph", Keyword::Graph),
    ("digraph", Keyword::Digraph),
    ("subgraph", Keyword::Subgraph),
    ("node", Keyword::Node),
    ("edge", Keyword::Edge),
];

/// An identifier as Graphviz compares them: `\"` is resolved, and other escapes are left in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Id<'a> {
    pub text: Cow<'a, str>,
    pub html: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Id(Id<'a>),
    Keyword(Keyword),
    /// `->` or `--`.
    Link {
        directed: bool,
    },
    Symbol(char),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => f.write_str(&excerpt(&id.text)),
            Self::Keyword(word) => {
                write!(f, "the keyword `{}`", format!("{word:?}").to_lowercase())
            }
            Self::Link { directed } => f.write_str(if *directed { "`->`" } else { "`--`" }),
            Self::Symbol(symbol) => write!(f, "`{symbol}`"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    /// A note on the first numeral that ran into a word, such as `2x3`.
    pub split_word: Option<String>,
}

/// Graphviz takes all that is not ASCII for a letter. We except the spaces, quotes, dashes and
/// arrows that a word processor puts in, since each would quietly become a vertex.
fn is_letter(c: char) -> bool {
    let typographic = c.is_whitespace() || matches!(c, '“' | '”' | '„' | '–' | '—' | '→');
    c == '_' || c.is_ascii_alphabetic() || !(c.is_ascii() || typographic)
}

fn is_word_character(c: char) -> bool {
    is_letter(c) || c.is_ascii_digit()
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, split_word: None }
    }

    /// The next token, and the line on which it starts.
    pub fn next(&mut self) -> Result<(Token<'a>, usize)> {
        self.skip_blanks()?;
        let line = self.line;
        self.token().map(|token| (token, line)).map_err(|error| error.at_line(line))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.take_while(|c| c != '\n');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let unclosed = || Error::input("this comment is never closed").at_line(self.line);
                let length = comment.find("*/").ok_or_else(unclosed)?;
                self.take(length + "/**/".len());
            } else {
                return Ok(());
            }
        }
    }

    fn token(&mut self) -> Result<Token<'a>> {
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        if self.rest.starts_with("->") || self.rest.starts_with("--") {
            return Ok(Token::Link { directed: self.take(2) == "->" });
        }
        let plain = |text: &'a str| Token::Id(Id { text: text.into(), html: false });
        match first {
            '"' | '<' => self.joined_strings().map(Token::Id),
            '{' | '}' | '[' | ']' | '=' | ';' | ',' | ':' => {
                self.take(1);
                Ok(Token::Symbol(first))
            }
            _ if is_letter(first) => {
                let word = self.take_while(is_word_character);
                let keyword = KEYWORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
                Ok(keyword.map_or(plain(word), |&(_, keyword)| Token::Keyword(keyword)))
            }
            _ => self.numeral().map(plain).ok_or_else(|| {
                Error::input(format!("`{first}` cannot stand here"))
                    .remark("a name that holds it needs straight double quotes")
            }),
        }
    }

    fn numeral(&mut self) -> Option<&'a str> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let sign = usize::from(self.rest.starts_with('-'));
        let whole = digits(&self.rest[sign..]);
        let fraction = self.rest[sign + whole..].strip_prefix('.').map(digits);
        if whole + fraction.unwrap_or(0) == 0 {
            return None;
        }
        let numeral = self.take(sign + whole + fraction.map_or(0, |length| length + 1));
        if self.split_word.is_none() && self.rest.starts_with(|c| is_letter(c) || c == '.') {
            let (line, numeral) = (self.line, excerpt(numeral));
            self.split_word = Some(format!(
                "line {line}: as in Graphviz, the number {numeral} and what touches it are two \
                 names; put them in quotes to make one"
            ));
        }
        Some(numeral)
    }

    /// `"a" + "b"` is one identifier.
    fn joined_strings(&mut self) -> Result<Id<'a>> {
        let mut id = self.string()?;
        loop {
            self.skip_blanks()?;
            if !self.rest.starts_with('+') {
                return Ok(id);
            }
            self.take(1);
            self.skip_blanks()?;
            id.text.to_mut().push_str(&self.string()?.text);
            id.html = false;
        }
    }

    fn string(&mut self) -> Result<Id<'a>> {
        match self.rest.as_bytes().first() {
            Some(b'"') => Ok(Id { text: self.quoted()?, html: false }),
            Some(b'<') => Ok(Id { text: self.html()?.into(), html: true }),
            _ => Err(Error::input("`+` must be followed by a quoted string")),
        }
    }

    fn quoted(&mut self) -> Result<Cow<'a, str>> {
        self.take(1);
        let mut text = Cow::Borrowed("");
        loop {
            text += self.take_while(|c| c != '"' && c != '\\');
            let (length, meaning) = match self.rest.as_bytes() {
                [] => return Err(Error::input("this string is never closed")),
                [b'"', ..] => break,
                [_, b'"', ..] => (2, "\""),
                [_, b'\n', ..] => (2, ""),
                [_, b'\\', ..] => (2, "\\\\"),
                _ => (1, "\\"),
            };
            self.take(length);
            text += meaning;
        }
        self.take(1);
        Ok(text)
    }

    fn html(&mut self) -> Result<&'a str> {
        let mut depth = 0i64;
        let end = self.rest.bytes().position(|byte| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        });
        let end =
            end.ok_or_else(|| Error::input("this `<` starts an HTML string that never ends"))?;
        Ok(&self.take(end + 1)[1..end])
    }
}

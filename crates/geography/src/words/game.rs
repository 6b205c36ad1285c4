//! The rules of the word game.

use super::letters::{self, Accents};
use crate::{Geography, Link, Start, Trail, Variant, Vertex};
use posetgames_game_core::{Error, Game, Result};
use rustc_hash::{FxHashMap, FxHashSet};

/// A word, by its place in [`WordChain::words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(pub usize);

/// The players name words from a list, each beginning with the last letter of the one before.
///
/// It is edge Geography on the letters, where the first player may follow any edge. Letter case is
/// ignored, and so is whatever is neither a letter nor a digit.
///
/// ```
/// # use posetgames_game_core::Game;
/// # use posetgames_geography::{Accents, Word, WordChain};
/// let game = WordChain::new(["Peru", "Uganda", "Chad"], Accents::Distinct)?.with_start("peru")?;
/// assert_eq!(game.moves(&game.start()), [Word(1)]);
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordChain {
    words: Vec<String>,
    accents: Accents,
    /// Link `i` is word `i`.
    letters: Geography,
    /// What [`WordChain::with_start`] was given, and the position that it means.
    start: Option<(String, Trail)>,
}

impl WordChain {
    /// The game on these words. Repeats are dropped, and a word with no letter is an error.
    pub fn new(
        words: impl IntoIterator<Item = impl Into<String>>,
        accents: Accents,
    ) -> Result<Self> {
        let mut seen = FxHashSet::default();
        let words = words.into_iter().map(Into::into);
        let words: Vec<String> = words.filter(|word| seen.insert(letters::folded(word))).collect();
        let (mut names, mut places) = (Vec::new(), FxHashMap::default());
        let mut place = |letter: char| {
            *places.entry(letter).or_insert_with(|| {
                names.push(letter);
                names.len() - 1
            })
        };
        let link = |word: &String| match letters::ends(word, accents) {
            Some((first, last)) => Ok(Link::arc(place(first), place(last))),
            None => Err(Error::input(format!("the word `{word}` has no letter or digit"))),
        };
        let links = words.iter().map(link).collect::<Result<Vec<_>>>()?;
        let letters = Geography::new(names, links, Variant::Edge, Start::Anywhere)?;
        Ok(Self { words, accents, letters, start: None })
    }

    /// The game after a word of the list has been said, or with the letter to begin with given.
    pub fn with_start(self, said: &str) -> Result<Self> {
        let folded = letters::folded(said);
        let word = self.words.iter().position(|word| letters::folded(word) == folded);
        let letter = letters::ends(said, self.accents).filter(|_| folded.chars().count() == 1);
        let vertex = letter.and_then(|(letter, _)| {
            self.letters.names().iter().position(|name| name.starts_with(letter))
        });
        let start = match (word, vertex) {
            (Some(word), _) => {
                (self.words[word].clone(), self.play(&self.letters.start(), &Word(word)))
            }
            (None, Some(vertex)) => (folded, self.letters.token_on(Vertex(vertex))),
            (None, None) => {
                return Err(Error::input(format!(
                    "`{said}` is not a word of the list, nor a letter that one begins or ends with"
                )));
            }
        };
        Ok(Self { start: Some(start), ..self })
    }

    /// The distinct words, in the order given.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Whether an accent makes a different letter.
    pub fn accents(&self) -> Accents {
        self.accents
    }

    /// The word or letter that play starts from, if one was set.
    pub fn said(&self) -> Option<&str> {
        self.start.as_ref().map(|(said, _)| said.as_str())
    }

    /// The letter graph. Its links are the words, in order, and its positions are this game's.
    pub fn letters(&self) -> &Geography {
        &self.letters
    }
}

impl Game for WordChain {
    type Position = Trail;
    type Move = Word;

    fn start(&self) -> Trail {
        self.start.as_ref().map_or_else(|| self.letters.start(), |(_, position)| position.clone())
    }

    fn moves(&self, position: &Trail) -> Vec<Word> {
        let fits = |link: &Link| position.token().is_none_or(|letter| letter == link.ends().0);
        let words = self.letters.links().iter().enumerate();
        words
            .filter(|&(i, link)| fits(link) && !position.has_used(i))
            .map(|(i, _)| Word(i))
            .collect()
    }

    fn play(&self, position: &Trail, chosen: &Word) -> Trail {
        self.letters.follow(position, chosen.0)
    }

    fn heap_size(&self, position: &Trail) -> usize {
        self.letters.heap_size(position)
    }
}

//! Reads an expression, keeping the open brackets on a stack of its own.
//!
//! ```text
//! text    = { word ":=" sum ";" } sum
//! sum     = signed { ("+" | "-" | "+-") signed }
//! signed  = { "+" | "-" | "+-" } primary { ".Tiny" | ".Miny" }
//! primary = name | word | [name] ("Tiny" | "Miny") ["(" sum ")"] | "(" sum ")" | "{" sides "}"
//! sides   = side bars side { bars side }        the longest run of bars splits first
//! side    = [sum { "," sum }] | "E(" number ")"
//! ```

use super::tokens::{Token, Tokens};
use super::{Expression, Options, Term, TermId, point_at};
use crate::named::Named;
use crate::{Number, Player};
use posetgames_game_core::{Error, Result};
use rustc_hash::FxHashMap;

const MAX_NESTING: usize = 10_000;
const MAX_BARS: usize = 32;

/// An operation that waits for the operand after it.
#[derive(Clone, Copy)]
enum Prefix {
    Negate,
    Switch,
    /// Tiny for Left, and Miny for Right.
    Tiny(Player),
    Add(TermId),
}

/// A run of bars: its length and its offset.
type Bars = (usize, usize);

/// The inside of a bracket that is still open, or of the whole text.
#[derive(Default)]
struct Frame {
    opened: Option<(char, usize)>,
    sides: Vec<Options<TermId>>,
    bars: Vec<Bars>,
    list: Vec<TermId>,
    atom: Option<Number>,
    prefixes: Vec<Prefix>,
    /// The sum so far, when an operator may come next.
    operand: Option<TermId>,
}

struct Parser<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    terms: Vec<(Term, usize)>,
    variables: FxHashMap<&'a str, TermId>,
    outer: Vec<Frame>,
    frame: Frame,
    /// Where the token or bracket being worked on begins.
    offset: usize,
}

pub fn parse(text: &str) -> Result<Expression<'_>> {
    let mut parser = Parser {
        text,
        tokens: Tokens::new(text),
        terms: Vec::new(),
        variables: FxHashMap::default(),
        outer: Vec::new(),
        frame: Frame::default(),
        offset: 0,
    };
    loop {
        let variable = parser.assignment()?;
        let root = parser.statement()?;
        parser.variables.extend(variable.map(|name| (name, root)));
        if parser.tokens.peek()? == Token::End {
            return Ok(Expression { text, terms: parser.terms, root });
        } else if variable.is_none() {
            return parser.fail("only a definition, name := game, can come before a semicolon");
        }
    }
}

fn tiny_for(word: &str) -> Option<Player> {
    let known = [("tiny", Player::Left), ("miny", Player::Right)].into_iter();
    known.filter(|(name, _)| word.eq_ignore_ascii_case(name)).map(|(_, player)| player).next()
}

impl<'a> Parser<'a> {
    fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(point_at(self.text, self.offset, Error::input(message)))
    }

    fn next(&mut self) -> Result<Token<'a>> {
        let token;
        (token, self.offset) = self.tokens.next()?;
        Ok(token)
    }

    fn push(&mut self, term: Term) -> TermId {
        self.terms.push((term, self.offset));
        self.terms.len() - 1
    }

    /// Takes `name :=`, if that comes next.
    fn assignment(&mut self) -> Result<Option<&'a str>> {
        let mut ahead = self.tokens;
        match (ahead.next()?.0, ahead.next()?.0) {
            (Token::Word(name), Token::Assign) if tiny_for(name).is_none() => {
                self.tokens = ahead;
                Ok(Some(name))
            }
            _ => Ok(None),
        }
    }

    /// Reads one game, and the semicolon after it.
    fn statement(&mut self) -> Result<TermId> {
        loop {
            match (self.next()?, self.frame.operand.take(), self.frame.opened) {
                (Token::End | Token::Mark(';'), Some(game), None) => return Ok(game),
                (Token::End | Token::Mark(';'), _, Some((bracket, offset))) => {
                    self.offset = offset;
                    return self.fail(format!("this {bracket} is never closed"));
                }
                (Token::Mark(','), Some(game), Some(_)) => self.frame.list.push(game),
                (Token::Bars(length), last, Some(('{', _))) => {
                    self.end_side(last)?;
                    self.frame.bars.push((length, self.offset));
                }
                (Token::Mark('}'), last, Some(('{', offset)))
                | (Token::Mark(')'), last @ Some(_), Some(('(', offset))) => {
                    self.end_side(last)?;
                    self.offset = offset;
                    self.close()?;
                }
                (Token::Bars(_), ..) => return self.fail("a bar belongs inside braces: {1|0}"),
                (Token::Mark(sign @ ('+' | '-')), sum, _) if self.frame.atom.is_none() => {
                    self.frame.prefixes.extend(sum.map(Prefix::Add));
                    if sign == '-' && (sum.is_some() || !self.negative_number()?) {
                        self.frame.prefixes.push(Prefix::Negate);
                    }
                }
                (Token::PlusMinus, sum, _) if self.frame.atom.is_none() => {
                    self.frame.prefixes.extend(sum.map(Prefix::Add));
                    self.frame.prefixes.push(Prefix::Switch);
                }
                _ if self.frame.atom.is_some() => return self.fail("an atom fills its whole side"),
                (token, None, _) => self.primary(token)?,
                (_, _, None) => return self.fail("expected +, - or the end of the game"),
                (_, _, Some(('(', _))) => return self.fail("expected +, - or )"),
                _ => return self.fail("expected +, -, a comma, a bar or }"),
            }
        }
    }

    /// Reads the name after a leading minus, if the sign is its number's alone: -1^ is -1 + ^.
    fn negative_number(&mut self) -> Result<bool> {
        let mut ahead = self.tokens;
        let (Token::Name(name, true), _) = ahead.next()? else { return Ok(false) };
        if ahead.peek()? == Token::Mark('.') {
            return Ok(false);
        }
        self.tokens = ahead;
        self.primary(Token::Name(Named { number: -name.number, ..name }, true))?;
        Ok(true)
    }

    fn primary(&mut self, token: Token<'a>) -> Result<()> {
        match token {
            Token::Name(name, _) => {
                let game = self.push(Term::Named(name));
                if matches!(self.tokens.peek()?, Token::Word(word) if tiny_for(word).is_some()) {
                    self.frame.prefixes.push(Prefix::Add(game));
                    return Ok(());
                }
                self.finish(vec![game])
            }
            Token::Word("E") if self.tokens.peek()? == Token::Mark('(') => self.atom(),
            Token::Word(word) if let Some(player) = tiny_for(word) => {
                self.frame.prefixes.push(Prefix::Tiny(player));
                if self.tokens.peek()? == Token::Mark('(') {
                    return Ok(());
                }
                let one = self.push(Term::Named(Named::number(Number::ONE)));
                self.finish(vec![one])
            }
            Token::Word(word) => match self.variables.get(word) {
                Some(&game) => self.finish(vec![game]),
                None => self.fail("this name has not been defined"),
            },
            Token::Mark('{' | '(') if self.outer.len() == MAX_NESTING => {
                self.fail(format!("brackets are nested too deep; the limit is {MAX_NESTING}"))
            }
            Token::Mark(bracket @ ('{' | '(')) => {
                let inner = Frame { opened: Some((bracket, self.offset)), ..Frame::default() };
                self.outer.push(std::mem::replace(&mut self.frame, inner));
                Ok(())
            }
            _ => self.fail("expected a game, such as 3/4, *2, ^ or {1|0}"),
        }
    }

    /// Reads the `(a)` of `E(a)`.
    fn atom(&mut self) -> Result<()> {
        let Frame { opened: Some(('{', _)), list, prefixes, .. } = &self.frame else {
            return self.fail("an atom is one side of a pair of braces: {E(0)|1}");
        };
        if !list.is_empty() || !prefixes.is_empty() {
            return self.fail("an atom fills its whole side");
        }
        self.next()?;
        let negative = self.tokens.accept(Token::Mark('-'))?;
        match self.next()? {
            Token::Name(name, _) if name.is_number() && self.tokens.accept(Token::Mark(')'))? => {
                self.frame.atom = Some(if negative { -name.number } else { name.number });
                Ok(())
            }
            _ => self.fail("expected a score and then ), as in E(-2)"),
        }
    }

    fn end_side(&mut self, last: Option<TermId>) -> Result<()> {
        if last.is_none() && !(self.frame.list.is_empty() && self.frame.prefixes.is_empty()) {
            return self.fail("expected a game before this");
        }
        self.frame.list.extend(last);
        let list = std::mem::take(&mut self.frame.list);
        self.frame.sides.push(self.frame.atom.take().map_or(Options::List(list), Options::Atom));
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        let outer = self.outer.pop().unwrap_or_default();
        let Frame { opened, sides, bars, .. } = std::mem::replace(&mut self.frame, outer);
        let is_switch = matches!(self.frame.prefixes.last(), Some(Prefix::Switch));
        let in_braces = matches!(opened, Some(('{', _)));
        match self.split(&mut sides.into_iter(), &bars)? {
            Options::List(games) if is_switch && !games.is_empty() => self.finish(games),
            Options::List(game) if game.len() == 1 && in_braces != bars.is_empty() => {
                self.finish(game)
            }
            _ if in_braces => {
                self.fail("these braces need a bar between Left's and Right's options")
            }
            _ => self.fail("a list in parentheses can only follow +-"),
        }
    }

    /// Joins the sides between `bars` into one. It recurses once for each length of run.
    fn split(
        &mut self,
        sides: &mut impl Iterator<Item = Options<TermId>>,
        bars: &[Bars],
    ) -> Result<Options<TermId>> {
        let Some((middle, &(length, offset))) = bars.iter().enumerate().max_by_key(|(_, b)| b.0)
        else {
            return Ok(sides.next().unwrap_or(Options::List(Vec::new())));
        };
        if length > MAX_BARS || bars[..middle].iter().any(|other| other.0 == length) {
            self.offset = offset;
            return self.fail(match length {
                ..=MAX_BARS => {
                    "it is not clear which bar divides this game; write {1||2|3} or {1|2||3}".into()
                }
                _ => format!("too many bars; the limit is {MAX_BARS}"),
            });
        }
        let halves = [self.split(sides, &bars[..middle])?, self.split(sides, &bars[middle + 1..])?];
        Ok(Options::List(vec![self.push(Term::Braces(halves))]))
    }

    /// Applies the operations around a primary. There are several `games` only after `+-`.
    fn finish(&mut self, mut games: Vec<TermId>) -> Result<()> {
        if let Some(&Prefix::Tiny(player)) = self.frame.prefixes.last() {
            self.frame.prefixes.pop();
            games = vec![self.tiny(games[0], player)];
        }
        while games.len() == 1 && self.tokens.accept(Token::Mark('.'))? {
            games = match self.next()? {
                Token::Word(word) if let Some(player) = tiny_for(word) => {
                    vec![self.tiny(games[0], player)]
                }
                _ => return self.fail("expected Tiny or Miny after the dot"),
            };
        }
        while let Some(prefix) = self.frame.prefixes.pop() {
            games = vec![match prefix {
                Prefix::Negate => self.push(Term::Negative(games[0])),
                Prefix::Add(sum) => self.push(Term::Sum(sum, games[0])),
                Prefix::Tiny(player) => self.tiny(games[0], player),
                Prefix::Switch => {
                    let right = games.iter().map(|&game| self.push(Term::Negative(game))).collect();
                    self.push(Term::Braces([Options::List(games), Options::List(right)]))
                }
            }];
        }
        self.frame.operand = games.pop();
        Ok(())
    }

    /// Tiny(G) is {0 || 0 | -G}, and Miny(G) is its negative.
    fn tiny(&mut self, game: TermId, player: Player) -> TermId {
        let zero = self.push(Term::Named(Named::ZERO));
        let mut tiny = self.push(Term::Negative(game));
        for _ in 0..2 {
            tiny = self.push(Term::Braces([zero, tiny].map(|option| Options::List(vec![option]))));
        }
        if player == Player::Left { tiny } else { self.push(Term::Negative(tiny)) }
    }
}

//! Reading and writing normal-play values.

use super::{Node, Value, Values};
use crate::Number;
use crate::Player::{self, Left, Right};
use crate::named::Named;
use crate::notation::{Algebra, Options, Shape, parse, print};
use posetgames_game_core::Result;

impl Values {
    /// Reads an expression in CGSuite's notation, simplifying as it goes.
    pub fn read(&mut self, text: &str) -> Result<Value> {
        parse(text)?.evaluate(self)
    }

    /// Writes the canonical form so that [`Values::read`] gives it back.
    pub fn write(&mut self, value: Value) -> Result<String> {
        let budget = self.meter.budget().clone();
        print(value, true, &budget, |value| self.shape(value))
    }

    fn shape(&mut self, value: Value) -> Result<Shape<Value>> {
        let sides = match self.node(value).0 {
            Node::Named(name) => return Ok(Shape::Name(name.to_string(), name.birthday())),
            Node::Options(sides) => sides.clone(),
        };
        for (player, word) in [(Left, "Tiny"), (Right, "Miny")] {
            if let Some(threat) = self.tiny(value, player) {
                return Ok(Shape::Name(format!("{word}({threat})"), self.birthday(value)));
            }
        }
        Ok(match sides {
            [left, _] if self.negative(value)? == value => Shape::Switch(left),
            sides => Shape::Braces(sides.map(Options::List)),
        })
    }

    /// The G for which `value` is {0 || 0 | -G}, from `player`'s side, if G is named and not small.
    fn tiny(&self, value: Value, player: Player) -> Option<Named> {
        let threat = |value| match self.node(value).0 {
            Node::Options(sides) if sides[player as usize] == [Value::ZERO] => {
                <[Value; 1]>::try_from(&sides[player.opponent() as usize][..]).ok()
            }
            _ => None,
        };
        let name = self.name(threat(threat(value)?[0])?[0])?;
        let name = if player == Left { name.negative() } else { name };
        (name.number > Number::ZERO).then_some(name)
    }
}

impl Algebra for Values {
    type Game = Value;

    fn named(&mut self, name: Named) -> Result<Value> {
        self.intern(Node::Named(name))
    }

    fn braces(&mut self, [left, right]: [Options<Value>; 2]) -> Result<Value> {
        self.with_options(left.without_scores(Left)?, right.without_scores(Right)?)
    }

    fn sum(&mut self, g: Value, h: Value) -> Result<Value> {
        Values::sum(self, g, h)
    }

    fn negative(&mut self, g: Value) -> Result<Value> {
        Values::negative(self, g)
    }
}

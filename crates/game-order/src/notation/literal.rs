//! Reading and writing literal forms.

use super::{Algebra, Options, Shape, parse, print};
use crate::Player::{Left, Right};
use crate::named::Named;
use crate::{Convention, Form, Forms, Number, Player, Side};
use posetgames_game_core::{Error, Result};

impl Forms {
    /// Reads an expression as a literal form. A name such as `1/2` or `^*` is the tree of its
    /// normal-play canonical form, `+` the unreduced sum and `-` the conjugate. In scoring play a
    /// number is a final score, and `E(a)` is an atom.
    pub fn read(&mut self, text: &str, convention: Convention) -> Result<Form> {
        parse(text)?.evaluate(&mut Literal { forms: self, convention })
    }

    /// Writes a form so that [`Forms::read`] gives it back.
    ///
    /// For [`Convention::Misere`] the only names used are integers and Nim heaps, which is also the
    /// safest text to hand to CGSuite.
    pub fn write(&self, form: Form, convention: Convention) -> Result<String> {
        print(form, false, self.budget(), |form| Ok(self.shape(form, convention)))
    }

    fn shape(&self, form: Form, convention: Convention) -> Shape<Form> {
        let is_plain = |name: &Named| {
            name.ups == 0
                && (name.number == Number::ZERO || (name.star == 0 && name.number.is_integer()))
        };
        let name = match convention {
            Convention::Normal => self.name(form),
            Convention::Misere => self.name(form).filter(is_plain),
            Convention::Scoring => {
                let score = self.atom(form, Left).filter(|&a| self.atom(form, Right) == Some(a));
                score.map(Named::number)
            }
        };
        if let Some(name) = name {
            return Shape::Name(name.to_string(), self.rank(form).into());
        }
        Shape::Braces(Player::BOTH.map(|player| match self.side(form, player) {
            Side::Atom(adorn) if convention == Convention::Scoring => Options::Atom(*adorn),
            side => Options::List(side.options().to_vec()),
        }))
    }
}

struct Literal<'a> {
    forms: &'a mut Forms,
    convention: Convention,
}

impl Literal<'_> {
    fn side(&self, options: Options<Form>, player: Player) -> Result<Side> {
        match options {
            _ if self.convention != Convention::Scoring => {
                options.without_scores(player).map(Side::Options)
            }
            Options::Atom(adorn) => Ok(Side::Atom(adorn)),
            Options::List(list) if list.is_empty() => Err(Error::input(format!(
                "{player}'s side is empty; in scoring play write its final score, such as E(0)"
            ))),
            Options::List(list) => Ok(Side::Options(list)),
        }
    }
}

impl Algebra for Literal<'_> {
    type Game = Form;

    fn named(&mut self, name: Named) -> Result<Form> {
        self.forms.named(name, self.convention)
    }

    fn braces(&mut self, [left, right]: [Options<Form>; 2]) -> Result<Form> {
        self.forms.make(self.side(left, Left)?, self.side(right, Right)?)
    }

    fn sum(&mut self, g: Form, h: Form) -> Result<Form> {
        self.forms.sum(g, h)
    }

    fn negative(&mut self, g: Form) -> Result<Form> {
        self.forms.conjugate(g)
    }
}

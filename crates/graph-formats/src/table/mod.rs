//! Edge lists.

use crate::builder::Builder;
use crate::text::excerpt;
use crate::{Format, Orientation, ReadOptions};
use posetgames_game_core::{Budget, Error, Result};

pub(crate) fn read<'a>(
    text: &str,
    options: &ReadOptions,
    budget: &'a Budget,
) -> Result<(Builder<'a>, Format)> {
    let mut builder = Builder::new(Orientation::Unstated, budget)?;
    let rows = text.lines().zip(1..).filter(|(row, _)| !row.starts_with('#'));
    for (index, (row, line)) in rows.enumerate() {
        let cells: Vec<_> = row.split([' ', '\t', ',', ';']).filter(|c| !c.is_empty()).collect();
        match cells[..] {
            _ if index == 0 && options.header.unwrap_or(row.starts_with("source")) => {}
            [] => {}
            [name] => drop(builder.vertex(name)?),
            [from, to] => {
                let (from, to) = (builder.vertex(from)?, builder.vertex(to)?);
                builder.edge(from, to, line)?;
            }
            _ => return Err(Error::input(format!("{} is not an edge", excerpt(row))).at_line(line)),
        }
    }
    Ok((builder, Format::EdgeList))
}

//! Adjacency and incidence matrices, with or without labels.
//!
//! ```text
//!            title rows
//!  corner    column labels       the corner may be empty or missing
//!  row       entries
//!  labels
//! ```

use super::grid::Row;
use super::heading::{MAX_HEADING, named_header};
use super::{Known, ambiguous, number};
use crate::builder::Builder;
use crate::graph::composed;
use crate::text::excerpt;
use crate::{Format, Orientation};
use posetgames_game_core::{Error, Result};
use std::collections::HashMap;

/// Reads the rows if they are a matrix, and says which kind.
pub(super) fn read(rows: &[Row], known: &Known, builder: &mut Builder) -> Result<Option<Format>> {
    let told = match known.format {
        Some(Format::AdjacencyMatrix | Format::IncidenceMatrix) => known.format,
        Some(_) => return Ok(None),
        None if named_header(rows, known.header).is_some()
            && !Matrix::new(rows, known).labels_match() =>
        {
            return Ok(None);
        }
        None => None,
    };
    let matrix = Matrix::new(rows, known);
    let Some(format) = told.map_or_else(|| matrix.kind(builder), |told| Ok(Some(told)))? else {
        return Ok(None);
    };
    builder.notes.extend(matrix.titles.iter().map(|row| row.left_out_as("a title")));
    matrix.check_entries()?;
    match format {
        Format::AdjacencyMatrix => matrix.adjacency(builder)?,
        _ => matrix.incidence(builder)?,
    }
    Ok(Some(format))
}

fn entry(cell: &str) -> Option<f64> {
    number(cell).or_else(|| match &*cell.get(..cell.len().min(6))?.to_ascii_lowercase() {
        "" | "false" => Some(0.0),
        "true" => Some(1.0),
        _ => None,
    })
}

/// A label without what a spreadsheet or R may change in a header: case, spaces and punctuation.
fn loosely(label: &str) -> String {
    composed(label).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether the cells count up from 0 or 1.
fn is_numbering<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let first =
        cells.next().and_then(|cell| cell.parse::<usize>().ok()).filter(|&first| first <= 1);
    first.is_some_and(|first| cells.zip(first + 1..).all(|(cell, place)| cell.parse() == Ok(place)))
}

struct Matrix<'a> {
    titles: &'a [Row<'a>],
    header: Option<Row<'a>>,
    column_labels: Vec<&'a str>,
    body: &'a [Row<'a>],
    has_row_labels: bool,
    /// How many entries a row has.
    columns: usize,
}

impl<'a> Matrix<'a> {
    /// The likeliest way to see `rows` as a matrix, which may be a poor one.
    fn new(rows: &'a [Row<'a>], known: &Known) -> Self {
        let widest = rows.iter().skip(rows.len() / 2).map(Row::len).max().unwrap_or(0);
        let is_title = |(index, row): &(usize, &Row)| {
            let rows_below = rows.len() - index - 1;
            let is_size =
                row.len() <= 2 && row.len() < widest && row.cell(0).parse() == Ok(rows_below);
            let is_text = !row.cell(0).is_empty() && row.cells().any(|cell| entry(cell).is_none());
            let is_narrow = row.len() + 1 < widest || row.len() == 1 && widest > 1;
            let is_long = !row.punctuated && row.len() > widest + 1;
            let is_data = row.len() > 1 && row.cells().skip(1).all(|cell| entry(cell).is_some());
            !known.exact
                && rows_below > 0
                && (is_size || is_text && !is_data && (is_narrow || is_long))
        };
        let titles = rows.iter().enumerate().take(MAX_HEADING).take_while(is_title).count();
        let (titles, rows) = rows.split_at(titles);
        let (first, below) = (rows[0], &rows[1..]);
        let labels_below = below.iter().any(|row| entry(row.cell(0)).is_none());
        let has_header = known.header.unwrap_or_else(|| {
            let is_word = |cell| entry(cell).is_none();
            let heads = || below.iter().map(|row| row.cell(0));
            let numbers_the_rows = first.cells().skip(1).eq(heads()) && first.len() > 1;
            first.cells().skip(1).any(is_word)
                || first.cell(0).is_empty() && heads().all(|head| !head.is_empty())
                || is_word(first.cell(0))
                    && (numbers_the_rows || !labels_below && !below.is_empty())
                || first.len() + 1 == widest && first.cells().eq(heads())
                || first.len() > 2 && first.len() == below.len() && is_numbering(first.cells())
        });
        let (header, body) = if has_header { (Some(first), below) } else { (None, rows) };
        let mut width =
            body.iter().map(Row::len).chain(header.map(|row| row.len())).max().unwrap_or(0);
        let heads = || body.iter().map(|row| row.cell(0));
        let has_row_labels = known.exact
            || 2 * heads().filter(|head| entry(head).is_none()).count() > body.len()
            || header.is_some_and(|header| {
                let is_corner = header.len() == width && header.cells().skip(1).eq(heads());
                let counts = body.len() > 2 && is_numbering(heads());
                header.cell(0).is_empty() || header.len() + 1 == width || is_corner || counts
            });
        let corner = usize::from(has_row_labels);
        // Where zeros are left blank, the last columns may be blank all the way down.
        if header.is_none() && body.iter().all(|row| row.width() == body.len() + corner) {
            width = body.len() + corner;
        }
        let columns = width.saturating_sub(corner);
        let labels =
            header.map(|row| row.cells().skip(row.len().saturating_sub(columns)).collect());
        Self {
            titles,
            header,
            column_labels: labels.unwrap_or_default(),
            body,
            has_row_labels,
            columns,
        }
    }

    /// A row's entries, up to the last that is written.
    fn cells(&self, row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        row.cells().skip(self.has_row_labels.into())
    }

    /// Each entry that is a number other than zero, as row, column and value.
    fn nonzero(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        self.body.iter().enumerate().flat_map(|(index, row)| {
            let values = self.cells(row).map(entry).enumerate();
            values.filter_map(move |(column, value)| {
                Some((index, column, value.filter(|&v| v != 0.0)?))
            })
        })
    }

    /// The row that each column's label names, or the first label that names none.
    fn match_labels(&self) -> Result<Vec<usize>, &'a str> {
        let by = |key: fn(&str) -> String| -> Result<Vec<usize>, &'a str> {
            let rows = self.body.iter().enumerate();
            let mut rows: HashMap<_, _> =
                rows.map(|(index, row)| (key(row.cell(0)), index)).collect();
            self.column_labels.iter().map(|&label| rows.remove(&key(label)).ok_or(label)).collect()
        };
        by(|label| composed(label).into_owned()).or_else(|_| by(loosely))
    }

    fn is_square(&self) -> bool {
        self.columns == self.body.len()
    }

    fn labels_match(&self) -> bool {
        let labelled = self.has_row_labels && self.column_labels.len() == self.columns;
        labelled && self.is_square() && self.match_labels().is_ok()
    }

    /// Which kind of matrix this is, if it is not a list.
    fn kind(&self, builder: &mut Builder) -> Result<Option<Format>> {
        let (mut written, mut numbers, mut zeros, mut units) = (0, 0, 0, 0);
        for value in self.body.iter().flat_map(|row| self.cells(row)).map(entry) {
            written += 1;
            numbers += usize::from(value.is_some());
            zeros += usize::from(value == Some(0.0));
            units += usize::from(value.is_some_and(|value| [-1.0, 1.0].contains(&value)));
        }
        let width = self.columns + usize::from(self.has_row_labels);
        let full_rows = self.body.iter().filter(|row| row.width() >= width).count();
        // pandas heads an edge list with `,0,1`.
        let blank_corner = self
            .header
            .is_some_and(|row| row.cell(0).is_empty() && !row.cells().eq(["", "0", "1"]));
        let binary = zeros + units == written;
        let incidence = numbers == written && full_rows == self.body.len() && self.edges().is_ok();
        if self.labels_match() && (blank_corner || 2 * numbers > written && (zeros > 0 || binary)) {
            return Ok(Some(Format::AdjacencyMatrix));
        }
        let is_zero =
            |(index, row)| self.cells(row).nth(index).is_none_or(|c| entry(c) == Some(0.0));
        let hollow = self.is_square() && self.body.iter().enumerate().all(is_zero);
        let mostly_entries = 10 * numbers >= 8 * written && 2 * full_rows > self.body.len();
        let matrix_like =
            hollow || incidence || 10 * (zeros + units) >= 8 * written || 2 * zeros >= written;
        if !mostly_entries || !matrix_like || self.columns < 2 || self.body.len() < 2 {
            return Ok(None);
        }

        let both_labelled = self.has_row_labels && self.header.is_some();
        let adjacency = self.is_square() && !(both_labelled && incidence);
        let could_be_list = width < 3 || width == 3 && !(binary && adjacency || incidence);
        if could_be_list {
            let plausible = binary && numbers == written && (adjacency || incidence)
                || hollow && numbers == written;
            let matrix = if adjacency { Format::AdjacencyMatrix } else { Format::IncidenceMatrix };
            return if plausible { Err(ambiguous(&[Format::EdgeList, matrix])) } else { Ok(None) };
        }
        match (adjacency, incidence) {
            (true, false) => Ok(Some(Format::AdjacencyMatrix)),
            (false, true) => Ok(Some(Format::IncidenceMatrix)),
            (true, true) if self.nonzero().any(|(.., value)| value < 0.0) => {
                Ok(Some(Format::IncidenceMatrix))
            }
            // The adjacency matrix of a cycle has two ones in each column too.
            (true, true) if hollow && self.is_symmetric() => {
                builder.notes.push(
                    "read as an adjacency matrix; --format incidence-matrix overrides that".into(),
                );
                Ok(Some(Format::AdjacencyMatrix))
            }
            (true, true) => Err(ambiguous(&[Format::AdjacencyMatrix, Format::IncidenceMatrix])),
            (false, false) => {
                self.check_entries()?;
                Err(self.not_square().remark(
                    "nor is it an incidence matrix; if it is a list, give --format edge-list or --format adjacency-list",
                ))
            }
        }
    }

    fn is_symmetric(&self) -> bool {
        let mirror = |row: usize, column: usize| {
            self.body[column].cell(row + usize::from(self.has_row_labels))
        };
        self.nonzero().all(|(row, column, value)| entry(mirror(row, column)) == Some(value))
    }

    fn not_square(&self) -> Error {
        let (rows, columns) = (self.body.len(), self.columns);
        let first = self.body.first().or(self.header.as_ref()).expect("a table has a row");
        first.error(format!(
            "the matrix from here has {rows} rows and {columns} columns, so it is not square"
        ))
    }

    fn check_entries(&self) -> Result<()> {
        let corner = usize::from(self.has_row_labels);
        for row in self.body {
            if let Some((column, cell)) =
                self.cells(row).enumerate().find(|(_, c)| entry(c).is_none())
            {
                let (cell, column) = (excerpt(cell), column + corner + 1);
                return Err(
                    row.error(format!("{cell} in column {column} of the matrix is not a number"))
                );
            }
            if row.width() < self.columns + corner {
                let (found, wanted) = (row.width().saturating_sub(corner), self.columns);
                return Err(
                    row.error(format!("this row of the matrix has {found} entries, not {wanted}"))
                );
            }
        }
        Ok(())
    }

    /// Adds a vertex for each row, named by `labels` or else counted from 0.
    fn add_vertices(&self, labels: Option<Vec<&str>>, builder: &mut Builder) -> Result<()> {
        let Some(labels) = labels else {
            return builder.numbered_vertices(self.body.len() as u64, 0);
        };
        for (index, row) in self.body.iter().enumerate() {
            let label = labels.get(index).filter(|label| !label.is_empty());
            let label = label.ok_or_else(|| row.error("this row of the matrix has no label"))?;
            if builder.vertex(label)? != index {
                return Err(row.error(format!("the label {} is used twice", excerpt(label))));
            }
        }
        Ok(())
    }

    fn row_labels(&self) -> Option<Vec<&'a str>> {
        self.has_row_labels.then(|| self.body.iter().map(|row| row.cell(0)).collect())
    }

    fn adjacency(&self, builder: &mut Builder) -> Result<()> {
        if !self.is_square() {
            return Err(self.not_square());
        }
        let mut vertex_of: Vec<_> = (0..self.columns).collect();
        let mut labels = self.row_labels();
        if let Some(header) = self.header {
            let row_numbers = is_numbering(self.body.iter().map(|row| row.cell(0)));
            match self.match_labels() {
                Ok(rows) if self.labels_match() => vertex_of = rows,
                // One side may be numbered, as pandas does by default.
                _ if !self.has_row_labels || row_numbers => {
                    labels = Some(self.column_labels.clone())
                }
                _ if is_numbering(self.column_labels.iter().copied()) => {}
                Ok(_) => return Err(header.error("some column of the matrix has no label")),
                Err(label) => {
                    return Err(header
                        .error(format!("the column {} has no row of its own", excerpt(label))));
                }
            }
        }
        self.add_vertices(labels, builder)?;
        let undirected = builder.graph.orientation() == Orientation::Undirected;
        let undirected_twice = undirected && self.is_symmetric();
        for (row, column, value) in self.nonzero() {
            if value != 1.0 {
                builder
                    .note_once("each entry other than 0 is read as one edge, whatever its value");
            }
            if !undirected_twice || row <= column {
                builder.edge(row, vertex_of[column], self.body[row].line())?;
            }
        }
        Ok(())
    }

    /// Each column's two rows, and whether it is an arc: from the row with -1 to the row with 1.
    fn edges(&self) -> Result<Vec<(usize, usize, bool)>> {
        let mut ends = vec![Vec::new(); self.columns];
        for (row, column, value) in self.nonzero() {
            if ends[column].len() < 3 {
                ends[column].push((row, value));
            }
        }
        let edge = |(ends, column): (Vec<(usize, f64)>, usize)| match ends[..] {
            [(first, 1.0), (second, 1.0)] => Ok((first, second, false)),
            [(only, 2.0)] => Ok((only, only, false)),
            [(tail, -1.0), (head, 1.0)] | [(head, 1.0), (tail, -1.0)] => Ok((tail, head, true)),
            _ => Err(Error::input(format!(
                "column {column} of the incidence matrix is not an edge, \
                 which has 1 and 1, or -1 and 1, or for a loop 2"
            ))),
        };
        ends.into_iter().zip(1..).map(edge).collect()
    }

    fn incidence(&self, builder: &mut Builder) -> Result<()> {
        let edges = self.edges()?;
        self.add_vertices(self.row_labels(), builder)?;
        if builder.graph.orientation() == Orientation::Unstated {
            builder.graph.set_orientation(Orientation::Undirected);
            if edges.iter().any(|&(.., arc)| arc) {
                builder.notes.push("each arc is read as running from its -1 to its 1".into());
            }
        }
        edges.into_iter().try_for_each(|(from, to, arc)| builder.edge_of_kind(from, to, arc, 0))
    }
}

//! Edge lists and adjacency lists.

use super::grid::Row;
use super::heading::{self, Heading};
use super::separator::DELIMITERS;
use super::{Known, ambiguous, number, vocabulary, without_zero_fraction};
use crate::builder::Builder;
use crate::text::excerpt;
use crate::{Format, Graph, Orientation};
use posetgames_game_core::{Error, Result};
use std::collections::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

pub(super) fn read(rows: &[Row], known: &Known, builder: &mut Builder) -> Result<Format> {
    let all_alone = rows.iter().all(|row| row.len() == 1);
    let heading = match known.exact {
        true if known.header == Some(true) => {
            Heading { length: 1, header: Some(rows[0]), vertex_count: None }
        }
        true => Heading::default(),
        false if all_alone && known.header.is_none() => Heading::default(),
        false => heading::find(rows, known.header, builder)?,
    };
    // Files that were joined repeat their header.
    let is_header = |row: &Row| {
        !known.exact && heading.header.is_some_and(|header| header.cells().eq(row.cells()))
    };
    let body: Vec<_> =
        rows[heading.length..].iter().filter(|row| !is_header(row)).copied().collect();
    if body.is_empty() && !known.exact {
        builder.notes.push("there are no rows below the header, so the graph is empty".into());
    }
    let format = match known.format {
        Some(Format::Csv) => Format::EdgeList,
        Some(format) => format,
        None => kind(&body, heading.header, builder)?,
    };
    if !known.exact {
        check_lone_cells(&body)?;
        check_last_row(&body)?;
    }
    if let Some(count) = heading.vertex_count {
        let from_zero = body.iter().any(|row| row.cells().take(2).any(|cell| cell == "0"));
        builder.numbered_vertices(count, u64::from(!from_zero))?;
    }
    if format == Format::AdjacencyList {
        adjacency_list(&body, heading.header, builder)?;
    } else {
        edge_list(&body, heading.header, known.exact, builder)?;
    }
    if !known.exact {
        builder.notes.extend(doubtful_name(&builder.graph));
    }
    Ok(format)
}

/// With two cells to a row, both kinds of list mean the same.
fn kind(body: &[Row], header: Option<Row>, builder: &mut Builder) -> Result<Format> {
    let widest = body.iter().map(Row::len).max().unwrap_or(0);
    // In an edge list, a row with one cell is a vertex that no edge ends at.
    let targets: HashSet<_> = body.iter().map(|row| row.cell(1)).collect();
    let uniform = body
        .iter()
        .all(|row| row.len() == widest || row.len() == 1 && !targets.contains(row.cell(0)));
    if let Some(header) = header {
        if vocabulary::is_list_name(header.cell(1)) {
            return Ok(Format::AdjacencyList);
        }
        if vocabulary::end_columns(&header).is_some() || header.len() >= widest && uniform {
            return Ok(Format::EdgeList);
        }
    }
    match widest {
        1 => {
            return Err(body[0]
                .error("no row has two cells, so this is in no known graph format")
                .remark("to read each row as a vertex with no edges, give --format edge-list"));
        }
        0 | 2 => return Ok(Format::EdgeList),
        _ => {}
    }
    let ends: HashSet<_> = body.iter().flat_map(|row| row.cells().take(2)).collect();
    let extras = || body.iter().flat_map(|row| row.cells().skip(2)).filter(|cell| !cell.is_empty());
    let is_whole = |cell: &str| cell.parse::<u64>().is_ok();
    let names_are_numbers = ends.iter().any(|end| is_whole(end));
    let is_weight = |cell: &str| {
        let is_data = cell == "{}" || cell.starts_with('{') && cell.contains(':');
        !ends.contains(cell)
            && (is_data || number(cell).is_some() && !(names_are_numbers && is_whole(cell)))
    };
    let heads: HashSet<_> = body.iter().map(|row| row.cell(0)).collect();
    let heads_repeat = heads.len() < body.len();

    let extras_are_not_vertices =
        extras().all(|cell| number(cell).is_some() || !ends.contains(cell));
    let some_are_weights = extras().all(|cell| number(cell).is_some()) && extras().any(is_weight);
    if extras().all(is_weight)
        || some_are_weights
        || heads_repeat && uniform && extras_are_not_vertices
    {
        builder
            .notes
            .push("the first two cells of a row are an edge, and the rest is ignored".into());
        return Ok(Format::EdgeList);
    }
    let all_are_heads = body.iter().flat_map(Row::cells).all(|cell| heads.contains(cell));
    let lone_odd_row = body.len() > 3 && body.iter().filter(|row| row.len() != 2).count() == 1;
    if !heads_repeat && (!uniform && !lone_odd_row || all_are_heads && !names_are_numbers) {
        builder.notes.push("each row is read as a vertex and those that it points to".into());
        return Ok(Format::AdjacencyList);
    }
    let row = body.iter().find(|row| row.len() > 2).expect("some row is the widest");
    let error = ambiguous(&[Format::EdgeList, Format::AdjacencyList]);
    let error =
        row.error(format!("{} has more than two cells, so {}", row.excerpt(), error.message()));
    Err(if row.punctuated { error } else { error.remark("a name with a space needs quotes") })
}

/// A row that was saved with another separator would be one vertex with a long name.
fn check_lone_cells(body: &[Row]) -> Result<()> {
    let names = || body.iter().filter(|row| row.len() > 1).flat_map(Row::cells);
    for separator in DELIMITERS.into_iter().chain([' ']) {
        let suspect = |row: &&Row| {
            let cell = row.cell(0);
            !row.punctuated
                && row.len() == 1
                && cell.contains(separator)
                && !cell.starts_with(['(', '[', '{'])
        };
        if let Some(row) = body.iter().find(suspect)
            && names().next().is_some()
            && !names().any(|name| name.contains(separator))
        {
            return Err(row
                .error(format!("{} is not split as the other rows are", row.excerpt()))
                .remark(
                    "if it is one vertex put it in quotes, and if it is a remark put `#` before it",
                ));
        }
    }
    Ok(())
}

fn check_last_row(body: &[Row]) -> Result<()> {
    let Some((last, above)) = body.split_last() else { return Ok(()) };
    let is_total = vocabulary::is_total(last.cell(0))
        && last.cells().skip(1).all(|cell| cell.is_empty() || number(cell).is_some())
        && !above.iter().flat_map(Row::cells).any(vocabulary::is_total);
    if is_total && !above.is_empty() {
        return Err(last
            .error(format!("{} looks like a row of totals", last.excerpt()))
            .remark("remove it, or move it up if it is part of the graph"));
    }
    Ok(())
}

/// Where the two ends are. pandas and R put the row's number in front.
fn end_columns(body: &[Row], header: Option<Row>) -> [usize; 2] {
    let Some(header) = header else { return [0, 1] };
    let first = body.first().and_then(|row| row.cell(0).parse::<usize>().ok()).filter(|&n| n <= 1);
    let numbered = first.is_some_and(|first| {
        body.iter()
            .zip(first..)
            .all(|(row, place)| row.len() > 2 && row.cell(0).parse() == Ok(place))
    });
    let shift = usize::from(numbered && body.iter().all(|row| row.len() == header.len() + 1));
    let is_index = header.cell(0).is_empty()
        || numbered && ["id", "index", "edge"].contains(&&*header.cell(0).to_lowercase());
    let unnamed = if is_index && header.len() > 2 { [1, 2] } else { [0, 1] };
    vocabulary::end_columns(&header).unwrap_or(unnamed).map(|column| column + shift)
}

fn edge_list(body: &[Row], header: Option<Row>, exact: bool, builder: &mut Builder) -> Result<()> {
    let columns = end_columns(body, header);
    if let Some(header) = header.filter(|_| columns[0] == 0 || columns[1] == 0)
        && let Some(row) =
            body.iter().find(|row| !row.punctuated && row.len() > header.len().max(2))
        && row
            .cells()
            .skip(header.len())
            .any(|cell| number(cell).is_none() && !cell.starts_with('{'))
    {
        let cause = format!("{} has more cells than the header", row.excerpt());
        return Err(row.error(cause).remark("a name with a space needs quotes"));
    }
    // Gephi's column for the direction of each edge.
    let type_column =
        header.and_then(|row| row.cells().position(|c| c.eq_ignore_ascii_case("type")));
    let direction = |row: &Row| match row.cell(type_column?) {
        cell if cell.eq_ignore_ascii_case("directed") => Some(true),
        cell => cell.eq_ignore_ascii_case("undirected").then_some(false),
    };
    if let Some(directed) = body.iter().find_map(direction) {
        builder.graph.set_orientation(Orientation::stated(Some(directed)));
    }
    let column_is_float = columns.map(|column| {
        let is_float = |cell: &str| cell.is_empty() || without_zero_fraction(cell) != cell;
        !exact && body.iter().all(|row| is_float(row.cell(column)))
    });
    let by_default = builder.graph.orientation() != Orientation::Undirected;
    for row in body {
        let mut end = |side: usize| match row.cell(columns[side]) {
            "" => Ok::<_, Error>(None),
            name if column_is_float[side] && !column_is_float[1 - side] => {
                builder.vertex(without_zero_fraction(name)).map(Some)
            }
            name => builder.vertex(name).map(Some),
        };
        match (end(0)?, end(1)?) {
            (Some(from), Some(to)) => {
                builder.edge_of_kind(from, to, direction(row).unwrap_or(by_default), row.line())?;
            }
            (None, None) => return Err(row.error(format!("{} names no vertex", row.excerpt()))),
            _ if header.is_none() && row.len() > 2 => {
                return Err(row.error(format!("one end of the edge {} is missing", row.excerpt())));
            }
            _ => {}
        }
    }
    Ok(())
}

fn adjacency_list(body: &[Row], header: Option<Row>, builder: &mut Builder) -> Result<()> {
    let cells_are_lists = header.is_some_and(|header| vocabulary::is_list_name(header.cell(1)));
    let heads: HashSet<_> =
        body.iter().filter(|_| cells_are_lists).map(|row| row.cell(0)).collect();
    let spaced_names = heads.iter().any(|head| head.contains(' '));
    for row in body {
        if row.cell(0).is_empty() {
            return Err(row.error("this row does not start with a vertex"));
        }
        let from = builder.vertex(row.cell(0))?;
        for cell in row.cells().skip(1) {
            let is_list = cells_are_lists && !heads.contains(cell);
            let is_break = |c| is_list && (DELIMITERS.contains(&c) || c == ' ' && !spaced_names);
            for name in cell.split(is_break).map(str::trim).filter(|name| !name.is_empty()) {
                let to = builder.vertex(name)?;
                builder.edge(from, to, row.line())?;
            }
        }
    }
    Ok(())
}

/// A note on the first name that may be a slip: a missing value, or a second spelling of another.
fn doubtful_name(graph: &Graph) -> Option<String> {
    const MISSING: [&str; 8] = ["na", "n/a", "#n/a", "nan", "null", "none", "-", "?"];
    let mut spellings = HashMap::new();
    graph.names().find_map(|name| {
        let bare = without_zero_fraction(name).trim_end_matches('.');
        let plain = if bare.is_ascii() {
            bare.to_lowercase()
        } else {
            bare.nfkc().collect::<String>().to_lowercase()
        };
        if MISSING.contains(&plain.as_str()) {
            let remedy = "leave the cell empty if it stands for no vertex";
            return Some(format!("{} is read as a vertex; {remedy}", excerpt(name)));
        }
        // Most names are plain already, and only the others need remembering.
        let twin = (plain != name).then(|| {
            graph.find(&plain).map(|vertex| graph.name(vertex)).or(spellings.insert(plain, name))
        })??;
        Some(format!("{} and {} are read as different vertices", excerpt(twin), excerpt(name)))
    })
}

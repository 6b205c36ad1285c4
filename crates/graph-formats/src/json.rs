//! Node-link JSON, as NetworkX, D3, Cytoscape and the JSON Graph Format have it, and the plain
//! lists that people write instead.

use crate::builder::Builder;
use crate::text::excerpt;
use crate::{Graph, Orientation, ReadOptions, table};
use posetgames_game_core::{Budget, Error, Result};
use serde_json::Value;
use std::io::{self, Write};

/// An edge list of sets, such as `{} {1}`, starts with a brace too.
pub(crate) fn sniff(text: &str) -> bool {
    let mut symbols = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        [symbols.next(), symbols.next(), symbols.next()],
        [Some('{'), Some('"' | '\''), _]
            | [Some('['), Some('[' | '{' | '"'), _]
            | [Some('{' | '['), Some('}' | ']'), None]
    )
}

pub(crate) fn read<'a>(
    text: &str,
    options: &ReadOptions,
    budget: &'a Budget,
) -> Result<Builder<'a>> {
    let values = text.bytes().filter(|byte| b"{[,".contains(byte)).count();
    let _tree = budget.reserve((text.len() + 200 * values) as u64, "the JSON")?;
    let root: Value = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = match message.split(" at line ").next().unwrap_or_default() {
            "recursion limit exceeded" => "it is nested more than 127 deep",
            cause => cause,
        };
        let fault = Error::input(format!("this JSON cannot be read: {cause}"));
        fault.at_line(error.line()).at_column(error.column().max(1))
    })?;
    let holders = [Some(&root), field(&root, &["graph"]), field(&root, &["elements"])];
    match (holders.into_iter().flatten().find(|holder| links_of(holder).is_some()), &root) {
        (Some(holder), _) => node_link(holder, budget),
        (None, Value::Array(rows)) if rows.first().is_some_and(Value::is_object) => {
            node_link(&root, budget)
        }
        (None, Value::Array(rows)) if !rows.is_empty() && rows.iter().all(Value::is_array) => {
            let rows = rows.iter().filter_map(Value::as_array);
            table::from_cells(rows.map(|row| row.iter().map(name)), options, budget)
        }
        (None, Value::Object(lists))
            if !lists.is_empty()
                && lists.values().all(Value::is_array)
                && field(&root, &["nodes", "vertices"]).is_none() =>
        {
            successor_lists(lists, budget)
        }
        _ => Err(Error::input("this JSON is not a graph: it has no list `edges` or `links`")),
    }
}

/// The first of `keys` that an object has, in either case.
fn field<'v>(value: &'v Value, keys: &[&str]) -> Option<&'v Value> {
    let object = value.as_object()?;
    let find = |key: &&str| object.iter().find(|(found, _)| found.trim().eq_ignore_ascii_case(key));
    keys.iter().filter_map(find).map(|(_, value)| value).find(|value| !value.is_null())
}

/// A field of a node or a link, which Cytoscape keeps under `data`.
fn own_field<'v>(value: &'v Value, keys: &[&str]) -> Option<&'v Value> {
    field(value, keys).or_else(|| field(value.get("data")?, keys))
}

fn links_of(holder: &Value) -> Option<&Vec<Value>> {
    field(holder, &["edges", "links", "arcs"])?.as_array()
}

/// NetworkX writes a tuple as an array, so any value can be a name. `1.0` is the vertex `1`.
fn name(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => table::without_zero_fraction(&number.to_string()).to_owned(),
        _ => value.to_string(),
    }
}

fn node_name(node: &Value) -> Option<String> {
    match node {
        Value::Object(_) => own_field(node, &["id", "key", "name", "label"]).map(name),
        _ => Some(name(node)),
    }
}

fn direction(holder: &Value) -> Result<Option<bool>> {
    let Some(value) = field(holder, &["directed"]).map(name) else { return Ok(None) };
    match &*value.trim().to_ascii_lowercase() {
        "true" | "1" | "yes" => Ok(Some(true)),
        "false" | "0" | "no" => Ok(Some(false)),
        _ => Err(Error::input(format!("`directed` is {}, not true or false", excerpt(&value)))),
    }
}

fn node_link<'a>(holder: &Value, budget: &'a Budget) -> Result<Builder<'a>> {
    let directed = direction(holder)?;
    let mut builder = Builder::new(Orientation::stated(directed), budget)?;
    let links = links_of(holder).or(holder.as_array()).map_or(&[][..], Vec::as_slice);
    let ends = links.iter().zip(1..).map(|(link, place)| {
        let missing = || Error::input(format!("edge {place} has no `source` and `target`"));
        ends_of(link).ok_or_else(missing)
    });
    let ends = ends.collect::<Result<Vec<_>>>()?;
    let nodes = field(holder, &["nodes", "vertices"]);
    add_nodes(nodes, &mut builder)?;
    let by_place = nodes.is_some() && refers_by_place(&ends, &mut builder)?;
    for (link, ends) in links.iter().zip(ends) {
        let mut vertex = |end: &Value| match end.as_u64().filter(|_| by_place) {
            Some(place) => Ok(place as usize),
            None => builder.vertex(&node_name(end).unwrap_or_default()),
        };
        let (from, to) = (vertex(ends[0])?, vertex(ends[1])?);
        builder.edge_of_kind(from, to, direction(link)?.or(directed) != Some(false), 0)?;
    }
    let attributes = [Some(holder), field(holder, &["graph", "metadata"])];
    for (key, value) in attributes.into_iter().flatten().filter_map(Value::as_object).flatten() {
        if value.is_string() || value.is_number() {
            builder.graph.set_attribute(key, name(value));
        }
    }
    Ok(builder)
}

fn ends_of(link: &Value) -> Option<[&Value; 2]> {
    let ends = match link {
        Value::Array(pair) => [pair.first()?, pair.get(1)?],
        _ => [own_field(link, &["source", "from"])?, own_field(link, &["target", "to"])?],
    };
    ends.iter().all(|end| !end.is_null() && node_name(end).is_some()).then_some(ends)
}

fn add_nodes(nodes: Option<&Value>, builder: &mut Builder) -> Result<()> {
    let names: Vec<_> = match nodes {
        None => return Ok(()),
        Some(Value::Object(nodes)) => nodes.keys().cloned().collect(),
        Some(Value::Array(nodes)) => {
            let named = |(place, node): (usize, _)| node_name(node).unwrap_or(place.to_string());
            nodes.iter().enumerate().map(named).collect()
        }
        Some(_) => return Err(Error::input("`nodes` is not a list")),
    };
    for (place, name) in names.iter().enumerate() {
        if builder.vertex(name)? != place {
            return Err(Error::input(format!("two nodes are called {}", excerpt(name))));
        }
    }
    Ok(())
}

/// Early D3 and NetworkX give each end as a place in the list of nodes.
fn refers_by_place(ends: &[[&Value; 2]], builder: &mut Builder) -> Result<bool> {
    let graph = &builder.graph;
    let mut names = ends.iter().flatten().filter_map(|end| node_name(end));
    let Some(unknown) = names.find(|name| graph.find(name).is_none()) else { return Ok(false) };
    let is_place = |end: &&Value| end.as_u64().is_some_and(|end| end < graph.vertex_count() as u64);
    if !ends.iter().flatten().all(is_place) {
        let cause = format!("an edge ends at {}, which is not among the nodes", excerpt(&unknown));
        return Err(Error::input(cause));
    }
    builder.notes.push("the ends of edges are read as places in the list of nodes, from 0".into());
    Ok(true)
}

fn successor_lists<'a>(
    lists: &serde_json::Map<String, Value>,
    budget: &'a Budget,
) -> Result<Builder<'a>> {
    let mut builder = Builder::new(Orientation::Unstated, budget)?;
    for (head, successors) in lists {
        let from = builder.vertex(head)?;
        for successor in successors.as_array().into_iter().flatten() {
            if !successor.is_string() && !successor.is_number() {
                let (head, found) = (excerpt(head), excerpt(&successor.to_string()));
                return Err(Error::input(format!("the list for {head} holds {found}, not a name"))
                    .remark("a list of edges must be called `edges` or `links`"));
            }
            let to = builder.vertex(&name(successor))?;
            builder.edge(from, to, 0)?;
        }
    }
    builder.notes.push("each key is read as a vertex, with an arc to each name in its list".into());
    Ok(builder)
}

/// The layout is that of NetworkX's `node_link_data`, with one node or edge to a line.
pub(crate) fn write(
    graph: &Graph,
    has_parallel_edges: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let directed = graph.orientation() != Orientation::Undirected;
    let attributes: Value = graph.attributes().collect();
    writeln!(out, "{{\n  \"directed\": {directed},\n  \"multigraph\": {has_parallel_edges},")?;
    writeln!(out, "  \"graph\": {attributes},")?;
    let quoted = |vertex| Value::from(graph.name(vertex));
    let nodes = (0..graph.vertex_count()).map(|vertex| format!("\"id\": {}", quoted(vertex)));
    write_list("nodes", nodes, out)?;
    writeln!(out, ",")?;
    let edges = graph.edges().iter().map(|edge| {
        let exception = if edge.is_directed() == directed { "" } else { ", \"directed\": false" };
        format!("\"source\": {}, \"target\": {}{exception}", quoted(edge.from()), quoted(edge.to()))
    });
    write_list("edges", edges, out)?;
    writeln!(out, "\n}}")
}

fn write_list(
    key: &str,
    objects: impl Iterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "  \"{key}\": [")?;
    for (index, fields) in objects.enumerate() {
        write!(out, "{}\n    {{{fields}}}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "\n  ]")
}

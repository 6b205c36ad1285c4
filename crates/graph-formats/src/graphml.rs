//! GraphML.

use crate::builder::Builder;
use crate::text::{excerpt, line_at};
use crate::{Graph, Orientation, escape};
use posetgames_game_core::{Budget, Error, Result};
use quick_xml::events::{BytesStart, Event};
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

const MAX_DEPTH: usize = 1000;

/// An element that is open.
enum Element {
    Root,
    Graph {
        directed: bool,
    },
    Node(usize),
    /// Its text is this vertex's label.
    Label(usize),
    /// Its text is this attribute of the graph.
    Attribute(String),
    /// Inside a vertex's data, where yEd keeps the label.
    NodeData(usize),
    Other,
}

struct Reader<'a> {
    builder: Builder<'a>,
    open: Vec<Element>,
    /// The text since the last tag.
    content: String,
    /// What each `<key>` is called.
    keys: HashMap<String, String>,
    declared: HashSet<usize>,
    labels: HashMap<usize, String>,
    graphs: usize,
    nested: bool,
}

fn malformed(error: impl std::fmt::Display) -> Error {
    let cause: String = error.to_string().chars().take(200).collect();
    Error::input(format!("this is not well-formed XML: {cause}"))
}

pub(crate) fn read<'a>(text: &str, budget: &'a Budget) -> Result<Builder<'a>> {
    let builder = Builder::new(Orientation::Unstated, budget)?;
    let (open, content, keys, declared, labels) = Default::default();
    let mut reader =
        Reader { builder, open, content, keys, declared, labels, graphs: 0, nested: false };
    let mut xml = quick_xml::Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    let (mut offset, mut line) = (0, 1);
    loop {
        let position = (xml.buffer_position() as usize).clamp(offset, text.len());
        line += line_at(&text.as_bytes()[offset..], position - offset) - 1;
        offset = position;
        match xml.read_event().map_err(|error| malformed(error).at_line(line))? {
            Event::Eof if reader.open.is_empty() => return reader.finish(),
            Event::Eof => return Err(malformed("it ends before `</graphml>`").at_line(line)),
            event => reader.event(event, line).map_err(|error| error.at_line(line))?,
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(malformed)?;
        if attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes()) {
            return Ok(Some(attribute.unescape_value().map_err(malformed)?.trim().to_owned()));
        }
    }
    Ok(None)
}

/// Reads `edgedefault` or `directed`.
fn direction(tag: &BytesStart, name: &str) -> Result<Option<bool>> {
    let Some(value) = attribute(tag, name)? else { return Ok(None) };
    match &*value.to_ascii_lowercase() {
        "directed" | "true" | "1" => Ok(Some(true)),
        "undirected" | "false" | "0" => Ok(Some(false)),
        _ => Err(Error::input(format!("{name} cannot be {}", excerpt(&value)))),
    }
}

impl<'a> Reader<'a> {
    fn event(&mut self, event: Event, line: usize) -> Result<()> {
        match event {
            Event::Start(_) if self.open.len() == MAX_DEPTH => {
                return Err(Error::input(format!(
                    "elements are nested more than {MAX_DEPTH} deep"
                )));
            }
            Event::Start(tag) => {
                let element = self.start(&tag, line)?;
                self.open.push(element);
                self.content.clear();
            }
            Event::End(_) => self.end()?,
            Event::Text(text) => self.content += &text.decode().map_err(malformed)?,
            Event::CData(text) => self.content += &text.decode().map_err(malformed)?,
            Event::GeneralRef(entity) => {
                let entity = format!("&{};", entity.decode().map_err(malformed)?);
                self.content += &quick_xml::escape::unescape(&entity).map_err(malformed)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: &BytesStart, line: usize) -> Result<Element> {
        let name = String::from_utf8_lossy(tag.local_name().as_ref()).to_ascii_lowercase();
        Ok(match (self.open.last(), name.as_str()) {
            (None, "graphml") => Element::Root,
            (None, _) => {
                let root = excerpt(&name);
                return Err(Error::input(format!("this XML is not GraphML: its root is {root}")));
            }
            (Some(Element::Root), "key") => {
                if let (Some(id), Some(name)) =
                    (attribute(tag, "id")?, attribute(tag, "attr.name")?)
                {
                    self.builder.charge((192 + id.len() + name.len()) as u64)?;
                    self.keys.insert(id, name);
                }
                Element::Other
            }
            (Some(Element::Root | Element::Node(_)), "graph") => self.graph(tag)?,
            (Some(Element::Graph { .. }), "node") => {
                let vertex = self.vertex(tag, "id")?;
                self.declared.insert(vertex);
                Element::Node(vertex)
            }
            (Some(&Element::Graph { directed }), "edge") => {
                let (from, to) = (self.vertex(tag, "source")?, self.vertex(tag, "target")?);
                let arc = direction(tag, "directed")?.unwrap_or(directed);
                self.builder.edge_of_kind(from, to, arc, line)?;
                Element::Other
            }
            (Some(Element::Graph { .. }), "hyperedge") => {
                return Err(Error::input("a hyperedge is no part of a graph that a game can use"));
            }
            (Some(Element::Root | Element::Node(_)), "node" | "edge") => {
                return Err(Error::input(format!(
                    "this `<{name}>` is not directly in a `<graph>`"
                )));
            }
            (Some(Element::Graph { .. }), "data") if self.open.len() == 2 => {
                Element::Attribute(self.key_name(tag)?)
            }
            (Some(&Element::Node(vertex)), "data") => match &*self.key_name(tag)?.to_lowercase() {
                "label" | "name" => Element::Label(vertex),
                _ => Element::NodeData(vertex),
            },
            (Some(&Element::NodeData(vertex)), "nodelabel") => Element::Label(vertex),
            (Some(&Element::NodeData(vertex)), _) => Element::NodeData(vertex),
            (Some(&Element::Label(vertex)), _) => {
                // yEd puts the label's style after its text.
                self.keep_label(vertex)?;
                Element::Other
            }
            _ => Element::Other,
        })
    }

    fn graph(&mut self, tag: &BytesStart) -> Result<Element> {
        let stated = direction(tag, "edgedefault")?;
        if self.open.len() > 1 {
            self.nested = true;
            let outer = self.builder.graph.orientation() != Orientation::Undirected;
            return Ok(Element::Graph { directed: stated.unwrap_or(outer) });
        }
        self.graphs += 1;
        if self.graphs > 1 {
            return Err(Error::input("a second graph starts here, and a file may hold only one"));
        }
        self.builder.graph.set_orientation(Orientation::stated(stated));
        Ok(Element::Graph { directed: stated != Some(false) })
    }

    fn vertex(&mut self, tag: &BytesStart, name: &str) -> Result<usize> {
        let missing = || Error::input(format!("this element has no `{name}`"));
        self.builder.vertex(&attribute(tag, name)?.ok_or_else(missing)?)
    }

    fn key_name(&mut self, tag: &BytesStart) -> Result<String> {
        let id = attribute(tag, "key")?.unwrap_or_default();
        Ok(self.keys.get(&id).filter(|name| name.len() <= 256).cloned().unwrap_or(id))
    }

    fn keep_label(&mut self, vertex: usize) -> Result<()> {
        let label = self.content.trim();
        if !label.is_empty() {
            self.labels.entry(vertex).or_insert_with(|| label.to_owned());
        }
        self.builder.charge(192 + label.len() as u64)
    }

    fn end(&mut self) -> Result<()> {
        match self.open.pop() {
            Some(Element::Label(vertex)) => self.keep_label(vertex)?,
            Some(Element::Attribute(name)) => {
                self.builder.charge((192 + name.len() + self.content.len()) as u64)?;
                self.builder.graph.set_attribute(name, self.content.trim());
            }
            _ => {}
        }
        self.content.clear();
        Ok(())
    }

    fn finish(mut self) -> Result<Builder<'a>> {
        if self.graphs == 0 {
            return Err(Error::input("this GraphML has no `<graph>`"));
        }
        let Builder { graph, notes, .. } = &mut self.builder;
        let vertices = 0..graph.vertex_count();
        if let Some(vertex) = vertices.clone().find(|vertex| !self.declared.contains(vertex)) {
            let name = excerpt(graph.name(vertex));
            notes
                .push(format!("an edge ends at {name}, which has no `<node>`; it is a vertex too"));
        }
        if self.nested {
            notes
                .push("nested graphs are read as one, and the node around each is a vertex".into());
        }
        // yEd and igraph make up the identifiers n0, n1, ..., and keep the user's names as data.
        let made_up =
            |id: &str| id.starts_with('n') && id.bytes().all(|c| b"n:0123456789".contains(&c));
        if graph.names().all(made_up) {
            graph.relabel(vertices.filter_map(|vertex| self.labels.get(&vertex)));
        }
        Ok(self.builder)
    }
}

pub(crate) fn write(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (index, (key, _)) in graph.attributes().enumerate() {
        let key = escape::xml(key);
        writeln!(
            out,
            r#"  <key id="g{index}" for="graph" attr.name="{key}" attr.type="string"/>"#
        )?;
    }
    let directed = graph.orientation() != Orientation::Undirected;
    writeln!(out, r#"  <graph edgedefault="{}directed">"#, if directed { "" } else { "un" })?;
    for (index, (_, value)) in graph.attributes().enumerate() {
        writeln!(out, r#"    <data key="g{index}">{}</data>"#, escape::xml(value))?;
    }
    for name in graph.names() {
        writeln!(out, r#"    <node id="{}"/>"#, escape::xml(name))?;
    }
    for edge in graph.edges() {
        let [source, target] = [edge.from(), edge.to()].map(|end| escape::xml(graph.name(end)));
        let exception = if edge.is_directed() == directed { "" } else { r#" directed="false""# };
        writeln!(out, r#"    <edge source="{source}" target="{target}"{exception}/>"#)?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}

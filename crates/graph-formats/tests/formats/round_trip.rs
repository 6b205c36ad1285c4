//! Whatever is written is read back, with no options, as the same graph.

use crate::support::{parse, summary};
use fastrand::Rng;
use posetgames_graph_formats::{Drawing, Edge, Format, Graph, Orientation, write};

const NAMES: &str = "a|b|0|1|2|1.0|-1|source|target|Total|node|graph|p|c|e1|e2|New York|é|α β|a,b|a;b|\
    say \"x\"|\"|<b>|a&b|=1+1|'=x|@x|two\nlines|a\tb|back\\slash|\\n|\\|# x|#x|%|//|a # b|{|}|(0, 1)|->|a: b|\
    ---|sep=;|D?{|NA|true|n0|n1";

pub fn random_graph(random: &mut Rng) -> Graph {
    let kinds = [Orientation::Directed, Orientation::Undirected, Orientation::Unstated];
    let mut graph = Graph::new(random.choice(kinds).unwrap());
    let names: Vec<_> = NAMES.split('|').collect();
    let style = random.u8(..3);
    for index in 0..random.usize(..8) {
        match style {
            0 => graph.add_vertex(index.to_string()),
            _ => graph.add_vertex(random.choice(&names).unwrap()),
        };
    }
    let (count, mixed) = (graph.vertex_count(), random.u8(..4) == 0);
    for _ in 0..random.usize(..=count + count / 2) {
        let (from, to) = (random.usize(..count), random.usize(..count));
        if mixed && graph.orientation() == Orientation::Directed && random.bool() {
            graph.push_edge(Edge::undirected(from, to));
        } else {
            graph.add_edge(from, to);
        }
    }
    if count > 0 && random.u8(..4) == 0 {
        graph.set_start(random.usize(..count));
    }
    if random.u8(..8) == 0 {
        graph.set_attribute("variant", "edge");
    }
    graph
}

/// The vertices, the edges and the start, in no particular order.
fn essence(graph: &Graph, by_name: bool) -> Vec<String> {
    let name = |v: usize| if by_name { graph.name(v).to_owned() } else { v.to_string() };
    let edges = graph.edges().iter().map(|edge| {
        let mut ends = [name(edge.from()), name(edge.to())];
        if !edge.is_directed() {
            ends.sort();
        }
        format!("{ends:?} {}", edge.is_directed())
    });
    let mut facts: Vec<_> = (0..graph.vertex_count()).map(name).chain(edges).collect();
    facts.push(format!("start {:?}", graph.start().unwrap().map(name)));
    facts.extend(graph.attribute("variant").map(str::to_owned));
    facts.sort();
    facts
}

#[test]
fn every_format_gives_the_graph_back_or_refuses_it() {
    let mut random = Rng::with_seed(1);
    for &format in Format::ALL {
        let mut written = 0;
        for _ in 0..3000 {
            let (graph, mut file) = (random_graph(&mut random), Vec::new());
            if let Err(error) = write(&graph, format, &mut file) {
                assert!(error.message().contains("cannot hold") && file.is_empty(), "{error}");
                assert!(![Format::Dot, Format::Json].contains(&format));
                continue;
            }
            written += 1;
            let (back, by_name) = (parse(&file).graph, format.keeps_names());
            let text = String::from_utf8(file).unwrap();
            assert_eq!(essence(&back, by_name), essence(&graph, by_name), "{text}");
        }
        assert!(written > 200, "{format} was written only {written} times");
    }
}

#[test]
fn a_drawing_reads_back_as_the_same_graph() {
    let mut random = Rng::with_seed(2);
    for _ in 0..500 {
        let mut graph = random_graph(&mut random);
        graph.add_group("a \"gadget\"", (0..graph.vertex_count()).step_by(2));
        graph.set_attribute("made by", "a \\ test");
        let drawing = Drawing::new(&graph).title("<title>").upward().without_arrowheads();
        let parsed = parse(drawing.mark("wins", [0]).mark_edges("loses", [1]).dot());
        assert_eq!(summary(&parsed.graph), summary(&graph));
        assert_eq!(parsed.graph.groups(), graph.groups());
        assert_eq!(parsed.graph.attribute("made by"), Some("a \\ test"));
        assert!(parsed.graph.names().eq(graph.names()) && parsed.notes.is_empty());
    }
}

#[test]
fn control_codes_and_formulas_stay_text() {
    let mut graph = Graph::new(Orientation::Directed);
    let (from, to) = (graph.add_vertex("\x1b[31mred\r"), graph.add_vertex("=cmd()"));
    graph.add_edge(from, to);
    for &format in Format::ALL.iter().filter(|format| format.keeps_names()) {
        let mut file = Vec::new();
        write(&graph, format, &mut file).unwrap();
        let text = String::from_utf8(file).unwrap();
        assert!(!text.contains(['\x1b', '\r']), "{text}");
        let is_table = ![Format::Dot, Format::Json, Format::GraphMl].contains(&format);
        assert_eq!(text.contains("'=cmd()"), is_table, "{text}");
    }
    graph.add_vertex("\\u{1b}[31mred\\u{d}");
    assert!(write(&graph, Format::Csv, &mut Vec::new()).is_err());
    assert!(parse(Drawing::new(&graph).dot()).graph.names().eq(graph.names()));
}

use crate::support::{check, has_note, parse};
use posetgames_graph_formats::Orientation;

#[test]
fn the_grammar_is_read_as_graphviz_reads_it() {
    check(&[
        ("diGraph { a -> {b; c} }", "a>b a>c"),
        ("digraph { a, b -> c }", "a>c b>c"),
        ("digraph { {rank=same; a b} }", "a b"),
        ("digraph { a:p:n -> b:\"x\" [k=v; l=w,][m=n] }", "a>b"),
        ("digraph { α -> β }", "α>β"),
        ("digraph { a [label=<<b>x</b>>]; a -> b -> c }", "a>b b>c"),
        ("digraph { \"x\" + \"y\" -> <xy>; \"q\\\nr\"; \"say \\\"a\\\"\" }", "xy>xy qr say \"a\""),
        ("/* c */ // d\n# e\nGRAPH G\n{ a -- -1.5 # f\n }", "a--1.5"),
        ("digraph { subgraph s {a} subgraph s {b} -> c }", "a>c b>c"),
        ("digraph { {a -> b} -> c }", "a>b a>c b>c"),
        ("strict graph { a -- b; b -- a; a -- a }", "a-b a-a"),
        ("digraph { a -> b [key=k]; a -> b [key=k]; a -> b }", "a>b a>b"),
        ("digraph { rankdir=BT; node [shape=box]; \"node\" }", "node"),
        ("digraph {\n\u{a0}\u{a0}a -> b }", "a>b"),
        ("digraph {}", ""),
    ]);
    assert_eq!(parse("graph { \"2\"--\"1\" }").graph.orientation(), Orientation::Undirected);
    has_note("digraph { 2x3 -> y }", "are two names");
}

#[test]
fn faults_name_the_cause_and_the_line() {
    check(&[
        ("graph {\n a -> b }", "error: line 2: expected `--` in a `graph`"),
        ("digraph {\n a -> }", "error: line 2: expected a node"),
        ("digraph {\n a -> b", "error: line 1: this `{` is never closed"),
        ("digraph {\n\n \"a -> b }", "error: line 3: this string is never closed"),
        ("digraph { a }\ndigraph { b }", "error: line 2: a second graph"),
        ("digraph { node -> b }", "error: as a name it needs quotes"),
        ("digraph { “a b” -> c }", "error: straight double quotes"),
        ("digraph { my-name }", "error: `-` cannot stand here"),
        ("My poset\ndigraph {\na -> b\n}", "error: line 2: the graph starts here"),
    ]);
}

#[test]
fn what_is_invisible_is_left_out_with_a_note() {
    check(&[
        ("digraph { a -> b [style=invis]; b -> c }", "b>c a"),
        ("digraph { { edge [style=\"dashed,invis\"]; a -> b } b -> c }", "b>c a"),
        ("digraph { edge [style=invis]; a -> b [style=solid] }", "a>b"),
        ("digraph { x [style=invis]; x -> a [style=invis]; a -> b }", "a>b"),
        ("digraph { x [style=invis]; x -> a }", "x>a"),
    ]);
    has_note("digraph { a -> b [style=invis] }", "left out 1 edge with style=invis");
    has_note("digraph { x [style=invis]; a }", "left out 1 node with style=invis");
    has_note("digraph { a -> b [dir=back]; b -> c }", "`dir` only changes");
}

#[test]
fn vertices_go_by_their_labels_when_all_have_distinct_ones() {
    check(&[
        ("digraph { node_0 [label=\"1\"]; node_1 [label=\"2\"]; node_0 -> node_1 }", "1>2"),
        ("digraph { a [label=x]; b [label=x]; a -> b }", "a>b"),
        ("digraph { a [label=x]; a -> b }", "a>b"),
        ("digraph { node [label=\"\"]; a }", "a"),
        ("digraph { node [label=\"\\N\"]; a [label=x]; a -> b }", "a>b"),
        ("digraph { node [label=\"v\\N\"]; 1 -> 2 }", "v1>v2"),
        ("digraph { a [label=<x<sub>1</sub><br/>&lt; y>] }", "x1 < y"),
        ("digraph { a [label=\"\\lambda\\l\"] }", "\\lambda"),
    ]);
    let graph = parse("digraph { start_vertex=n1; n0 [label=n1]; n1 [label=b] }").graph;
    assert_eq!(
        (graph.start(), graph.find("n0"), graph.find("n1")),
        (Ok(Some(1)), Some(0), Some(0))
    );
}

#[test]
fn clusters_become_groups_and_edges_keep_their_lines() {
    let graph = parse("digraph {\nz\nsubgraph cluster_a { label=Gadget; {a}\nb -> z } }").graph;
    assert_eq!(
        (graph.groups()[0].name(), graph.groups()[0].vertices()),
        ("Gadget", &[1, 2, 0][..])
    );
    assert_eq!(graph.edges()[0].line(), Some(4));
}

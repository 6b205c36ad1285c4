//! Tables that do not say what they are: each is read rightly or refused, and few are refused.

use crate::support::parse_with;
use fastrand::Rng;
use posetgames_graph_formats::{Graph, ReadOptions};
use std::collections::BTreeSet;

type Arcs = BTreeSet<(usize, usize)>;
type Rows = Vec<Vec<String>>;

fn random_names(count: usize, random: &mut Rng) -> Vec<String> {
    let words = ["Ada", "Bo", "Cyd", "Dara", "Émile", "Fay", "Gus", "Hal", "Ivo"];
    let style = random.u8(..6);
    let name = |index: usize| match style {
        0 => index.to_string(),
        1 => (index + 1).to_string(),
        2 => char::from(b'a' + index as u8).to_string(),
        3 => format!("v{index}"),
        4 => words[index].to_owned(),
        _ => format!("{} {}", words[index], words[8 - index]),
    };
    (0..count).map(name).collect()
}

fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.to_owned()).collect()
}

fn edge_list(names: &[String], arcs: &Arcs, random: &mut Rng) -> Rows {
    let weighted = random.u8(..4) == 0;
    let mut rows: Rows = arcs.iter().map(|&(from, to)| row(&[&names[from], &names[to]])).collect();
    random.shuffle(&mut rows);
    let headers = [["source", "target"], ["From", "To"], ["node1", "node2"], ["Teacher", "Pupil"]];
    if weighted {
        rows.iter_mut().for_each(|row| row.push(random.u8(1..10).to_string()));
    }
    if let Some([from, to]) = headers.get(random.usize(..8)) {
        rows.insert(0, row(&[*from, to, "weight"][..2 + usize::from(weighted)]));
    }
    let is_lone = |vertex: &usize| arcs.iter().all(|arc| arc.0 != *vertex && arc.1 != *vertex);
    rows.extend((0..names.len()).filter(is_lone).map(|vertex| row(&[&names[vertex]])));
    rows
}

fn adjacency_list(names: &[String], arcs: &Arcs) -> Rows {
    let successors = |from| arcs.iter().filter(move |arc| arc.0 == from).map(|arc| arc.1);
    let list =
        |from| [from].into_iter().chain(successors(from)).map(|v| names[v].clone()).collect();
    (0..names.len()).map(list).collect()
}

fn matrix(names: &[String], arcs: &Arcs, labelled: bool) -> Rows {
    let label = |text: &str| labelled.then(|| text.to_owned()).into_iter();
    let header = labelled.then(|| label("").chain(names.iter().cloned()).collect());
    let rows = (0..names.len()).map(|from| {
        let entries = (0..names.len()).map(|to| u8::from(arcs.contains(&(from, to))).to_string());
        label(&names[from]).chain(entries).collect()
    });
    header.into_iter().chain(rows).collect()
}

fn is_same(graph: &Graph, names: &[String], arcs: &Arcs) -> bool {
    let found = graph.edges().iter().map(|edge| (graph.name(edge.from()), graph.name(edge.to())));
    let wanted = arcs.iter().map(|&(from, to)| (&*names[from], &*names[to]));
    graph.vertex_count() == names.len() && found.collect::<BTreeSet<_>>() == wanted.collect()
}

#[test]
fn a_plain_table_is_read_rightly_or_refused() {
    const TABLES: usize = 20_000;
    let mut random = Rng::with_seed(1);
    let (mut refused, mut misread) = (0, Vec::new());
    for _ in 0..TABLES {
        let count = random.usize(3..10);
        let mut names = random_names(count, &mut random);
        let pairs = (0..3 * count).map(|_| (random.usize(..count), random.usize(..count)));
        let arcs: Arcs = pairs.filter(|(from, to)| from != to).take(count + count / 2).collect();
        let mut rows = match random.u8(..6) {
            0 => adjacency_list(&names, &arcs),
            1 => matrix(&names, &arcs, true),
            2 => {
                names = (0..count).map(|vertex| vertex.to_string()).collect();
                matrix(&names, &arcs, false)
            }
            _ => edge_list(&names, &arcs, &mut random),
        };
        let titles = ["Friends", "Graph 1", "Who owes whom", "A poset on 5 elements", "Edges:"];
        if let Some(title) = titles.get(random.usize(..25)) {
            rows.insert(0, row(&[title]));
        }
        let separators = [",", ";", "\t", ", ", " "];
        let separator = separators[random.usize(..5 - usize::from(names[0].contains(' ')))];
        let text = rows.iter().map(|row| row.join(separator) + "\n").collect::<String>();
        match parse_with(&text, &ReadOptions::default()) {
            Ok(parsed) if is_same(&parsed.graph, &names, &arcs) => {}
            Ok(parsed) => misread.push(format!("{text:?} {:?}", parsed.notes)),
            Err(_) => refused += 1,
        }
    }
    let examples = misread[..misread.len().min(25)].join("\n");
    assert!(misread.is_empty(), "{} were misread:\n{examples}", misread.len());
    assert!(refused < TABLES / 5, "{refused} were refused");
}

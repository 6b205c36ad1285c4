//! All the small games of a kind, and random larger ones.

use posetgames_chomp::Position;
use posetgames_chomp::labeled::LabeledChomp;
use posetgames_game_core::{Error, Game, Result};
use posetgames_geography::{Geography, Link, NodeKayles, Start, Variant, Vertex};
use posetgames_poset_core::{Element, Poset};
use posetgames_reductions::qbf::{Formula, Quantifier};
use posetgames_reductions::{Instance, Kind};
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Small,
    Medium,
    Large,
}

impl Scale {
    pub fn pick<T: Clone>(self, small_to_large: [T; 3]) -> T {
        small_to_large[self as usize].clone()
    }
}

/// The games, and what they are in words.
pub fn all_small(kind: Kind, scale: Scale) -> Result<(Vec<Instance>, String)> {
    let most = scale.pick(match kind {
        Kind::Poset => [3, 5, 7],
        Kind::Kayles => [2, 4, 5],
        Kind::Qbf => [1, 2, 3],
        _ => [2, 3, 4],
    });
    let (games, what) = match kind {
        Kind::Poset => (posets(most)?, format!("posets up to {most} elements")),
        Kind::Chomp => (bars(most)?, format!("positions within {most}x{most}")),
        Kind::LabeledChomp => {
            let rows = most.min(3);
            let squares: Vec<_> = Position::rectangle(rows as u64, most as u64)?.bites().collect();
            (
                subsets(squares).map(board).collect::<Result<_>>()?,
                format!("boards within {rows}x{most}"),
            )
        }
        Kind::Kayles => (graphs(most)?, format!("labelled graphs up to {most} vertices")),
        Kind::Geography => (digraphs(most)?, format!("digraphs up to {most} vertices")),
        Kind::Qbf => {
            (formulas(most)?, format!("formulas on 1 or 3 variables up to {most} clauses"))
        }
        _ => return Err(no_inputs(kind)),
    };
    Ok((games, what))
}

pub fn random_count(kind: Kind, scale: Scale) -> usize {
    scale.pick(match kind {
        Kind::Qbf => [10, 100, 1200],
        Kind::Geography => [6, 60, 900],
        _ => [4, 20, 200],
    })
}

pub fn random(kind: Kind, scale: Scale, random: &mut fastrand::Rng) -> Result<Instance> {
    let size = random.usize(scale.pick([4..=5, 6..=8, 8..=11]));
    let density = random.f64() * 0.6;
    let sample = |random: &mut fastrand::Rng, n| {
        pairs(n).filter(|_| random.f64() < density).collect::<Vec<_>>()
    };
    Ok(match kind {
        Kind::Poset => {
            // Half are forests. The numbers are shuffled, so that they are no linear extension.
            let mut numbers: Vec<_> = (0..size).collect();
            random.shuffle(&mut numbers);
            let pairs = match random.bool() {
                true => (0..size).map(|child| (random.usize(..=child), child)).collect(),
                false => sample(random, size),
            };
            Poset::new(size, pairs.into_iter().map(|(x, y)| (numbers[x], numbers[y])))?.into()
        }
        Kind::Chomp => {
            let mut rows: Vec<_> =
                (0..random.usize(1..4)).map(|_| random.u64(1..size as u64)).collect();
            rows.sort_unstable();
            Position::from_rows(rows.into_iter().rev())?.into()
        }
        Kind::LabeledChomp => {
            board(random.choose_multiple(Position::rectangle(6, 6)?.bites(), size))?
        }
        Kind::Kayles => NodeKayles::new(names(size - 1), sample(random, size - 1))?.into(),
        Kind::Geography => random_geography(scale.pick([3, 5, 5]), random)?,
        Kind::Qbf => random_formula(random)?,
        _ => return Err(no_inputs(kind)),
    })
}

fn no_inputs(kind: Kind) -> Error {
    Error::input(format!("no games of the kind {kind} are generated"))
}

fn names(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|index| format!("v{index}"))
}

fn pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(|v| (0..v).map(move |u| (u, v)))
}

fn subsets<T: Copy>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let members = |mask: usize, items: &[T]| {
        (0..items.len()).filter(|i| mask >> i & 1 == 1).map(|i| items[i]).collect()
    };
    (0..1 << items.len()).map(move |mask| members(mask, &items))
}

fn board(squares: Vec<posetgames_chomp::Bite>) -> Result<Instance> {
    Ok(LabeledChomp::new(names(squares.len()).zip(squares))?.into())
}

/// One of each isomorphism class. Each is a smaller one with a new maximal element.
pub fn posets(most: usize) -> Result<Vec<Instance>> {
    let mut level = vec![Poset::new(0, [])?];
    let mut all = Vec::new();
    for size in 1..=most {
        let (mut seen, mut next) = (HashSet::new(), Vec::new());
        for poset in &level {
            let down_sets = subsets(poset.elements().collect()).map(|tops| poset.down_set(tops));
            let down_sets: BTreeSet<Vec<_>> = down_sets.map(|set| set.iter().collect()).collect();
            for below in down_sets {
                let covers = poset.covers().map(|(x, y)| (x.index(), y.index()));
                let larger =
                    Poset::new(size, covers.chain(below.iter().map(|x| (x.index(), size - 1))))?;
                if seen.insert(least_code(&larger, &mut Vec::new())) {
                    next.push(larger);
                }
            }
        }
        all.extend(std::mem::replace(&mut level, next));
    }
    Ok(all.into_iter().chain(level).map(Instance::from).collect())
}

/// The least matrix of the order, over the numberings that extend `placed` and sort by degree.
fn least_code(poset: &Poset, placed: &mut Vec<Element>) -> u64 {
    let degree = |x: &Element| (poset.lower_covers(*x).len(), poset.upper_covers(*x).len());
    let unplaced: Vec<_> = poset.elements().filter(|x| !placed.contains(x)).collect();
    let Some(lowest) = unplaced.iter().map(degree).min() else {
        let entries = placed.iter().flat_map(|&x| placed.iter().map(move |&y| poset.lt(x, y)));
        return entries.fold(0, |code, entry| 2 * code + u64::from(entry));
    };
    let mut least = u64::MAX;
    for x in unplaced.into_iter().filter(|x| degree(x) == lowest) {
        placed.push(x);
        least = least.min(least_code(poset, placed));
        placed.pop();
    }
    least
}

/// The parent of each node after the root, in preorder, for every ordered tree up to `most` nodes.
pub fn ordered_trees(most: usize) -> Vec<Vec<usize>> {
    let mut trees = vec![Vec::new()];
    let mut done = 0;
    while let Some(tree) = trees.get(done).filter(|tree| tree.len() + 1 < most).cloned() {
        // The next node in preorder hangs from the path between the last node and the root.
        let path =
            std::iter::successors(Some(tree.len()), |&node| Some(tree[node.checked_sub(1)?]));
        trees.extend(path.map(|parent| [tree.as_slice(), &[parent]].concat()));
        done += 1;
    }
    trees
}

fn bars(side: usize) -> Result<Vec<Instance>> {
    let whole = Position::rectangle(side as u64, side as u64)?;
    let (mut bars, mut done) = (vec![whole.clone()], 0);
    while let Some(bar) = bars.get(done).cloned() {
        for option in bar.bites().map(|bite| whole.play(&bar, &bite)) {
            if !bars.contains(&option) {
                bars.push(option);
            }
        }
        done += 1;
    }
    Ok(bars.into_iter().rev().map(Instance::from).collect())
}

pub fn graphs(most: usize) -> Result<Vec<Instance>> {
    let of_size = |n| {
        subsets(pairs(n).collect()).map(move |edges| Ok(NodeKayles::new(names(n), edges)?.into()))
    };
    (0..=most).flat_map(of_size).collect()
}

fn digraphs(most: usize) -> Result<Vec<Instance>> {
    let of_size = |n| {
        let arcs = pairs(n).flat_map(|(u, v)| [Link::arc(u, v), Link::arc(v, u)]).collect();
        let game =
            move |arcs| Geography::new(names(n), arcs, Variant::Vertex, Start::Token(Vertex(0)));
        subsets(arcs).map(move |arcs| Ok(game(arcs)?.into()))
    };
    (1..=most).flat_map(of_size).collect()
}

/// Of any variant and start, with loops, parallel edges and undirected ones.
fn random_geography(most: usize, random: &mut fastrand::Rng) -> Result<Instance> {
    let (variant, size, links) = match random.u8(..3) {
        0 => (Variant::Edge, random.usize(1..most), random.usize(..=most)),
        _ => (Variant::Vertex, most, random.usize(..3 * most)),
    };
    let link = |_| {
        [Link::arc, Link::arc, Link::edge][random.usize(..3)](
            random.usize(..size),
            random.usize(..size),
        )
    };
    let links: Vec<_> = (0..links).map(link).collect();
    let vertex = Vertex(random.usize(..size));
    let start =
        [Start::Token(vertex), Start::Token(vertex), Start::FirstMove(vertex), Start::Anywhere];
    Ok(Geography::new(names(size), links, variant, start[random.usize(..4)])?.into())
}

fn alternating(variables: u32) -> Vec<(Quantifier, u32)> {
    [Quantifier::Exists, Quantifier::ForAll].into_iter().cycle().zip(1..=variables).collect()
}

/// Every set of up to `most` clauses, the empty one among them, under ∃ and under ∃∀∃.
fn formulas(most: usize) -> Result<Vec<Instance>> {
    let mut formulas = Vec::new();
    for variables in [1, 3] {
        let extend = |clauses: Vec<Vec<i32>>, v: i32| {
            let with =
                |clause: Vec<i32>| [&[][..], &[v], &[-v]].map(|more| [&clause, more].concat());
            clauses.into_iter().flat_map(with).collect()
        };
        let clauses = (1..=variables).fold(vec![Vec::new()], extend);
        let (mut sets, mut done): (Vec<Vec<usize>>, _) = (vec![Vec::new()], 0);
        while let Some(set) = sets.get(done).filter(|set| set.len() < most).cloned() {
            let later = set.last().map_or(0, |last| last + 1)..clauses.len();
            sets.extend(later.map(|clause| [set.as_slice(), &[clause]].concat()));
            done += 1;
        }
        for set in sets {
            let set = set.iter().map(|&clause| &clauses[clause]);
            formulas.push(Formula::new(alternating(variables as u32), set)?.into());
        }
    }
    Ok(formulas)
}

/// Half alternate on 5 or 7 variables. The rest have any prefix, and so need dummy variables.
pub fn random_formula(random: &mut fastrand::Rng) -> Result<Instance> {
    let mut prefix = alternating(if random.bool() { 5 } else { 7 });
    if random.bool() {
        random.shuffle(&mut prefix);
        prefix.truncate(random.usize(1..5));
    }
    let mut clauses = vec![Vec::new(); random.usize(1..6)];
    for clause in &mut clauses {
        for _ in 0..random.usize(1..5) {
            let variable = prefix[random.usize(..prefix.len())].1 as i32;
            clause.push(if random.bool() { variable } else { -variable });
        }
    }
    Ok(Formula::new(prefix, clauses)?.into())
}

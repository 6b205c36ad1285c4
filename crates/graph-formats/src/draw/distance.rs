//! Layouts for graphs with no direction.
//!
//! A sparse component is placed so that distances on the page follow distances in the graph. A
//! dense one goes on a circle, where no edge runs behind a vertex. Groups are circles on a circle.

use super::layout::{LOOP_REACH, Layout, Point, Rectangle, VERTEX_HEIGHT};
use super::ranks::breadth_first;
use crate::Graph;
use posetgames_game_core::{Budget, Result};
use std::f64::consts::TAU;

/// The work is quadratic, so a larger graph is drawn in layers.
pub(super) const MAX_VERTICES: usize = 2000;
const ROUNDS: u32 = 40;
const GAP: f64 = 28.0;

pub(super) fn lay_out(graph: &Graph, widths: &[f64], budget: &Budget) -> Result<Layout> {
    let mut centres = vec![Point::default(); graph.vertex_count()];
    let frames = if graph.groups().is_empty() {
        by_components(graph, widths, &mut centres, budget)?;
        Vec::new()
    } else {
        by_groups(graph, widths, &mut centres)
    };
    let route = |edge: &crate::Edge| {
        let pairs = [(edge.from(), edge.to()), (edge.to(), edge.from())];
        let pairs = pairs.into_iter().filter(|(end, other)| end != other);
        pairs.map(|(end, other)| rim(centres[end], widths[end], centres[other])).collect()
    };
    Ok(Layout { routes: graph.edges().iter().map(route).collect(), centres, frames })
}

/// Where the line to `target` leaves a vertex, which is a strip with two round ends.
fn rim(centre: Point, width: f64, target: Point) -> Point {
    let way = (target - centre).unit();
    let (radius, flat) = (VERTEX_HEIGHT / 2.0, (width - VERTEX_HEIGHT) / 2.0);
    let reach = if radius * way.x.abs() <= flat * way.y.abs() {
        radius / way.y.abs()
    } else {
        flat * way.x.abs() + (radius.powi(2) - (flat * way.y).powi(2)).sqrt()
    };
    centre + way * reach
}

/// Centres on a circle for discs with these diameters.
fn ring(diameters: &[f64]) -> Vec<Point> {
    let total: f64 = diameters.iter().map(|diameter| diameter + GAP).sum();
    let share = |diameter: f64| TAU * (diameter + GAP) / total;
    let needs = diameters.iter().map(|&d| (d + GAP) / 2.0 / (share(d).min(TAU / 2.0) / 2.0).sin());
    let radius = if diameters.len() > 1 { needs.fold(0.0, f64::max) } else { 0.0 };
    let mut angle = -TAU / 4.0 - diameters.first().map_or(0.0, |&first| share(first) / 2.0);
    let place = |&diameter: &f64| {
        let middle = angle + share(diameter) / 2.0;
        angle += share(diameter);
        Point::new(middle.cos(), middle.sin()) * radius
    };
    diameters.iter().map(place).collect()
}

fn bounds(points: &[Point], widths: &[f64]) -> Rectangle {
    let boxes =
        points.iter().zip(widths).map(|(&point, &width)| Rectangle::of_vertex(point, width));
    Rectangle::around(boxes).expect("there is a vertex")
}

fn by_groups(graph: &Graph, widths: &[f64], centres: &mut [Point]) -> Vec<Option<Rectangle>> {
    let mut blocks = vec![Vec::new(); graph.groups().len()];
    for (vertex, group) in graph.group_of_each_vertex().into_iter().enumerate() {
        match group {
            Some(group) => blocks[group].push(vertex),
            None => blocks.push(vec![vertex]),
        }
    }
    let mut outlines = Vec::new();
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| !block.is_empty()) {
        let widths: Vec<_> = block.iter().map(|&vertex| widths[vertex]).collect();
        let points = ring(&widths);
        block.iter().zip(&points).for_each(|(&vertex, &point)| centres[vertex] = point);
        let contents = bounds(&points, &widths);
        outlines.push((
            index,
            graph.groups().get(index).map_or(contents, |g| contents.framed(g.name())),
        ));
    }
    let diameters: Vec<_> = outlines.iter().map(|(_, outline)| outline.size().length()).collect();
    let mut frames = vec![None; graph.groups().len()];
    for ((index, outline), middle) in outlines.into_iter().zip(ring(&diameters)) {
        let shift = middle - (outline.low + outline.high) * 0.5;
        blocks[index].iter().for_each(|&vertex| centres[vertex] = centres[vertex] + shift);
        if let Some(frame) = frames.get_mut(index) {
            *frame = Some(Rectangle { low: outline.low + shift, high: outline.high + shift });
        }
    }
    frames
}

/// Lays each component out, and sets them on shelves.
fn by_components(
    graph: &Graph,
    widths: &[f64],
    centres: &mut [Point],
    budget: &Budget,
) -> Result<()> {
    let mut neighbours = vec![Vec::new(); graph.vertex_count()];
    graph.arcs().filter(|(from, to)| from != to).for_each(|(from, to)| neighbours[from].push(to));
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    let (mut seen, mut pieces) = (vec![false; neighbours.len()], Vec::new());
    for root in 0..neighbours.len() {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut members = Vec::new();
        breadth_first(root, &neighbours, &mut seen, &mut members);
        members.sort_unstable();
        let widths: Vec<_> = members.iter().map(|&vertex| widths[vertex]).collect();
        let degrees: usize = members.iter().map(|&vertex| neighbours[vertex].len()).sum();
        let points = if members.len() <= 100 && degrees > 6 * members.len() {
            ring(&widths)
        } else {
            let points = least_stress(&distances(&members, &neighbours, budget)?, budget)?;
            spread(level(points), &widths, budget)?
        };
        pieces.push((bounds(&points, &widths), members, points));
    }
    let margin = Point::new(GAP + LOOP_REACH, GAP);
    let area: f64 = pieces.iter().map(|piece| piece.0.size() + margin).map(|s| s.x * s.y).sum();
    let (mut corner, mut bottom) = (Point::default(), 0.0f64);
    for (outline, members, points) in pieces {
        if corner.x > 0.0 && corner.x + outline.size().x > (1.5 * area.sqrt()).max(500.0) {
            corner = Point::new(0.0, bottom);
        }
        for (vertex, point) in members.into_iter().zip(points) {
            centres[vertex] = point - outline.low + corner;
        }
        bottom = bottom.max(corner.y + outline.size().y + margin.y);
        corner.x += outline.size().x + margin.x;
    }
    Ok(())
}

/// The distance between each two members of a component.
fn distances(
    members: &[usize],
    neighbours: &[Vec<usize>],
    budget: &Budget,
) -> Result<Vec<Vec<u16>>> {
    let from = |&root: &usize| {
        let mut distance = vec![u16::MAX; neighbours.len()];
        let mut queue = std::collections::VecDeque::from([root]);
        distance[root] = 0;
        while let Some(vertex) = queue.pop_front() {
            for &next in &neighbours[vertex] {
                if distance[next] == u16::MAX {
                    distance[next] = distance[vertex] + 1;
                    queue.push_back(next);
                }
            }
        }
        budget.check_time().map(|()| members.iter().map(|&member| distance[member]).collect())
    };
    members.iter().map(from).collect()
}

/// Stochastic gradient descent on stress (Zheng, Pawar and Goodman): each pair in turn moves toward
/// its distance, by a step that shrinks from round to round. An edge has length about 1.
fn least_stress(distance: &[Vec<u16>], budget: &Budget) -> Result<Vec<Point>> {
    let count = distance.len();
    let mut random = fastrand::Rng::with_seed(1);
    let mut points: Vec<_> = (0..count).map(|_| Point::new(random.f64(), random.f64())).collect();
    let mut pairs: Vec<_> = (0..count as u16).flat_map(|i| (0..i).map(move |j| (i, j))).collect();
    let diameter = f64::from(distance.iter().flatten().copied().max().unwrap_or(0).max(1));
    let (first_step, last_step) = (diameter * diameter, 0.01);
    for round in 0..ROUNDS {
        budget.check_time()?;
        let step =
            first_step * (last_step / first_step).powf(f64::from(round) / f64::from(ROUNDS - 1));
        random.shuffle(&mut pairs);
        for (i, j) in pairs.iter().map(|&(i, j)| (usize::from(i), usize::from(j))) {
            let (wanted, apart) = (f64::from(distance[i][j]), points[i] - points[j]);
            let share = (step / (wanted * wanted)).min(1.0);
            let shift = apart.unit() * (share * (apart.length() - wanted) / 2.0);
            (points[i], points[j]) = (points[i] - shift, points[j] + shift);
        }
    }
    Ok(points)
}

/// Turns the points so that their longest axis lies across the page.
fn level(points: Vec<Point>) -> Vec<Point> {
    let middle =
        points.iter().fold(Point::default(), |sum, &p| sum + p) * (1.0 / points.len() as f64);
    let centred = || points.iter().map(|&point| point - middle);
    let twist: f64 = centred().map(|p| 2.0 * p.x * p.y).sum();
    let (sin, cos) = (twist.atan2(centred().map(|p| p.x * p.x - p.y * p.y).sum()) / 2.0).sin_cos();
    centred().map(|p| Point::new(p.x * cos + p.y * sin, p.y * cos - p.x * sin)).collect()
}

/// Scales to pixels, and pushes vertices apart until none overlap.
fn spread(mut points: Vec<Point>, widths: &[f64], budget: &Budget) -> Result<Vec<Point>> {
    let mut scale = 50.0 + widths.iter().sum::<f64>() / widths.len() as f64;
    loop {
        budget.check_time()?;
        points.iter_mut().for_each(|point| *point = *point * scale);
        let mut clear = true;
        for i in 0..points.len() {
            for j in 0..i {
                let apart = points[i] - points[j];
                let across = (widths[i] + widths[j]) / 2.0 + 8.0 - apart.x.abs();
                let down = VERTEX_HEIGHT + 8.0 - apart.y.abs();
                if across.min(down) > 0.0 {
                    let shift = match across < down {
                        true => Point::new((across / 2.0 + 1.0).copysign(apart.x), 0.0),
                        false => Point::new(0.0, (down / 2.0 + 1.0).copysign(apart.y)),
                    };
                    (points[i], points[j], clear) = (points[i] + shift, points[j] - shift, false);
                }
            }
        }
        if clear {
            return Ok(points);
        }
        // The picture grows a little each time, so this ends.
        scale = 1.02;
    }
}

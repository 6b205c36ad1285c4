//! Cuts a position down to what can still matter, and often decides it outright.

use super::game::Variant;
use super::region::{Region, Stock};
use super::{kernel, matching};
use posetgames_game_core::{Budget, Result};

/// What is known of a vertex, for the player who has to leave it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Unreached,
    Open,
    Won,
    Lost,
}

/// Scratch space for one region.
pub struct Pruner {
    labels: Vec<Label>,
    /// How many ways out of each vertex are not yet known to lose.
    hopes: Vec<u32>,
    reached: Vec<u32>,
    decided: Vec<u32>,
}

impl Pruner {
    pub fn new(region: &Region) -> Self {
        let order = region.members.len();
        let labels = vec![Label::Unreached; order];
        Self { labels, hopes: vec![0; order], reached: Vec::new(), decided: Vec::new() }
    }

    /// Empties the resources that the token cannot reach. This keeps the Grundy value.
    pub fn keep_reachable(&mut self, region: &Region, stock: &mut Stock, token: u32) {
        self.labels.fill(Label::Unreached);
        self.restrict(region, stock, token);
    }

    /// Says whether the player to move loses, if structure tells. Otherwise it empties the resources
    /// that no sensible player would use, which keeps the outcome but not the Grundy value.
    ///
    /// `escapes` holds the vertices with a winning move out of the region.
    pub fn decide(
        &mut self,
        region: &Region,
        stock: &mut Stock,
        token: u32,
        escapes: &[bool],
        budget: &Budget,
    ) -> Result<Option<bool>> {
        self.labels.fill(Label::Unreached);
        self.explore(region, stock, token, |v| escapes[v as usize]);
        self.label_backwards(region, stock, escapes);
        match self.labels[token as usize] {
            Label::Won => return Ok(Some(false)),
            Label::Lost => return Ok(Some(true)),
            _ => {}
        }
        self.reached.iter().for_each(|&v| {
            if self.labels[v as usize] == Label::Open {
                self.labels[v as usize] = Label::Unreached;
            }
        });
        if !self.restrict(region, stock, token) {
            return Ok(None);
        }
        let open = |v: u32| self.labels[v as usize] == Label::Open;
        match region.variant {
            Variant::Edge => kernel::is_lost(&region.graph(stock, open), token, budget),
            Variant::Vertex => {
                // Nothing leads back to the token's own vertex, so ask about its options instead.
                let rest = region.graph(stock, |v| open(v) && v != token);
                let missable = matching::decompose(&rest, budget)?.missable;
                let mut options = region.ways_out.of(token).iter().map(|way| way.vertex);
                Ok(Some(!options.any(|v| open(v) && missable[v as usize])))
            }
        }
    }

    /// Labels as open the unreached vertices that the token can reach without passing a `stop`.
    fn explore(&mut self, region: &Region, stock: &Stock, token: u32, stop: impl Fn(u32) -> bool) {
        self.reached.clear();
        self.reached.push(token);
        self.labels[token as usize] = Label::Open;
        let mut done = 0;
        while let Some(&u) = self.reached.get(done) {
            done += 1;
            self.hopes[u as usize] = 0;
            let ways = if stop(u) { &[] } else { region.ways_out.of(u) };
            for way in ways.iter().filter(|way| stock[way.resource as usize] > 0) {
                self.hopes[u as usize] += 1;
                if self.labels[way.vertex as usize] == Label::Unreached {
                    self.labels[way.vertex as usize] = Label::Open;
                    self.reached.push(way.vertex);
                }
            }
        }
    }

    /// Keeps only the resources between reachable vertices that are not yet decided. Says whether
    /// what is kept is undirected.
    fn restrict(&mut self, region: &Region, stock: &mut Stock, token: u32) -> bool {
        self.explore(region, stock, token, |_| false);
        let (mut kept, mut undirected) = (vec![0; stock.len()], true);
        for &u in &self.reached {
            for way in region.ways_out.of(u) {
                let resource = way.resource as usize;
                if stock[resource] > 0 && self.labels[way.vertex as usize] == Label::Open {
                    kept[resource] = stock[resource];
                    undirected &= way.two_way || u == token && region.variant == Variant::Vertex;
                }
            }
        }
        *stock = kept;
        undirected
    }

    /// Backward induction, as far as cycles allow. The winner's moves lead to vertices labelled
    /// ever earlier, so they never need anything that the same play has used up.
    fn label_backwards(&mut self, region: &Region, stock: &Stock, escapes: &[bool]) {
        self.decided.clear();
        for index in 0..self.reached.len() {
            let v = self.reached[index];
            if escapes[v as usize] {
                self.settle(v, Label::Won);
            } else {
                self.settle_if_hopeless(region, stock, v);
            }
        }
        while let Some(v) = self.decided.pop() {
            for way in region.ways_in.of(v).iter().filter(|way| stock[way.resource as usize] > 0) {
                let u = way.vertex;
                if self.labels[u as usize] != Label::Open {
                    continue;
                } else if self.labels[v as usize] == Label::Lost {
                    self.settle(u, Label::Won);
                } else {
                    self.hopes[u as usize] -= 1;
                    self.settle_if_hopeless(region, stock, u);
                }
            }
        }
    }

    fn settle_if_hopeless(&mut self, region: &Region, stock: &Stock, v: u32) {
        let mut open = region.ways_out.of(v).iter().filter(|way| stock[way.resource as usize] > 0);
        match self.hopes[v as usize] {
            0 => self.settle(v, Label::Lost),
            // A last loop hands the hopeless vertex to the other player.
            1 if region.variant == Variant::Edge && open.any(|way| way.vertex == v) => {
                self.settle(v, Label::Won);
            }
            _ => {}
        }
    }

    fn settle(&mut self, v: u32, label: Label) {
        self.labels[v as usize] = label;
        self.decided.push(v);
    }
}

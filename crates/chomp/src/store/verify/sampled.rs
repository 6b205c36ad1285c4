//! The check of chosen positions, each against all its bites.
//!
//! Those bites land all over a table that may not fit in memory. So each position is a *probe* that
//! lists its options by rising rank, and waits at the tile that holds the next one. One pass over the
//! tiles then serves every probe.

use super::numbering::Numbering;
use super::reader::{FALSE_LOSS, FALSE_WIN, Reader};
use crate::{Position, Solution};
use posetgames_game_core::{Budget, Result};
use rayon::prelude::*;

struct Probe {
    rows: Box<[u32]>,
    /// How many winning bites were reported from here, if that is known.
    reported: Option<u32>,
    /// Whether the table calls it lost; `None` until that is looked up.
    stored_as_lost: Option<bool>,
    wins: u32,
    /// The rank to look up next, and the bite that leads to it: this row, cut to this length.
    rank: u64,
    row: u32,
    cut: u32,
}

impl Probe {
    fn new(numbering: &Numbering, rows: Vec<u32>, reported: Option<u32>) -> Self {
        let (rank, cut) = (numbering.rank(&rows), rows[0]);
        Self { rows: rows.into(), reported, stored_as_lost: None, wins: 0, rank, row: 0, cut }
    }

    /// Takes the answer to a look-up, and moves to the next bite. False if no more are needed.
    fn advance(&mut self, numbering: &Numbering, is_lost: bool) -> bool {
        match self.stored_as_lost {
            None => self.stored_as_lost = Some(is_lost),
            Some(_) => self.wins += u32::from(is_lost),
        }
        if self.wins > 0 && self.reported.is_none() {
            return false;
        }
        if self.row == 0 {
            let Some(cut) = self.cut.checked_sub(1) else { return false };
            self.cut = cut;
            self.row = self.rows.iter().take_while(|&&length| length > cut).count() as u32;
            self.rank = numbering.rank(&self.rows);
        }
        self.row -= 1;
        let row = self.row as usize;
        self.rank += numbering.weight(row, self.cut) - numbering.weight(row, self.rows[row]);
        true
    }

    fn judge(&self, reader: &Reader) -> Result<()> {
        // The empty board is a win: the opponent has eaten the poison.
        let is_won = self.wins > 0 || self.rows[0] == 0;
        let fault = match (self.stored_as_lost == Some(true), is_won, self.reported) {
            (true, true, _) => FALSE_LOSS.to_owned(),
            (false, false, _) => FALSE_WIN.to_owned(),
            (_, _, Some(reported)) if reported != self.wins => {
                format!("is reported to have {reported} winning bites, but has {}", self.wins)
            }
            _ => return Ok(()),
        };
        Err(reader.wrong(reader.numbering.rank(&self.rows), &fault))
    }
}

/// Gives the numbers of positions and of reported bites that were checked.
pub(super) fn check(
    reader: &Reader,
    reported: &[(Position, Solution)],
    samples: u64,
    seed: u64,
    budget: &Budget,
) -> Result<(u64, u64)> {
    let numbering = &reader.numbering;
    let most = samples + reader.tiles() as u64 + 3 * reported.len() as u64;
    let each = (size_of::<Probe>() + 4 * numbering.board.len() + 48) as u64;
    let _memory = budget.reserve(most.saturating_mul(each), "the sampled positions")?;

    let mut probes = Vec::with_capacity(most as usize);
    let mut bites = 0;
    for (position, solution) in reported {
        let (rows, winning) = (numbering.rows_of(position), solution.winning_bites());
        for bite in winning {
            let mut after = rows.clone();
            for length in &mut after[bite.row.0 as usize - 1..] {
                *length = (*length).min(bite.column.0 as u32 - 1);
            }
            probes.push(Probe::new(numbering, after, Some(0)));
            bites += 1;
        }
        probes.push(Probe::new(numbering, rows, Some(winning.len() as u32)));
    }
    let random = &mut fastrand::Rng::with_seed(seed);
    let mut ranks = draw_p_positions(reader, samples / 2, random, budget)?;
    ranks.extend((samples / 2..samples).map(|_| random.u64(..numbering.total)));
    probes
        .extend(ranks.into_iter().map(|rank| Probe::new(numbering, numbering.rows_at(rank), None)));

    random.shuffle(&mut probes);
    let share = probes.len().div_ceil(rayon::current_num_threads());
    budget.begin("Checking the rule", (reader.tiles() * probes.len().div_ceil(share)) as u64);
    probes.par_chunks_mut(share).try_for_each(|probes| sweep(reader, probes, budget))?;
    probes.iter().try_for_each(|probe| probe.judge(reader))?;
    Ok((probes.len() as u64, bites))
}

/// The ranks of about `wanted` stored P-positions, shared evenly among the tiles that have any.
fn draw_p_positions(
    reader: &Reader,
    wanted: u64,
    random: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Vec<u64>> {
    let tiles: Vec<_> =
        (0..reader.tiles()).filter(|&tile| reader.p_positions_in(tile) > 0).collect();
    let (count, seed) = (tiles.len() as u64, random.u64(..));
    budget.begin("Drawing P-positions", count);
    let draw = |(index, tile): (usize, usize)| {
        let share = wanted / count + u64::from((index as u64) < wanted % count);
        let (lost, mut random) =
            (reader.decode(tile)?.1, fastrand::Rng::with_seed(seed ^ tile as u64));
        budget.advance(1)?;
        Ok((0..share.max(1)).map(|_| lost[random.usize(..lost.len())]).collect())
    };
    Ok(tiles.into_par_iter().enumerate().map(draw).collect::<Result<Vec<Vec<u64>>>>()?.concat())
}

/// Runs the probes to their ends, reading each tile at most once.
fn sweep(reader: &Reader, probes: &mut [Probe], budget: &Budget) -> Result<()> {
    let mut waiting = vec![Vec::new(); reader.tiles()];
    for (index, probe) in probes.iter().enumerate() {
        waiting[reader.tile_of(probe.rank)].push(index);
    }
    // Most look-ups are of won positions, and a bit for each residue of a rank turns those away.
    let mut residues = vec![0u64; 1 << 15];
    let residue = |rank: u64| ((rank >> 6) as usize % (1 << 15), 1 << (rank % 64));
    for tile in (0..reader.tiles()).rev() {
        budget.advance(1)?;
        if waiting[tile].is_empty() {
            continue;
        }
        let (ranks, lost) = reader.decode(tile)?;
        lost.iter().map(|&rank| residue(rank)).for_each(|(word, bit)| residues[word] |= bit);
        for index in std::mem::take(&mut waiting[tile]) {
            let probe = &mut probes[index];
            loop {
                let (word, bit) = residue(probe.rank);
                let is_lost = residues[word] & bit != 0 && lost.binary_search(&probe.rank).is_ok();
                if !probe.advance(&reader.numbering, is_lost) {
                    break;
                } else if probe.rank >= ranks.end {
                    waiting[reader.tile_of(probe.rank)].push(index);
                    break;
                }
            }
        }
        lost.iter().for_each(|&rank| residues[residue(rank).0] = 0);
    }
    Ok(())
}

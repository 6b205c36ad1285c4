//! The transition table of U (section 6).
//!
//! In each stage U sweeps right, taking every zone's copy of M one step, opens a zone for the next
//! word, and goes home. Its symbols:
//!
//! ```text
//!  _              blank, beyond both ends      < > *    the ends, and the mark between zones
//!  no yes         a result                     : |      before the word, before the work block
//!  0 1 0'1 1'12   a bit of the word, with the numbers of the counters that have passed it
//!  [a] [q/a]      a cell of M's tape, without and with its head in state q
//!  +              padding that is being counted
//! ```

use crate::Machine;
use crate::machine::Direction::{self, Left, Right};
use crate::machine::{Draft, Role};
use posetgames_game_core::Result;

const BITS: [usize; 2] = [0, 1];

struct Builder<'a> {
    draft: Draft,
    inner: &'a Machine,
    /// k.
    counters: usize,
    /// `[blank]`, the padding of a work block.
    pad: String,
}

pub(super) fn build(inner: &Machine, constant: usize, counters: usize) -> Result<Machine> {
    let (states, symbols) = (inner.state_count(), inner.symbol_count());
    Draft::check_size(states + 50, (states + 1) * symbols)?;
    let mut u = Builder { draft: Draft::new("first-0", "_"), inner, counters, pad: String::new() };
    u.pad = u.cell(None, 0);
    u.draft.names.signal = Some(u.draft.symbol("yes"));
    u.write_first_zone(constant)?;
    u.sweep()?;
    u.write_next_word()?;
    u.write_left_padding(constant)?;
    u.finish_work_block()?;
    u.draft.finish()
}

fn names(list: &[&str]) -> Vec<String> {
    list.iter().map(|&name| name.to_owned()).collect()
}

impl Builder<'_> {
    fn on(
        &mut self,
        state: &str,
        read: &str,
        write: &str,
        way: Direction,
        next: &str,
    ) -> Result<()> {
        self.draft.rule([state, read, write], way, next)
    }

    /// Leaves any of `symbols` as it is, and goes on in the state `next`.
    fn turn(&mut self, state: &str, symbols: &[String], way: Direction, next: &str) -> Result<()> {
        symbols.iter().try_for_each(|symbol| self.on(state, symbol, symbol, way, next))
    }

    /// Walks over any of `symbols`.
    fn pass(&mut self, state: &str, symbols: &[&[String]], way: Direction) -> Result<()> {
        self.turn(state, &symbols.concat(), way, state)
    }

    /// Writes `symbols` to the right, starting in the state `prefix-0`.
    fn spell(&mut self, prefix: &str, symbols: &[String], next: &str) -> Result<()> {
        let state = |n| if n == symbols.len() { next.to_owned() } else { format!("{prefix}-{n}") };
        (0..symbols.len())
            .try_for_each(|n| self.on(&state(n), "_", &symbols[n], Right, &state(n + 1)))
    }

    /// A cell of M's tape. Its names are numbered if they could run together.
    fn cell(&self, head: Option<usize>, symbol: usize) -> String {
        let plain = |name: &String, number: usize| match name.contains(['/', '~']) {
            true => format!("~{number}"),
            false => name.clone(),
        };
        let symbol = plain(&self.inner.names.symbols[symbol], symbol);
        match head {
            Some(state) => format!("[{}/{symbol}]", plain(&self.inner.names.states[state], state)),
            None => format!("[{symbol}]"),
        }
    }

    fn headless_cells(&self) -> Vec<String> {
        (0..self.inner.symbol_count()).map(|symbol| self.cell(None, symbol)).collect()
    }

    /// The states of M that appear on the tape. A head that halts is rubbed out.
    fn live_states(&self) -> Vec<usize> {
        let roles = &self.inner.names.roles;
        (0..roles.len()).filter(|&state| state == 0 || roles[state] == Role::Works).collect()
    }

    fn all_cells(&self) -> Vec<String> {
        let heads = self.live_states().into_iter().map(Some).chain([None]);
        let with = |head| (0..self.inner.symbol_count()).map(move |symbol| self.cell(head, symbol));
        heads.flat_map(with).collect()
    }

    /// M's symbol for a bit.
    fn inner_bit(&self, bit: usize) -> usize {
        self.inner.symbol(&bit.to_string()).expect("`Dovetail::new` checked for both bits")
    }

    /// A bit of the word. Counter j has passed it if bit j of `marks` is set.
    fn bit(&self, bit: usize, marks: usize) -> String {
        let passed =
            (0..self.counters).filter(|j| marks >> j & 1 == 1).map(|j| (j + 1).to_string());
        format!("{bit}{}{}", if marks == 0 { "" } else { "'" }, passed.collect::<String>())
    }

    /// The bits with any marks below `marks`.
    fn bits(&self, marks: usize) -> Vec<String> {
        (0..marks).flat_map(|marks| BITS.map(|bit| self.bit(bit, marks))).collect()
    }

    fn write_first_zone(&mut self, constant: usize) -> Result<()> {
        let mut zone = names(&["<", "no", ":", "|"]);
        zone.extend(vec![self.pad.clone(); 2 * constant]);
        zone[4 + constant] = self.cell(Some(0), 0);
        self.spell("first", &zone, "close")
    }

    /// One step of M in each zone, from `<` to `>`.
    fn sweep(&mut self) -> Result<()> {
        let (bits, cells) = (self.bits(1), self.headless_cells());
        self.pass("sweep", &[&names(&["*", "no", "yes", ":", "|"]), &bits, &cells], Right)?;
        for state in self.live_states() {
            let put = format!("put-{state}");
            for (symbol, cell) in cells.iter().enumerate() {
                let (write, way, next) = match self.inner.transition(state, symbol) {
                    Some(rule) => (rule.write, rule.direction, Some(rule.next)),
                    None if self.inner.names.roles[state] == Role::Accepts => {
                        (symbol, Left, Some(state))
                    }
                    None => (symbol, Right, None),
                };
                let (way, next) = match next.map(|next| (next, self.inner.names.roles[next])) {
                    Some((next, Role::Works)) => (way, format!("put-{next}")),
                    Some((_, Role::Accepts)) => (Left, "report".to_owned()),
                    _ => (Right, "sweep".to_owned()),
                };
                let head = self.cell(Some(state), symbol);
                self.on("sweep", &head, &cells[write], way, &next)?;
                self.on(&put, cell, &head, Right, "sweep")?;
            }
            // If M breaks its time bound and leaves the block, its head is lost and no zone is harmed.
            self.on(&put, "|", "|", Right, "sweep")?;
            self.turn(&put, &names(&["*", ">"]), Left, "sweep")?;
        }
        self.pass("report", &[&names(&[":", "|"]), &bits, &cells], Left)?;
        self.on("report", "no", "yes", Right, "sweep")?;
        self.on("sweep", ">", "*", Right, "open-0")
    }

    /// Opens a zone, copies the last zone's word into it, and adds one.
    fn write_next_word(&mut self) -> Result<()> {
        let (plain, bits, cells) = (self.bits(1), self.bits(2), self.all_cells());
        let between = [&names(&["|", "*", "no", ":"])[..], &bits, &cells].concat();
        self.on("open-0", "_", "no", Right, "open-1")?;
        self.on("open-1", "_", ":", Left, "leave-zone")?;
        self.pass("leave-zone", &[&names(&["no", ":"]), &plain], Left)?;
        self.on("leave-zone", "*", "*", Left, "to-old-word")?;
        self.pass("to-old-word", &[&names(&["|"]), &bits, &cells], Left)?;
        self.on("to-old-word", ":", ":", Right, "copy")?;
        self.copy_bits("copy", &between, [plain[0].clone(), plain[1].clone()], "leave-zone")?;
        self.on("copy-unmark", ":", ":", Right, "to-new-word")?;
        self.pass("to-new-word", &[&between], Right)?;
        self.on("to-new-word", "_", "_", Left, "add-one")?;
        self.on("add-one", "1", "0", Left, "add-one")?;
        self.on("add-one", "0", "1", Right, "end-word")?;
        self.on("add-one", ":", ":", Right, "lengthen")?;
        self.on("lengthen", "0", "0", Right, "lengthen")?;
        self.on("lengthen", "_", "0", Right, "end-word")?;
        self.on("end-word", "0", "0", Right, "end-word")?;
        self.on("end-word", "_", "|", Right, "seed-0")
    }

    /// From the start of a word, `state` carries its first unmarked bit over `between`, writes it on
    /// the first blank as one of `written`, and goes left in `back`. When all are carried,
    /// `state-unmark` wipes the marks and comes to the `:`.
    fn copy_bits(
        &mut self,
        state: &str,
        between: &[String],
        written: [String; 2],
        back: &str,
    ) -> Result<()> {
        let unmark = format!("{state}-unmark");
        for bit in BITS {
            let (plain, marked, carry) =
                (self.bit(bit, 0), self.bit(bit, 1), format!("{state}-{bit}"));
            self.on(state, &marked, &marked, Right, state)?;
            self.on(state, &plain, &marked, Right, &carry)?;
            self.pass(&carry, &[between], Right)?;
            self.on(&carry, "_", &written[bit], Left, back)?;
            self.on(&unmark, &marked, &plain, Left, &unmark)?;
        }
        self.on(state, "|", "|", Left, &unmark)
    }

    /// Writes C cells of padding and doubles them n^k times, by k nested passes over the word.
    fn write_left_padding(&mut self, constant: usize) -> Result<()> {
        let (pad, all_marks) = (self.pad.clone(), 1 << self.counters);
        let (bits, padding) = (self.bits(all_marks), names(&["|", &pad]));
        self.spell("seed", &vec![pad.clone(); constant], "rewind-0")?;
        for j in 0..self.counters {
            let [rewind, count, reset] =
                ["rewind", "count", "reset"].map(|verb| format!("{verb}-{j}"));
            let deeper =
                if j + 1 == self.counters { "double".into() } else { format!("rewind-{}", j + 1) };
            self.pass(&rewind, &[&names(&["_"]), &padding, &bits], Left)?;
            self.on(&rewind, ":", ":", Right, &count)?;
            for (marks, bit) in (0..all_marks).flat_map(|marks| BITS.map(|bit| (marks, bit))) {
                let [here, set, unset] =
                    [marks, marks | 1 << j, marks & !(1 << j)].map(|m| self.bit(bit, m));
                self.on(&count, &here, &set, Right, if here == set { &count } else { &deeper })?;
                self.on(&reset, &here, &unset, Left, &reset)?;
            }
            self.on(&count, "|", "|", Left, &reset)?;
            let outer = j.checked_sub(1).map_or("load".into(), |outer| format!("count-{outer}"));
            self.on(&reset, ":", ":", Right, &outer)?;
        }
        // From the right, each cell of padding becomes `+` and adds a `+` at the end.
        self.pass("double", &[&padding, &bits], Right)?;
        self.on("double", "_", "_", Left, "double-next")?;
        self.on("double-next", "+", "+", Left, "double-next")?;
        self.on("double-next", &pad, "+", Right, "double-add")?;
        self.on("double-add", "+", "+", Right, "double-add")?;
        self.on("double-add", "_", "+", Left, "double-next")?;
        self.on("double-next", "|", "|", Right, "double-end")?;
        self.on("double-end", "+", &pad, Right, "double-end")?;
        self.on("double-end", "_", "_", Left, &format!("rewind-{}", self.counters - 1))
    }

    /// Copies the word after the padding, repeats the padding after it, places M's head, and goes
    /// home.
    fn finish_work_block(&mut self) -> Result<()> {
        let (pad, plain) = (self.pad.clone(), self.bits(1));
        let loaded = BITS.map(|bit| self.cell(None, self.inner_bit(bit)));
        let between = [&names(&["|", &pad])[..], &self.bits(2), &loaded].concat();
        self.copy_bits("load", &between, loaded.clone(), "load-back")?;
        self.pass("load-back", &[&between], Left)?;
        self.on("load-back", ":", ":", Right, "load")?;
        self.on("load-unmark", ":", ":", Right, "mirror")?;

        let block = [&names(&["+", &pad])[..], &loaded].concat();
        self.pass("mirror", &[&names(&["|", "+"]), &plain], Right)?;
        self.on("mirror", &pad, "+", Right, "mirror-add")?;
        self.pass("mirror-add", &[&block], Right)?;
        self.on("mirror-add", "_", &pad, Left, "mirror-back")?;
        self.pass("mirror-back", &[&block[1..]], Left)?;
        self.on("mirror-back", "+", "+", Right, "mirror")?;
        for bit in BITS {
            let head = self.cell(Some(0), self.inner_bit(bit));
            self.on("mirror", &loaded[bit], &head, Right, "close")?;
        }
        self.pass("close", &[&block[1..]], Right)?;
        self.on("close", "_", ">", Left, "home")?;
        self.pass(
            "home",
            &[&names(&["*", "no", "yes", ":", "|"]), &plain, &self.all_cells()],
            Left,
        )?;
        self.on("home", "+", &pad, Left, "home")?;
        self.on("home", "<", "<", Right, "sweep")
    }
}

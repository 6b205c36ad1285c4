//! Theorems 3 and 4 in three layers: U against M, the formulas against U's tape, and the game.

use super::fixture;
use crate::verify::{Verifier, ensure};
use num_bigint::BigUint;
use posetgames_game_core::{Budget, Error, Game, Result};
use posetgames_subtraction_ca::{CircuitForm, Code, Dovetail, Machine, Program, Solver, Stage};

pub fn run(verifier: &mut Verifier) {
    let full = verifier.options.full;
    verifier.check("machine: U against M, Theorem 3", |_| {
        tape_of_u("even-ones.tm", 2, 1, if full { 4 } else { 3 })?;
        tape_of_u("palindrome.tm", 2, 1, 3)?;
        Ok("each short word's zone and verdict, at the computed cell and time".to_owned())
    });
    verifier.check("machine: U against M, Theorem 4", |_| {
        tape_of_u("even-ones.tm", 2, 2, 1)?;
        nested_counters()
    });
    verifier.check("machine: the game's verdict on short words", |_| {
        verdicts(if full { 6 } else { 3 })
    });
}

/// The binary words, shortest first.
fn words() -> impl Iterator<Item = String> {
    (1u32..).map(|index| format!("{index:b}")[1..].to_owned())
}

fn accepts(machine: &Machine, word: &str) -> Result<bool> {
    let program = Program::new(Code::Machine(machine.clone().with_input(word)?));
    Ok(program.start(&Budget::unlimited())?.advance_to(u64::MAX)?.state() == Some("yes"))
}

fn small(number: &BigUint) -> Result<u64> {
    number.try_into().map_err(|_| Error::check_failed(format!("{number} is too large")))
}

/// Whether the zone of `word` lies where the formula says, and holds M's verdict.
fn check_zone(tape: &str, dovetail: &Dovetail, machine: &Machine, word: &str) -> Result<()> {
    let zone = tape.split(' ').skip(small(&dovetail.result_cell(word)?)? as usize);
    // A bit may carry a counter's mark while it is being copied.
    let found: String =
        zone.take(word.len() + 3).flat_map(|name| name.split('\'').next()).collect();
    let expected = format!("{}:{word}|", if accepts(machine, word)? { "yes" } else { "no" });
    ensure(found == expected, || format!("U holds {found} in place of {expected}"))
}

/// Checks each word at the time that is claimed to be enough for it.
fn tape_of_u(file: &str, constant: u32, power: u32, longest: usize) -> Result<()> {
    let (budget, machine) = (Budget::unlimited(), Machine::read(&fixture(file)?)?);
    let dovetail = Dovetail::new(machine.clone(), constant, power)?;
    let program = Program::read(&dovetail.machine()?.to_string())?;
    let mut run = program.start(&budget)?;
    for word in words().take_while(|word| word.len() <= longest) {
        let now = run.advance_to(small(&dovetail.enough_steps(&word)?)?)?;
        ensure(!now.halted() && now.first_cell() == 0, || "U has left its track".to_owned())?;
        check_zone(now.tape(), &dovetail, &machine, &word)?;
    }
    Ok(())
}

/// The proved time is out of reach here, so U runs until the zones have settled in fact.
fn nested_counters() -> Result<String> {
    let (budget, machine) = (Budget::unlimited(), Machine::read(&fixture("even-ones.tm")?)?);
    for (power, steps, settled) in [(2, 30_000_000, 7), (3, 10_000_000, 4)] {
        let dovetail = Dovetail::new(machine.clone(), 2, power)?;
        let program = Program::new(Code::Machine(dovetail.machine()?));
        let now = program.start(&budget)?.advance_to(steps)?;
        words()
            .take(settled)
            .try_for_each(|word| check_zone(now.tape(), &dovetail, &machine, &word))?;
    }
    Ok("zones of C 2^(n^k) cells a side, for k = 2 and 3".to_owned())
}

/// Solves each word's position in U's final game, at a time when U has settled them all.
fn verdicts(count: usize) -> Result<String> {
    let (budget, machine) = (Budget::unlimited(), Machine::read(&fixture("even-ones.tm")?)?);
    let (dovetail, form) = (Dovetail::new(machine.clone(), 2, 1)?, CircuitForm::Shifted);
    let steps: u64 = if count > 3 { 4096 } else { 1000 };
    let program = Program::new(Code::Machine(dovetail.machine()?));
    let program = program.compile(Stage::Subtraction, form, &budget)?;
    let mut outcomes = String::new();
    for word in words().take(count) {
        let position = dovetail.position(&word, Some(steps.into()), form, &budget)?;
        let started = program.clone().with_start(steps, small(position.bit())? as i64)?;
        let Code::Subtraction(stage) = started.code() else { unreachable!("it was just compiled") };
        let start = stage.game().start();
        let same = position.heaps() == [start[0], start[1]].map(BigUint::from);
        ensure(same && position.dimension() == start.len(), || {
            format!("the position of {word:?}")
        })?;
        let solver = Solver::new(stage.game(), &budget).with_winning_moves(false);
        let outcome = solver.solve(&start)?.outcome();
        ensure(outcome.is_win() != accepts(&machine, &word)?, || format!("{word:?} is {outcome}"))?;
        outcomes += &format!(" {outcome}");
    }
    Ok(format!("the first {count} words after {steps} steps:{outcomes}"))
}

//! A partial assignment, with what it does to each clause.

use super::{Formula, Slot};

/// The variables set so far, in order, and counts that make each step cheap to take and undo.
pub(super) struct Trail<'a> {
    formula: &'a Formula,
    values: Vec<Option<bool>>,
    assigned: Vec<Slot>,
    /// The clauses that hold each literal. A tautology is in no list: it is always satisfied, and
    /// universal reduction would be wrong on it.
    occurrences: Vec<Vec<usize>>,
    clauses: Vec<Clause>,
    /// For each variable that can always satisfy the clauses that end in it, how many of those are
    /// open. See [`defining_variables`].
    open_definitions: Vec<usize>,
    /// The open clauses that no unset variable is sure to satisfy.
    debts: usize,
    /// Clauses that may have become unit or false.
    suspects: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Clause {
    true_literals: u32,
    unset_existentials: u32,
    /// The place of the variable that this clause helps to define.
    defines: Option<u32>,
}

impl<'a> Trail<'a> {
    /// An upper bound on the bytes that a trail, and a search on it, need.
    pub fn bytes(formula: &Formula) -> u64 {
        let (variables, clauses) = (formula.prefix().len(), formula.clause_count());
        (32 * formula.literal_count() + 56 * clauses + 256 * variables) as u64
    }

    pub fn new(formula: &'a Formula) -> Self {
        let variables = formula.prefix().len();
        let mut occurrences = vec![Vec::new(); 2 * variables];
        let mut ending_in = vec![Vec::new(); 2 * variables];
        let mut clauses = Vec::with_capacity(formula.clause_count());
        for index in 0..formula.clause_count() {
            let mut sorted = formula.clause(index).to_vec();
            sorted.sort_unstable();
            let tautology = sorted.windows(2).any(|pair| pair[0] == !pair[1]);
            if !tautology {
                sorted.iter().for_each(|slot| occurrences[slot.index()].push(index));
                sorted.last().into_iter().for_each(|last| ending_in[last.index()].push(index));
            }
            let existentials = sorted.iter().filter(|slot| formula.is_existential(slot.place()));
            clauses.push(Clause {
                true_literals: tautology.into(),
                unset_existentials: existentials.count() as u32,
                defines: None,
            });
        }
        let mut open_definitions = vec![0; variables];
        for place in defining_variables(formula, &ending_in) {
            for &index in ending_in[2 * place..][..2].iter().flatten() {
                clauses[index].defines = Some(place as u32);
                open_definitions[place] += 1;
            }
        }
        let debts = clauses.iter().filter(|c| c.true_literals == 0 && c.defines.is_none()).count();
        Self {
            formula,
            values: vec![None; variables],
            assigned: Vec::new(),
            occurrences,
            clauses,
            open_definitions,
            debts,
            suspects: Vec::new(),
        }
    }

    /// Starts again with the outermost variables set to `values`.
    pub fn restart(&mut self, values: &[bool]) {
        self.undo_to(0);
        for (place, &value) in values.iter().enumerate() {
            self.assign(Slot::new(place, value));
        }
        self.suspects.clear();
        self.suspects.extend(0..self.clauses.len());
    }

    pub fn len(&self) -> usize {
        self.assigned.len()
    }

    pub fn value(&self, place: usize) -> Option<bool> {
        self.values[place]
    }

    /// Whether ∃ wins from here by giving each defined variable its value when its turn comes.
    pub fn is_won(&self) -> bool {
        self.debts == 0
    }

    /// Whether an open clause holds the literal.
    pub fn is_wanted(&self, slot: Slot) -> bool {
        self.occurrences[slot.index()].iter().any(|&i| self.clauses[i].true_literals == 0)
    }

    pub fn assign(&mut self, slot: Slot) {
        let existential = u32::from(self.formula.is_existential(slot.place()));
        self.values[slot.place()] = Some(slot.value());
        self.assigned.push(slot);
        self.debts += self.open_definitions[slot.place()];
        for &index in &self.occurrences[slot.index()] {
            let clause = &mut self.clauses[index];
            clause.true_literals += 1;
            if clause.true_literals == 1 {
                let defined = clause.defines.map(|place| place as usize);
                defined.into_iter().for_each(|place| self.open_definitions[place] -= 1);
                self.debts -= usize::from(defined.is_none_or(|place| self.values[place].is_some()));
            }
        }
        for &index in &self.occurrences[(!slot).index()] {
            let clause = &mut self.clauses[index];
            clause.unset_existentials -= existential;
            if clause.true_literals == 0 && clause.unset_existentials <= 1 {
                self.suspects.push(index);
            }
        }
    }

    /// Takes back all but the first `length` assignments.
    pub fn undo_to(&mut self, length: usize) {
        self.suspects.clear();
        for slot in self.assigned.drain(length..).rev() {
            let existential = u32::from(self.formula.is_existential(slot.place()));
            for &index in &self.occurrences[(!slot).index()] {
                self.clauses[index].unset_existentials += existential;
            }
            for &index in &self.occurrences[slot.index()] {
                let clause = &mut self.clauses[index];
                clause.true_literals -= 1;
                if clause.true_literals == 0 {
                    let defined = clause.defines.map(|place| place as usize);
                    defined.into_iter().for_each(|place| self.open_definitions[place] += 1);
                    self.debts +=
                        usize::from(defined.is_none_or(|place| self.values[place].is_some()));
                }
            }
            self.debts -= self.open_definitions[slot.place()];
            self.values[slot.place()] = None;
        }
    }

    /// Makes every forced move of ∃, and gives a clause that ∀ can now falsify, if one turns up.
    ///
    /// A universal literal is no help to a clause if it is set after the clause's last existential
    /// one, since ∀ will then make it false. That is universal reduction.
    pub fn propagate(&mut self) -> Option<usize> {
        while let Some(index) = self.suspects.pop() {
            match self.clauses[index] {
                Clause { true_literals: 0, unset_existentials: 0, .. } => return Some(index),
                Clause { true_literals: 0, unset_existentials: 1, .. } => {
                    let slots = self.formula.clause(index).iter().copied();
                    let first = slots.filter(|slot| self.values[slot.place()].is_none()).min();
                    if let Some(unit) = first.filter(|s| self.formula.is_existential(s.place())) {
                        self.assign(unit);
                    }
                }
                _ => {}
            }
        }
        None
    }
}

/// The existential variables that can satisfy all the clauses that end in them, whatever values
/// come before: any two of those clauses that want opposite values also disagree on an earlier
/// variable. The output of a gate, defined by an equivalence after its inputs, is one.
fn defining_variables(formula: &Formula, ending_in: &[Vec<usize>]) -> Vec<usize> {
    /// Keeps the test linear. An AND or OR gate has one clause on its smaller side.
    const MOST_ON_SMALLER_SIDE: usize = 8;

    let mut last_holder = vec![usize::MAX; ending_in.len()];
    let mut never_conflict = |place: usize| {
        let mut sides = [&ending_in[2 * place], &ending_in[2 * place + 1]];
        sides.sort_by_key(|side| side.len());
        sides[0].len() <= MOST_ON_SMALLER_SIDE
            && sides[0].iter().all(|&one| {
                formula.clause(one).iter().for_each(|slot| last_holder[slot.index()] = one);
                let clash = |&s: &Slot| s.place() != place && last_holder[(!s).index()] == one;
                sides[1].iter().all(|&other| formula.clause(other).iter().any(clash))
            })
    };
    let places = 0..formula.prefix().len();
    places.filter(|&place| formula.is_existential(place) && never_conflict(place)).collect()
}

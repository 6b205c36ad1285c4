//! One thread's search. Its question is "does this part have the value n?".
//!
//! One option of value n answers no, so most options are never looked at, where a mex would need
//! them all. In a sum, every part but the hardest is evaluated, and the question passes to that
//! one. This is the method of Lemoine and Viennot. In its plain form:
//!
//! ```text
//! equals(part, n)     = not has_option(part, n), and has_option(part, m) for every m < n
//! has_option(part, n) = sum_equals(option, n) for some option of part
//! sum_equals(sum, n)  = equals(hardest part, n xor value(p) for each other part p)
//! value(part)         = the least n for which has_option(part, n) is false
//! ```
//!
//! The code adds a table of what is known, tries easy options first, and puts off those that
//! another thread is busy with.

use super::cache::Cache;
use super::knowledge::{Knowledge, Question, Value};
use super::rules::{Identity, Rules, Sum, Sums, Term};
use super::standing::Standing;
use super::table::Table;
use super::worker::{Flow, Worker, with_stack};
use crate::{Error, Nimber, Result, mex};
use std::ops::Range;

/// Once this many values have been ruled out one by one, a mex of all the options is cheaper.
const MOST_SOUGHT: Value = 16;
/// A goal that has taken this many steps records each value as it is ruled out.
const WORTH_NOTING: u64 = 1 << 14;

/// What a part's search does if another thread is at the same part.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfBusy {
    PutOff,
    Help,
}

struct Searcher<'a, R: Rules> {
    rules: &'a R,
    worker: Worker<'a, R::Word>,
    scratch: R::Scratch,
    cache: Cache<R::Part>,
    /// The options of every open goal.
    stack: Sums<R::Part>,
    /// For each of those, its difficulty over its place among its goal's options, in 32 bits each.
    ranking: Vec<u64>,
    key: Vec<R::Word>,
    has_one_query: bool,
}

/// Puts each question to a position, on all threads. `list` adds the parts of the position with
/// that number. An answer is the value, or `None` if it is only known not to be the one asked about.
pub fn answer<R: Rules>(
    rules: &R,
    table: &Table<R::Word>,
    questions: &[Question],
    list: impl Fn(usize, &mut Sums<R::Part>) + Sync,
) -> Result<Vec<Option<Value>>> {
    let hire = |worker| Searcher {
        rules,
        worker,
        scratch: rules.scratch(),
        cache: Cache::new(&table.budget),
        stack: Sums::new(),
        ranking: Vec::new(),
        key: Vec::new(),
        has_one_query: questions.len() == 1,
    };
    table.ask(questions.len(), hire, |searcher, query| {
        if !searcher.has_one_query {
            searcher.worker.report(Standing::AtMove { index: query, moves: questions.len() });
        }
        searcher.stack = Sums::new();
        searcher.stack.begin();
        list(query, &mut searcher.stack);
        searcher.arrange(0, 0);
        searcher.settle(0, questions[query], IfBusy::Help)?;
        let sum = &searcher.stack.sums[0];
        Ok(sum.open.is_empty().then_some(sum.total))
    })
}

/// What the table alone says of a part.
pub fn recall<R: Rules>(
    rules: &R,
    table: &Table<R::Word>,
    part: &R::Part,
    question: Question,
) -> Knowledge {
    let mut key = Vec::new();
    match rules.identify(part, question, &mut rules.scratch(), &mut key) {
        Identity::Settled(known, _) => known,
        Identity::Keyed => table.recall(&key),
    }
}

impl<R: Rules> Searcher<'_, R> {
    /// Learns enough of a part to answer `question`, unless it is put off.
    fn solve(&mut self, term: usize, question: Question, if_busy: IfBusy) -> Flow<Knowledge> {
        let Term { part, known, .. } = &self.stack.terms[term];
        let mut known = *known;
        if R::CACHED {
            known = known.and(self.cache.get(part));
        }
        if known.answers(question) {
            return Ok(known);
        }
        let part = part.clone();
        self.key.clear();
        match self.rules.identify(&part, question, &mut self.scratch, &mut self.key) {
            Identity::Settled(found, steps) => {
                known = known.and(found);
                self.worker.spend(steps)?;
            }
            Identity::Keyed => {
                let (found, busy) = self.worker.look_up(&self.key);
                known = known.and(found);
                let put_off = busy && if_busy == IfBusy::PutOff;
                if !known.answers(question) && !put_off {
                    known = self.expand(&part, known, question)?;
                }
            }
        }
        if R::CACHED {
            self.cache.put(&part, known);
        }
        Ok(known)
    }

    /// Searches the options of the part whose key was just written.
    fn expand(&mut self, part: &R::Part, known: Knowledge, question: Question) -> Flow<Knowledge> {
        let first_sum = self.stack.sums.len();
        let first_term = self.stack.terms.len();
        self.rules.options(part, &mut self.scratch, &mut self.stack);
        let options = first_sum..self.stack.sums.len();
        let heap = self.rules.heap_size(part);
        let bytes = 2 * size_of_val(&self.stack.sums[first_sum..])
            + (self.stack.terms.len() - first_term) * (2 * size_of::<Term<R::Part>>() + heap);
        self.worker.open(&self.key, question, bytes)?;
        self.arrange(first_sum, first_term);
        let found = with_stack(|| self.branch(options, known, question, heap));
        self.stack.sums.truncate(first_sum);
        self.stack.terms.truncate(first_term);
        self.worker.close(found, heap)
    }

    /// Takes from the cache what it knows of these sums, the latest on the stack, and ranks them.
    fn arrange(&mut self, first_sum: usize, first_term: usize) {
        let Sums { sums, terms } = &mut self.stack;
        if R::CACHED {
            for term in &mut terms[first_term..] {
                term.known = self.cache.get(&term.part);
            }
        }
        self.ranking.truncate(first_sum);
        for (index, sum) in sums.iter_mut().enumerate().skip(first_sum) {
            let mut hardest = 0;
            for at in sum.open.clone() {
                if let Some(value) = terms[at].known.exact() {
                    sum.total ^= value;
                    terms.swap(at, sum.open.start);
                    sum.open.start += 1;
                } else {
                    hardest = terms[at].difficulty.max(hardest);
                }
            }
            if sum.open.len() > 1 {
                terms[sum.open.clone()].sort_unstable_by_key(|term| term.difficulty);
            }
            let difficulty = hardest.saturating_add(sum.handicap);
            self.ranking.push(u64::from(difficulty) << u32::BITS | (index - first_sum) as u64);
        }
    }

    /// Answers `question` about the part that has these options.
    fn branch(
        &mut self,
        options: Range<usize>,
        mut known: Knowledge,
        question: Question,
        heap: usize,
    ) -> Flow<Knowledge> {
        self.worker.spend(options.len() + 1)?;
        let began = self.worker.steps();
        // A value that no option has. The part's value is at most that.
        let mut ceiling = None;
        let mut sought = match question {
            Question::Value => known.least(),
            Question::Equals(value) => value,
        };
        while !known.answers(question) {
            if sought >= Knowledge::WINDOW || known.least() >= MOST_SOUGHT {
                return self.mex(options);
            }
            if Some(sought) == ceiling || !self.has_option(options.clone(), sought)? {
                if sought == known.least() {
                    return Ok(Knowledge::exactly(sought));
                }
                ceiling = Some(sought);
            }
            // Every option that has been evaluated on the way rules out its value.
            for option in self.stack.sums[options.clone()].iter().filter(|sum| sum.open.is_empty())
            {
                known = known.without(option.total);
            }
            sought = known.least();
            if self.worker.steps() - began > WORTH_NOTING {
                self.worker.note(known, heap);
            }
        }
        Ok(known)
    }

    fn mex(&mut self, options: Range<usize>) -> Flow<Knowledge> {
        self.try_each(options.clone(), Question::Value)?;
        let value = mex(self.stack.sums[options].iter().map(|sum| Nimber(sum.total.into())));
        let too_large = |_| Error::exhausted("the search holds Grundy values up to 65,535");
        Ok(Knowledge::exactly(value.0.try_into().map_err(too_large)?))
    }

    fn has_option(&mut self, options: Range<usize>, value: Value) -> Flow<bool> {
        let has_it = |sum: &Sum| sum.open.is_empty() && sum.total == value;
        if self.stack.sums[options.clone()].iter().any(has_it) {
            return Ok(true);
        }
        self.try_each(options, Question::Equals(value))
    }

    /// Puts `question` to each option in turn, until one turns out to have the value asked about.
    fn try_each(&mut self, options: Range<usize>, question: Question) -> Flow<bool> {
        self.ranking[options.clone()].sort_unstable();
        let reports = self.has_one_query && self.worker.depth() == 1;
        let mut put_off = Vec::new();
        for tried in 0.. {
            let (option, if_busy) = match tried < options.len() {
                true => {
                    let place = self.ranking[options.start + tried] as u32 as usize;
                    (options.start + place, IfBusy::PutOff)
                }
                false => match put_off.get(tried - options.len()) {
                    Some(&option) => (option, IfBusy::Help),
                    None => break,
                },
            };
            if reports {
                let (answered, options) = (tried - put_off.len(), options.len());
                self.worker.report(Standing::AmongOptions { question, answered, options });
            }
            if !self.settle(option, question, if_busy)? {
                put_off.push(option);
            }
            let sum = &self.stack.sums[option];
            if sum.open.is_empty() && question == Question::Equals(sum.total) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Answers `question` about a sum, and says false if it was put off instead. If the sum's value
    /// is found, no part of it stays open.
    fn settle(&mut self, sum: usize, question: Question, if_busy: IfBusy) -> Flow<bool> {
        loop {
            let Sum { total, open, .. } = self.stack.sums[sum].clone();
            let question = match open.len() {
                0 => return Ok(true),
                1 => question.beside(total),
                _ => Question::Value,
            };
            let known = self.solve(open.start, question, if_busy)?;
            self.stack.terms[open.start].known = known;
            let Some(value) = known.exact() else { return Ok(known.answers(question)) };
            self.stack.sums[sum].total ^= value;
            self.stack.sums[sum].open.start += 1;
        }
    }
}

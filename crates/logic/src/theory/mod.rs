//! What follows from one unit's assumptions.

mod comparisons;
mod consistency;
mod dependence;
mod facts;
mod hypothesis;
mod labels;
mod lengths;
mod levels;
mod looks;
mod members;
mod models;
mod relations;
mod requirements;
mod rounds;
mod samples;
mod scope;
mod sizes;
mod summaries;
mod tables;
mod topics;
mod unit_sources;
mod units;
mod variables;

use std::cell::RefCell;
use std::rc::Rc;

pub use consistency::Contradiction;
pub use dependence::is_input;
pub use facts::Given;
use facts::{Plain, Stated};
pub use models::{GROUPED_BY, Misfit, STACKS};
pub use requirements::{Ground, Requirement};
use rustc_hash::{FxHashMap, FxHashSet};
pub use samples::NoSource;
pub use scope::{Answer, Scope};
use statproof_catalogue::Tail;

use crate::arithmetic::Satisfiable;
use crate::term::{Term, Terms};
use crate::trace::{EventKind, Trace};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Calculus {
    /// Rules that bound the error rate.
    #[default]
    Calibrated,
    /// The published rules of StatWhy.
    StatWhy,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    pub calculus: Calculus,
    /// StatWhy's reading of assumptions: possibility must be stated, independence is stated pair by pair, pairing is
    /// transitive, constants may be data, a command brings its own requirements, and a correlation needs normal pairs.
    pub published_reading: bool,
}

type Memo<K, V> = RefCell<FxHashMap<K, V>>;

/// A unit's facts, sorted by kind and indexed.
pub struct Theory<'a> {
    pub terms: &'a Terms,
    pub trace: &'a Trace,
    pub rules: Rules,
    pub givens: Vec<Given>,
    plain: Vec<Plain>,
    plain_by_leaf: FxHashMap<Term, Vec<usize>>,
    stated: Vec<Stated>,
    /// By the statement itself, and by each of its arguments.
    stated_by_term: FxHashMap<Term, Vec<usize>>,
    /// The places of the `unit` statements in `stated`.
    stated_units: Vec<usize>,
    /// By the values, over a whole table, of which an argument holds some rows.
    stated_by_values: FxHashMap<Term, Vec<usize>>,
    /// The columns that are sampled or tested.
    outcomes: FxHashSet<Term>,
    /// The columns that choose the rows of samples. Tests are valid whatever their values are.
    conditioned: FxHashSet<Term>,
    events_by_test: FxHashMap<Term, Vec<usize>>,
    /// Whether a sample's source is stated only under some condition.
    conditional_sources: bool,
    plans_looks: std::cell::OnceCell<bool>,
    observed: FxHashSet<Term>,
    /// Whether a sample comes from nothing that looks like an observation, such as another module's constant.
    has_constant_data: bool,
    /// The values whose sizes an assumption ties to the data.
    tied_sizes: FxHashSet<Term>,
    /// The fixed values that the contract compares, and so takes for single numbers.
    compared: std::cell::OnceCell<FxHashSet<Term>>,
    fixed: Memo<Term, bool>,
    /// The search tries several proofs of a claim, and the kernel replays one: they ask many of the same questions.
    answers: Memo<Vec<Term>, Satisfiable>,
    /// By the bits of each look's fraction and threshold, and whether both tails reject.
    crossings: Memo<(Vec<[u64; 2]>, bool), Option<f64>>,
    leaves: Memo<Term, Rc<[Term]>>,
    hypotheses: Memo<(Term, Tail), Rc<[Term]>>,
    /// By the conditions of a case.
    topics: Memo<Vec<Term>, Rc<topics::Topics>>,
}

impl<'a> Theory<'a> {
    pub fn new(terms: &'a Terms, trace: &'a Trace, rules: Rules) -> Self {
        let mut theory = Self {
            terms,
            trace,
            rules,
            givens: Vec::new(),
            plain: Vec::new(),
            plain_by_leaf: FxHashMap::default(),
            stated: Vec::new(),
            stated_by_term: FxHashMap::default(),
            stated_units: Vec::new(),
            stated_by_values: FxHashMap::default(),
            outcomes: FxHashSet::default(),
            conditioned: FxHashSet::default(),
            events_by_test: FxHashMap::default(),
            conditional_sources: false,
            plans_looks: Default::default(),
            observed: FxHashSet::default(),
            has_constant_data: false,
            tied_sizes: FxHashSet::default(),
            compared: Default::default(),
            fixed: Memo::default(),
            answers: Memo::default(),
            crossings: Memo::default(),
            leaves: Memo::default(),
            hypotheses: Memo::default(),
            topics: Memo::default(),
        };
        for (at, fact) in trace.facts.iter().enumerate() {
            theory.assume(fact.term, fact.guard, at);
        }
        theory.assume_of_tested_levels();
        for (at, event) in trace.history.iter().enumerate() {
            if let EventKind::Test { test, .. } = event.kind {
                theory.events_by_test.entry(test).or_default().push(at);
            }
        }
        theory.find_outcomes();
        theory.find_observed();
        if !trace.facts.is_empty() && !rules.published_reading {
            theory.bounds_on_rounds().into_iter().for_each(|bound| theory.assume_plain(bound, 0));
        }
        theory.align_givens();
        theory
    }

    /// The places in the history where this test is run.
    pub fn events_of(&self, test: Term) -> &[usize] {
        self.events_by_test.get(&test).map_or(&[], Vec::as_slice)
    }
}

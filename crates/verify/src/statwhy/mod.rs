//! StatWhy's dialect: its words, and findings that speak them. `evaluate::statwhy` gives the words their meaning.

mod advice;
mod findings;
mod names;
mod notation;
mod print;
pub(crate) mod vocabulary;

pub(crate) use names::Style;
pub use names::{is_familiar_module, unbound_names};
use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::statwhy::{Command, Requirement};
use statproof_core::Span;
use statproof_logic::term::Term;

/// What evaluating one unit notes about the dialect, beside its trace.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// By the number in their obligations.
    pub demands: Vec<Demand>,
    /// By the atom that stands for each in a goal.
    pub equations: FxHashMap<Term, Equation>,
    /// Where each statement is made.
    pub places: Vec<(Term, Span)>,
    /// The meaning of each formula and real term that does not depend on the history.
    pub meanings: FxHashMap<Term, Term>,
    /// The other way, once something is to be shown.
    spellings: OnceCell<FxHashMap<Term, Term>>,
    /// The calls of commands, each with the hypotheses that it records.
    pub calls: Vec<(Span, &'static Command, Vec<Term>)>,
    /// What a command takes for granted, and the dialect has no word for.
    pub granted: Vec<(Span, String)>,
    /// The datasets whose scale the contract speaks of.
    pub scaled: FxHashSet<Term>,
    pub starts_empty: bool,
    /// How many facts have been searched for `is_empty !st`.
    pub facts_seen: usize,
}

impl Notes {
    /// The first way in which the file writes this meaning.
    fn written(&self, meaning: Term) -> Option<Term> {
        let spellings = self.spellings.get_or_init(|| {
            let mut pairs: Vec<(Term, Term)> =
                self.meanings.iter().map(|(&written, &meaning)| (meaning, written)).collect();
            pairs.sort_unstable_by(|a, b| b.cmp(a));
            pairs.into_iter().collect()
        });
        spellings.get(&meaning).copied()
    }
}

/// Something that must hold, with the way a contract would say it.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub why: Why,
    /// `Nothing` where no contract can make it true.
    pub written: Term,
}

/// Commands go by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Command(&'static str, Requirement),
    /// The calibrated rules ask this of the command, and upstream does not.
    Calibrated(&'static str, Requirement),
    EqualLists(&'static str),
    EmptyHistory,
    KeptHistory,
}

/// A contract's statement about `compose_pvs`, where it is not true outright.
#[derive(Clone, Copy, Debug)]
pub struct Equation {
    pub condition: Term,
    pub formula: Term,
    pub claimed: Term,
    pub composed: Term,
    /// A part of the formula that the history does not hold.
    pub untested: Option<Term>,
    pub span: Span,
}

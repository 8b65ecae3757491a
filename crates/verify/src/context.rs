//! What the passes after evaluation know about a file and about one of its units.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{Language, Name, Program, Span};
use statproof_logic::term::{Term, Terms};
use statproof_logic::theory::{Rules, Theory};
use statproof_logic::trace::{Event, EventKind};

use crate::Options;
use crate::evaluate::Evaluated;

pub struct File<'a> {
    pub t: &'a Terms,
    pub program: &'a Program,
    pub source: &'a str,
    /// The first variable that held each value.
    pub labels: &'a FxHashMap<Term, Name>,
    pub options: &'a Options,
    pub rules: Rules,
    /// How long solvers have worked on goals that they did not prove.
    pub spent_in_vain: std::cell::Cell<std::time::Duration>,
    pub units: &'a [Evaluated],
    pub names: crate::draft::FileNames,
    pub doubts: crate::draft::Doubts,
}

pub struct Context<'a> {
    pub t: &'a Terms,
    pub file: &'a File<'a>,
    pub unit: &'a Evaluated,
    pub theory: &'a Theory<'a>,
}

impl<'a> Context<'a> {
    pub fn language(&self) -> &'static Language {
        self.file.program.language
    }

    /// The source of a span on one line, without the marks that continue a clause.
    pub fn quote(&self, span: Span) -> String {
        let words = span.text(self.file.source).split_whitespace();
        words.filter(|word| !matches!(*word, "#@" | "\\")).collect::<Vec<_>>().join(" ")
    }

    /// The events whose results occur in these terms, through data or control flow.
    pub fn events_in(&self, terms: &[Term]) -> Vec<&'a Event> {
        let mut reached = FxHashSet::default();
        self.t.walk(terms, |part| reached.insert(part));
        self.theory.trace.history.iter().filter(|event| reached.contains(&carrier(event))).collect()
    }
}

/// The term through which an event's result reaches other terms.
pub fn carrier(event: &Event) -> Term {
    let (EventKind::Test { test: carrier, .. } | EventKind::Reported { carrier, .. }) = event.kind;
    carrier
}

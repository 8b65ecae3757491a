//! The contract that plain code needs, in the words of its own source.
//!
//! A draft is a guess, to be checked like any contract. No verdict rests on it.

mod assumptions;
mod callees;
mod claims;
mod computed;
mod grouping;
mod layout;
mod models;
mod names;
mod procedures;
mod promises;
mod results;
mod site;
mod sources;
mod syntax;
mod text;
mod thresholds;
mod wording;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{Function, Span, Stmt};
use statproof_logic::term::Term;
use statproof_logic::trace::Event;
use statproof_report::{DraftClause, DraftKind, Drafts, Side};

use crate::context::Context;
use crate::evaluate::{Evaluated, Usage, UsageKind};
use assumptions::Spoken;
use claims::{Claims, Style};
pub use names::FileNames;
use names::Populations;

pub struct Draft<'a> {
    context: &'a Context<'a>,
    /// In the order of the history.
    tests: Vec<Spoken<'a>>,
    /// How many of them there are, by the call in this unit and the test's own.
    times_spoken: FxHashMap<(Span, Span), usize>,
    /// Calls whose first test speaks for those of later rounds, each with the call in this unit that leads to it.
    covered: FxHashSet<(Span, Span)>,
    populations: Populations,
}

impl<'a> Draft<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            tests: Vec::new(),
            times_spoken: FxHashMap::default(),
            covered: FxHashSet::default(),
            populations: Populations::default(),
        }
    }

    fn event(&self, at: usize) -> &'a Event {
        &self.context.theory.trace.history[at]
    }

    fn function(&self) -> Option<&'a Function> {
        self.context.unit.function.as_deref()
    }

    fn body(&self) -> &'a [Stmt] {
        self.function().map_or(&self.context.file.program.body, |it| it.body.as_deref().unwrap_or_default())
    }

    fn usages(&self, kind: UsageKind) -> impl Iterator<Item = &'a Usage> {
        self.context.unit.record.usages.iter().filter(move |usage| usage.kind == kind)
    }

    fn runs_a_test(&self, code: Span) -> bool {
        self.context.theory.trace.history.iter().any(|event| code.contains(event.span))
    }

    /// The innermost function that holds the span.
    fn unit_around(&self, span: Span) -> Option<&'a Evaluated> {
        self.context.file.units.iter().rfind(|unit| unit.function.as_ref().is_some_and(|it| it.span.contains(span)))
    }

    pub fn finish(self) -> Drafts {
        if callees::is_left_to_callers(self.context.file, self.context.unit) {
            let obstacle = "each call has samples of its own, so the clauses belong to its callers".to_owned();
            return Drafts { versions: Vec::new(), obstacle: Some(obstacle) };
        }
        let mut drafts = Drafts::default();
        for style in Style::in_turn() {
            match self.claims(style).map(|claims| [self.assumptions(Some(&claims)), claims.clauses].concat()) {
                Ok(version) if drafts.versions.contains(&version) => {}
                Ok(version) => drafts.versions.push(version),
                Err(obstacle) => drafts.obstacle = Some(obstacle),
            }
        }
        drafts.versions.push(self.assumptions(None));
        drafts
    }

    /// Those that the claims need, or without claims, those of the tests that stand in this unit.
    fn assumptions(&self, claims: Option<&Claims>) -> Vec<DraftClause> {
        let contract = self.function().filter(|function| {
            claims.is_some_and(|claims| claims.has_postcondition)
                && self.context.file.names.calls_of(self.context.file.program, function) == 0
                && self.tests.iter().all(|spoken| spoken.of_inputs)
        });
        let is_needed = |spoken: &&Spoken| match claims {
            Some(claims) => !claims.set_aside.contains(&spoken.site.call),
            None => spoken.site.call == self.event(spoken.event).span,
        };
        let mut clauses = Vec::new();
        let mut said = FxHashSet::default();
        for spoken in self.tests.iter().filter(is_needed) {
            let (keyword, at) = contract.map_or(("assume", spoken.assumed_at.call), |it| ("requires", it.name_span));
            // What is assumed in a branch or a loop says nothing outside it, and a name may come to hold other data.
            let event = self.event(spoken.event);
            let scope = contract.is_none().then_some((event.path, spoken.assumed_at.block));
            for (guess, term) in &spoken.guesses {
                if said.contains(&(guess, term, Some((Term::TRUE, None)))) || !said.insert((guess, term, scope)) {
                    continue;
                }
                let declarations = self.populations.declarations_in(guess).into_iter();
                clauses.extend(declarations.map(|text| above(DraftKind::Population, text, at)));
                clauses.push(above(DraftKind::Assumption, format!("{keyword} {guess}"), at));
            }
        }
        clauses
    }
}

fn above(kind: DraftKind, text: String, at: Span) -> DraftClause {
    DraftClause { kind, text, at, side: Side::Above }
}

fn claim(text: &str, side: Side, at: Span) -> DraftClause {
    DraftClause { kind: DraftKind::Claim, text: format!("claim {text}"), at, side }
}

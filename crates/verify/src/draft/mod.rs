//! The contract that plain code needs, in the words of its own source.
//!
//! A draft is a guess, to be checked like any contract. No verdict rests on it.

mod assumptions;
mod callees;
mod claims;
mod computed;
mod doubts;
mod families;
mod flaws;
mod grouping;
mod layout;
mod lineage;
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
use statproof_report::{DraftClause, DraftKind, Drafts, Side, Versions};

use crate::context::{Context, carrier};
use crate::evaluate::{Evaluated, Usage, UsageKind};
use assumptions::Spoken;
use claims::{Claims, Style};
pub use doubts::Doubts;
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
    /// The tests that need a guess which would be false, by their place in the history.
    withheld: Vec<usize>,
}

impl<'a> Draft<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            tests: Vec::new(),
            times_spoken: FxHashMap::default(),
            covered: FxHashSet::default(),
            populations: Populations::default(),
            withheld: Vec::new(),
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
        let file = self.context.file;
        if callees::is_left_to_callers(file, self.context.unit) {
            let obstacle = "each call has samples of its own, so the clauses belong to its callers".to_owned();
            let separate = Versions { obstacle: Some(obstacle), ..Versions::default() };
            return Drafts { separate, ..Drafts::default() };
        }
        let has_family = self.tests_without_role().any(|(at, _)| file.doubts.family_of(self.event(at).span).is_some());
        let with_reason = |&at: &usize| {
            let call = self.event(at).span;
            Some((call, file.doubts.against_guesses(call)?.to_owned()))
        };
        let is_for_a_claim = |at: &&usize| !self.context.t.entry(carrier(self.event(**at))).checks_assumption();
        let serves_none = self.tests_without_role().all(|(at, _)| !is_for_a_claim(&&at));
        Drafts {
            separate: self.versions(false),
            together: has_family.then(|| self.versions(true)),
            assumptions: self.assumptions(None),
            withheld: self
                .withheld
                .iter()
                .filter(|at| serves_none || is_for_a_claim(at))
                .filter_map(with_reason)
                .collect(),
        }
    }

    fn versions(&self, joins_families: bool) -> Versions {
        let mut versions = Versions::default();
        for style in Style::in_turn(joins_families) {
            if !versions.drafted.is_empty() && !self.context.file.options.every_version {
                versions.has_more = true;
                break;
            }
            match self.claims(style).map(|claims| [self.assumptions(Some(&claims)), claims.clauses].concat()) {
                Ok(version) if versions.drafted.contains(&version) => {}
                Ok(version) => versions.drafted.push(version),
                Err(obstacle) => versions.obstacle = Some(obstacle),
            }
        }
        versions
    }

    /// Those that the claims need, or without claims, those of the tests that stand in this unit.
    fn assumptions(&self, claims: Option<&Claims>) -> Vec<DraftClause> {
        let contract = self.function().filter(|function| {
            claims.is_some_and(|claims| claims.has_postcondition)
                && self.context.file.names.calls_of(self.context.file.program, function) == 0
                && self.tests.iter().all(|spoken| spoken.of_inputs)
        });
        let is_needed = |spoken: &&Spoken| match claims {
            _ if self.withheld.contains(&spoken.event) => false,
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

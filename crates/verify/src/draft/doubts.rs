//! What speaks against the usual draft for the tests of a file. One unit may show it of a test that stands in another.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::Span;
use statproof_logic::trace::EventKind;
use statproof_report::{Finding, Rule, Severity};

use super::flaws::Flaw;
use crate::context::File;

/// Each test is known by its call.
#[derive(Default)]
pub struct Doubts {
    /// Why the guesses about a test's samples would be false.
    false_guesses: FxHashMap<Span, String>,
    /// The tests that share an error rate, and are not corrected for that. A family is known by its finding.
    families: FxHashMap<Span, Span>,
}

impl Doubts {
    pub fn of(file: &File, findings: &[Vec<Finding>]) -> Self {
        let mut doubts = Self::default();
        if !file.options.drafts {
            return doubts;
        }
        let events = || file.units.iter().flat_map(|unit| &unit.trace.history);
        for finding in findings.iter().flatten() {
            match finding.rule {
                // Such a note is of p-values that are only shown. Nothing is concluded from them together.
                Rule::Multiplicity
                    if finding.severity == Severity::Note && events().any(|it| it.span == finding.span) => {}
                Rule::Multiplicity => doubts
                    .families
                    .extend(finding.tests.iter().chain([&finding.span]).map(|&call| (call, finding.span))),
                Rule::WrongTest | Rule::Pseudoreplication if finding.severity > Severity::Note => {
                    doubts.false_guesses.insert(finding.span, finding.message.clone());
                }
                _ => {}
            }
        }
        let mut seen = FxHashSet::default();
        for event in events() {
            if let EventKind::Test { test, .. } = event.kind
                && !doubts.false_guesses.contains_key(&event.span)
                && seen.insert((event.span, test))
                && let Some(flaw) = Flaw::of(file, test)
            {
                doubts.false_guesses.insert(event.span, format!("`{}` is given {}", event.callee, flaw.describe()));
            }
        }
        doubts
    }

    pub fn against_guesses(&self, call: Span) -> Option<&str> {
        self.false_guesses.get(&call).map(String::as_str)
    }

    pub fn family_of(&self, call: Span) -> Option<Span> {
        self.families.get(&call).copied()
    }
}

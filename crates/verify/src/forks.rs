//! Forking paths: tests that run, or are chosen, because of what the data or an earlier test gave.
//!
//! A failed proof and plain code both find them here, and call them by the same rule.

use statproof_core::Span;
use statproof_logic::term::{Term, Terms};
use statproof_logic::trace::Event;
use statproof_report::{Finding, Rule, Severity};

use crate::context::carrier;
use crate::evaluate::OpenLoop;
use crate::plain::Relation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fork {
    /// The question is asked again of more data.
    Peeking,
    /// It is asked again of the same data, or of altered data.
    Retest,
    Tail,
    /// A check of assumptions picks the test.
    Pretest,
}

impl Fork {
    /// What a second try is, by how its samples are related to the first one's.
    pub fn of_second_try(relation: Relation) -> Self {
        match relation {
            Relation::More | Relation::Unrelated => Self::Peeking,
            Relation::Same | Relation::Altered | Relation::Sibling => Self::Retest,
        }
    }

    pub fn finding(self, severity: Severity, span: Span, message: impl Into<String>) -> Finding {
        let (rule, harm, fix) = match self {
            Self::Peeking => (
                Rule::OptionalStopping,
                "each look is another chance of a false finding: five looks at 0.05 give one about 14% of the time",
                "fix the sample size in advance and test once, or multiply each p-value by the number of planned looks",
            ),
            Self::Retest => (
                Rule::Retest,
                "a second chance raises the rate of false findings above the stated level",
                "decide on one analysis before testing; mark a second that is only a check `#@ role sensitivity`",
            ),
            Self::Tail => (
                Rule::DataDrivenTail,
                "a tail that follows the data doubles the rate of false findings",
                "run one two-sided test, or fix the direction before seeing the data",
            ),
            Self::Pretest => (
                Rule::Pretest,
                "each test keeps its level over all samples, not over those that pass or fail a check",
                "choose one test in advance that does not need the assumption, such as Welch's or a rank test",
            ),
        };
        Finding::new(severity, rule, span, message).note(harm).fix(fix)
    }

    pub fn error(self, span: Span, message: impl Into<String>) -> Finding {
        self.finding(Severity::Error, span, message)
    }

    pub fn warning(self, span: Span, message: impl Into<String>) -> Finding {
        self.finding(Severity::Warning, span, message)
    }
}

/// The terms that decide whether a test runs, and what it is given.
pub fn causes(t: &Terms, event: &Event) -> Vec<Term> {
    [&[event.path], t.args(carrier(event))].concat()
}

/// The conditions that hold on one path and fail on the other.
pub fn partings(t: &Terms, a: Term, b: Term) -> Vec<Term> {
    if a == b {
        return Vec::new();
    }
    let (first, second) = (t.conjuncts(a), t.conjuncts(b));
    let denied = |own: &[Term], other: &[Term]| {
        let is_denied = |part: &Term| {
            !other.contains(part) && t.conjuncts(t.not(*part)).iter().all(|opposite| other.contains(opposite))
        };
        own.iter().copied().filter(is_denied).collect::<Vec<_>>()
    };
    [denied(&first, &second), denied(&second, &first)].concat()
}

/// The loop around a test that its result ends, in this round or at the start of the next.
pub fn ended_loop<'a>(t: &Terms, loops: &'a [OpenLoop], event: &Event) -> Option<&'a OpenLoop> {
    let is_ended = |open: &&OpenLoop| {
        event.positions.contains(&open.position)
            && [open.stop, t.substitute(open.stop, &open.steps)].iter().any(|&end| t.mentions(end, carrier(event)))
    };
    loops.iter().filter(|open| open.stop != Term::FALSE).find(is_ended)
}

//! The word `power`, and the libraries' calculations of power and sample size.

use statproof_core::{Number, Span};
use statproof_logic::term::{Contents, Head, Study, Term};
use statproof_logic::trace::{EventKind, ObligationKind};
use statproof_numerics::design::PlannedTest;

use super::Named;
use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    fn real(&self, value: Term) -> Option<f64> {
        self.t.as_number(value).map(Number::to_f64)
    }

    /// `power(effect, size, level)`, then any words for the design.
    pub(super) fn power_word(&self, args: &[Term]) -> Option<Term> {
        let t = self.t;
        let [effect, size, alpha, words @ ..] = args else { return None };
        let words: Vec<&str> = words.iter().map(|&word| t.as_text(word)).collect::<Option<_>>()?;
        let planned = PlannedTest::described(self.real(*effect)?, self.real(*alpha)?, &words)?;
        let PlannedTest { two_groups, two_sided, .. } = planned;
        match self.real(*size) {
            Some(size) => t.computed(planned.power(size)),
            None => Some(t.study(Study::Power { two_groups, two_sided }, &[*size, *effect, *alpha])),
        }
    }

    pub(super) fn solve_power(&mut self, path: &str, named: &Named, span: Span) -> Term {
        let t = self.t;
        let effect = t.tuple(&[named.get(&["effect_size", "delta", "d"])]);
        let (size, power) = (named.get(&["nobs1", "nobs", "n"]), named.get(&["power"]));
        if power == Term::NOTHING && self.comes_from_tested_data(effect) {
            self.require(ObligationKind::PlannedEffect, t.make(Head::Fixed, &[effect]), span);
        }
        let solved = self.planned_test(named).and_then(|planned| match (size, power) {
            (Term::NOTHING, _) => Some((t.computed(planned.size(self.real(power)?)?)?, power)),
            (_, Term::NOTHING) => Some((size, t.computed(planned.power(self.real(size)?))?)),
            _ => None,
        });
        match solved {
            Some((size, power)) if path.starts_with("r.") => {
                t.make(Head::Record { names: ["n", "power"].map(Into::into).into(), positional: 0 }, &[size, power])
            }
            Some((solved, power)) => {
                if size == Term::NOTHING {
                    solved
                } else {
                    power
                }
            }
            None => self.apply(path, named.values),
        }
    }

    fn planned_test(&self, named: &Named) -> Option<PlannedTest> {
        let scale = self.real(named.get(&["sd"])).unwrap_or(1.0);
        let is_plain = [Term::NOTHING, Term::ONE].contains(&named.get(&["ratio"]))
            && (named.get(&["sd"]) == Term::NOTHING || self.real(named.get(&["sd"])).is_some());
        let design = match named.get(&["type"]) {
            Term::NOTHING if named.names.contains(&"nobs") => "one-sample",
            Term::NOTHING => "two-sample",
            word => self.t.as_text(word)?,
        };
        let (effect, alpha) = (named.get(&["effect_size", "delta", "d"]), named.get(&["alpha", "sig.level"]));
        let words = [design, self.t.as_text(named.get(&["alternative"]))?];
        PlannedTest::described(self.real(effect)? / scale, self.real(alpha)?, &words).filter(|_| is_plain)
    }

    /// Whether a value is computed from a test of this unit, or from one of its samples. A pilot's data are neither.
    fn comes_from_tested_data(&self, value: Term) -> bool {
        let t = self.t;
        let mut measured = Vec::new();
        t.walk(&[value], |part| {
            measured.push(part);
            *t.head(part) != Head::Length
        });
        t.has(value, Contents::VARIABLE)
            && self.trace.history.iter().any(|event| match event.kind {
                EventKind::Test { test, .. } => t.samples(test).iter().any(|sample| measured.contains(sample)),
                EventKind::Reported { .. } => false,
            })
    }
}

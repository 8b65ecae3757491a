//! Confidence intervals, and tests of equivalence.

use statproof_catalogue::Tail;
use statproof_core::{Number, SequenceKind, Span};
use statproof_logic::term::{Head, Study, Term};

use super::Named;
use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    /// The two limits of the interval of a test that was run with this tail.
    pub(super) fn limits(&self, test: Term, tail: Tail, confidence: Term) -> [Term; 2] {
        let t = self.t;
        let error = t.divide(t.subtract(Term::ONE, confidence), t.int(if tail == Tail::Both { 2 } else { 1 }));
        [(Tail::Greater, "the lowest value"), (Tail::Less, "the highest value")].map(|(side, unbounded)| {
            if tail == Tail::Both || tail == side {
                t.study(Study::Limit(side), &[test, error])
            } else {
                self.apply(unbounded, &[test])
            }
        })
    }

    /// SciPy's `confidence_interval`.
    pub(super) fn interval_of(&mut self, result: Term, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let confidence = self.sole_argument(arguments, "confidence_level", Number::ratio(95, 100))?;
        let p = self.field(result, &"pvalue".into(), span);
        Some(self.each_alternative(p, &mut |this, p| match t.view(p) {
            (&Head::PValue(tail, 0), &[test]) if t.has_interval(test) => {
                let names = ["low", "high"].map(Into::into).into();
                t.make(Head::Record { names, positional: 2 }, &this.limits(test, tail, confidence))
            }
            _ => this.opaque("the interval of this test", span, &[result]),
        }))
    }

    /// The result of an R test, with its `conf.int`.
    pub(in crate::evaluate) fn with_interval(&self, result: Term, test: Term, tail: Tail, confidence: Term) -> Term {
        let t = self.t;
        let (Head::Record { names, positional }, parts) = t.view(result) else { return result };
        if confidence == Term::NOTHING {
            return result;
        }
        let interval = match t.has_interval(test) {
            true => t.sequence(SequenceKind::Array, &self.limits(test, tail, confidence)),
            false => self.opaque("the interval of this test", Span::default(), &[test]),
        };
        let names = names.iter().cloned().chain(["conf.int".into()]).collect();
        t.make(Head::Record { names, positional: *positional }, &[parts, &[interval]].concat())
    }

    /// Two one-sided tests: the greater p-value, then each test as its statistic, p-value and degrees of freedom.
    pub(super) fn equivalence(&mut self, named: &Named, span: Span) -> Option<Term> {
        let t = self.t;
        let mut arguments: Vec<Given> = named.values[..2].iter().map(|&sample| sample.into()).collect();
        let path = match named.get(&["usevar"]) {
            Term::NOTHING => "scipy.stats.ttest_rel",
            value => {
                arguments.push(Given { name: Some("usevar".into()), value });
                "statsmodels.stats.weightstats.ttest_ind"
            }
        };
        let result = self.call_library(path, arguments, span);
        let (Head::PValue(..), &[test]) = t.view(*t.args(result).get(1)?) else { return None };
        let sides = [(Tail::Greater, "low"), (Tail::Less, "upp")];
        let ps = sides.map(|(tail, margin)| t.study(Study::Inverted(tail), &[test, named.get(&[margin])]));
        let [low, high] =
            ps.map(|p| t.tuple(&[self.apply("part", &[p, Term::ZERO]), p, self.apply("part", &[p, Term::ONE])]));
        Some(t.tuple(&[t.greatest(&ps), low, high]))
    }
}

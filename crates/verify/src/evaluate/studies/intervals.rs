//! Confidence intervals, and tests of equivalence.

use statproof_catalogue::{
    BINOMTEST, Design, FISHER_Z, Math, PEARSONR, PROPORTION_SCORE, PROPORTION_ZTEST, PROPORTIONS_CHISQUARE,
    PROPORTIONS_DIFFERENCE, Summary, TTEST_1SAMP, TTEST_IND, Tail, Test, WELCH,
};
use statproof_core::{SequenceKind, Span};
use statproof_logic::term::{Contents, Head, RESULT_PART, Study, Term};
use statproof_logic::trace::{Event, EventKind};

use super::Named;
use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    /// The two limits of the interval of a test that was run with this tail.
    pub(super) fn limits(&self, test: Term, tail: Tail, confidence: Term) -> [Term; 2] {
        let t = self.t;
        let error = t.divide(t.subtract(Term::ONE, confidence), t.int(if tail == Tail::Both { 2 } else { 1 }));
        self.limits_at(tail, &[test, error])
    }

    /// Takes the arguments of a [`Study::Limit`].
    pub(super) fn limits_at(&self, tail: Tail, args: &[Term]) -> [Term; 2] {
        [(Tail::Greater, "the lowest value"), (Tail::Less, "the highest value")].map(|(side, unbounded)| {
            if tail == Tail::Both || tail == side {
                self.t.study(Study::Limit(side), args)
            } else {
                self.apply(unbounded, &args[..1])
            }
        })
    }

    /// The test that an interval inverts, where the call gives no p-value of that test. It joins the history only once
    /// a clause rests on it, since most intervals are merely shown.
    fn inverted_test(&mut self, entry: &'static Test, samples: &[Term], options: &[Term], span: Span) -> Term {
        let t = self.t;
        let test = t.make(
            Head::Test(entry),
            &[t.tuple(samples), Term::NOTHING, Term::NOTHING, t.tuple(options), Term::NOTHING],
        );
        self.studies.intervals.push(Event {
            kind: EventKind::Test { test, tail: Tail::Both },
            path: self.path(),
            positions: self.positions.clone(),
            span: self.placed(span),
            callee: entry.name.into(),
            role: self.role,
        });
        test
    }

    /// Adds to the history the intervals on which a clause, or the path to it, rests.
    pub(in crate::evaluate) fn count_intervals(&mut self, clause: Term) {
        if self.studies.intervals.is_empty() {
            return;
        }
        let (t, path) = (self.t, self.path());
        let used = t.tests_in(&[clause, path]);
        let key = |event: &Event| match event.kind {
            EventKind::Test { test, .. } => Some((test, event.path, event.role)),
            EventKind::Reported { .. } => None,
        };
        for event in self.studies.intervals.iter().filter(|&event| key(event).is_some_and(|key| used.contains(&key.0)))
        {
            if self.trace.history.iter().all(|known| key(known) != key(event)) {
                self.trace.history.push(event.clone());
            }
        }
    }

    /// The test whose inverse is the interval that comes with this one's p-value.
    fn test_behind_interval(&mut self, test: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let entry = match (t.entry(test), t.samples(test)) {
            _ if t.has_interval(test) => return Some(test),
            (entry, _) if *entry == PEARSONR => &FISHER_Z,
            (entry, [_, _]) if *entry == PROPORTIONS_CHISQUARE => &PROPORTIONS_DIFFERENCE,
            _ => return None,
        };
        Some(self.inverted_test(entry, t.samples(test), t.args(t.parts_of(test).options), span))
    }

    pub(super) fn low_and_high(&self, limits: [Term; 2]) -> Term {
        self.t.make(Head::Record { names: ["low", "high"].map(Into::into).into(), positional: 2 }, &limits)
    }

    /// SciPy's `confidence_interval` and `proportion_ci`.
    pub(super) fn interval_of(&mut self, result: Term, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let [confidence, method] = self.by_parameter(arguments, ["confidence_level", "method"])?;
        let (confidence, p) = (self.or_percent(confidence, 95), self.field(result, &"pvalue".into(), span));
        Some(self.each_alternative(p, &mut |this, p| {
            let known = match (t.view(p), t.as_text(method)) {
                ((&Head::PValue(tail, 0), &[test]), Some("wilson" | "wilsoncc")) if *t.entry(test) == BINOMTEST => {
                    let test = this.inverted_test(&PROPORTION_SCORE, t.samples(test), &[method], span);
                    Some(this.low_and_high(this.limits(test, tail, confidence)))
                }
                (_, word) if method != Term::NOTHING && word != Some("exact") => None,
                ((&Head::PValue(tail, 0), &[test]), _) => (this.test_behind_interval(test, span))
                    .map(|test| this.low_and_high(this.limits(test, tail, confidence))),
                _ => this.simultaneous_intervals(this.resolve(p), confidence),
            };
            known.unwrap_or_else(|| this.opaque("the interval of this test", span, &[result]))
        }))
    }

    /// The result of an R test, with its `conf.int`.
    pub(in crate::evaluate) fn with_interval(
        &mut self,
        result: Term,
        test: Term,
        tail: Tail,
        confidence: Term,
        span: Span,
    ) -> Term {
        let t = self.t;
        if confidence == Term::NOTHING || t.entry(test).design == Design::AllPairs {
            return result;
        }
        let interval = match self.test_behind_interval(test, span) {
            Some(test) => t.sequence(SequenceKind::Array, &self.limits(test, tail, confidence)),
            None => self.opaque("the interval of this test", Span::default(), &[test]),
        };
        self.with_field(result, "conf.int", interval)
    }

    pub(in crate::evaluate) fn with_field(&self, record: Term, name: &str, value: Term) -> Term {
        let (Head::Record { names, positional }, parts) = self.t.view(record) else { return record };
        let names = names.iter().cloned().chain([name.into()]).collect();
        self.t.make(Head::Record { names, positional: *positional }, &[parts, &[value]].concat())
    }

    /// statsmodels' intervals for one proportion, and for the difference of two.
    pub(super) fn proportion_interval(&mut self, named: &Named, span: Span) -> Option<Term> {
        let t = self.t;
        let (method, compared) = (named.get(&["method"]), t.as_text(named.get(&["compare"])));
        let entry = match (compared, t.as_text(method)) {
            (None, Some("normal")) => &PROPORTION_ZTEST,
            (None, Some("wilson")) => &PROPORTION_SCORE,
            (None, Some("beta")) => &BINOMTEST,
            (Some("diff"), Some("newcomb" | "wald" | "agresti-caffo")) => &PROPORTIONS_DIFFERENCE,
            (Some("diff"), None) if method == Term::NOTHING => &PROPORTIONS_DIFFERENCE,
            _ => return Some(self.opaque("this kind of interval", span, named.values)),
        };
        let counts = named.values[..if compared.is_some() { 4 } else { 2 }].chunks(2);
        let samples: Vec<Term> = counts.map(|pair| self.counted(pair[0], pair[1])).collect();
        let test = self.inverted_test(entry, &samples, &[t.text("interval"), method], span);
        Some(t.tuple(&self.limits(test, Tail::Both, t.subtract(Term::ONE, named.get(&["alpha"])))))
    }

    /// The methods of statsmodels' `DescrStatsW` and `CompareMeans`.
    pub(super) fn described_interval(&mut self, described: Term, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let given_to = |class: &str, value: Term| match t.view(value) {
            (Head::Apply(path), args) if path.ends_with(class) => {
                Some(args).filter(|_| args.iter().all(|&arg| !matches!(t.head(arg), Head::Construct(_))))
            }
            _ => None,
        };
        let sample = |value: Term| given_to(".DescrStatsW", value).filter(|args| args.len() == 1).map(|args| args[0]);
        let samples = match (given_to(".CompareMeans", described), given_to(".from_data", described)) {
            (Some(&[a, b]), _) => vec![sample(a)?, sample(b)?],
            (_, Some(&[a, b])) => vec![a, b],
            _ => vec![sample(described)?],
        };
        let [alpha, alternative, variances] = self.by_parameter(arguments, ["alpha", "alternative", "usevar"])?;
        let word = |value: Term, default| if value == Term::NOTHING { Some(default) } else { t.as_text(value) };
        let entry = match (samples.len(), word(variances, "pooled")?) {
            (1, _) => &TTEST_1SAMP,
            (_, "pooled") => &TTEST_IND,
            _ => &WELCH,
        };
        let tail = match word(alternative, "two-sided")? {
            "two-sided" => Tail::Both,
            "larger" => Tail::Greater,
            "smaller" => Tail::Less,
            _ => return None,
        };
        let test = self.inverted_test(entry, &samples, &[], span);
        Some(t.tuple(&self.limits(test, tail, t.subtract(Term::ONE, self.or_percent(alpha, 5)))))
    }

    /// `t.interval(level, len(x) - 1, mean(x), sem(x))`
    pub(super) fn t_interval(&mut self, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let [confidence, df, centre, scale] = self.by_parameter(arguments, ["confidence", "df", "loc", "scale"])?;
        let (Head::Summary(Summary::Mean), &[sample]) = t.view(centre) else { return None };
        let deviation = t.multiply(scale, t.make(Head::Math(Math::Sqrt), &[t.length(sample)]));
        let corrected = t.make(Head::Construct("ddof".into()), &[Term::ONE]);
        let deviations = [
            t.make(Head::Summary(Summary::StandardDeviation(1)), &[sample]),
            self.apply("numpy.std", &[sample, corrected]),
            self.apply("method.std", &[sample, corrected]),
        ];
        let is_error = scale == self.apply("scipy.stats.sem", &[sample]) || deviations.contains(&deviation);
        (is_error && df == t.subtract(t.length(sample), Term::ONE) && t.has(sample, Contents::VARIABLE))
            .then_some(())?;
        let test = self.inverted_test(&TTEST_1SAMP, &[sample], &[], span);
        Some(t.tuple(&self.limits(test, Tail::Both, confidence)))
    }

    /// Two one-sided tests: the greater p-value, then each test as its statistic, p-value and degrees of freedom.
    pub(super) fn equivalence(&mut self, named: &Named, span: Span) -> Option<Term> {
        let t = self.t;
        let mut arguments: Vec<Given> = named.values[..2].iter().map(|&sample| sample.into()).collect();
        let bound = named.get(&["bound"]);
        // pingouin's options come to the same three tests.
        let variances = match (named.get(&["paired"]), named.get(&["correction"])) {
            (Term::NOTHING, _) => named.get(&["usevar"]),
            (Term::TRUE, _) => Term::NOTHING,
            (Term::FALSE, Term::FALSE) => t.text("pooled"),
            (Term::FALSE, Term::TRUE) => t.text("unequal"),
            _ => return None,
        };
        let path = match variances {
            Term::NOTHING => "scipy.stats.ttest_rel",
            value => {
                arguments.push(Given { name: Some("usevar".into()), value });
                "statsmodels.stats.weightstats.ttest_ind"
            }
        };
        let result = self.call_library(path, arguments, span);
        let (Head::PValue(..), &[test]) = t.view(*t.args(result).get(1)?) else { return None };
        let margins =
            if bound == Term::NOTHING { [named.values[2], named.values[3]] } else { [t.negate(bound), bound] };
        let ps = [(Tail::Greater, margins[0]), (Tail::Less, margins[1])]
            .map(|(tail, margin)| t.study(Study::Inverted(tail), &[test, margin]));
        if bound != Term::NOTHING {
            let column = self.new_sequence(SequenceKind::Array, &[t.greatest(&ps)]);
            return Some(t.make(Head::Record { names: ["pval".into()].into(), positional: 0 }, &[column]));
        }
        let [low, high] = ps.map(|p| {
            t.tuple(&[self.apply(RESULT_PART, &[p, Term::ZERO]), p, self.apply(RESULT_PART, &[p, Term::ONE])])
        });
        Some(t.tuple(&[t.greatest(&ps), low, high]))
    }
}

//! Confidence limits, fitted models and power.

use statproof_catalogue::{
    Design, FISHER_Z, FTEST, LIKELIHOOD_RATIO, Math, PROPORTIONS_DIFFERENCE, Subject, Tail, Test,
};
use statproof_core::{Number, Word};
use statproof_numerics::design::PlannedTest;
use statproof_numerics::distribution::Continuous;

use super::{Contents, Head, Linear, Sort, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Study {
    /// `[test, error, family...]`: the null value at which the test's p-value in this tail equals the error. For
    /// `Greater` it is the lower confidence limit. A simultaneous limit has the test of its own two samples, and the
    /// block of evidence of the whole family.
    Limit(Tail),
    /// `[test, margin, family...]`: the test's p-value in this tail, were the margin its null value.
    Inverted(Tail),
    /// `[fit, term]`: an estimated coefficient.
    Estimate,
    /// `[value]`: a threshold of a boundary that is for the statistic, and not for the p-value.
    Critical,
    /// `[response, predictors as a tuple, formula, table]`, with the entry of its coefficients' tests.
    Fit(&'static Test),
    /// `[size, effect, level, words...]`: the power of a test whose size is not a constant.
    Power,
}

impl Study {
    pub(super) fn sort(self) -> Sort {
        if matches!(self, Self::Fit(_)) { Sort::Unknown } else { Sort::Real }
    }
}

impl Terms {
    pub fn study(&self, kind: Study, args: &[Term]) -> Term {
        self.make(Head::Study(kind), args)
    }

    /// Whether the libraries' interval for this test holds exactly the null values that it does not reject.
    pub fn has_interval(&self, test: Term) -> bool {
        let entry = self.entry(test);
        match entry.subject {
            Subject::Mean => entry.symmetric,
            Subject::Effect => entry.symmetric || *entry == LIKELIHOOD_RATIO,
            Subject::Proportion => entry.design == Design::OneSample || *entry == PROPORTIONS_DIFFERENCE,
            _ => [&FISHER_Z, &FTEST].contains(&entry),
        }
    }

    /// The true value of a model's term.
    pub fn effect(&self, fit: Term, term: Term) -> Term {
        self.feature(Word::Effect, &[self.unnamed_source(fit), term])
    }

    /// The fitted model of which this tests a term.
    pub fn fit_of(&self, test: Term) -> Option<Term> {
        (self.entry(test).subject == Subject::Effect)
            .then(|| self.args(self.args(self.parts_of(test).populations)[0])[1])
    }

    /// A result of numerical work, rounded down to six decimals.
    pub fn computed(&self, value: f64) -> Option<Term> {
        const PARTS: f64 = 1e6;
        (value.abs() < 1e12).then(|| self.number(Number::ratio((value * PARTS).floor() as i64, PARTS as u64)))
    }

    /// The value of a constant, which may be written with roots, logarithms and the normal distribution.
    pub fn approximate(&self, term: Term) -> Option<f64> {
        self.spend(1);
        (!self.has(term, Contents::VARIABLE) && !self.exhausted()).then_some(())?;
        let (head, args) = self.view(term);
        let values: Vec<f64> = args.iter().map(|&arg| self.approximate(arg)).collect::<Option<_>>()?;
        let normal = Continuous::Normal;
        let value = match (head, &values[..]) {
            (Head::Number(value), _) => value.to_f64(),
            (Head::Sum(coefficients), _) => {
                coefficients.iter().zip(values.iter().chain([&1.0])).map(|(c, x)| c.to_f64() * x).sum()
            }
            (Head::Library(path), _) if ["math.e", "numpy.e"].contains(&path.as_str()) => std::f64::consts::E,
            (Head::Product, _) => values.iter().product(),
            (Head::Inverse, [x]) => x.recip(),
            (Head::Power, [x, y]) => x.powf(*y),
            (Head::Math(Math::Sqrt), [x]) => x.sqrt(),
            (Head::Math(Math::Log), [x]) => x.ln(),
            (Head::Math(Math::Exp), [x]) => x.exp(),
            (Head::Apply(path), &[x]) => match path.as_str() {
                "scipy.stats.norm.cdf" | "r.pnorm" => normal.lower(x),
                "scipy.stats.norm.sf" => normal.upper(x),
                "scipy.stats.norm.ppf" | "r.qnorm" => -normal.upper_quantile(x),
                "scipy.stats.norm.isf" => normal.upper_quantile(x),
                _ => return None,
            },
            _ => return None,
        };
        value.is_finite().then_some(value)
    }

    /// The test that `power` describes by its effect, its level and its words.
    pub fn planned_test(&self, described: &[Term]) -> Option<PlannedTest> {
        let [effect, alpha, words @ ..] = described else { return None };
        let effect = self.items(*effect).unwrap_or(std::slice::from_ref(effect));
        let effect: Vec<f64> = effect.iter().map(|&x| self.approximate(x)).collect::<Option<_>>()?;
        let words: Vec<&str> = words.iter().map(|&word| self.as_text(word)).collect::<Option<_>>()?;
        PlannedTest::described(&effect, self.approximate(*alpha)?, &words)
    }

    /// Whether a comparison with this term is restated.
    fn is_restated(&self, term: Term) -> bool {
        let is_limit = |&x: &Term| self.linear(x).addends.iter().any(|addend| self.is_restated(addend.0));
        match self.view(term) {
            (Head::Study(kind), _) => matches!(kind, Study::Limit(_) | Study::Power),
            (Head::Math(Math::Exp), &[log]) => {
                matches!(self.head(log), Head::Study(Study::Limit(_)) | Head::Feature(Word::Effect))
            }
            (Head::Least | Head::Greatest, items) => {
                items.len() <= 4 && self.has(term, Contents::TEST) && items.iter().all(is_limit)
            }
            _ => false,
        }
    }

    /// `linear > 0` in other words, where it compares one confidence limit, or one power, with something else.
    pub(super) fn restated(&self, linear: &Linear) -> Option<Term> {
        let mut found = linear.addends.iter().filter(|addend| self.is_restated(addend.0));
        let ((atom, coefficient), None) = (found.next()?, found.next()) else { return None };
        let other = self.subtract(*atom, self.of_linear(linear.scaled(&coefficient.inverse()?)));
        let exceeds = coefficient.is_positive();
        let beyond = |x: Term, bound: Term| if exceeds { self.less(bound, x) } else { self.less(x, bound) };
        match self.view(*atom) {
            (&Head::Study(Study::Limit(tail)), &[test, error, ref family @ ..])
                if !self.has(other, Contents::POPULATION) =>
            {
                // A limit for a proportion stops at the end of its range, where it has equalled a margin untested.
                let (entry, is_strict) = (self.entry(test), exceeds == (tail == Tail::Greater));
                let lowest = if entry.design == Design::OneSample { 0.0 } else { -1.0 };
                let is_inside = self.approximate(other).is_some_and(|margin| lowest < margin && margin < 1.0);
                (is_strict || is_inside || entry.subject != Subject::Proportion).then_some(())?;
                let p = self.study(Study::Inverted(tail), &[&[test, other], family].concat());
                Some(if is_strict { self.less(p, error) } else { self.less(error, p) })
            }
            // An odds ratio is compared on the scale of its coefficient.
            (Head::Math(Math::Exp), &[log]) if self.as_number(other).is_some_and(Number::is_positive) => Some(beyond(
                log,
                if other == Term::ONE { Term::ZERO } else { self.make(Head::Math(Math::Log), &[other]) },
            )),
            (extreme @ (Head::Least | Head::Greatest), items) => {
                let each: Vec<Term> = items.iter().map(|&item| beyond(item, other)).collect();
                Some(if exceeds == (*extreme == Head::Greatest) { self.or(&each) } else { self.and(&each) })
            }
            // Power grows with the size.
            (Head::Study(Study::Power), &[size, ref described @ ..]) => {
                let least = self.computed(self.planned_test(described)?.size(self.as_number(other)?.to_f64())?)?;
                let enough = self.at_most(least, size);
                Some(if exceeds { enough } else { self.not(enough) })
            }
            _ => None,
        }
    }

    /// `max(a, b) < m` as `a < m` and `b < m`, which is how `abs(x) < m` is two hypotheses.
    pub fn each_within(&self, hypothesis: Term) -> Option<Term> {
        let (atom, holds) = match self.view(hypothesis) {
            (Head::Not, &[inner]) => (inner, false),
            _ => (hypothesis, true),
        };
        let (Head::Positive, &[excess]) = self.view(atom) else { return None };
        let linear = self.linear(excess);
        let is_capped =
            |addend: &&(Term, Number)| *self.head(addend.0) == Head::Greatest && addend.1.is_negative() == holds;
        let greatest = linear.addends.iter().find(is_capped)?.0;
        let each = self.args(greatest).iter().map(|&item| self.substitute(hypothesis, &[(greatest, item)]));
        let is_alone = linear.addends.iter().all(|addend| addend.0 == greatest || !self.mentions(addend.0, greatest));
        is_alone.then(|| self.and(&each.collect::<Vec<_>>()))
    }
}

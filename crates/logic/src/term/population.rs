//! Populations, and what follows about them from their family alone.

use statproof_core::{Family, Word};

use super::{Head, SymbolKind, Term, Terms};

impl Terms {
    pub fn population(&self, family: Family, name: &str, parameters: &[Term], index: Term) -> Term {
        self.make(Head::Population(family, name.into()), &[self.tuple(parameters), index])
    }

    /// Stands for the population behind a sample whose source nobody has named.
    pub fn unnamed_source(&self, sample: Term) -> Term {
        self.population(Family::Unknown, "", &[], sample)
    }

    pub fn parameter(&self, name: &str) -> Term {
        self.symbol(name, SymbolKind::Parameter, None)
    }

    /// The family and parameters of a population.
    pub fn family(&self, population: Term) -> (Family, &[Term]) {
        match self.view(population) {
            (Head::Population(family, _), &[parameters, _]) => (*family, self.args(parameters)),
            _ => (Family::Unknown, &[]),
        }
    }

    /// `mean(A)`, `quantile(A, level)`, `correlation(A, B)` and the like. Kurtosis is the excess over a normal's.
    pub fn feature(&self, word: Word, args: &[Term]) -> Term {
        let half = || self.number(statproof_core::Number::ratio(1, 2));
        match (word, self.family(args[0]), &args[1..]) {
            (Word::Quantile, _, &[level]) if level == half() => self.feature(Word::Median, &args[..1]),
            (Word::Mean | Word::Median, (Family::Normal | Family::Logistic, &[centre, _]), []) => centre,
            // The source of a shifted sample has the mean of the shift, whatever its shape.
            (Word::Mean, (Family::Unknown, &[centre, ..]), []) => centre,
            (Word::Median, (Family::Unknown, &[_, _, unshifted, shift]), []) => {
                self.add(self.feature(word, &[unshifted]), shift)
            }
            (Word::Variance, (Family::Normal | Family::Unknown, &[_, variance, ..]), []) => variance,
            (Word::Skew | Word::Kurtosis, (Family::Normal, _), []) => Term::ZERO,
            (Word::Mean | Word::Proportion, (Family::Bernoulli, &[chance]), []) => chance,
            (Word::Mean | Word::Variance, (Family::Poisson, &[rate]), []) => rate,
            (Word::Mean, (Family::Exponential, parameters), []) => self.sum(parameters),
            (Word::Mean, (Family::Gamma, &[shape, ref location @ .., scale]), []) => {
                self.add(self.sum(location), self.multiply(shape, scale))
            }
            (Word::Mean | Word::Median, (Family::Uniform, &[start, width]), []) => {
                self.add(start, self.multiply(half(), width))
            }
            (Word::Proportion, (Family::Categorical, chances), &[category])
                if let Some(&chance) = self.as_int(category).and_then(|at| chances.get(usize::try_from(at).ok()?)) =>
            {
                chance
            }
            (Word::Correlation, _, &[other]) => {
                self.make(Head::Feature(word), &[args[0].min(other), args[0].max(other)])
            }
            _ => self.make(Head::Feature(word), args),
        }
    }

    pub fn in_family(&self, family: Family, population: Term) -> Term {
        match self.family(population).0 {
            own if own == family => Term::TRUE,
            own if may_overlap(own, family) => self.make(Head::InFamily(family), &[population]),
            _ => Term::FALSE,
        }
    }

    /// `continuous(A)`, `symmetric(A)` or `dependent(A, B)`.
    pub fn property(&self, word: Word, args: &[Term]) -> Term {
        match (word, self.family(args[0]).0, args) {
            (_, Family::Unknown, [shifted]) if let &[_, _, unshifted, _] = self.family(*shifted).1 => {
                self.property(word, &[unshifted])
            }
            (Word::Continuous, family, _) if let Some(continuous) = family.is_continuous() => continuous.into(),
            (Word::Symmetric, Family::Normal | Family::Logistic | Family::Uniform, _) => Term::TRUE,
            (Word::Symmetric, Family::Exponential | Family::Gamma | Family::Poisson, _) => Term::FALSE,
            (Word::Dependent, _, &[a, b]) => self.make(Head::Property(word), &[a.min(b), a.max(b)]),
            _ => self.make(Head::Property(word), args),
        }
    }

    pub fn same_distribution(&self, a: Term, b: Term) -> Term {
        let ((one, xs), (other, ys)) = (self.family(a), self.family(b));
        if one == other && one != Family::Unknown && xs.len() == ys.len() {
            self.and(&xs.iter().zip(ys).map(|(&x, &y)| self.equal(x, y)).collect::<Vec<_>>())
        } else if may_overlap(one, other) {
            self.equal(self.make(Head::Identity, &[a]), self.make(Head::Identity, &[b]))
        } else {
            Term::FALSE
        }
    }

    /// That two populations of declared families differ at most in location and scale wherever their variances agree.
    pub fn same_shape(&self, a: Term, b: Term) -> Term {
        let shape = |population: Term| match self.family(population) {
            (Family::Exponential, _) => (Family::Gamma, Term::ONE),
            (Family::Gamma, parameters) => (Family::Gamma, parameters[0]),
            (Family::Categorical, chances) => (Family::Categorical, self.tuple(chances)),
            (family, _) => (family, Term::ZERO),
        };
        let ((one, x), (other, y)) = (shape(a), shape(b));
        if one == other { self.equal(x, y) } else { Term::FALSE }
    }

    /// `a` is stochastically smaller than `b`, and differs from it.
    pub fn below(&self, a: Term, b: Term) -> Term {
        match (self.family(a), self.family(b)) {
            _ if a == b => Term::FALSE,
            ((Family::Normal, &[x, u]), (Family::Normal, &[y, v])) => self.and(&[self.less(x, y), self.equal(u, v)]),
            _ => self.make(Head::Below, &[a, b]),
        }
    }

    /// `a` is not stochastically at most `b`: what a one-sided rank test is evidence for.
    pub fn exceeds(&self, a: Term, b: Term) -> Term {
        self.not(self.or(&[self.same_distribution(a, b), self.below(a, b)]))
    }

    pub fn statement(&self, word: Word, args: &[Term]) -> Term {
        self.make(Head::Statement(word), args)
    }

    pub fn known(&self, hypothesis: Term) -> Term {
        if let Head::Bool(_) = self.head(hypothesis) { hypothesis } else { self.statement(Word::Known, &[hypothesis]) }
    }

    pub fn possible(&self, hypothesis: Term) -> Term {
        self.not(self.known(self.not(hypothesis)))
    }
}

fn may_overlap(a: Family, b: Family) -> bool {
    use Family::{Bernoulli, Categorical, Exponential, Gamma, Unknown};
    a == b
        || matches!((a, b), (Unknown, _) | (_, Unknown))
        || matches!(
            (a, b),
            (Exponential, Gamma) | (Gamma, Exponential) | (Bernoulli, Categorical) | (Categorical, Bernoulli)
        )
}

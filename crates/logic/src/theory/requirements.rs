//! Reads the requirements of a test, or of a procedure, off its catalogue entry.

use statproof_catalogue::{Dependence, Design, Need, Scale, Tail};
use statproof_core::{Family, SequenceKind, Word};

use super::{Answer, Scope};
use crate::term::{Head, Piece, Tabular, Term, TestParts};

/// Something that must hold for a test to be valid, in the contract language.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub term: Term,
    pub ground: Ground,
    /// The sample that it is about, if it is about one.
    pub sample: Option<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Sampled,
    /// Counts for a test of counts, and draws for any other.
    Kind,
    /// Independence or pairing.
    Design,
    /// The null value and the options are fixed.
    Fixed,
    /// A one-sided test is planned, or its other tail is known impossible.
    Tail,
    Need(Need),
    /// The assumptions of a fitted model.
    Model,
}

impl Scope<'_> {
    pub fn requirements(&self, test: Term, tail: Tail) -> Vec<Requirement> {
        let t = self.theory.terms;
        let (entry, samples, sources) = (t.entry(test), t.samples(test), self.sources(test));
        let mut all = Vec::new();
        let mut require = |ground, sample, term| all.push(Requirement { term, ground, sample });
        let is_table = entry.design == Design::Table && sources.len() > samples.len();
        let each_source = if is_table { vec![t.tuple(&sources)] } else { sources.clone() };
        let fit = t.fit_of(test).map(|fit| self.final_fit(fit));
        fit.into_iter().for_each(|fit| require(Ground::Model, None, t.statement(Word::Model, &[fit])));
        for (&sample, &source) in samples.iter().zip(&each_source).filter(|_| fit.is_none()) {
            require(Ground::Sampled, Some(sample), t.statement(Word::Sampled, &[sample, source]));
            let lacks_a_variable = entry.design == Design::Table
                && sources.len() == 1
                && self.source(sample).is_ok_and(|x| t.items(x).is_none());
            if lacks_a_variable || !self.suits(entry.design, sample, source) {
                require(Ground::Kind, Some(sample), Term::FALSE);
            } else if self.takes_any_length(test)
                && let Some(has_each) = self.has_a_count_for_each(sample, source)
            {
                require(Ground::Kind, Some(sample), has_each);
            }
        }
        if samples.len() > 1 {
            let word = if matches!(entry.design, Design::Paired | Design::EachPairOfPaired | Design::Table) {
                Word::Paired
            } else {
                Word::Independent
            };
            require(Ground::Design, None, t.statement(word, samples));
        }
        let TestParts { null, level, options, populations, .. } = t.parts_of(test);
        require(Ground::Fixed, None, t.make(Head::Fixed, &[t.tuple(&[null, level, options, populations])]));
        for &need in entry.needs {
            let ground = Ground::Need(need);
            let variance = |source: Term| t.feature(Word::Variance, &[source]);
            match need {
                Need::EqualVariance => samples.iter().zip(&sources).skip(1).for_each(|(&sample, &other)| {
                    require(ground, Some(sample), t.known(t.equal(variance(sources[0]), variance(other))));
                }),
                Need::SameShape => {
                    let declared =
                        || samples.iter().zip(&sources).filter(|(_, source)| t.family(**source).0 != Family::Unknown);
                    for ((_, &earlier), (&sample, &source)) in declared().zip(declared().skip(1)) {
                        require(ground, Some(sample), t.known(t.same_shape(earlier, source)));
                    }
                }
                Need::Normal if self.tests_independence(test) => {}
                Need::Monotone => require(ground, None, t.known(self.monotone(&sources, tail))),
                _ => samples.iter().zip(&each_source).for_each(|(&sample, &source)| {
                    require(ground, Some(sample), self.need(need, sample, source));
                }),
            }
        }
        if tail != Tail::Both {
            (0..self.hypotheses(test, tail).len())
                .for_each(|at| require(Ground::Tail, None, self.one_sided(test, tail, at)));
        }
        all
    }

    /// Whether a test of counts would run on the observations themselves. Expected counts make it fail then.
    pub fn takes_any_length(&self, test: Term) -> bool {
        let t = self.theory.terms;
        t.entry(test).design == Design::Counts && t.parts_of(test).null == Term::NOTHING
    }

    /// What tells the counts of a population's categories from its observations, in data that may hold either.
    fn has_a_count_for_each(&self, sample: Term, source: Term) -> Option<Term> {
        let t = self.theory.terms;
        let (Family::Categorical, chances) = t.family(source) else { return None };
        let is_read = |part: Term| t.table_of(part).is_some() || t.as_tabular(Tabular::Read, part).is_some();
        self.lineage(sample).any(is_read).then(|| t.equal(self.size(sample), t.int(chances.len() as i64)))
    }

    /// What must hold of an argument that a callee gives to such a test.
    pub fn counts_requirement(&self, sample: Term, source: Term) -> Term {
        match self.suits(Design::Counts, sample, source) {
            true => self.has_a_count_for_each(sample, source).unwrap_or(Term::TRUE),
            false => Term::FALSE,
        }
    }

    fn need(&self, need: Need, sample: Term, source: Term) -> Term {
        let t = self.theory.terms;
        let normal = t.known(t.in_family(Family::Normal, source));
        let large = t.statement(Word::LargeSample, &[sample]);
        let limit = |n: u32| t.int(n.into());
        match need {
            Need::Normal => normal,
            Need::NormalOrLarge => t.or(&[normal, large]),
            Need::Large => large,
            Need::Continuous => t.known(t.property(Word::Continuous, &[source])),
            Need::Symmetric => t.known(t.property(Word::Symmetric, &[source])),
            Need::Bernoulli => t.known(t.in_family(Family::Bernoulli, source)),
            Need::Scale(Scale::Nominal) => t.statement(Word::Nominal, &[sample]),
            Need::Scale(Scale::Ordinal) => t.statement(Word::Ordinal, &[sample]),
            Need::Scale(Scale::Interval) => t.statement(Word::Interval, &[sample]),
            Need::Scale(Scale::Ratio) => t.statement(Word::Ratio, &[sample]),
            // Nothing is proved of a sample of which nothing is stated, so its size can wait.
            Need::AtLeast(_) | Need::AtMost(_) if self.theory.trace.facts.is_empty() => Term::TRUE,
            // `sampled` says that a sample is long enough, unless its size is known to be wrong.
            Need::AtLeast(n) => self.allows(t.at_most(limit(n), self.size(sample))).into(),
            Need::AtMost(n) => self.allows(t.at_most(self.size(sample), limit(n))).into(),
            Need::EqualVariance | Need::SameShape | Need::Monotone => {
                unreachable!("these needs are about all samples together")
            }
        }
    }

    /// The means move one way from the control, which is last, along the other samples.
    fn monotone(&self, sources: &[Term], tail: Tail) -> Term {
        let t = self.theory.terms;
        let mut means: Vec<Term> = sources.iter().map(|&source| t.feature(Word::Mean, &[source])).collect();
        means.rotate_right(1);
        let ordered = |pair: &[Term]| match tail {
            Tail::Greater => t.at_most(pair[0], pair[1]),
            Tail::Less => t.at_most(pair[1], pair[0]),
            Tail::Both => Term::FALSE,
        };
        t.and(&means.windows(2).map(ordered).collect::<Vec<_>>())
    }

    /// What entitles the analyst to look at one tail only.
    pub fn one_sided(&self, test: Term, tail: Tail, comparison: usize) -> Term {
        let t = self.theory.terms;
        let other = if tail == Tail::Greater { Tail::Less } else { Tail::Greater };
        let (wanted, excluded) = (self.hypotheses(test, tail)[comparison], self.hypotheses(test, other)[comparison]);
        t.or(&[t.statement(Word::Planned, &[wanted]), t.known(t.not(excluded))])
    }

    /// Whether a loop gives one p-value a round, each from its own one of samples that are stated to be independent.
    fn independent_rounds(&self, inputs: Term) -> Answer {
        let t = self.theory.terms;
        if let Some([piece]) = t.pieces(inputs).as_deref()
            && let (Term::TRUE, &[position], (Head::PValue(..), &[test])) =
                (piece.guard, &piece.positions[..], t.view(piece.value))
            && let &[sample] = t.samples(test)
            && let (Head::Index, &[list, at]) = t.view(sample)
            && at == position
            && !t.mentions(list, position)
        {
            let spread = t.sequence(SequenceKind::List, &[t.each(position, &[sample])]);
            if [list, spread].into_iter().any(|all| self.stated(Word::Independent, all).any(|args| args == [all])) {
                return Answer::Yes;
            }
        }
        if let Some([piece]) = t.pieces(inputs).as_deref()
            && let (&[position], (Head::PValue(..), &[test])) = (&piece.positions[..], t.view(piece.value))
            && self.are_rows_of_one_level(t.samples(test), position)
        {
            return Answer::Yes;
        }
        Answer::Open
    }

    /// Whether a list of p-values is as independent as a procedure requires.
    pub fn dependence(&self, inputs: Term, needed: Dependence) -> Answer {
        let t = self.theory.terms;
        let whole = match t.pieces(inputs).as_deref() {
            // Each item of a list, in turn, is that list.
            Some([Piece { positions, guard: Term::TRUE, value }])
                if let (Head::Index, &[list, at]) = t.view(*value)
                    && positions[..] == [at]
                    && t.count(at) == t.length(list)
                    && self
                        .stated(Word::Independent, inputs)
                        .chain(self.stated(Word::PositiveDependence, inputs))
                        .next()
                        .is_none() =>
            {
                list
            }
            _ => inputs,
        };
        let listed = t.items(inputs).unwrap_or(std::slice::from_ref(&whole));
        let stated = |word| {
            let names_all = |args: &[Term]| listed.iter().all(|p| args.contains(p));
            listed.first().is_some_and(|&first| self.stated(word, first).any(names_all))
        };
        let repeats = || super::samples::pairs(listed).any(|[a, b]| a == b);
        match needed {
            Dependence::Any => return Answer::Yes,
            Dependence::Positive if stated(Word::PositiveDependence) => return Answer::Yes,
            _ if stated(Word::Independent) && !repeats() => return Answer::Yes,
            _ if t.items(inputs).is_none() => return self.independent_rounds(inputs),
            _ => {}
        }
        let mut samples = Vec::new();
        for &p in listed {
            let mut own = Vec::new();
            t.walk(&[p], |part| match t.view(part) {
                _ if self.theory.is_fixed(part) => false,
                (Head::Test(_), _) => {
                    own.extend(t.samples(part));
                    false
                }
                (Head::Symbol(_) | Head::Opaque(_) | Head::Observation(_) | Head::Index, _) => {
                    own.push(part);
                    false
                }
                (Head::Returned(..), _) if self.theory.trace.self_supplied.contains(&part) => {
                    own.push(part);
                    false
                }
                _ => true,
            });
            own.sort_unstable();
            own.dedup();
            samples.push(own);
        }
        if self.have_rows_of_their_own(&samples) { Answer::Yes } else { self.independent(&samples.concat()) }
    }
}

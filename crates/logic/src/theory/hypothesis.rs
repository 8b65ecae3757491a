//! Reads a test's hypotheses off its catalogue entry.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use statproof_catalogue::{Design, Subject, Tail};
use statproof_core::{Family, Word};

use super::samples::pairs;
use super::{Answer, Scope};
use crate::term::{Contents, Fold, Head, Study, Term, Terms, TestParts};
use crate::trace::{Event, EventKind};

impl Scope<'_> {
    /// What each of a test's p-values is evidence for.
    pub fn hypotheses(&self, test: Term, tail: Tail) -> Rc<[Term]> {
        if let Some(known) = self.theory.hypotheses.borrow().get(&(test, tail)) {
            return known.clone();
        }
        let t = self.theory.terms;
        let sources = self.sources(test);
        let differ = |pair: [Term; 2]| self.comparison(test, &pair, tail);
        let hypotheses: Rc<[Term]> = match (t.entry(test).design, &sources[..]) {
            (Design::AllPairs, _) => pairs(&sources).map(differ).collect(),
            (Design::AgainstControl, [treated @ .., control]) => {
                treated.iter().map(|&x| differ([x, *control])).collect()
            }
            (Design::Table, &[both]) if let Some(&[rows, columns]) = t.items(both) => [differ([rows, columns])].into(),
            (_, [_]) => [self.comparison(test, &sources, tail)].into(),
            _ => [t.or(&pairs(&sources).map(differ).collect::<Vec<_>>())].into(),
        };
        let is_given = |&x: &Term| matches!(t.head(x), Head::Symbol(_)) && self.source(x).is_ok();
        let names_sources = t.parts_of(test).populations != Term::NOTHING;
        let same_in_every_case = (names_sources
            || !self.theory.conditional_sources && t.samples(test).iter().all(is_given))
            && !matches!(
                t.entry(test).subject,
                Subject::Centre | Subject::Effect | Subject::Correlation | Subject::Dependence
            );
        if same_in_every_case {
            self.theory.hypotheses.borrow_mut().insert((test, tail), hypotheses.clone());
        }
        hypotheses
    }

    pub fn event_hypotheses(&self, event: &Event) -> Rc<[Term]> {
        match event.kind {
            EventKind::Test { test, tail } => self.hypotheses(test, tail),
            EventKind::Reported { hypothesis, .. } => {
                self.theory.terms.items(hypothesis).unwrap_or(&[hypothesis]).into()
            }
        }
    }

    /// Whether a test of correlation is read as one of independence, which it is without jointly normal pairs: exactly
    /// if one variable is normal, and nearly in large samples. It is read so where that is claimed, or all that can be.
    pub(super) fn tests_independence(&self, test: Term) -> bool {
        let t = self.theory.terms;
        if t.entry(test).subject != Subject::Correlation || self.theory.rules.published_reading {
            return false;
        }
        let sources = self.sources(test);
        let normal = sources.iter().filter(|&&source| self.proves(t.in_family(Family::Normal, source))).count();
        let is_claimed = || {
            let dependent = t.property(Word::Dependent, &sources);
            self.theory.trace.obligations.iter().any(|obligation| t.mentions(obligation.goal, dependent))
        };
        (normal == 1 || normal == 0 && t.samples(test).iter().all(|&sample| self.large(sample) == Answer::Yes))
            && (sources.iter().any(|&source| t.family(source).0 == Family::Bernoulli) || is_claimed())
    }

    /// The alternative for one population, or for a pair.
    fn comparison(&self, test: Term, sources: &[Term], tail: Tail) -> Term {
        let t = self.theory.terms;
        let TestParts { null, level, .. } = t.parts_of(test);
        let directed = |value: Term, null: Term| match tail {
            Tail::Both => t.not(t.equal(value, null)),
            Tail::Greater => t.less(null, value),
            Tail::Less => t.less(value, null),
        };
        let shift = if null == Term::NOTHING { Term::ZERO } else { null };
        let of = |word: Word| {
            let feature =
                |x: Term| if word == Word::Quantile { t.feature(word, &[x, level]) } else { t.feature(word, &[x]) };
            match *sources {
                [a, b] if shift == Term::ZERO => directed(feature(a), feature(b)),
                [a, b] => directed(t.subtract(feature(a), feature(b)), shift),
                _ => directed(feature(sources[0]), shift),
            }
        };
        let distributions = |a: Term, b: Term| match tail {
            Tail::Both => t.not(t.same_distribution(a, b)),
            Tail::Greater => t.exceeds(a, b),
            Tail::Less => t.exceeds(b, a),
        };
        let is_normal = |x: Term| self.proves(t.in_family(Family::Normal, x));
        // A hypothesis that no contract can name: what a test shows where its entry does not say.
        let unnamed = || t.make(Head::Property(Word::Dependent), &[t.unnamed_source(test), t.unnamed_source(test)]);
        match (t.entry(test).subject, sources) {
            (Subject::Mean, _) => of(Word::Mean),
            (Subject::Effect, _) if let Some(fit) = t.fit_of(test) => {
                let terms = t.items(level).unwrap_or(std::slice::from_ref(&level)).iter();
                t.or(&terms.map(|&term| directed(t.effect(self.final_fit(fit), term), shift)).collect::<Vec<_>>())
            }
            // The null value of two variances is their ratio.
            (Subject::Variance, &[a, b]) if null != Term::NOTHING => {
                directed(t.feature(Word::Variance, &[a]), t.multiply(null, t.feature(Word::Variance, &[b])))
            }
            (Subject::Variance, _) => of(Word::Variance),
            (Subject::Median, _) => of(Word::Median),
            (Subject::Quantile, _) => of(Word::Quantile),
            (Subject::Proportion, _) => of(Word::Proportion),
            (Subject::Skew, _) => of(Word::Skew),
            (Subject::Kurtosis, _) => of(Word::Kurtosis),
            (Subject::Correlation, [_, _]) if self.tests_independence(test) => {
                if shift == Term::ZERO {
                    t.property(Word::Dependent, sources)
                } else {
                    unnamed()
                }
            }
            // Pairs that are jointly normal are dependent only where they are correlated.
            (Subject::Dependence, &[a, b])
                if t.entry(test).design == Design::Paired && is_normal(a) && is_normal(b) =>
            {
                t.not(t.equal(t.feature(Word::Correlation, sources), Term::ZERO))
            }
            (Subject::Correlation, [_, _]) => directed(t.feature(Word::Correlation, sources), shift),
            (Subject::Dependence, [_, _]) => t.property(Word::Dependent, sources),
            (Subject::Outside(family), &[one]) => t.not(t.in_family(family, one)),
            (Subject::Centre, &[one]) => t.or(&[t.not(t.property(Word::Symmetric, &[one])), of(Word::Median)]),
            (Subject::Centre, &[a, b]) if is_normal(a) && is_normal(b) => of(Word::Mean),
            (Subject::Centre | Subject::Distribution, &[a, b]) if shift == Term::ZERO => distributions(a, b),
            (Subject::Distribution, &[one]) => distributions(one, self.reference(one, null)),
            _ => unnamed(),
        }
    }

    /// The distribution that a test of fit compares with: a population, expected counts, or by default even ones.
    fn reference(&self, source: Term, null: Term) -> Term {
        let t = self.theory.terms;
        let weights = match (t.view(null), t.family(source)) {
            ((Head::Population(..), _), _) => return null,
            ((Head::Nothing, _), (Family::Categorical, chances)) => vec![Term::ONE; chances.len()],
            _ => match t.items(null) {
                Some(expected) => expected.to_vec(),
                None => return t.population(Family::Unknown, "the reference distribution", &[], null),
            },
        };
        let total = t.sum(&weights);
        let chances: Vec<Term> = weights.iter().map(|&weight| t.divide(weight, total)).collect();
        t.population(Family::Categorical, "Categorical", &chances, Term::NOTHING)
    }

    /// The hypothesis for which this term is offered as a p-value. A least or combined p-value speaks of some of its
    /// tests' hypotheses, and any other mixture of all of them: `max(a, b)` is no mere evidence for what `a` shows.
    pub fn hypothesis_behind(&self, p: Term) -> Term {
        let t = self.theory.terms;
        // A p-value that is adjusted by its rank belongs to the item that has that rank.
        let ranks = t.find(&[p], Contents::POSITION, |head| *head == Head::Rank);
        if let Some((sorting, at)) = ranks.into_iter().filter_map(|x| t.as_permuted(x)).find(|x| t.depends_on(p, x.1)) {
            return self.hypothesis_behind(t.item_within(sorting.keys, at));
        }
        self.behind(p, &mut FxHashMap::default()).unwrap_or(Term::FALSE)
    }

    fn behind(&self, p: Term, done: &mut FxHashMap<Term, Option<Term>>) -> Option<Term> {
        let t = self.theory.terms;
        if let Some(&known) = done.get(&p) {
            return known;
        }
        let mut of_items = |fold: Fold, items: &[Term]| {
            let mut found = false;
            let each = t.map_items(items, &mut |item| {
                let own = self.behind(item.value, done);
                found |= own.is_some();
                own.unwrap_or((fold == Fold::All).into())
            });
            found.then(|| t.fold(fold, t.tuple(&each)))
        };
        let hypothesis = match t.view(p) {
            _ if let Some(given) = self.theory.givens.iter().find(|given| given.term == p) => Some(given.hypothesis),
            (Head::PValue(tail, at), &[test]) => Some(self.hypotheses(test, *tail)[*at as usize]),
            (Head::Study(Study::Inverted(tail)), &[test, margin, ..]) => {
                Some(self.hypotheses(t.with_null(test, margin), *tail)[0])
            }
            (Head::Adjusted(_), _) if let Some(input) = t.adjusted_input(p) => self.behind(input.value, done),
            (Head::Test(_) | Head::Length | Head::Position(_), _) => None,
            (Head::If, &[condition, a, b]) => match (self.behind(a, done), self.behind(b, done)) {
                (Some(a), Some(b)) => Some(t.choose(condition, a, b)),
                (a, b) => a.or(b).or_else(|| self.behind(condition, done)),
            },
            (Head::Least, items) => of_items(Fold::Any, items),
            (Head::Fold(Fold::Least) | Head::Combined(_), &[list, ..]) if t.pieces(list).is_some() => {
                of_items(Fold::Any, t.args(list))
            }
            (_, parts) => of_items(Fold::All, parts),
        };
        done.insert(p, hypothesis);
        hypothesis
    }
}

impl Terms {
    /// The p-value of which this is the adjusted one.
    pub fn adjusted_input(&self, adjusted: Term) -> Option<crate::term::Piece> {
        let (Head::Adjusted(_), [inputs, at, positions @ ..]) = self.view(adjusted) else { return None };
        let at = usize::try_from(self.as_int(*at)?).ok()?;
        let piece = match self.items(*inputs) {
            Some(items) => self.pieces(self.tuple(items.get(at..=at)?))?.pop()?,
            None => self.pieces(*inputs)?.into_iter().nth(at)?,
        };
        (piece.positions[..] == *positions).then_some(piece)
    }
}

//! Sorts facts into arithmetic, statements about the design, and given p-values.

use std::rc::Rc;

use statproof_core::{Family, SequenceKind, Word};

use super::Theory;
use crate::term::{Contents, Fold, Head, LEVEL_ORDERS, Piece, Tabular, Term, Terms};
use crate::trace::Basis;

/// A fact for arithmetic, with its guard as a premise.
pub(super) struct Plain {
    pub term: Term,
    pub fact: usize,
}

/// A statement such as `sampled(x, A)`, or its negation.
pub(super) struct Stated {
    pub term: Term,
    pub guard: Term,
    pub fact: usize,
}

/// A term that an assumption or a callee's contract says is valid for a hypothesis.
#[derive(Clone, Debug)]
pub struct Given {
    pub term: Term,
    pub hypothesis: Term,
    /// The givens of one block are valid together, as a family.
    pub block: Term,
    pub fact: usize,
}

impl Theory<'_> {
    pub(super) fn assume(&mut self, term: Term, guard: Term, fact: usize) {
        let t = self.terms;
        for part in t.conjuncts(term) {
            match t.view(part) {
                _ if !t.has(part, Contents::STATEMENT) => self.assume_plain(t.implies(guard, part), fact),
                (Head::Statement(Word::Known), &[hypothesis]) => self.assume(hypothesis, guard, fact),
                (Head::Statement(Word::Belief), &[hypothesis, p])
                | (Head::Statement(Word::PValue), &[p, hypothesis]) => {
                    let term = t.choose(guard, p, Term::ONE);
                    self.givens.push(Given { term, hypothesis, block: t.tuple(&[term]), fact });
                }
                (Head::Statement(Word::Familywise), &[hypotheses, ps]) => {
                    for (hypothesis, p) in t.aligned(hypotheses, ps).unwrap_or_default() {
                        let term = t.choose(t.and(&[guard, p.guard]), p.value, Term::ONE);
                        self.givens.push(Given { term, hypothesis, block: part, fact });
                    }
                }
                (Head::Statement(_), _) => self.assume_stated(part, guard, fact),
                (Head::Not, &[inner]) if matches!(t.head(inner), Head::Statement(_)) => {
                    self.assume_stated(part, guard, fact);
                }
                _ => match t.guarded_parts(part) {
                    Some(parts) => parts.iter().for_each(|x| self.assume(x.value, t.and(&[guard, x.guard]), fact)),
                    None => self.assume_plain(t.implies(guard, part), fact),
                },
            }
        }
    }

    pub(super) fn assume_plain(&mut self, term: Term, fact: usize) {
        if term == Term::TRUE {
            return;
        }
        let leaves = self.leaves(term);
        for &leaf in if leaves.is_empty() { &[Term::NOTHING] } else { &leaves[..] } {
            self.plain_by_leaf.entry(leaf).or_default().push(self.plain.len());
        }
        self.plain.push(Plain { term, fact });
    }

    fn assume_stated(&mut self, term: Term, guard: Term, fact: usize) {
        let t = self.terms;
        if let (Head::Statement(Word::Sampled), &[sample, population]) = t.view(term) {
            self.conditional_sources |= guard != Term::TRUE;
            let earlier = self.stated_about(sample).find_map(|other| match t.view(other.term) {
                (Head::Statement(Word::Sampled), &[x, source]) if x == sample => Some((source, other.guard)),
                _ => None,
            });
            if let Some((source, other_guard)) = earlier {
                self.assume(t.equal(source, population), t.and(&[guard, other_guard]), fact);
            }
            self.assume(well_formed(t, population), guard, fact);
            if matches!(t.head(sample), Head::Symbol(_)) {
                self.assume(t.less(Term::ZERO, t.length(sample)), guard, fact);
            }
        }
        if let (Head::Statement(Word::Sampled), &[_, _, labels]) = t.view(term)
            && t.items(labels).is_none()
        {
            let levels = t.tabular(Tabular::Levels, &[labels, t.text(LEVEL_ORDERS[0])]);
            self.assume(t.less(Term::ZERO, t.length(levels)), guard, fact);
        }
        let arguments = if *t.head(term) == Head::Not { &[] } else { t.args(term) };
        for &key in arguments.iter().chain([&term]) {
            self.stated_by_term.entry(key).or_default().push(self.stated.len());
        }
        if matches!(t.head(term), Head::Statement(Word::Unit | Word::OnePerUnit)) {
            self.stated_units.push(self.stated.len());
        }
        self.stated.push(Stated { term, guard, fact });
    }

    pub(super) fn stated_about(&self, term: Term) -> impl Iterator<Item = &Stated> {
        self.stated_by_term.get(&term).into_iter().flatten().map(|&at| &self.stated[at])
    }

    pub(super) fn is_assumed(&self, fact: usize) -> bool {
        matches!(self.trace.facts[fact].basis, Basis::Assumed(_))
    }

    /// The unknowns in a term. Facts that share none with a question, even through other facts, do not bear on it.
    pub(super) fn leaves(&self, term: Term) -> Rc<[Term]> {
        if let Some(leaves) = self.leaves.borrow().get(&term) {
            return leaves.clone();
        }
        let mut leaves = Vec::new();
        self.terms.walk(&[term], |part| {
            use Head::{Observation, Opaque, Population, Position, Returned, Symbol};
            let is_leaf = match self.terms.head(part) {
                Symbol(_) | Opaque(_) | Observation(_) | Returned(..) | Position(_) => true,
                Population(family, _) => *family == Family::Unknown,
                _ => false,
            };
            leaves.extend(is_leaf.then_some(part));
            self.terms.has(part, Contents::VARIABLE)
        });
        self.leaves.borrow_mut().entry(term).or_insert(leaves.into()).clone()
    }
}

/// What a population's parameters must satisfy for there to be a sample of it.
fn well_formed(t: &Terms, population: Term) -> Term {
    match t.family(population) {
        (
            Family::Normal | Family::Logistic | Family::Uniform | Family::Exponential | Family::Poisson,
            &[.., spread],
        ) => t.less(Term::ZERO, spread),
        (Family::Gamma, &[shape, .., scale]) => t.and(&[t.less(Term::ZERO, shape), t.less(Term::ZERO, scale)]),
        (Family::Bernoulli, &[chance]) => t.and(&[t.at_most(Term::ZERO, chance), t.at_most(chance, Term::ONE)]),
        _ => Term::TRUE,
    }
}

impl Terms {
    /// Splits an implication, a choice or an `all` that holds statements into parts, each under its guard.
    pub fn guarded_parts(&self, term: Term) -> Option<Vec<Piece>> {
        let under = |guard, value| Piece { positions: Default::default(), guard, value };
        match self.view(term) {
            (Head::If, &[condition, a, b]) => Some(vec![under(condition, a), under(self.not(condition), b)]),
            (Head::Fold(Fold::All), &[sequence]) => self.pieces(sequence),
            _ => {
                let (modal, plain): (Vec<Term>, Vec<Term>) =
                    self.disjuncts(term).into_iter().partition(|&part| self.has(part, Contents::STATEMENT));
                (modal.len() == 1 && !plain.is_empty()).then(|| vec![under(self.not(self.or(&plain)), modal[0])])
            }
        }
    }

    /// A list known only by a contract has an item for each of the hypotheses that the contract gives it.
    pub fn listed_like(&self, hypotheses: Term, ps: Term) -> Option<Term> {
        let is_given = |x: Term| matches!(self.head(x), Head::Returned(..) | Head::Symbol(_));
        let is_part = matches!(self.view(ps), (Head::Index | Head::Field(_), &[whole, ..]) if is_given(whole));
        (is_given(ps) || is_part).then_some(())?;
        let item = |at: Term| self.make(Head::Index, &[ps, at]);
        let items = match (self.items(hypotheses), &self.pieces(hypotheses)?[..]) {
            (Some(all), _) => (0..all.len()).map(|at| item(self.int(at as i64))).collect(),
            (_, [Piece { positions, guard: Term::TRUE, .. }]) if let [at] = positions[..] => {
                vec![self.each(at, &[item(at)])]
            }
            _ => return None,
        };
        Some(self.tuple(&items))
    }

    /// Pairs each hypothesis with its p-value, or gives `None` if the two lists are not seen to match.
    pub fn aligned(&self, hypotheses: Term, ps: Term) -> Option<Vec<(Term, Piece)>> {
        [hypotheses, ps].iter().all(|&list| *self.head(list) != Head::Sequence(SequenceKind::Set)).then_some(())?;
        let ps = self.pieces(ps).or_else(|| self.pieces(self.listed_like(hypotheses, ps)?))?;
        let hypotheses = self.pieces(hypotheses)?;
        let matches = |(h, p): (&Piece, &Piece)| h.guard == p.guard && h.positions == p.positions;
        (hypotheses.len() == ps.len() && hypotheses.iter().zip(&ps).all(matches))
            .then(|| hypotheses.into_iter().map(|h| h.value).zip(ps).collect())
    }
}

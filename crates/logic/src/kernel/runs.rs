//! Takes maxima, minima, conjunctions and counts over runs of unknown length apart.

use statproof_core::Number;

use crate::term::{Contents, Fold, Head, Sorting, Term, Terms};

/// One item for each position where the guard holds.
pub(super) struct Run {
    position: Term,
    guard: Term,
    item: Term,
}

pub(super) enum Shape {
    Choice(Term, Term, Term),
    Extreme { is_least: bool, parts: Vec<Term> },
    Fold { is_least: bool, run: Run },
    Plain,
}

impl Run {
    /// Whether there is an item for this rank, and the item. Each position belongs to exactly one whole number.
    pub fn at(&self, t: &Terms, sorting: Sorting, rank: Term) -> (Term, Term) {
        let orders = t.find(&[self.item], Contents::POSITION, |head| *head == Head::Order);
        let by_rank = orders.into_iter().find_map(|order| t.inverted(order, self.position, t.order(sorting, rank)));
        let at = by_rank.unwrap_or_else(|| t.order(sorting, rank));
        let there = |term| t.substitute(term, &[(self.position, at)]);
        (t.and(&[t.is_in_range(at, t.count(self.position)), there(self.guard)]), there(self.item))
    }
}

impl Terms {
    fn run(&self, sequence: Term) -> Option<Run> {
        let [piece] = &self.pieces(sequence)?[..] else { return None };
        let &[position] = &piece.positions[..] else { return None };
        Some(Run { position, guard: piece.guard, item: piece.value })
    }

    /// A positive multiple of a choice or an extreme, plus anything, is the choice or the extreme of such sums.
    pub(super) fn shape(&self, term: Term) -> Shape {
        let is_compound = |x: Term| {
            matches!(self.head(x), Head::If | Head::Least | Head::Greatest | Head::Fold(Fold::Least | Fold::Greatest))
        };
        let linear = self.linear(term);
        let Some((inner, factor)) = linear.addends.iter().find(|x| is_compound(x.0) && x.1.is_positive()) else {
            return Shape::Plain;
        };
        let rest = self.subtract(term, self.scale(*inner, factor));
        let with = |&part: &Term| self.add(rest, self.scale(part, factor));
        match self.view(*inner) {
            (Head::If, [condition, a, b]) => Shape::Choice(*condition, with(a), with(b)),
            (Head::Fold(fold), &[items]) => match self.run(items).filter(|run| !self.depends_on(rest, run.position)) {
                Some(run) => Shape::Fold { is_least: *fold == Fold::Least, run: Run { item: with(&run.item), ..run } },
                None => Shape::Plain,
            },
            (head, parts) => Shape::Extreme { is_least: *head == Head::Least, parts: parts.iter().map(with).collect() },
        }
    }

    /// The conditions that must all hold, where this says "for every item".
    pub(super) fn for_all(&self, condition: Term) -> Option<Run> {
        match (self.view(condition), self.view(self.not(condition))) {
            ((Head::Fold(Fold::All), &[items]), _) => self.run(items),
            (_, (Head::Fold(Fold::Any), &[items])) => {
                self.run(items).map(|run| Run { item: self.not(self.truth(run.item)), ..run })
            }
            _ => None,
        }
    }

    /// What a comparison says is not negative.
    pub(super) fn slack(&self, condition: Term) -> Option<Term> {
        match (self.view(condition), self.view(self.not(condition))) {
            ((Head::Positive, &[excess]), _) => Some(excess),
            (_, (Head::Positive, &[excess])) => Some(self.negate(excess)),
            _ => None,
        }
    }

    /// The term times a divisor in it, and that divisor; 1 if it has none.
    pub(super) fn without_divisor(&self, term: Term) -> (Term, Term) {
        let linear = self.linear(term);
        let mut factors = linear.addends.iter().flat_map(|addend| self.factors(addend.0));
        let Some(inverse) = factors.find(|&factor| *self.head(factor) == Head::Inverse) else {
            return (term, Term::ONE);
        };
        let divisor = self.args(inverse)[0];
        let times = |(monomial, coefficient): &(Term, Number)| {
            let mut factors = self.factors(*monomial);
            match factors.iter().position(|&factor| factor == inverse) {
                Some(at) => _ = factors.remove(at),
                None => factors.push(divisor),
            }
            self.scale(self.product(&factors), coefficient)
        };
        let addends = linear.addends.iter().map(times).chain([self.scale(divisor, &linear.constant)]);
        (self.sum(&addends.collect::<Vec<_>>()), divisor)
    }

    /// A positive multiple of the term that holds `part` once, if there is one; else the term.
    pub(super) fn scaled_like(&self, term: Term, part: Term) -> Term {
        let (whole, own) = (self.linear(term), self.linear(part));
        let (has, wants) = match own.addends.first() {
            Some((first, wanted)) => (whole.coefficient(*first), wanted),
            None => (Some(&whole.constant), &own.constant),
        };
        let factor = has.and_then(Number::inverse).map(|inverse| &inverse * wants).filter(Number::is_positive);
        factor.map_or(term, |factor| self.scale(term, &factor))
    }

    /// The outermost sums and lengths that may count the items with some property.
    pub fn counts_in(&self, terms: &[Term]) -> Vec<Term> {
        let mut found = self.find(terms, Contents::VARIABLE, |head| {
            matches!(head, Head::Fold(Fold::Sum) | Head::Length | Head::Test(_))
        });
        found.retain(|&x| !matches!(self.head(x), Head::Test(_)) && self.run(self.args(x)[0]).is_some());
        found
    }

    /// Where `count` is the number of positions below `length` with a property, whether this one has it.
    pub(super) fn counted(&self, count: Term, length: Term, at: Term) -> Option<Term> {
        let run = self.run(self.args(count)[0]).filter(|run| self.count(run.position) == length)?;
        let has = match self.view(run.item) {
            _ if *self.head(count) == Head::Length || run.item == Term::ONE => Term::TRUE,
            (Head::If, &[condition, Term::ONE, Term::ZERO]) => condition,
            (Head::If, &[condition, Term::ZERO, Term::ONE]) => self.not(condition),
            _ => (self.sort(run.item) == crate::term::Sort::Bool).then_some(run.item)?,
        };
        let is_list = *self.head(self.args(count)[0]) != Head::Sequence(statproof_core::SequenceKind::Set);
        is_list.then(|| self.substitute(self.and(&[run.guard, has]), &[(run.position, at)]))
    }
}

//! Facts that need induction, or that solvers seldom find, about the terms of one question.

use statproof_core::{SequenceKind, Type};

use super::{MAX_COMPARED, Script};
use crate::term::{Fold, Head, Sort, Term};

impl Script<'_> {
    /// Lemmas on the sums, powers and quotients that the question itself holds.
    pub(super) fn assert_lemmas(&mut self) {
        let t = self.t;
        let terms = self.closed_terms();
        let such = |wanted: &dyn Fn(&Head) -> bool| {
            terms.iter().copied().filter(|&x| wanted(t.head(x))).take(MAX_COMPARED).collect::<Vec<_>>()
        };
        let sums = such(&|head| matches!(head, Head::Call(signature) if signature.name.is_empty()));
        let (powers, quotients) = (such(&|head| *head == Head::Power), such(&|head| matches!(head, Head::Quotient(_))));
        let mut lemmas = Vec::new();
        for &a in sums.iter().filter(|_| self.is_thorough) {
            lemmas.push(self.sum_from_zero(a));
            lemmas.push(self.sum_by_items(a));
            lemmas.extend(sums.iter().filter(|&&b| a != b).map(|&b| self.sum_below(a, b)));
        }
        let products = such(&|head| *head == Head::Product);
        for &a in &powers {
            lemmas.extend(powers.iter().filter(|&&b| a != b).map(|&b| self.halved_power(a, b, &products)));
        }
        for &a in &products {
            lemmas.extend(products.iter().map(|&b| self.halved_factor(a, b)));
        }
        for &a in &quotients {
            lemmas.push(self.near_remainder(a, None));
            lemmas.extend(quotients.iter().filter(|&&b| a != b).map(|&b| self.near_remainder(a, Some(b))));
        }
        lemmas.into_iter().for_each(|lemma| self.assert(lemma, None));
    }

    /// That something holds at each index of a sum.
    fn throughout(&self, sum: Term, holds: &dyn Fn(Term) -> Term) -> Term {
        let (t, &[.., start, stop]) = (self.t, self.t.args(sum)) else { return Term::FALSE };
        let count = t.greatest(&[Term::ZERO, t.subtract(stop, start)]);
        t.fold(Fold::All, t.listing(SequenceKind::Tuple, count, |at| holds(t.add(start, at))))
    }

    /// A sum has the sign of its items, and a count is 0 or their number only if they all agree.
    fn sum_by_items(&self, sum: Term) -> Term {
        let (t, &[.., start, stop]) = (self.t, self.t.args(sum)) else { return Term::TRUE };
        let all = |holds: &dyn Fn(Term) -> Term| self.throughout(sum, &|at| holds(self.summand(sum, at)));
        if self.is_count(sum) {
            let ends = [(Term::ZERO, Term::ZERO), (t.subtract(stop, start), Term::ONE)];
            let agree = ends.map(|(total, each)| t.iff(t.equal(sum, total), all(&|x| t.equal(x, each))));
            return t.implies(t.at_most(start, stop), t.and(&agree));
        }
        let signs: [&dyn Fn(Term) -> Term; 3] =
            [&|x| t.at_most(Term::ZERO, x), &|x| t.at_most(x, Term::ZERO), &|x| t.less(Term::ZERO, x)];
        let is_greatest = t.implies(all(signs[0]), all(&|x| t.at_most(x, sum)));
        t.implies(t.less(start, stop), t.and(&[t.and(&signs.map(|sign| t.implies(all(sign), sign(sum)))), is_greatest]))
    }

    /// A sum is the difference of two that start at 0.
    fn sum_from_zero(&self, sum: Term) -> Term {
        let (t, [values @ .., start, stop]) = (self.t, self.t.args(sum)) else { return Term::TRUE };
        let up_to = |stop: Term| t.make(t.head(sum).clone(), &[values, &[Term::ZERO, stop]].concat());
        let applies = t.and(&[(*start != Term::ZERO).into(), t.at_most(Term::ZERO, *start), t.at_most(*start, *stop)]);
        t.implies(applies, t.equal(up_to(*stop), t.add(up_to(*start), sum)))
    }

    /// Of two sums over one range, that of the lesser items is the lesser.
    fn sum_below(&self, a: Term, b: Term) -> Term {
        let (t, &[.., start, stop], &[.., first, end]) = (self.t, self.t.args(a), self.t.args(b)) else {
            return Term::TRUE;
        };
        let items = self.throughout(a, &|at| t.at_most(self.summand(a, at), self.summand(b, at)));
        t.implies(t.and(&[t.equal(start, first), t.equal(stop, end), items]), t.at_most(a, b))
    }

    /// A power, by one with half its exponent and the same base or the square of it.
    fn halved_power(&self, whole: Term, half: Term, products: &[Term]) -> Term {
        let (t, &[base, times], &[other, fewer]) = (self.t, self.t.args(whole), self.t.args(half)) else {
            return Term::TRUE;
        };
        let way = |(its_base, value): (Term, Term)| {
            let with = |odd: Term, value| {
                let multiples = products
                    .iter()
                    .chain([&whole])
                    .filter_map(|&x| Some(t.equal(x, t.multiply(self.cofactor(x, whole)?, value))));
                t.implies(t.equal(times, t.sum(&[fewer, fewer, odd])), t.and(&multiples.collect::<Vec<_>>()))
            };
            let applies = t.and(&[t.equal(other, its_base), t.at_most(Term::ZERO, fewer)]);
            t.implies(applies, t.and(&[with(Term::ZERO, value), with(Term::ONE, t.multiply(base, value))]))
        };
        let are_whole = [times, fewer].iter().all(|&x| t.sort(x) == Sort::Int);
        t.implies(are_whole.into(), t.and(&[(base, t.multiply(half, half)), (t.multiply(base, base), half)].map(way)))
    }

    /// The product of the other factors.
    fn cofactor(&self, product: Term, factor: Term) -> Option<Term> {
        let mut factors = self.t.factors(product);
        factors.remove(factors.iter().position(|&x| x == factor)?);
        Some(self.t.product(&factors))
    }

    /// Where two products differ in one factor only, the others and those two.
    fn differing(&self, a: Term, b: Term) -> Option<[Term; 3]> {
        let mut pairs = self.t.args(a).iter().flat_map(|&x| self.t.args(b).iter().map(move |&y| (x, y)));
        pairs.find_map(|(x, y)| {
            Some([self.cofactor(a, x).filter(|&rest| x != y && Some(rest) == self.cofactor(b, y))?, x, y])
        })
    }

    /// Multiples of equal numbers are equal. Solvers see this late, if there are other products to try.
    pub(super) fn equal_multiples(&self, a: Term, b: Term) -> Term {
        self.differing(a, b).map_or(Term::TRUE, |[_, x, y]| self.t.implies(self.t.equal(x, y), self.t.equal(a, b)))
    }

    /// A multiple of a number, by that of its half.
    fn halved_factor(&self, a: Term, b: Term) -> Term {
        let t = self.t;
        let Some([factor, x, half]) = self.differing(a, b).filter(|found| *t.head(found[2]) == Head::Floor) else {
            return Term::TRUE;
        };
        let with = |odd: Term| {
            t.implies(t.equal(x, t.sum(&[half, half, odd])), t.equal(a, t.sum(&[b, b, t.multiply(odd, factor)])))
        };
        t.and(&[Term::ZERO, Term::ONE].map(with))
    }

    /// A remainder, where its dividend is within one divisor of 0 or of a multiple that another quotient shows.
    fn near_remainder(&self, quotient: Term, other: Option<Term>) -> Term {
        let (t, &[dividend, by]) = (self.t, self.t.args(quotient)) else { return Term::TRUE };
        if other.is_some_and(|other| t.args(other)[1] != by)
            || t.type_of(dividend) != Type::Int
            || t.type_of(by) != Type::Int
        {
            return Term::TRUE;
        }
        let remainder = |quotient: Term| t.subtract(dividend, t.multiply(by, quotient));
        let is_least = |x: Term| t.and(&[t.at_most(Term::ZERO, x), t.less(x, by)]);
        let step = |step: i64| {
            let guess = t.add(other.unwrap_or(Term::ZERO), t.int(step));
            let same = t.and(&[t.equal(quotient, guess), t.equal(remainder(quotient), remainder(guess))]);
            t.implies(t.and(&[is_least(remainder(guess)), is_least(remainder(quotient))]), same)
        };
        t.and(&[-1, 0, 1].map(step))
    }

    /// "Each item is at most the next" says as much of any two items, which a solver would need induction to see.
    pub(super) fn transitive(&self, formula: Term) -> Option<Term> {
        let t = self.t;
        let (Head::Fold(Fold::All), &[items]) = t.view(formula) else { return None };
        let (position, body) = t.only_run(items)?;
        let atom = if *t.head(body) == Head::Not { t.not(body) } else { body };
        let (Head::Positive, &[excess]) = t.view(atom) else { return None };
        let linear = t.linear(excess);
        let [(a, up), (b, down)] = &linear.addends[..] else { return None };
        let at = |term: Term, index: Term| t.substitute(term, &[(position, index)]);
        let (item, next) = [(*a, *b), (*b, *a)].into_iter().find(|&(x, y)| at(x, t.add(position, Term::ONE)) == y)?;
        (linear.constant.is_zero() && (up + down).is_zero() && *t.head(item) == Head::Index).then_some(())?;
        let all = |count, holds: &dyn Fn(Term) -> Term| t.fold(Fold::All, t.listing(SequenceKind::Tuple, count, holds));
        let between = |i, j| t.substitute(body, &[(item, at(item, i)), (next, at(item, j))]);
        Some(all(t.add(t.count(position), Term::ONE), &|j| all(j, &|i| between(i, j))))
    }
}

//! Arithmetic, normalised to sums of products.

use smallvec::SmallVec;
use statproof_core::{Number, Rounding, Span};

use super::{Head, Sort, Term, Terms};

/// Products with more addends than this are left unexpanded.
const MAX_EXPANSION: usize = 4_096;

/// A constant plus multiples of terms that are no sums, in the order of the terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    pub addends: SmallVec<[(Term, Number); 2]>,
    pub constant: Number,
}

impl Linear {
    pub fn scaled(&self, factor: &Number) -> Self {
        Self::default().plus(self, factor)
    }

    /// `self + factor * other`
    pub fn plus(&self, other: &Self, factor: &Number) -> Self {
        let mut addends = SmallVec::with_capacity(self.addends.len() + other.addends.len());
        let mut own = self.addends.iter().peekable();
        for (term, coefficient) in &other.addends {
            while let Some(earlier) = own.next_if(|(earlier, _)| earlier < term) {
                addends.push(earlier.clone());
            }
            let mut total = coefficient * factor;
            if let Some((_, more)) = own.next_if(|(same, _)| same == term) {
                total = &total + more;
            }
            if !total.is_zero() {
                addends.push((*term, total));
            }
        }
        addends.extend(own.cloned());
        Self { addends, constant: &self.constant + &(&other.constant * factor) }
    }

    pub fn coefficient(&self, term: Term) -> Option<&Number> {
        self.addends.binary_search_by_key(&term, |addend| addend.0).ok().map(|at| &self.addends[at].1)
    }

    /// The addends, with the constant as a multiple of one.
    fn monomials(&self) -> impl Iterator<Item = (Term, &Number)> {
        let constant = (!self.constant.is_zero()).then_some((Term::ONE, &self.constant));
        self.addends.iter().map(|(term, coefficient)| (*term, coefficient)).chain(constant)
    }
}

impl Terms {
    pub fn linear(&self, term: Term) -> Linear {
        match self.view(term) {
            (Head::Number(value), _) => Linear { addends: SmallVec::new(), constant: value.clone() },
            (Head::Sum(coefficients), args) => Linear {
                addends: args.iter().copied().zip(coefficients.iter().cloned()).collect(),
                constant: coefficients[args.len()].clone(),
            },
            _ if self.sort(term) == Sort::Bool => self.linear(self.choose(term, Term::ONE, Term::ZERO)),
            _ => Linear { addends: smallvec::smallvec![(term, Number::ONE)], constant: Number::ZERO },
        }
    }

    pub fn of_linear(&self, linear: Linear) -> Term {
        self.spend(linear.addends.len());
        if linear.monomials().any(|(_, coefficient)| coefficient.is_huge()) {
            let parts: Vec<Term> = linear.addends.iter().map(|addend| addend.0).collect();
            return self.opaque("a number too large to compute with", Span::default(), &parts);
        }
        match &linear.addends[..] {
            [] => self.number(linear.constant),
            [(term, coefficient)] if coefficient.is_one() && linear.constant.is_zero() => *term,
            _ => {
                let (args, mut coefficients): (SmallVec<[Term; 4]>, Vec<Number>) = linear.addends.into_iter().unzip();
                coefficients.push(linear.constant);
                self.make(Head::Sum(coefficients.into()), &args)
            }
        }
    }

    pub fn add(&self, a: Term, b: Term) -> Term {
        self.of_linear(self.linear(a).plus(&self.linear(b), &Number::ONE))
    }

    pub fn difference(&self, a: Term, b: Term) -> Linear {
        self.linear(a).plus(&self.linear(b), &Number::from(-1))
    }

    pub fn subtract(&self, a: Term, b: Term) -> Term {
        self.of_linear(self.difference(a, b))
    }

    pub fn scale(&self, term: Term, factor: &Number) -> Term {
        if factor.is_one() { term } else { self.of_linear(self.linear(term).scaled(factor)) }
    }

    pub fn negate(&self, term: Term) -> Term {
        self.subtract(Term::ZERO, term)
    }

    pub fn sum(&self, items: &[Term]) -> Term {
        self.of_linear(self.linear_sum(items))
    }

    fn linear_sum(&self, items: &[Term]) -> Linear {
        match items {
            [] => Linear::default(),
            [one] => self.linear(*one),
            _ => {
                let (left, right) = items.split_at(items.len() / 2);
                self.linear_sum(left).plus(&self.linear_sum(right), &Number::ONE)
            }
        }
    }

    pub fn multiply(&self, a: Term, b: Term) -> Term {
        if a == Term::ONE {
            return self.of_linear(self.linear(b));
        }
        let (left, right) = (self.linear(a), self.linear(b));
        if left.addends.is_empty() {
            return self.of_linear(right.scaled(&left.constant));
        }
        if right.addends.is_empty() {
            return self.of_linear(left.scaled(&right.constant));
        }
        if self.are_inverses(a, b) {
            return Term::ONE;
        }
        if left.addends.len() * right.addends.len() > MAX_EXPANSION || self.exhausted() {
            return self.opaque("a product too large to expand", Span::default(), &[a, b]);
        }
        let products: Vec<Term> = left
            .monomials()
            .flat_map(|(x, c)| right.monomials().map(move |(y, d)| self.scale(self.monomial(x, y), &(c * d))))
            .collect();
        self.sum(&products)
    }

    /// The factors of a product, or the term itself.
    pub fn factors(&self, term: Term) -> SmallVec<[Term; 4]> {
        match self.view(term) {
            (Head::Product, factors) => factors.into(),
            _ if term == Term::ONE => SmallVec::new(),
            _ => smallvec::smallvec![term],
        }
    }

    pub fn product(&self, items: &[Term]) -> Term {
        items.iter().fold(Term::ONE, |product, &item| self.multiply(product, item))
    }

    /// Cancelling `x / x` is right wherever the program has not already failed by dividing by zero.
    fn are_inverses(&self, a: Term, b: Term) -> bool {
        self.view(a) == (&Head::Inverse, &[b][..]) || self.view(b) == (&Head::Inverse, &[a][..])
    }

    fn monomial(&self, a: Term, b: Term) -> Term {
        let mut factors = self.factors(a);
        for factor in self.factors(b) {
            match factors.iter().position(|&other| self.are_inverses(factor, other)) {
                Some(at) => drop(factors.remove(at)),
                None => factors.push(factor),
            }
        }
        factors.sort_unstable();
        match factors[..] {
            [] => Term::ONE,
            [one] => one,
            _ if factors.len() > MAX_EXPANSION => {
                self.opaque("a product too large to expand", Span::default(), &[a, b])
            }
            _ => self.make(Head::Product, &factors),
        }
    }

    pub fn inverse(&self, term: Term) -> Term {
        let linear = self.linear(term);
        let mut monomials = linear.monomials();
        let (Some((monomial, coefficient)), None) = (monomials.next(), monomials.next()) else {
            return self.make(Head::Inverse, &[term]);
        };
        let inverted = self.factors(monomial).into_iter().map(|factor| match self.view(factor) {
            (Head::Inverse, &[inner]) => inner,
            _ => self.make(Head::Inverse, &[factor]),
        });
        let reciprocal = coefficient.inverse().expect("a sum holds no zero coefficient");
        self.scale(self.product(&inverted.collect::<Vec<_>>()), &reciprocal)
    }

    pub fn divide(&self, a: Term, b: Term) -> Term {
        self.multiply(a, self.inverse(b))
    }

    pub fn power(&self, base: Term, exponent: Term) -> Term {
        match (self.as_number(base), self.as_int(exponent)) {
            (_, Some(0)) => Term::ONE,
            (_, Some(1)) => base,
            (Some(value), Some(times)) if let Some(power) = value.pow(times) => self.number(power),
            _ => self.make(Head::Power, &[base, exponent]),
        }
    }

    pub fn least(&self, items: &[Term]) -> Term {
        self.extreme(Head::Least, items)
    }

    pub fn greatest(&self, items: &[Term]) -> Term {
        self.extreme(Head::Greatest, items)
    }

    fn extreme(&self, head: Head, items: &[Term]) -> Term {
        let flat = items.iter().flat_map(|item| match self.view(*item) {
            (inner, args) if *inner == head => args,
            _ => std::slice::from_ref(item),
        });
        let (constants, mut args): (Vec<Term>, Vec<Term>) = flat.partition(|&&item| self.as_number(item).is_some());
        let by_value = |item: &Term| self.as_number(*item);
        let constants = constants.into_iter();
        args.extend(if head == Head::Least { constants.min_by_key(by_value) } else { constants.max_by_key(by_value) });
        args.sort_unstable();
        args.dedup();
        if let [one] = args[..] { one } else { self.make(head, &args) }
    }

    pub fn absolute(&self, term: Term) -> Term {
        match self.view(term) {
            (Head::Greatest, &[a, b]) if a == self.negate(b) => term,
            _ => self.greatest(&[term, self.negate(term)]),
        }
    }

    pub fn floor(&self, term: Term) -> Term {
        match self.as_number(term) {
            Some(value) => self.number(value.floor()),
            None if self.sort(term) == Sort::Int => term,
            None => self.make(Head::Floor, &[term]),
        }
    }

    /// Which way a tie goes depends on the float that stands for it, so a tie is left open.
    pub fn round(&self, term: Term) -> Term {
        match self.as_number(term).map(|value| value + &Number::ratio(1, 2)) {
            Some(raised) if !raised.is_integer() => self.number(raised.floor()),
            _ if self.sort(term) == Sort::Int => term,
            _ => self.make(Head::Round, &[term]),
        }
    }

    pub fn quotient(&self, rounding: Rounding, dividend: Term, divisor: Term) -> Term {
        let Some(negative) = self.as_number(divisor).filter(|value| !value.is_zero()).map(Number::is_negative) else {
            return self.make(Head::Quotient(rounding), &[dividend, divisor]);
        };
        let exact = self.divide(dividend, divisor);
        let upward = || self.negate(self.floor(self.negate(exact)));
        match rounding {
            Rounding::Euclidean if negative => upward(),
            Rounding::Down | Rounding::Euclidean => self.floor(exact),
            Rounding::TowardZero => self.choose(self.less(exact, Term::ZERO), upward(), self.floor(exact)),
        }
    }

    pub fn remainder(&self, rounding: Rounding, dividend: Term, divisor: Term) -> Term {
        self.on_branches(divisor, &|by| {
            self.subtract(dividend, self.multiply(by, self.quotient(rounding, dividend, by)))
        })
    }
}

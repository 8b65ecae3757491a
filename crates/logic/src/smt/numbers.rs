//! Arithmetic. What involves only whole numbers is written in them.

use statproof_core::{Number, Type};

use super::Script;
use crate::term::{Head, Linear, Sort, Term};

/// A higher power is not multiplied out.
const MAX_EXPONENT: i64 = 8;

/// A product of more factors is not split by the choices among them.
const MAX_SPLIT: usize = 3;

pub(super) fn literal(value: &Number, of: &Type) -> String {
    let (numerator, denominator) = (value.abs().numerator(), value.denominator());
    let size = match of {
        Type::Int => numerator.to_string(),
        _ if denominator.is_one() => format!("{numerator}.0"),
        _ => format!("(/ {numerator}.0 {denominator}.0)"),
    };
    if value.is_negative() { format!("(- {size})") } else { size }
}

impl Script<'_> {
    pub(super) fn number(&mut self, term: Term, of: &Type) -> Option<String> {
        let t = self.t;
        Some(match t.view(term) {
            (head @ (Head::Positive | Head::Zero), &[x]) => {
                let (linear, _, of) = self.without_fractions(x);
                let relation = if *head == Head::Zero { "=" } else { ">" };
                // With the negative addends on the right, `a = b` is an equation that congruence can use.
                let side = |sign: Number| {
                    let mut side = linear.scaled(&sign);
                    side.addends.retain(|addend| addend.1.is_positive());
                    Linear { constant: side.constant.max(Number::ZERO), ..side }
                };
                format!(
                    "({relation} {} {})",
                    self.linear(&side(Number::ONE), &of),
                    self.linear(&side((-1).into()), &of)
                )
            }
            (Head::Sum(_), _) => self.linear(&t.linear(term), of),
            (Head::Product, factors)
                if let Some(at) =
                    factors.iter().position(|&x| *t.head(x) == Head::If).filter(|_| factors.len() <= MAX_SPLIT) =>
            {
                let with = |branch| t.product(&[&factors[..at], &[branch], &factors[at + 1..]].concat());
                let [condition, a, b] = t.args(factors[at]).try_into().ok()?;
                self.application("ite", &[condition, with(a), with(b)], &[Type::Bool, of.clone(), of.clone()])
            }
            (Head::Product, factors) => {
                self.introduce(term);
                self.application("*", factors, &vec![of.clone(); factors.len()])
            }
            (Head::Inverse, &[x]) => format!("(/ 1.0 {})", self.write(x, of)),
            (Head::Floor, &[x]) => match self.without_fractions(x) {
                (linear, scale, Type::Int) => format!("(div {} {scale})", self.linear(&linear, of)),
                _ => format!("(to_int {})", self.write(x, &Type::Real)),
            },
            (Head::Power, &[base, exponent]) => {
                let times = t.as_int(exponent).filter(|times| (2..=MAX_EXPONENT).contains(times))?;
                self.write(t.product(&vec![base; times as usize]), of)
            }
            (head @ (Head::Least | Head::Greatest), [first, rest @ ..]) => {
                let (first, rest) = (self.write(*first, of), self.write(t.rebuild(head, rest), of));
                format!("(ite ({} {first} {rest}) {first} {rest})", if *head == Head::Least { "<=" } else { ">=" })
            }
            _ => return None,
        })
    }

    /// Of two multiples of one whole number, the greater is so by at least that number. Solvers seldom see it.
    pub(super) fn multiples_differ(&self, a: Term, b: Term) -> Term {
        let t = self.t;
        let (&[a1, a2], &[b1, b2]) = (t.args(a), t.args(b)) else { return Term::TRUE };
        let ways = [(a1, a2, b1, b2), (a1, a2, b2, b1), (a2, a1, b1, b2), (a2, a1, b2, b1)];
        let Some((factor, x, _, y)) = ways.into_iter().find(|way| way.0 == way.2) else { return Term::TRUE };
        let grows = |x, y, low, high| t.implies(t.less(x, y), t.at_most(t.add(low, factor), high));
        t.implies(t.at_most(Term::ZERO, factor), t.and(&[grows(x, y, a, b), grows(y, x, b, a)]))
    }

    /// Of three quotients by one divisor: what divides `y` divides both or neither of two numbers that differ by a
    /// multiple of `y`.
    pub(super) fn divides_alike(&self, quotients: [Term; 3]) -> Term {
        let t = self.t;
        let [&[x, by], &[y, second], &[z, third]] = quotients.map(|quotient| t.args(quotient)) else {
            return Term::TRUE;
        };
        let gap = t.difference(x, z);
        let is_multiple = gap.constant.is_zero() && gap.addends.iter().all(|addend| t.factors(addend.0).contains(&y));
        if by != second
            || by != third
            || x == z
            || !is_multiple
            || [x, y, z, by].iter().any(|&n| t.sort(n) != Sort::Int)
        {
            return Term::TRUE;
        }
        let [of_x, of_y, of_z] = quotients.map(|quotient| t.equal(t.args(quotient)[0], t.multiply(by, quotient)));
        t.implies(t.and(&[t.not(t.equal(by, Term::ZERO)), of_y]), t.iff(of_x, of_z))
    }

    /// A positive multiple of the term, the factor, and the type in which the multiple can be written.
    fn without_fractions(&self, term: Term) -> (Linear, Number, Type) {
        let (mut linear, mut scale) = (self.t.linear(term), Number::ONE);
        if linear.addends.iter().any(|addend| self.t.sort(addend.0) != Sort::Int) {
            return (linear, scale, Type::Real);
        }
        for at in 0..=linear.addends.len() {
            let denominator = linear.addends.get(at).map_or(&linear.constant, |addend| &addend.1).denominator();
            (linear, scale) = (linear.scaled(&denominator), &scale * &denominator);
        }
        (linear, scale, Type::Int)
    }

    fn linear(&mut self, linear: &Linear, of: &Type) -> String {
        let mut parts = Vec::new();
        for (term, coefficient) in &linear.addends {
            let text = self.write(*term, of);
            parts.push(if coefficient.is_one() { text } else { format!("(* {} {text})", literal(coefficient, of)) });
        }
        if parts.is_empty() || !linear.constant.is_zero() {
            parts.push(literal(&linear.constant, of));
        }
        if parts.len() == 1 { parts.remove(0) } else { format!("(+ {})", parts.join(" ")) }
    }
}

//! Fourier-Motzkin elimination.

use rustc_hash::FxHashMap;
use statproof_core::Number;

use super::Satisfiable;
use crate::term::{Linear, Sort, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Positive,
    NonNegative,
    Zero,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    linear: Linear,
    relation: Relation,
}

impl Constraint {
    /// Scales to a standard form, and tightens a bound on whole numbers: `i < n` becomes `i + 1 <= n`.
    pub fn new(terms: &Terms, linear: Linear, mut relation: Relation) -> Self {
        let Some(factor) = linear.addends.first().and_then(|(_, leading)| leading.abs().inverse()) else {
            return Self { linear, relation };
        };
        let mut linear = if factor.is_one() { linear } else { linear.scaled(&factor) };
        if linear.addends.iter().all(|addend| terms.sort(addend.0) == Sort::Int) {
            while let Some((_, fraction)) = linear.addends.iter().find(|addend| !addend.1.is_integer()) {
                linear = linear.scaled(&fraction.denominator());
            }
            let whole = linear.constant.is_integer();
            match relation {
                Relation::Zero if !whole => return Self { linear: Linear::default(), relation: Relation::Positive },
                Relation::Zero => return Self { linear, relation },
                Relation::Positive if whole => linear.constant = &linear.constant - &Number::ONE,
                _ => linear.constant = linear.constant.floor(),
            }
            relation = Relation::NonNegative;
        }
        Self { linear, relation }
    }

    fn is_false(&self) -> bool {
        let constant = &self.linear.constant;
        self.linear.addends.is_empty()
            && match self.relation {
                Relation::Positive => !constant.is_positive(),
                Relation::NonNegative => constant.is_negative(),
                Relation::Zero => !constant.is_zero(),
            }
    }

    /// The sum of this and a multiple of `other` in which the variable cancels.
    fn cancel(&self, terms: &Terms, other: &Self, variable: Term) -> Self {
        let (Some(own), Some(inverse)) =
            (self.linear.coefficient(variable), other.linear.coefficient(variable).and_then(Number::inverse))
        else {
            return self.clone();
        };
        let relation = if other.relation == Relation::Positive { Relation::Positive } else { self.relation };
        Self::new(terms, self.linear.plus(&other.linear, &-&(own * &inverse)), relation)
    }

    /// Whether eliminating this variable loses nothing about whole numbers.
    fn eliminates_exactly(&self, terms: &Terms, variable: Term) -> bool {
        terms.sort(variable) != Sort::Int
            || self.linear.coefficient(variable).is_some_and(|coefficient| coefficient.abs().is_one())
                && self.linear.addends.iter().all(|addend| terms.sort(addend.0) == Sort::Int)
    }
}

pub fn feasible(terms: &Terms, mut constraints: Vec<Constraint>, budget: &mut usize) -> Satisfiable {
    let mut exact = true;
    loop {
        if constraints.iter().any(Constraint::is_false) {
            return Satisfiable::No;
        }
        constraints.retain(|constraint| !constraint.linear.addends.is_empty());
        *budget = budget.saturating_sub(constraints.len());
        if *budget == 0 {
            return Satisfiable::Perhaps;
        }
        if let Some(at) = constraints.iter().position(|constraint| constraint.relation == Relation::Zero) {
            let equation = constraints.swap_remove(at);
            let mut variables = equation.linear.addends.iter().map(|addend| addend.0);
            let clean = variables.find(|&variable| equation.eliminates_exactly(terms, variable));
            exact &= clean.is_some();
            let variable = clean.unwrap_or(equation.linear.addends[0].0);
            constraints = constraints.iter().map(|other| other.cancel(terms, &equation, variable)).collect();
            continue;
        }
        let mut signs: FxHashMap<Term, [usize; 2]> = FxHashMap::default();
        for (variable, coefficient) in constraints.iter().flat_map(|constraint| &constraint.linear.addends) {
            signs.entry(*variable).or_default()[usize::from(coefficient.is_positive())] += 1;
        }
        let cost = |(variable, [upper, lower]): (&Term, &[usize; 2])| {
            (upper * lower, terms.sort(*variable) == Sort::Int, *variable)
        };
        let Some((pairs, _, variable)) = signs.iter().map(cost).min() else {
            return if exact { Satisfiable::Yes } else { Satisfiable::Perhaps };
        };
        if pairs == 0 {
            // A variable bounded on one side only can satisfy whatever mentions it.
            constraints.retain(|constraint| !constraint.linear.addends.iter().any(|(x, _)| signs[x].contains(&0)));
            continue;
        }
        if pairs >= *budget {
            *budget = 0;
            return Satisfiable::Perhaps;
        }
        *budget -= pairs;
        let bounds = constraints.extract_if(.., |constraint| constraint.linear.coefficient(variable).is_some());
        let (lower, upper): (Vec<_>, Vec<_>) =
            bounds.partition(|bound| bound.linear.coefficient(variable).is_some_and(Number::is_positive));
        for (low, high) in lower.iter().flat_map(|low| upper.iter().map(move |high| (low, high))) {
            exact &= low.eliminates_exactly(terms, variable) && high.eliminates_exactly(terms, variable);
            constraints.push(low.cancel(terms, high, variable));
        }
        keep_tightest(&mut constraints);
    }
}

/// Of the inequalities that differ only in their constant, keeps the strongest.
fn keep_tightest(constraints: &mut Vec<Constraint>) {
    constraints.sort_by(|a, b| {
        let weak = |constraint: &Constraint| constraint.relation != Relation::Positive;
        (&a.linear.addends, &a.linear.constant, weak(a)).cmp(&(&b.linear.addends, &b.linear.constant, weak(b)))
    });
    constraints.dedup_by(|later, first| later.linear.addends == first.linear.addends);
}

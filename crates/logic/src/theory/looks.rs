//! Planned interim looks, and the error that a boundary spends on them.

use statproof_catalogue::{Subject, Tail};
use statproof_core::{Number, Word};
use statproof_numerics::design::{self, crossing_chance};

use super::{Scope, Theory};
use crate::term::{Head, Study, Term};

/// Published boundaries are rounded, and so spend up to this multiple of their level.
const ROUNDING: f64 = 1.005;
/// With fewer rows, the fractions say too little of where the looks are.
const FEWEST_ROWS: i64 = 20;

/// The first rows of something whose looks are planned, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub whole: Term,
    pub size: Term,
    /// The arguments of `looks`.
    pub planned: [Term; 2],
}

impl Theory<'_> {
    pub fn plans_looks(&self) -> bool {
        self.stated.iter().any(|stated| *self.terms.head(stated.term) == Head::Statement(Word::Looks))
    }
}

impl Scope<'_> {
    pub fn look(&self, sample: Term) -> Option<Look> {
        let t = self.theory.terms;
        let (whole, stop) = match t.view(sample) {
            (Head::Index, &[whole, slice]) if *t.head(slice) == Head::Slice => match *t.args(slice) {
                [Term::NOTHING | Term::ZERO, stop, Term::NOTHING | Term::ONE] if self.theory.is_fixed(stop) => {
                    (whole, stop)
                }
                _ => return None,
            },
            _ => (sample, Term::NOTHING),
        };
        let plans = self.theory.stated.iter().filter(|x| *t.head(x.term) == Head::Statement(Word::Looks));
        let covers = |of: Term| {
            let column = t.as_tabular(crate::term::Tabular::Column, t.split_rows(whole).0);
            of == whole || column.is_some_and(|column| t.column(of, column[1]) == whole)
        };
        let plan = plans.filter(|plan| self.admits(plan)).map(|plan| t.args(plan.term)).find(|args| covers(args[0]))?;
        let all = t.length(plan[0]);
        let size = if stop == Term::NOTHING { all } else { stop };
        (!self.is_sorted(whole)).then_some(Look { whole, size, planned: [plan[0], plan[1]] })
    }

    /// For a p-value of a test at a planned look: the same p-value on all the data, and the look of each sample.
    pub fn at_look(&self, p: Term) -> Option<(Term, Vec<Look>)> {
        let t = self.theory.terms;
        let (head @ (Head::PValue(_, 0) | Head::Study(Study::Inverted(_))), [test, rest @ ..]) = t.view(p) else {
            return None;
        };
        // These statistics are sums over the rows, so that in large samples they move as a Brownian motion.
        let entry = t.entry(*test);
        (entry.symmetric && matches!(entry.subject, Subject::Mean | Subject::Effect | Subject::Proportion))
            .then_some(())?;
        let mut args = t.args(*test).to_vec();
        let looks = match t.fit_of(*test).map(|fit| (fit, t.view(fit))) {
            Some((fit, (Head::Study(Study::Fit(_)), &[.., table]))) => {
                let fit = self.final_fit(fit);
                (args[0], args[4]) = (t.tuple(&t.args(fit)[..1]), t.tuple(&[t.unnamed_source(fit)]));
                vec![self.look(table)?]
            }
            Some(_) => return None,
            None => {
                let looks: Vec<Look> = t.samples(*test).iter().map(|&x| self.look(x)).collect::<Option<_>>()?;
                args[0] = t.tuple(&looks.iter().map(|look| look.whole).collect::<Vec<_>>());
                looks
            }
        };
        Some((t.make(head.clone(), &[&[t.make(Head::Test(entry), &args)], rest].concat()), looks))
    }

    /// The chance of crossing a boundary, given as one p-value and its threshold for each planned look, in order.
    /// `None` unless they are one test, on as many rows as each look plans.
    pub fn spent(&self, boundary: &[(Term, Term)]) -> Option<f64> {
        let t = self.theory.terms;
        let (last, first) = self.at_look(boundary.first()?.0)?;
        let fractions = t.items(first.first()?.planned[1]).filter(|all| all.len() == boundary.len())?;
        let (mut looks, mut as_planned, mut earlier) = (Vec::new(), Vec::new(), first.clone());
        for (&(p, threshold), &fraction) in boundary.iter().zip(fractions) {
            let (_, own) = self.at_look(p).filter(|found| found.0 == last)?;
            for (look, before) in own.iter().zip(&earlier) {
                let all = t.length(look.planned[0]);
                let excess = t.subtract(look.size, t.multiply(fraction, all));
                as_planned.extend([
                    t.at_most(t.absolute(excess), Term::ONE),
                    t.at_most(t.int(FEWEST_ROWS), all),
                    (look.planned[1] == first[0].planned[1]).into(),
                ]);
                let is_long = t.at_most(t.int(FEWEST_ROWS), all);
                (look.size == all || self.implies(is_long, t.at_most(before.size, look.size))).then_some(())?;
            }
            let real = |x: Term| t.as_number(x).map(Number::to_f64);
            looks.push(design::Look { fraction: real(fraction)?, threshold: real(threshold)? });
            earlier = own;
        }
        self.allows(t.and(&as_planned)).then_some(())?;
        t.spend(500 + looks.len().saturating_sub(2) * 20_000);
        crossing_chance(&looks, matches!(t.head(last), Head::PValue(Tail::Both, _)))
    }

    /// The least level that a boundary keeps.
    pub fn boundary_level(&self, boundary: &[(Term, Term)]) -> Option<Term> {
        self.theory.terms.computed(self.spent(boundary)? / ROUNDING + 1e-6)
    }
}

//! Planned interim looks, and the error that a boundary spends on them.

use statproof_catalogue::{Subject, Tail};
use statproof_core::Word;
use statproof_numerics::design::{self, crossing_chance};
use statproof_numerics::distribution::Continuous;

use super::sizes::LARGE;
use super::{Answer, Scope, Theory};
use crate::term::{Head, Rows, Study, Tabular, Term};

/// Published boundaries are rounded, and so spend up to this multiple of their level.
const ROUNDING: f64 = 1.005;
/// With fewer rows, the fractions say too little of where the looks are.
const FEWEST_ROWS: i64 = 20;

/// The first rows of something whose looks are planned, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub whole: Term,
    pub size: Term,
    /// The size at the last look.
    pub all: Term,
    pub fractions: Term,
}

impl Theory<'_> {
    pub fn plans_looks(&self) -> bool {
        *self.plans_looks.get_or_init(|| {
            self.stated.iter().any(|stated| *self.terms.head(stated.term) == Head::Statement(Word::Looks))
        })
    }
}

impl Scope<'_> {
    pub fn look(&self, sample: Term) -> Option<Look> {
        let t = self.theory.terms;
        // `cut` is what the slice is taken of.
        let (whole, cut, slice) = match (self.chosen_from_slice(sample), t.view(sample)) {
            (Some((whole, slice)), _) => (whole, t.table_of(whole)?, Some(slice)),
            (_, (Head::Index, &[whole, slice])) if *t.head(slice) == Head::Slice => (whole, whole, Some(slice)),
            _ => (sample, sample, None),
        };
        let stop = match slice.map(|slice| t.args(slice)) {
            None => None,
            Some(&[Term::NOTHING | Term::ZERO, stop, Term::NOTHING | Term::ONE]) if self.theory.is_fixed(stop) => {
                Some(stop).filter(|&stop| stop != Term::NOTHING)
            }
            Some(_) => return None,
        };
        let plans = self.theory.stated.iter().filter(|x| *t.head(x.term) == Head::Statement(Word::Looks));
        let covers = |args: &&[Term]| args[0] == whole || t.table_of(whole) == Some(t.base_table(args[0]));
        let plan = plans.filter(|plan| self.admits(plan)).map(|plan| t.args(plan.term)).find(covers)?;
        let all = t.length(if t.as_tabular(Tabular::Column, cut).is_some() { plan[0] } else { cut });
        (!self.is_sorted(whole)).then_some(Look { whole, size: stop.unwrap_or(all), all, fractions: plan[1] })
    }

    /// Rows that labels choose from a slice of a table are a part of those that they choose from all of it.
    /// Gives the latter, and the slice.
    pub(super) fn chosen_from_slice(&self, sample: Term) -> Option<(Term, Term)> {
        let t = self.theory.terms;
        let &[cut, condition, Term::NOTHING] = t.as_tabular(Tabular::Rows, sample)? else { return None };
        let (Head::Index, &[values, slice]) = t.view(cut) else { return None };
        let table = t.as_tabular(Tabular::Column, values)?[0];
        (*t.head(slice) == Head::Slice && self.theory.is_fixed(slice)).then_some(())?;
        let uncut = |leaf: Term| match t.view(leaf) {
            (Head::Index, &[labels, own]) if own == slice && t.as_tabular(Tabular::Column, labels)?[0] == table => {
                Some((leaf, labels))
            }
            _ => None,
        };
        let leaves = t.itemwise_leaves(condition).into_iter().filter(|&leaf| !self.theory.is_fixed(leaf));
        let condition = t.substitute(condition, &leaves.map(uncut).collect::<Option<Vec<_>>>()?);
        Some((t.at_rows(values, Rows { condition, order: Term::NOTHING }), slice))
    }

    /// Whether these are the rows of a planned look at a large sample. The plan speaks for every look.
    pub(super) fn is_large_at_look(&self, sample: Term) -> bool {
        let t = self.theory.terms;
        let look = self.theory.plans_looks().then(|| self.look(sample)).flatten();
        look.filter(|look| look.whole != sample).is_some_and(|look| {
            let fits = |&fraction: &Term| self.allows(self.as_planned(&look, fraction));
            t.args(look.fractions).iter().any(fits)
                && self.allows(t.at_most(t.int(LARGE), look.size))
                && self.large(look.whole) == Answer::Yes
        })
    }

    /// That a look has the rows that this fraction plans.
    fn as_planned(&self, look: &Look, fraction: Term) -> Term {
        let t = self.theory.terms;
        let excess = t.subtract(look.size, t.multiply(fraction, look.all));
        t.and(&[t.at_most(t.absolute(excess), Term::ONE), t.at_most(t.int(FEWEST_ROWS), look.all)])
    }

    /// Whether a boundary surely departs from the plan: it has more looks, or one where none is planned.
    pub fn departs_from_plan(&self, boundary: &[(Term, Term)]) -> bool {
        let t = self.theory.terms;
        let mut looks = boundary.iter().filter_map(|&(p, _)| self.at_look(p)).flat_map(|found| found.1);
        looks.any(|look| {
            let fractions = t.args(look.fractions);
            fractions.len() < boundary.len() || !fractions.iter().any(|&at| self.allows(self.as_planned(&look, at)))
        })
    }

    /// The condition under which a look rejects. Its threshold is one for its p-value, or a [`Study::Critical`].
    pub fn crossed(&self, p: Term, threshold: Term) -> Term {
        let t = self.theory.terms;
        let ((Head::Study(Study::Critical), &[critical]), (Head::PValue(tail, _), test)) =
            (t.view(threshold), t.view(p))
        else {
            return t.at_most(p, threshold);
        };
        let statistic = t.make(Head::Statistic, test);
        let far = match tail {
            Tail::Both => t.absolute(statistic),
            Tail::Greater => statistic,
            Tail::Less => t.negate(statistic),
        };
        t.at_most(critical, far)
    }

    /// The threshold as a p-value. Only in a large sample is a critical value that of a normal statistic.
    fn nominal(&self, p: Term, threshold: Term, looks: &[Look]) -> Option<f64> {
        let t = self.theory.terms;
        let ((Head::Study(Study::Critical), &[critical]), Head::PValue(tail, _)) = (t.view(threshold), t.head(p))
        else {
            return t.approximate(threshold);
        };
        let is_large =
            |look: &Look| self.large(look.whole) == Answer::Yes && self.allows(t.at_most(t.int(LARGE), look.size));
        looks.iter().all(is_large).then_some(())?;
        Some(Continuous::Normal.upper(t.approximate(critical)?) * if *tail == Tail::Both { 2.0 } else { 1.0 })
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
        let fractions = t.items(first.first()?.fractions).filter(|all| all.len() == boundary.len())?;
        let (mut looks, mut as_planned, mut earlier) = (Vec::new(), Vec::new(), first.clone());
        for (&(p, threshold), &fraction) in boundary.iter().zip(fractions) {
            let (_, own) = self.at_look(p).filter(|found| found.0 == last)?;
            for (look, before) in own.iter().zip(&earlier) {
                let all = look.all;
                as_planned.extend([self.as_planned(look, fraction), (look.fractions == first[0].fractions).into()]);
                let is_long = t.at_most(t.int(FEWEST_ROWS), all);
                (look.size == all || self.implies(is_long, t.at_most(before.size, look.size))).then_some(())?;
            }
            looks.push(design::Look {
                fraction: t.approximate(fraction)?,
                threshold: self.nominal(p, threshold, &own)?,
            });
            earlier = own;
        }
        self.allows(t.and(&as_planned)).then_some(())?;
        t.spend(500 + looks.len().saturating_sub(2) * 20_000);
        let is_two_sided = matches!(t.head(last), Head::PValue(Tail::Both, _));
        let key = looks.iter().map(|look| [look.fraction, look.threshold].map(f64::to_bits)).collect();
        *self
            .theory
            .crossings
            .borrow_mut()
            .entry((key, is_two_sided))
            .or_insert_with(|| crossing_chance(&looks, is_two_sided))
    }

    /// The least level that a boundary keeps.
    pub fn boundary_level(&self, boundary: &[(Term, Term)]) -> Option<Term> {
        self.theory.terms.computed(self.spent(boundary)? / ROUNDING + 1e-6)
    }
}

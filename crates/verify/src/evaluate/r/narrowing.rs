//! `factor(g, levels = ...)` and `as.numeric(g)` are the same term as `g`, but may have fewer levels. So the number
//! of its levels is known only where they have replaced `g` altogether.

use rustc_hash::FxHashSet;
use statproof_core::{Span, is_among};
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_logic::trace::Basis;

use super::LevelOrder;
use crate::evaluate::state::Cell;
use crate::evaluate::tables::SORTED;
use crate::evaluate::{Evaluator, Gap};

pub(super) const COUNTS: &str = "length nlevels nrow NROW ncol dim";
const FEWER: &str = "the number of levels, which `factor(levels = ...)` or `as.numeric` may have lessened";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Narrowed {
    /// For the first time, and nothing has used it yet.
    Newly,
    /// The program may hold the labels both ways.
    Beside,
    InPlace,
    /// In place, and its levels were counted here.
    Counted(Span),
}

impl Evaluator<'_> {
    pub(super) fn narrow_levels(&mut self, labels: Term) {
        if !self.lenient && self.t.items(labels).is_none() && !self.is_scalar(labels) {
            let values = self.t.placement(labels).values;
            self.mix_levels(values);
            self.r.narrowed.entry(values).or_insert(Narrowed::Newly);
        }
    }

    /// The labels are read as they were before they were narrowed, if they were.
    pub(super) fn mix_levels(&mut self, labels: Term) {
        if self.r.narrowed.is_empty() {
            return;
        }
        let values = self.t.placement(labels).values;
        let Some(state) = self.r.narrowed.get_mut(&values) else { return };
        if let Narrowed::Counted(span) = std::mem::replace(state, Narrowed::Beside) {
            let gaps = if self.t.has(values, Contents::INPUT) { &mut self.trace.gaps } else { &mut self.file_gaps };
            gaps.push(Gap { span, why: format!("{FEWER}, is not known") });
        }
        self.withdraw_level_bound(values);
    }

    /// A column that has replaced its labels has no more levels than its factor lists.
    fn bound_levels(&mut self, column: Term, listed: usize, span: Span) {
        let t = self.t;
        let (count, most) = (t.length(self.levels(column, SORTED)), t.int(listed as i64));
        if !self.trace.facts.iter().any(|fact| t.mentions(fact.term, count)) {
            let bound = t.and(&[t.at_most(count, most), t.at_most(t.pairs_of(count), t.pairs_of(most))]);
            self.r.level_bounds.insert(column, bound);
            self.add_fact(bound, span, Basis::Derived);
        }
    }

    /// The program may count the labels as they were, or those that became `NA` as one more level.
    pub(super) fn withdraw_level_bound(&mut self, labels: Term) {
        if let Some(bound) = self.r.level_bounds.remove(&self.t.placement(labels).values) {
            self.trace.facts.iter_mut().filter(|fact| fact.term == bound).for_each(|fact| fact.term = Term::TRUE);
        }
    }

    /// A column is stored in its own place, with this order of levels.
    pub(super) fn note_replaced(&mut self, column: Term, order: Term, span: Span) {
        if self.r.narrowed.get(&column) == Some(&Narrowed::Newly) && !self.has_kept_labels(column) {
            self.r.narrowed.insert(column, Narrowed::InPlace);
            if let LevelOrder::Exactly(levels) = self.level_order(order) {
                self.bound_levels(column, levels.len(), span);
            }
        }
    }

    /// Whether a variable or a loop of tests holds these labels or their levels, other than as a choice of rows.
    fn has_kept_labels(&self, column: Term) -> bool {
        let t = self.t;
        let held = (0..self.cells.owners.len() as Cell).filter_map(|cell| self.state.get(cell));
        let rounds = self.trace.history.iter().flat_map(|event| event.positions.iter().copied());
        let (mut pending, mut seen): (Vec<Term>, _) = (held.chain(rounds).collect(), FxHashSet::default());
        while let Some(part) = pending.pop().filter(|_| !seen.contains(&column)) {
            match t.view(part) {
                _ if part < column || !seen.insert(part) => {}
                (Head::Table(Tabular::Rows), &[whole, condition, _]) => {
                    pending.push(whole);
                    pending.extend(t.find(&[condition], Contents::TABLE, |head| *head == Head::Table(Tabular::Levels)));
                }
                (_, parts) => pending.extend(parts),
            }
        }
        seen.contains(&column)
    }

    /// What a function gives, unless it counts levels that may be fewer. Results of tests are as many as they are.
    pub(super) fn sure_count(&mut self, name: &str, counted: &[Term], count: Term, span: Span) -> Term {
        let t = self.t;
        if self.r.narrowed.is_empty() || !is_among(COUNTS, name) || counted.iter().any(|&it| t.has(it, Contents::TEST))
        {
            return count;
        }
        let mut is_sure = true;
        for length in t.find(&[count], Contents::VARIABLE, |head| *head == Head::Length) {
            let Some(&[labels, ..]) = t.as_tabular(Tabular::Levels, t.args(length)[0]) else { continue };
            if self.specifying {
                self.withdraw_level_bound(labels);
            }
            match self.r.narrowed.get_mut(&t.placement(labels).values) {
                Some(Narrowed::Newly | Narrowed::Beside) => is_sure = false,
                Some(state) => *state = Narrowed::Counted(span),
                None => {}
            }
        }
        if is_sure { count } else { self.opaque(FEWER, span, &[count]) }
    }

    /// Whether a factor of these labels may have turned those of this level into `NA`.
    pub(in crate::evaluate) fn may_have_lost(&self, labels: Term, level: Term) -> bool {
        let (t, column) = (self.t, self.t.placement(labels).values);
        let all = t.length(self.levels(column, SORTED));
        let keeps = |levels: Term| match t.items(levels) {
            Some(listed) => listed.contains(&level),
            None => {
                t.length(levels) == all
                    || matches!(t.view(levels), (Head::Apply(name), &[of]) if name == "r.rev" && t.length(of) == all)
            }
        };
        self.r.kept_levels.iter().any(|&(narrowed, levels)| narrowed == column && !keeps(levels))
    }

    /// Whether these levels are taken from the labels themselves, and so are all of them.
    pub(super) fn are_own_levels(&self, labels: Term, levels: Term) -> bool {
        let t = self.t;
        let is_listed = |labels: Vec<Term>| t.items(levels).is_some_and(|all| labels.iter().all(|it| all.contains(it)));
        t.as_tabular(Tabular::Levels, levels).is_some_and(|of| of[0] == labels)
            || t.pieces(labels).is_some_and(|all| is_listed(all.iter().map(|it| it.value).collect()))
    }
}

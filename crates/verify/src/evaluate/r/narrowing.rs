//! `factor(g, levels = ...)` and `as.numeric(g)` are the same term as `g`, but may have fewer levels. So the number
//! of its levels is known only where they have replaced `g` altogether.

use statproof_core::{Span, is_among};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use crate::evaluate::state::Cell;
use crate::evaluate::{Evaluator, Gap};

const COUNTS: &str = "length nlevels nrow NROW ncol dim";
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
        let Some(state) = self.r.narrowed.get_mut(&self.t.placement(labels).values) else { return };
        if let Narrowed::Counted(span) = std::mem::replace(state, Narrowed::Beside) {
            self.file_gaps.push(Gap { span, why: format!("{FEWER}, is not known") });
        }
    }

    /// A column is stored in its own place.
    pub(super) fn note_replaced(&mut self, column: Term) {
        let holds = |cell: usize| self.state.get(cell as Cell).is_some_and(|it| self.t.mentions(it, column));
        if self.r.narrowed.get(&column) == Some(&Narrowed::Newly)
            && self.trace.history.is_empty()
            && !(0..self.cells.owners.len()).any(holds)
        {
            self.r.narrowed.insert(column, Narrowed::InPlace);
        }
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
            match self.r.narrowed.get_mut(&t.placement(labels).values) {
                Some(Narrowed::Newly | Narrowed::Beside) => is_sure = false,
                Some(state) => *state = Narrowed::Counted(span),
                None => {}
            }
        }
        if is_sure { count } else { self.opaque(FEWER, span, &[count]) }
    }

    /// Whether these levels are taken from the labels themselves, and so are all of them.
    pub(super) fn are_own_levels(&self, labels: Term, levels: Term) -> bool {
        let t = self.t;
        let is_listed = |labels: Vec<Term>| t.items(levels).is_some_and(|all| labels.iter().all(|it| all.contains(it)));
        t.as_tabular(Tabular::Levels, levels).is_some_and(|of| of[0] == labels)
            || t.pieces(labels).is_some_and(|all| is_listed(all.iter().map(|it| it.value).collect()))
    }
}

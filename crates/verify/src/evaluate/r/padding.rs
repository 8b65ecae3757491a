//! R's `[` gives `NA` past the end and wherever its mask is `NA`. Tests leave those items out, and a plain `sum` of
//! them fails. But `length` counts them, so beside a sum that skips them it overstates the number of trials.

use rustc_hash::FxHashSet;
use statproof_core::{Span, is_among};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

#[derive(Default)]
pub(super) struct Padding {
    /// The columns that an operator has been applied to. Unlike `%in%`, it passes `NA` on.
    operands: FxHashSet<Term>,
    /// The conditions of the rows that `[` has chosen by a mask that may be `NA`.
    conditions: Vec<Term>,
    /// The vectors whose missing items some call has passed over.
    skipped: FxHashSet<Term>,
    /// The slices of vectors that `[` has taken.
    filled: FxHashSet<Term>,
    /// The positions that something may have taken without filling up, as `head` does.
    clipped: FxHashSet<Term>,
}

impl Padding {
    pub(super) fn forget(&mut self, is_gone: impl Fn(Term) -> bool) {
        self.conditions.retain(|&condition| !is_gone(condition));
        for set in [&mut self.operands, &mut self.skipped, &mut self.filled] {
            set.retain(|&vector| !is_gone(vector));
        }
    }

    pub(super) fn note_filled(&mut self, part: Term) {
        self.filled.insert(part);
    }

    pub(super) fn note_clipped(&mut self, positions: Term) {
        self.clipped.insert(positions);
    }
}

impl Evaluator<'_> {
    pub(super) fn note_operand(&mut self, operand: Term) {
        if !self.specifying && self.t.has(operand, Contents::TABLE) {
            self.r.padding.operands.extend(self.t.itemwise_leaves(self.t.placement(operand).values));
        }
    }

    /// `[` chooses rows by this index.
    pub(super) fn note_mask(&mut self, index: Term) {
        let t = self.t;
        if self.lenient || self.specifying || t.table_of(self.mask(index)).is_none() {
            return;
        }
        let placed = t.placement(self.mask(index));
        let condition = t.and(&[placed.values, placed.rows.condition]);
        let conjuncts = t.conjuncts(condition);
        let is_complete = |column: Term| {
            let all = t.table_of(column).map(|table| t.column(table, self.column_names(table)));
            let is_present = |of: Term| conjuncts.contains(&t.tabular(Tabular::Present, &[of]));
            self.samples.contains(&column) || is_present(column) || all.is_some_and(is_present)
        };
        let passes_on =
            |column: Term| self.r.padding.operands.contains(&column) || t.mentions(condition, t.truth(column));
        let may_be_missing = |&leaf: &Term| t.table_of(leaf).is_some() && passes_on(leaf) && !is_complete(leaf);
        if t.itemwise_leaves(placed.values).iter().any(may_be_missing)
            && !self.r.padding.conditions.contains(&condition)
        {
            self.r.padding.conditions.push(condition);
        }
    }

    pub(super) fn note_skipping(&mut self, name: &str, arguments: &[Given]) {
        let removes = |it: &Given| it.name.as_deref() == Some("na.rm") && it.value != Term::FALSE;
        let skips = is_among("%in% is.element isTRUE isFALSE", name) || name == "sum" && arguments.iter().any(removes);
        if skips && !self.lenient {
            let (t, given) = (self.t, self.t.tuple(&values(arguments)));
            // A loop reads the vector item by item.
            t.walk(&[given], |part| {
                self.r.padding.skipped.insert(part);
                !matches!(t.head(part), Head::Table(_) | Head::Test(_))
            });
        }
    }

    /// The size of `x[a:b]`, however long `x` is.
    pub(in crate::evaluate) fn filled_size(&self, part: Term) -> Option<Term> {
        let (t, padding) = (self.t, &self.r.padding);
        let positions =
            *t.args(part).get(1).filter(|it| padding.filled.contains(&part) && !padding.clipped.contains(it))?;
        match t.view(positions) {
            (Head::Slice, &[start, stop, Term::NOTHING]) if stop != Term::NOTHING => {
                Some(if start == Term::NOTHING { stop } else { t.subtract(stop, start) })
            }
            _ => t.items(positions).map(|_| t.length(positions)),
        }
    }

    /// A sample whose sum and length a test is given, unless only the length may count items that are `NA`.
    pub(in crate::evaluate) fn counted_alike(&self, sample: Term) -> Term {
        let (t, padding) = (self.t, &self.r.padding);
        if !t.itemwise_leaves(sample).iter().any(|leaf| padding.skipped.contains(leaf)) {
            return sample;
        }
        let is_padded = |part: Term| {
            let own = t.conjuncts(t.placement(part).rows.condition);
            padding.conditions.iter().map(|&condition| t.conjuncts(condition)).any(|chosen| {
                let drops_them = |it: &Term| t.as_tabular(Tabular::Present, *it).is_some() && !chosen.contains(it);
                chosen.iter().all(|it| own.contains(it)) && !own.iter().any(drops_them)
            })
        };
        let mut wholes = std::iter::successors(Some(sample), |&it| (*t.head(it) == Head::Index).then(|| t.args(it)[0]));
        let why = match () {
            _ if self.may_overrun(sample) => "a size that counts the `NA` past the end; state the size of the whole",
            _ if wholes.any(is_padded) => {
                "a size that counts the `NA` which `[` gives for each missing label; choose the rows with `which` or `subset`"
            }
            _ => return sample,
        };
        self.opaque(why, Span::default(), &[sample])
    }
}

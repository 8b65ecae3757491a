//! Lists of lists whose rows were each made anew, so that a store into one row changes no other.

use statproof_core::{Comprehension, ExprKind, Indexing, Operator, SequenceKind, Span, Type};
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::trace::ObligationKind;

use super::units::{holds_lists, is_flat_list};
use crate::evaluate::Evaluator;
use crate::evaluate::state::Cell;

impl Evaluator<'_> {
    pub(in crate::evaluate) fn note_rows(&mut self, comprehension: &Comprehension, list: Term) {
        let makes_a_list = matches!(
            comprehension.item.kind,
            ExprKind::Binary(Operator::Multiply | Operator::Add, ..)
                | ExprKind::Comprehension(_)
                | ExprKind::Sequence(..)
        );
        if makes_a_list && comprehension.kind == SequenceKind::List {
            self.note_grid(list);
        }
    }

    pub(super) fn note_grid(&mut self, list: Term) {
        let t = self.t;
        if let &Head::Reference(cell) = t.head(list)
            && self.ordinary.is_unit
            && t.only_run(self.load(list)).is_some()
            && matches!(t.type_of(self.load(list)), Type::Sequence(_, row) if is_flat_list(&row))
        {
            self.ordinary.grids.insert(cell, self.stack.len());
        }
    }

    /// Any other change may give a grid a row that something else has too.
    pub(in crate::evaluate) fn forget_grid(&mut self, cell: Cell) {
        self.ordinary.grids.remove(&cell);
    }

    /// `grid[row][column] = value`. False if that is not what this is.
    pub(in crate::evaluate) fn store_in_grid(
        &mut self,
        style: Indexing,
        grid: Term,
        [row, column]: [&[Term]; 2],
        value: Term,
        span: Span,
    ) -> bool {
        let t = self.t;
        let &Head::Reference(cell) = t.head(grid) else { return false };
        // A caller may be in the middle of an expression that has read a row.
        if self.ordinary.grids.get(&cell) != Some(&self.stack.len()) {
            return false;
        }
        let content = self.load(grid);
        let items = self.index(style, grid, row, span);
        let changed = self.typed_store(Some(style), items, column, value, span);
        let Some(changed) = changed.and_then(|items| self.typed_store(Some(style), content, row, items, span)) else {
            return false;
        };
        self.write(cell, changed);
        // A row that was read from it is held as it was then.
        for other in (0..self.cells.owners.len() as Cell)
            .filter(|other| !self.ordinary.grids.contains_key(other))
            .collect::<Vec<_>>()
        {
            let is_variable = self.cells.owners[other as usize].is_some();
            if self.state.get(other).is_some_and(|held| self.may_hold_row(held, is_variable)) {
                self.havoc(other, "a row that may have been changed since it was read", span);
            }
        }
        true
    }

    fn may_hold_row(&self, value: Term, may_be_one: bool) -> bool {
        let t = self.t;
        match t.view(value) {
            (
                Head::Reference(_)
                | Head::Symbol(_)
                | Head::Opaque(_)
                | Head::Closure(_)
                | Head::Library(_)
                | Head::Range,
                _,
            ) => false,
            _ if self.is_scalar(value) => false,
            (Head::Index, [whole, ..]) if !self.may_hold_row(*whole, true) => false,
            (Head::If, &[_, a, b]) => [a, b].iter().any(|&x| self.may_hold_row(x, may_be_one)),
            _ => match t.type_of(value) {
                of if is_flat_list(&of) => may_be_one,
                of => holds_lists(&of) || !super::units::is_immutable(&of) || t.has(value, Contents::REFERENCE),
            },
        }
    }

    /// A row is no object here, so nothing else would show a change that is made to one.
    pub(in crate::evaluate) fn require_objects(&mut self, values: &[Term], span: Span) {
        let t = self.t;
        let is_row = |&x: &Term| {
            !t.has(x, Contents::REFERENCE)
                && (matches!(t.head(x), Head::Opaque(_))
                    || !matches!(t.head(x), Head::Symbol(_)) && is_flat_list(&t.type_of(x)))
        };
        let is_record = |&x: &Term| self.program.language.has_objects() && t.field_names(&t.type_of(x)).is_some();
        if self.ordinary.is_unit && !self.specifying && values.iter().any(|x| is_row(x) || is_record(x)) {
            let is_harmless = t.truth(self.opaque("a change of a list or a record that is not followed", span, &[]));
            self.require(ObligationKind::Raise, is_harmless, span);
        }
    }
}

//! How many rows and columns a table has.

use statproof_core::Type;
use statproof_logic::term::{Contents, Head, Term};

use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// Whether a value is known to be no vector and no table, where plain code would take any item of a list to be.
    fn is_sure_cell(&self, value: Term) -> bool {
        if self.lenient { self.is_scalar(value) } else { self.is_one_item(value) }
    }

    /// Whether a value is, or may be, a vector, whose `dim` is `NULL`.
    pub(super) fn has_no_rows(&self, value: Term) -> bool {
        let t = self.t;
        let is_vector = match t.view(value) {
            (Head::If, &[_, a, b]) => self.has_no_rows(a) || self.has_no_rows(b),
            (Head::Nothing | Head::Range, _) => true,
            _ => matches!(t.type_of(value), Type::Sequence(..)) || self.is_scalar(value),
        };
        !self.lenient && !self.is_table(value) && !self.is_r_matrix(value) && (is_vector || self.is_data(value))
    }

    /// The number of rows, where it is known. A single value is repeated beside the other columns.
    pub(super) fn number_of_rows(&self, table: Term) -> Option<Term> {
        let t = self.t;
        // What was taken for one row or cell, and is not followed, may be any number of them.
        let is_sure = |part: Term| t.pieces(part).is_some() || self.is_sure_cell(part) || t.has(part, Contents::TEST);
        let are_sure = |parts: Term| t.pieces(parts).is_none_or(|all| all.iter().all(|it| is_sure(it.value)));
        let Some(columns) = self.listed_columns(table) else { return are_sure(table).then(|| t.length(table)) };
        let is_guessed = |column: Term| t.items(column).is_some() && !are_sure(column);
        if self.lenient && !t.has(table, Contents::TEST) && columns.iter().any(|column| is_guessed(column.1)) {
            return None;
        }
        let long: Vec<Term> = columns.iter().map(|it| it.1).filter(|&it| !self.is_sure_cell(it)).collect();
        let Some(&first) = long.first() else { return columns.first().map(|_| Term::ONE) };
        // Samples are shown to be equally long where the table is made.
        let is_as_long = |column: Term| self.height(t.length(column)) == self.height(t.length(first));
        let fits = |&column: &Term| match self.is_data(column) {
            true => self.is_data(first) || is_as_long(column),
            false => t.pieces(column).is_some() && is_as_long(column),
        };
        (self.lenient && t.length(first) != Term::ONE || long.iter().all(fits)).then(|| t.length(first))
    }

    /// What `cbind` was given, and is not followed, may have any number of columns.
    pub(super) fn number_of_columns(&self, table: Term) -> Option<Term> {
        let t = self.t;
        let is_one = |&(_, column): &(Term, Term)| {
            t.pieces(column).is_some() || self.is_data(column) || self.is_sure_cell(column) || self.is_atomic(column)
        };
        let columns = self.listed_columns(table).filter(|_| self.r.matrices.contains(&table));
        columns.is_none_or(|all| all.iter().all(is_one)).then(|| t.length(self.column_names(table)))
    }

    fn is_data(&self, value: Term) -> bool {
        self.samples.contains(&value) || self.t.table_of(value).is_some()
    }
}

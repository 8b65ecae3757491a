//! How many rows and columns a table has.

use statproof_core::{Span, Type, is_among};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use super::narrowing::COUNTS;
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

    pub(super) fn is_two_way_table(&self, value: Term) -> bool {
        self.t.as_tabular(Tabular::Counts, value).is_some_and(|counted| counted.len() > 1)
    }

    /// Some items of a vector or rows of a table. Past the end R gives `NA`, which tests leave out and counts do not.
    pub(super) fn part_of_data(&mut self, whole: Term, positions: Term) -> Term {
        let t = self.t;
        let part = t.make(Head::Index, &[whole, positions]);
        let last = match (t.view(positions), t.items(positions)) {
            _ if self.lenient || !self.is_table(whole) && !self.is_data(whole) => return part,
            ((Head::Slice, &[_, stop, _]), _) if stop != Term::NOTHING => stop,
            (_, Some(listed @ [_, ..])) => t.add(t.greatest(listed), Term::ONE),
            _ => return part,
        };
        // dplyr's `slice` is lowered to `[` too, and stops at the end.
        if self.is_table(whole) {
            self.r.padding.note_clipped(positions)
        } else {
            self.r.padding.note_filled(part)
        }
        if ![t.length(whole), self.height(t.length(whole))].iter().any(|&size| self.follows(t.at_most(last, size))) {
            self.r.overruns.insert(part);
        }
        part
    }

    /// What a function gives, unless it counts rows of which some may be past the end.
    pub(super) fn count_without_overrun(&self, name: &str, count: Term, span: Span) -> Term {
        let t = self.t;
        match is_among(COUNTS, name) && self.may_overrun(count) {
            true if let (Head::Length, &[part]) = t.view(count)
                && let Some(size) = self.filled_size(part) =>
            {
                t.greatest(&[Term::ZERO, size])
            }
            true => {
                self.opaque("the size of a part that may run past the end; state the size of the whole", span, &[count])
            }
            false => count,
        }
    }

    /// Whether a value holds a part that may run past the end, outside its tests and levels.
    pub(in crate::evaluate) fn may_overrun(&self, value: Term) -> bool {
        let t = self.t;
        if self.r.overruns.is_empty() {
            return false;
        }
        // A column of some rows is written as those rows of the column.
        let source = |part: Term| t.table_of(part).unwrap_or(t.base_table(t.args(part)[0]));
        let is_overrun = |part: Term| {
            self.r.overruns.iter().any(|&it| t.args(it)[1..] == t.args(part)[1..] && source(it) == source(part))
        };
        let is_outermost = |head: &Head| matches!(head, Head::Index | Head::Test(_) | Head::Table(Tabular::Levels));
        t.find(&[value], Contents::VARIABLE, is_outermost)
            .into_iter()
            .any(|it| *t.head(it) == Head::Index && is_overrun(it))
    }

    fn is_data(&self, value: Term) -> bool {
        self.samples.contains(&value) || self.t.table_of(value).is_some()
    }
}

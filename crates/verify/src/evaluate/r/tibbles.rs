//! `d[, "y"]`, which is a vector if `d` is a plain data frame, and still a table if it is a tibble or a data.table.

use statproof_catalogue::{Entry, lookup};
use statproof_core::{Span, is_among};
use statproof_logic::term::{Sort, Term};

use crate::evaluate::{Evaluator, Given};

const READ_PLAIN_FRAMES: &str = "r.read.csv r.read.csv2 r.read.table r.read.delim";
/// Like the tests, these give the same for a column and for a table of just that column, or else stop.
const TAKE_EITHER: &str = "unlist sum min max abs sqrt log exp is.na na.omit list print";

impl Evaluator<'_> {
    /// The column that `[` has taken from this table.
    pub(super) fn dropped_column(&mut self, table: Term, column: Term, span: Span) -> Term {
        let table = self.t.base_table(table);
        let reader = self.reader_of(table);
        if self.r.tibbles.contains(&table) || reader.is_some_and(|it| it.contains("read_") || it.contains("fread")) {
            return self.opaque(
                "a column of a tibble or data.table, which `[` leaves a table; use `$`",
                span,
                &[column],
            );
        }
        if self.listed_columns(table).is_none() && !reader.is_some_and(|it| is_among(READ_PLAIN_FRAMES, it)) {
            self.r.undropped.insert(column);
        }
        column
    }

    /// Whether this value is, or is computed from, what may still be a table.
    pub(super) fn may_be_undropped(&self, value: Term) -> bool {
        let (t, undropped) = (self.t, &self.r.undropped);
        !undropped.is_empty()
            && t.sort(value) != Sort::Bool
            && (undropped.contains(&value) || t.itemwise_leaves(value).iter().any(|leaf| undropped.contains(leaf)))
    }

    /// The value, for a use that needs a vector.
    pub(super) fn sure_vector(&self, value: Term, span: Span) -> Term {
        match self.may_be_undropped(value) {
            true => self.opaque("a column that `[` leaves a table if it is a tibble's; use `$`", span, &[value]),
            false => value,
        }
    }

    pub(super) fn require_vectors(&self, name: &str, arguments: &mut [Given], span: Span) {
        let is_test = || lookup(&format!("r.{name}")).iter().any(|entry| matches!(entry, Entry::Test(..)));
        if arguments.iter().any(|it| self.may_be_undropped(it.value)) && !is_among(TAKE_EITHER, name) && !is_test() {
            arguments.iter_mut().for_each(|it| it.value = self.sure_vector(it.value, span));
        }
    }
}

//! Tables, in every language and library. The terms are those of [`statproof_logic::term::Tabular`].
//!
//! Each entry point gives `None` where its value is no table, and the general rule then applies.

mod access;
mod build;
mod comparisons;
mod fit;
mod groups;
mod labels;
mod methods;
mod missing_labels;
mod operations;
mod query;
mod two_levels;

use rustc_hash::FxHashSet;
use statproof_core::{Span, Type};
use statproof_logic::term::{Contents, DROP_MISSING, Fold, Head, Sort, Tabular, Term};

pub(super) use comparisons::Layout;
pub(super) use groups::{AS_SEEN, SORTED};
pub(super) use labels::RowLabels;
pub(super) use missing_labels::MissingLabels;

use super::Evaluator;

const WITH_GAPS: &str = "rows with gaps in their numbers";

impl Evaluator<'_> {
    /// Whether a value is sure to be a table.
    pub(super) fn is_table(&self, value: Term) -> bool {
        let t = self.t;
        match t.view(value) {
            (Head::Table(Tabular::Read | Tabular::Reshaped | Tabular::Assigned | Tabular::Listed), _) => true,
            (Head::Table(Tabular::Rows), &[whole, condition, order]) => {
                let key = t.sort_keys(order).first().copied().unwrap_or(Term::NOTHING);
                self.is_table(whole) || [condition, key].iter().any(|&x| t.table_of(x) == Some(whole))
            }
            (Head::Index, &[whole, part]) => *t.head(part) == Head::Slice && self.is_table(whole),
            (Head::Symbol(symbol), _) => {
                self.tables.contains(&value)
                    || matches!(&symbol.annotation, Some(Type::Named(name, _)) if name.ends_with("DataFrame"))
            }
            _ => false,
        }
    }

    /// Whether a value is taken for a table once it is asked for a column.
    pub(super) fn may_be_table(&self, value: Term) -> bool {
        let t = self.t;
        let is_unknown = match t.view(t.split_rows(value).0) {
            (Head::Apply(name), &[whole, ..]) => {
                name == "pandas.DataFrame"
                    || [DROP_MISSING, "method.astype"].contains(&name.as_str()) && self.may_be_table(whole)
            }
            (head, _) => matches!(head, Head::Symbol(_) | Head::Opaque(_)),
        };
        self.is_table(value) || is_unknown && !self.program.language.uses_statwhy() && !t.has(value, Contents::TEST)
    }

    /// The path of the function that read this very table.
    pub(super) fn reader_of(&self, table: Term) -> Option<&str> {
        let Head::Observation(origin) = self.t.head(self.t.as_tabular(Tabular::Read, table)?[0]) else { return None };
        Some(&origin.what)
    }

    /// The names and columns of a table whose cells are known.
    pub(super) fn listed_columns(&self, table: Term) -> Option<Vec<(Term, Term)>> {
        let entries = self.t.args(self.t.as_tabular(Tabular::Listed, table)?[0]);
        Some(entries.chunks(2).map(|entry| (entry[0], entry[1])).collect())
    }

    /// The table with no columns and no rows.
    fn empty_table(&self) -> Term {
        self.t.tabular(Tabular::Listed, &[self.t.make(Head::Mapping, &[])])
    }

    pub(super) fn listed_table(&self, columns: &[(Term, Term)]) -> Term {
        if columns.is_empty() && !self.lenient {
            return self.opaque("a table that has no columns, but may have rows", Span::default(), &[]);
        }
        let entries: Vec<Term> = columns.iter().flat_map(|&(name, column)| [name, column]).collect();
        // Columns are found by name, also where the program goes by their places.
        if !self.lenient && columns.iter().map(|column| column.0).collect::<FxHashSet<_>>().len() < columns.len() {
            return self.opaque("a table with two columns of one name", Span::default(), &entries);
        }
        self.t.tabular(Tabular::Listed, &[self.t.make(Head::Mapping, &entries)])
    }

    /// A listed table with each column changed; any other table, or a vector, changed as a whole.
    pub(super) fn each_column(&mut self, table: Term, change: &mut dyn FnMut(&mut Self, Term) -> Term) -> Term {
        match self.listed_columns(table) {
            Some(columns) => {
                let changed: Vec<_> = columns.into_iter().map(|(name, column)| (name, change(self, column))).collect();
                self.listed_table(&changed)
            }
            None => change(self, table),
        }
    }

    pub(super) fn column_of(&self, table: Term, name: Term) -> Term {
        match self.listed_columns(table) {
            Some(columns) => match columns.iter().find(|column| column.0 == name) {
                Some(column) => column.1,
                None => self.t.tabular(Tabular::Column, &[table, name]),
            },
            None => self.t.column(table, name),
        }
    }

    /// A vector that `sampled(..., by=...)` names. In `d[name]`, that makes `d` a table.
    pub(super) fn stated_column(&mut self, vector: Term) -> Term {
        let t = self.t;
        let is_argument = |x: Term| matches!(t.head(x), Head::Symbol(_)) && t.sort(x) == Sort::Unknown;
        let column = match t.view(vector) {
            (Head::Index, &[table, name]) if is_argument(table) && is_argument(name) => t.column(table, name),
            _ => vector,
        };
        self.tables.extend(t.table_of(column));
        column
    }

    pub(super) fn row_count(&self, table: Term) -> Term {
        self.t.length(self.listed_columns(table).and_then(|columns| Some(columns.first()?.1)).unwrap_or(table))
    }

    /// The column of which this is the sum, if the count is that of its rows.
    pub(super) fn summed_column(&self, sum: Term, count: Term) -> Option<Term> {
        let t = self.t;
        let (Head::Fold(Fold::Sum), &[column]) = t.view(sum) else { return None };
        let column = self.as_choice_by_row(column);
        let counted = match t.view(count) {
            (Head::Length, &[counted]) => counted,
            (Head::Apply(name), &[counted]) if name == "method.count" && counted == column => counted,
            _ => return None,
        };
        let (own, other) = (t.placement(column), t.placement(counted));
        let table = t.table_of(other.values).unwrap_or_else(|| t.base_table(other.values));
        let is_whole = |values: Term| {
            t.itemwise_leaves(values).iter().all(|&x| !matches!(t.head(x), Head::Index | Head::Apply(_)))
        };
        (own.rows.condition == other.rows.condition
            && t.table_of(column) == Some(table)
            && is_whole(own.values)
            && is_whole(other.values))
        .then_some(column)
    }

    pub(super) fn column_names(&self, table: Term) -> Term {
        let t = self.t;
        match self.listed_columns(table) {
            Some(columns) => t.tuple(&columns.iter().map(|column| column.0).collect::<Vec<_>>()),
            None => t.tabular(Tabular::Names, &[t.split_rows(table).0]),
        }
    }

    pub(super) fn with_column(&mut self, table: Term, name: Term, values: Term, span: Span) -> Term {
        let (t, values) = (self.t, self.resolve(values));
        let Some(mut columns) = self.listed_columns(table) else { return t.with_column(table, name, values) };
        if !columns.iter().all(|column| matches!(t.equal(column.0, name), Term::TRUE | Term::FALSE)) {
            return self.stored("a column whose name is not known", span, table, values, &[name]);
        }
        let first = columns.first().map(|column| column.1);
        let column = match first {
            Some(first) if self.may_be_matched_by_label(values, &columns) => self.apply("aligned", &[values, first]),
            _ => self.beside(first, values),
        };
        match columns.iter_mut().find(|column| column.0 == name) {
            Some(old) => old.1 = column,
            None => columns.push((name, column)),
        }
        self.listed_table(&columns)
    }

    /// An array may be a Series, whose items pandas puts in the rows with their labels. After rows were sorted or
    /// left out, those are other places, unless the array is computed from these very rows.
    fn may_be_matched_by_label(&self, values: Term, columns: &[(Term, Term)]) -> bool {
        let t = self.t;
        self.has_series
            && *t.head(values) == Head::Sequence(statproof_core::SequenceKind::Array)
            && columns.iter().all(|column| t.pieces(column.1).is_none() && !t.mentions(values, column.1))
    }

    /// The rows of a table, or the items of a vector, for which a mask is true.
    pub(super) fn keep_rows(&mut self, table: Term, mask: Term, span: Span) -> Term {
        let (t, mask) = (self.t, self.resolve(mask));
        let by_label = self.program.language.uses_scipy();
        self.each_column(table, &mut |this, column| {
            let (Some(own), Some(chosen)) = (t.pieces(column), t.pieces(mask)) else {
                let is_listed = t.pieces(column).is_some() || t.pieces(mask).is_some();
                return if is_listed {
                    this.apply("rows", &[column, mask])
                } else {
                    t.rows_where(column, this.mask(mask), by_label)
                };
            };
            if this.shape(column) != this.shape(mask) {
                return this.holder("a mask that is not seen to fit its table", span, &[column, mask]);
            }
            let mut keep = chosen.iter().map(|piece| t.truth(piece.value));
            let items =
                t.map_items(t.args(column), &mut |x| t.make(Head::When, &[keep.next().unwrap_or(Term::TRUE), x.value]));
            let kept = t.rebuild(t.head(column), &items);
            // The rows that are left keep their numbers, which are then no longer their positions.
            let has_gaps = by_label && t.pieces(kept).is_some_and(|kept| kept.len() < own.len());
            if has_gaps { this.apply(WITH_GAPS, &[kept]) } else { kept }
        })
    }

    /// A listed column whose old row numbers no longer count.
    fn without_gaps(&self, column: Term) -> Term {
        match self.t.view(column) {
            (Head::Apply(name), &[listed]) if name == WITH_GAPS => listed,
            _ => column,
        }
    }

    /// A vector as a condition on each row, where `~`, `&` and `|` were given columns that hold truth values.
    pub(super) fn mask(&self, vector: Term) -> Term {
        let t = self.t;
        let parts = |args: &[Term]| args.iter().map(|&part| self.mask(part)).collect::<Vec<_>>();
        match t.view(vector) {
            (Head::Apply(name), &[inner]) if name == "~" => t.not(self.mask(inner)),
            (Head::Apply(name), args) if name == "Both" => t.and(&parts(args)),
            (Head::Apply(name), args) if name == "Either" => t.or(&parts(args)),
            _ => t.truth(vector),
        }
    }

    /// Whether an index is a vector of truth values.
    pub(super) fn is_mask(&self, index: Term) -> bool {
        match self.t.pieces(index) {
            Some(pieces) => !pieces.is_empty() && pieces.iter().all(|piece| self.t.sort(piece.value) == Sort::Bool),
            None => self.t.sort(index) == Sort::Bool && (!self.is_scalar(index) || self.t.has(index, Contents::TABLE)),
        }
    }

    pub(super) fn shape(&self, sequence: Term) -> Vec<Term> {
        self.t.map_items(self.t.args(sequence), &mut |_| Term::NOTHING)
    }

    /// A new position that runs over so many items.
    pub(super) fn position_below(&self, count: Term) -> Term {
        let position = self.t.make(Head::Position(0), &[count]);
        if self.positions.contains(&position) {
            self.t.make(Head::Position(self.t.serial()), &[count])
        } else {
            position
        }
    }

    /// What may share its memory with a table or a column. Choosing rows makes a copy.
    pub(super) fn table_sharers(&self, value: Term) -> Vec<Term> {
        let t = self.t;
        let (whole, rows) = t.split_rows(value);
        match t.view(whole) {
            (Head::Table(Tabular::Column | Tabular::Grouped), args) => vec![t.at_rows(args[0], rows)],
            (Head::Table(Tabular::Assigned), &[table, _, values]) => {
                vec![t.at_rows(table, rows), t.at_rows(values, rows)]
            }
            _ => self.listed_columns(whole).into_iter().flatten().map(|column| column.1).collect(),
        }
    }
}

//! Tables that are filtered, split, nested, counted or reshaped.

use statproof_core::SequenceKind::List;
use statproof_core::Span;
use statproof_logic::term::{Contents, Head, Tabular, Term};

use super::frames::SIDE_BY_SIDE;
use super::splitting::Order;
use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

/// Functions that change a table in a way that is not followed row by row.
const RESHAPING: &str =
    "merge left_join inner_join full_join right_join pivot_longer gather melt stack clean_names .recode";

impl Evaluator<'_> {
    /// The table with the tables in one column opened into columns of its own.
    fn unnested(&mut self, table: Term, name: Term, span: Span) -> Option<Term> {
        let t = self.t;
        self.listed_columns(table)?;
        let rows = self.rows_of(table, span);
        let mut complete = true;
        let opened = t.map_items(&rows, &mut |row| {
            let (Head::Record { names, .. }, cells) = t.view(row.value) else { return row.value };
            let part = |(own, &cell): (&statproof_core::Name, &Term)| match Some(own.as_str()) == t.as_text(name) {
                true if !self.is_item_alone(cell) => Given::from(cell),
                _ => Given { name: Some(own.clone()), value: t.sequence(List, &[cell]) },
            };
            let frame = self.frame(&names.iter().zip(cells).map(part).collect::<Vec<_>>());
            complete &= frame.is_some();
            frame.unwrap_or(row.value)
        });
        self.stacked(t.tuple(&opened)).filter(|_| complete)
    }

    /// In plain code, the levels of the column that `pivot_longer` has made from the names of others.
    pub(in crate::evaluate) fn stacked_names(&self, labels: Term) -> Option<Term> {
        let t = self.t;
        let &[table, name] = t.as_tabular(Tabular::Column, labels).filter(|_| self.lenient && self.has_vectors())?
        else {
            return None;
        };
        let &[columns, names_to, _] = t.args(*t.as_tabular(Tabular::Reshaped, table)?.get(2)?) else { return None };
        (names_to == name && t.items(columns)?.len() > 1).then_some(columns)
    }

    pub(super) fn reshaping_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let (t, given) = (self.t, values(arguments));
        let first = given.first().copied().unwrap_or(Term::NOTHING);
        let (is_frame, of_results) = (self.is_table(first), t.has(first, Contents::TEST));
        Some(match (name, &given[..]) {
            (".keep", &[whole, mask]) => {
                let table = self.record_as_table(whole).unwrap_or(whole);
                self.keep_rows(table, mask, span)
            }
            (".moved", &[table, names, anchor, after]) => self.with_columns_moved(table, names, anchor, after, span)?,
            (".some_columns", [_]) => self.some_columns(first, &[], span),
            (".unnest", &[table, column]) => self.unnested(table, column, span)?,
            (".has_column", &[table, column]) => {
                let table = self.record_as_table(table).unwrap_or(table);
                self.listed_columns(table).is_none_or(|all| all.iter().any(|own| own.0 == column)).into()
            }
            ("head", &[whole, ..]) => {
                let count = given.get(1).copied().unwrap_or(t.int(6));
                let is_whole_vector = !is_frame && (self.follows_items() || t.items(whole).is_some());
                let taken = if is_whole_vector { t.least(&[count, t.length(whole)]) } else { count };
                let range = t.make(Head::Range, &[Term::ONE, t.add(taken, Term::ONE), Term::ONE]);
                self.r.padding.note_clipped(t.make(Head::Slice, &[Term::NOTHING, taken, Term::NOTHING]));
                let index = [range, t.make(Head::Slice, &[Term::NOTHING; 3])];
                (t.as_int(count)? > 0).then(|| {
                    self.r_index(statproof_core::Indexing::Subset, whole, &index[..1 + usize::from(is_frame)], span)
                })?
            }
            (_, &[whole, by]) if let Some(order) = Order::of(name) => self.split(whole, by, order, span),
            ("asplit", &[matrix, Term::ONE]) if t.pieces(matrix).is_some() => matrix,
            ("asplit", &[matrix, Term::ONE]) => t.sequence(List, &self.rows_of(matrix, span)),
            ("asplit", &[matrix, _]) => match t.view(matrix) {
                (Head::Apply(own), &[lines]) if own == SIDE_BY_SIDE => lines,
                _ => t.sequence(List, &self.columns_of(matrix, span)),
            },
            ("table", [_] | [_, _]) if arguments.iter().all(|it| it.name.as_deref() != Some("useNA")) => {
                self.in_one_order(t.tabular(Tabular::Counts, &given), span)
            }
            ("complete.cases", [_]) if t.table_of(first).is_some() => t.tabular(Tabular::Present, &[first]),
            ("complete.cases", [_, ..]) if !self.lenient && !of_results => {
                let are_there = |&part: &Term| match t.table_of(part) {
                    Some(_) => Some(t.tabular(Tabular::Present, &[part])),
                    None => self.may_be_table(part).then(|| self.are_complete(part, Term::NOTHING).ok())?,
                };
                t.and(&given.iter().map(are_there).collect::<Option<Vec<_>>>()?)
            }
            (".distinct", &[_, keys, all, ref last @ ..]) => {
                let keys = t.items(keys).filter(|keys| !keys.is_empty()).map_or(Term::NOTHING, |keys| t.tuple(keys));
                self.reshaped(first, keys, "distinct", &[&[keys, all, given[1]], last].concat(), span)
            }
            ("unique", [_]) if is_frame && self.lenient && !of_results => {
                self.reshaped(first, Term::NOTHING, "distinct", &[], span)
            }
            (".wider", _) if !of_results && self.lenient => {
                self.reshaped(first, Term::NOTHING, "pivot_wider", &given[1..], span)
            }
            (".longer" | ".gather", _) if !of_results => self.reshaped(
                first,
                Term::NOTHING,
                if name == ".gather" { "gather" } else { "pivot_longer" },
                &given[1..],
                span,
            ),
            ("stack", [_])
                if let (Head::Record { names, .. }, samples) = t.view(first)
                    && !of_results =>
            {
                let table = |(name, &sample): (&statproof_core::Name, &Term)| {
                    self.listed_table(&[(t.text("values"), sample), (t.text("ind"), t.text(name))])
                };
                let tables: Vec<Term> = names.iter().zip(samples).map(table).collect();
                // Its levels come in the order of the list.
                (names.is_sorted() || self.lenient).then(|| self.bound_rows(&tables))??
            }
            ("aggregate", _) if let Some(table) = self.aggregated(arguments, span) => table,
            _ if RESHAPING.split(' ').any(|own| own == name)
                && !t.has(t.tuple(&given), Contents::TEST)
                && !given.is_empty() =>
            {
                self.reshaped(first, Term::NOTHING, name, &given[1..], span)
            }
            _ => return None,
        })
    }
}

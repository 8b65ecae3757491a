//! Tables that are filtered, split, nested, counted or reshaped.

use statproof_core::SequenceKind::{Array, List};
use statproof_core::Span;
use statproof_logic::term::{Contents, Head, Tabular, Term};

use super::frames::SIDE_BY_SIDE;
use crate::evaluate::calls::values;
use crate::evaluate::tables::SORTED;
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

    /// A table of results whose keys are the levels that its loops ran over falls into the rounds of those loops.
    fn split_by_rounds(&self, table: Term, keys: Term) -> Option<Vec<Term>> {
        let t = self.t;
        let columns = self.listed_columns(table).filter(|_| self.lenient)?;
        let inside = |column: Term| match t.args(column) {
            &[all] if let (Head::Each, [position, rounds @ ..]) = t.view(all) => {
                Some((*position, t.sequence(Array, rounds)))
            }
            _ => None,
        };
        let (position, _) = inside(columns.first()?.1)?;
        let within = |column: Term| inside(column).filter(|own| own.0 == position).map(|own| own.1);
        let keys = t.tuple(&t.args(keys).iter().map(|&key| within(key)).collect::<Option<Vec<_>>>()?);
        // A key is read from the first row of its innermost group, but is the level that its own loop has reached.
        let level = |key: Term| match t.view(key) {
            (Head::Index, &[labels, Term::ZERO]) => {
                let placed = t.placement(labels);
                t.pinned(placed.rows.condition, placed.values).unwrap_or(key)
            }
            _ => key,
        };
        let cells = t.args(keys).iter().flat_map(|&column| t.pieces(column).unwrap_or_default());
        cells.into_iter().any(|cell| t.mentions(level(cell.value), position)).then_some(())?;
        let round = self.listed_table(
            &columns.iter().map(|&(name, column)| Some((name, within(column)?))).collect::<Option<Vec<_>>>()?,
        );
        Some(vec![t.each(position, &self.split_by_rounds(round, keys).unwrap_or(vec![round]))])
    }

    fn split(&mut self, whole: Term, by: Term, span: Span) -> Term {
        let t = self.t;
        let is_each_row = *t.head(by) == Head::Range;
        if is_each_row && self.listed_columns(whole).is_some() {
            let rows = self.rows_of(whole, span);
            return t
                .sequence(List, &t.map_items(&rows, &mut |row| self.record_as_table(row.value).unwrap_or(row.value)));
        }
        let by = if is_each_row { self.column_of(whole, t.text("row number")) } else { by };
        let keys =
            t.items(by).filter(|_| *t.head(by) == Head::Sequence(List)).unwrap_or(std::slice::from_ref(&by)).to_vec();
        if let Some(parts) = self.split_by_rounds(whole, t.tuple(&keys)) {
            return t.sequence(List, &parts);
        }
        let (mut parts, mut names) = (vec![t.tuple(&[&[whole], &keys[..]].concat())], Vec::new());
        for key in 1..=keys.len() {
            parts = self.flat_map(&parts, span, &mut |this, part| {
                let labels = t.args(part)[key];
                names = this.iterate(this.levels(labels, SORTED), span);
                t.map_items(&names, &mut |level| {
                    t.tuple(
                        &t.args(part).iter().map(|&of| this.rows_at(of, labels, level.value, span)).collect::<Vec<_>>(),
                    )
                })
            });
        }
        let list = t.sequence(List, &t.map_items(&parts, &mut |part| t.args(part.value)[0]));
        self.give_names(list, if keys.len() == 1 { t.sequence(Array, &names) } else { Term::NOTHING })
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
            ("split", &[whole, by]) => self.split(whole, by, span),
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

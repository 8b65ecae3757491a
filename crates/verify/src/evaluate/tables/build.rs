//! Tables made from the program's own values, and their rows.

use statproof_core::{Name, SequenceKind, Span};
use statproof_logic::term::{Contents, Fold, Head, Sort, Tabular, Term};

use super::Evaluator;

/// The items of a column in the order of a key, which is not followed further: `[column, key, whether ascending]`.
const SORTED: &str = "sorted by";

impl Evaluator<'_> {
    /// Values as a column next to another. A single value is repeated.
    pub(in crate::evaluate) fn beside(&self, other: Option<Term>, values: Term) -> Term {
        let t = self.t;
        let array = |items: &[Term]| t.sequence(SequenceKind::Array, items);
        match (other.filter(|&other| t.pieces(other).is_some()), t.view(values)) {
            (Some(other), (Head::Sequence(_), _)) if self.shape(other) != self.shape(values) => {
                self.apply("aligned", &[values, other])
            }
            (_, (Head::Sequence(kind), items)) if kind.is_ordered() => array(items),
            (Some(other), _) if self.is_scalar(values) => array(&t.map_items(t.args(other), &mut |_| values)),
            _ => values,
        }
    }

    /// From a mapping of columns, or from rows that are mappings or sequences.
    pub(in crate::evaluate) fn make_table(&mut self, data: Term, names: Term) -> Option<Term> {
        let t = self.t;
        let (data, names) = (self.resolve(data), self.resolve(names));
        let columns: Vec<(Term, Term)> = match t.view(data) {
            (Head::Nothing | Head::Mapping, []) if names == Term::NOTHING => return Some(self.empty_table()),
            _ if self.is_table(data) && names == Term::NOTHING => return Some(data),
            (Head::Mapping, entries) if names == Term::NOTHING => {
                let is_flat = |entry: &[Term]| *t.head(entry[1]) != Head::Mapping;
                entries.chunks(2).all(is_flat).then_some(())?;
                let first = entries.chunks(2).map(|entry| entry[1]).find(|&column| t.pieces(column).is_some());
                let column = |values: Term| self.beside(t.pieces(values).map_or(first, |_| None), values);
                entries.chunks(2).map(|entry| (entry[0], column(entry[1]))).collect()
            }
            (Head::Sequence(kind), rows) if kind.is_ordered() => {
                let first = t.pieces(data)?.first()?.value;
                let names: Vec<Term> = match t.view(first) {
                    _ if names != Term::NOTHING => t.items(names)?.to_vec(),
                    (Head::Mapping, entries) => entries.iter().step_by(2).copied().collect(),
                    _ => return None,
                };
                let cell = |row: Term, at: usize| match t.view(row) {
                    (Head::Mapping, entries) => {
                        entries.chunks(2).find(|entry| entry[0] == names[at]).map(|entry| entry[1])
                    }
                    _ if names.len() == 1 && self.is_scalar(row) => Some(row),
                    _ => t.items(row).filter(|cells| cells.len() == names.len()).map(|cells| cells[at]),
                };
                let column = |at: usize| {
                    let mut complete = true;
                    let cells = t.map_items(rows, &mut |row| {
                        let found = cell(row.value, at);
                        complete &= found.is_some();
                        found.unwrap_or(Term::NOTHING)
                    });
                    complete.then(|| (names[at], t.sequence(SequenceKind::Array, &cells)))
                };
                (0..names.len()).map(column).collect::<Option<_>>()?
            }
            _ => return None,
        };
        Some(self.typed_in_table(&columns).unwrap_or_else(|| self.listed_table(&columns)))
    }

    /// A table of listed rows, with labels that are not followed as its first column.
    pub(in crate::evaluate) fn led_by_labels(&self, table: Term, name: Term, span: Span) -> Option<Term> {
        let (t, columns) = (self.t, self.listed_columns(table)?);
        let first = columns.first().map(|column| column.1).filter(|&first| t.pieces(first).is_some())?;
        let labels = t.map_items(t.args(first), &mut |row| self.opaque("the label of a row", span, &row.positions));
        Some(self.listed_table(&[&[(name, t.sequence(SequenceKind::Array, &labels))], &columns[..]].concat()))
    }

    /// Whether row labels leave a number in an index to mean a position.
    pub(super) fn are_plain_labels(&self, labels: Term) -> bool {
        let (t, labels) = (self.t, self.resolve(labels));
        let is_text = |x: Term| t.sort(x) == Sort::Other;
        labels == Term::NOTHING
            || t.pieces(labels).map_or(t.has(labels, Contents::TABLE), |all| all.iter().all(|x| is_text(x.value)))
    }

    /// The rows of listed tables with the same columns, one table after another.
    pub(in crate::evaluate) fn stacked(&mut self, tables: Term) -> Option<Term> {
        let (t, tables) = (self.t, self.resolve(tables));
        // An empty table is there to be extended.
        let tables = match t.view(tables) {
            (Head::Sequence(kind), [first, rest @ ..]) if !rest.is_empty() && *first == self.empty_table() => {
                return self.stacked(t.sequence(*kind, rest));
            }
            _ => tables,
        };
        let names = self.column_names(t.pieces(tables)?.first()?.value);
        let column =
            |&name: &Term| Some((name, t.sequence(SequenceKind::Array, &self.joined(t.args(tables), names, name)?)));
        let columns = t.items(names)?.iter().map(column).collect::<Option<Vec<_>>>()?;
        Some(self.summary_of_groups(&columns).unwrap_or_else(|| self.listed_table(&columns)))
    }

    /// Rows of data, one for each group and led by its keys, are a table of data like any other.
    fn summary_of_groups(&self, columns: &[(Term, Term)]) -> Option<Term> {
        let t = self.t;
        let listed = self.listed_table(columns);
        let key = |&(name, column): &(Term, Term)| {
            let [cell] = &t.pieces(column)?[..] else { return None };
            let (Head::Index, &[labels, Term::ZERO]) = t.view(cell.value) else { return None };
            let placed = t.placement(labels);
            let level = t.pinned(placed.rows.condition, placed.values)?;
            let (Head::Index, &[levels, position]) = t.view(level) else { return None };
            let is_level = t.as_tabular(Tabular::Levels, levels).is_some() && cell.positions.contains(&position);
            is_level.then_some((name, t.table_of(labels)?, cell.positions.len(), placed.values))
        };
        let keys: Vec<(Term, Term, usize, Term)> = columns.iter().filter_map(key).collect();
        let &(_, table, loops, _) = keys.first()?;
        // A key may have been assigned since, and is then not the column of its name.
        let table = keys.iter().fold(table, |table, &(name, _, _, labels)| match t.column(table, name) == labels {
            true => table,
            false => t.tabular(Tabular::Assigned, &[table, name, labels]),
        });
        let names = t.tuple(&keys.iter().map(|key| key.0).collect::<Vec<_>>());
        // Cells that hold whole samples, and plain code's tests of each row, need the rows to stay listed.
        let holds_more = |column: &(Term, Term)| {
            t.pieces(column.1)
                .is_none_or(|cells| cells.iter().any(|x| t.sort(x.value) == Sort::Other || self.is_table(x.value)))
        };
        (keys.len() == loops && !self.lenient && !columns.iter().any(holds_more) && !t.has(listed, Contents::TEST))
            .then(|| t.tabular(Tabular::Reshaped, &[table, names, self.apply("summarise", &[listed])]))
    }

    fn joined(&self, tables: &[Term], names: Term, name: Term) -> Option<Vec<Term>> {
        let t = self.t;
        let mut cells = Vec::new();
        for &table in tables {
            match t.view(table) {
                (Head::Each, [position, inner @ ..]) => {
                    cells.push(t.each(*position, &self.joined(inner, names, name)?))
                }
                (Head::When, &[guard, inner]) => {
                    cells
                        .extend(self.joined(&[inner], names, name)?.into_iter().filter_map(|cell| t.when(guard, cell)));
                }
                _ => {
                    let column = self.column_of(table, name);
                    (self.column_names(table) == names && t.pieces(column).is_some()).then_some(())?;
                    cells.extend(t.args(column));
                }
            }
        }
        Some(cells)
    }

    pub(in crate::evaluate) fn sorted_rows(&mut self, table: Term, keys: &[Term], ascending: Term) -> Term {
        let t = self.t;
        self.each_column(table, &mut |this, column| {
            if t.has(column, Contents::TEST) || t.pieces(column).is_some() {
                return this.apply(SORTED, &[column, t.tuple(keys), ascending]);
            }
            // Keys are written over the rows as they were before any of them applied.
            let directed =
                |&key: &Term| if ascending == Term::TRUE { key } else { this.apply("descending", &[key, ascending]) };
            t.rows_sorted(column, &keys.iter().map(directed).collect::<Vec<_>>())
        })
    }

    /// A sorted column of results, in the order that it had.
    pub(in crate::evaluate) fn unsorted(&self, column: Term) -> Option<Term> {
        let (Head::Apply(name), &[earlier, ..]) = self.t.view(column) else { return None };
        (name == SORTED).then(|| self.unsorted(earlier).unwrap_or(earlier))
    }

    /// Values that stood beside a column of results before it was sorted, in its present order.
    pub(in crate::evaluate) fn sorted_like(&self, column: Term, values: Term) -> Term {
        match self.t.view(column) {
            (Head::Apply(name), &[earlier, keys, ascending]) if name == SORTED => {
                self.apply(SORTED, &[self.sorted_like(earlier, values), keys, ascending])
            }
            _ => values,
        }
    }

    /// The first item of a column that was sorted by itself, or the first row of a table that was.
    pub(in crate::evaluate) fn first_sorted(&mut self, value: Term) -> Option<Term> {
        let t = self.t;
        let first = |column: Term| match t.view(column) {
            (Head::Apply(name), &[own, keys, Term::TRUE])
                if name == SORTED && t.args(keys).first() == Some(&own) && t.pieces(own).is_some() =>
            {
                Some(t.fold(Fold::Least, own))
            }
            _ => None,
        };
        let Some(columns) = self.listed_columns(value) else { return first(value) };
        columns.iter().any(|column| first(column.1).is_some()).then_some(())?;
        let cell =
            |column: &(Term, Term)| first(column.1).unwrap_or_else(|| t.make(Head::Index, &[column.1, Term::ZERO]));
        self.row(&columns, &columns.iter().map(cell).collect::<Vec<_>>())
    }

    fn row(&self, columns: &[(Term, Term)], cells: &[Term]) -> Option<Term> {
        let names: Box<[Name]> =
            columns.iter().map(|column| self.t.as_text(column.0).map(Name::from)).collect::<Option<_>>()?;
        Some(self.t.make(Head::Record { names, positional: 0 }, cells))
    }

    /// The items that a loop over the rows sees.
    pub(in crate::evaluate) fn rows_of(&mut self, table: Term, span: Span) -> Vec<Term> {
        let t = self.t;
        if let Some(columns) = self.listed_columns(table).filter(|columns| !columns.is_empty())
            && self.row(&columns, &[]).is_some()
            && let Some(rows) = self.zipped(&columns.iter().map(|column| column.1).collect::<Vec<_>>(), span)
        {
            return t.map_items(&rows, &mut |cells| self.row(&columns, t.args(cells.value)).unwrap_or(cells.value));
        }
        let position = self.position_below(t.length(table));
        vec![t.each(position, &[t.make(Head::Index, &[self.apply("rows", &[table]), position])])]
    }

    /// The items that a loop over the columns sees.
    pub(in crate::evaluate) fn columns_of(&mut self, table: Term, span: Span) -> Vec<Term> {
        let names = self.iterate(self.column_names(table), span);
        self.t.map_items(&names, &mut |name| self.column_of(table, name.value))
    }

    /// A table that is not followed row by row. No two of its rows agree in all of `keys`, if that is a tuple.
    pub(in crate::evaluate) fn reshaped(
        &mut self,
        table: Term,
        keys: Term,
        how: &str,
        args: &[Term],
        span: Span,
    ) -> Term {
        let mut parts = vec![self.resolve(table), keys, self.apply(how, args)];
        parts.extend(self.call_back(args, span));
        self.t.tabular(Tabular::Reshaped, &parts)
    }
}

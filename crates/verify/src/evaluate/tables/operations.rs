//! The symbolic meaning of the core operations on tables.

use statproof_catalogue::{Operation, Row, TableOperation};
use statproof_core::{SequenceKind, Span};
use statproof_logic::term::{Contents, Head, Rows, Sort, Tabular, Term, WITH_MISSING};

use super::Evaluator;
use super::access::{BY_LABEL, BY_POSITION};
use super::groups::{AS_COLUMNS, AS_SEEN, BY_GROUP, SORTED};
use crate::evaluate::state::Cell;

/// Reshaping methods after which no row occurs more often than before.
const KEEP_ROWS: &[&str] =
    &["rename", "drop", "fillna", "dropna", "sort_index", "to_frame", "replace", "reset_index", "tail"];

impl Evaluator<'_> {
    /// `None` leaves the call to the next row of the catalogue.
    pub(in crate::evaluate) fn call_table_row(
        &mut self,
        row: &Row,
        path: &str,
        args: &[Term],
        span: Span,
    ) -> Option<Term> {
        let in_place = row.params().iter().position(|param| param.0 == "inplace").map_or(Term::FALSE, |at| args[at]);
        let is_object = matches!(self.t.head(args[0]), Head::Reference(_)) && self.is_table(self.load(args[0]));
        (in_place == Term::FALSE || in_place == Term::TRUE && is_object).then_some(())?;
        self.has_series |= !self.lenient && self.program.language.uses_scipy() && !path.starts_with("numpy.");
        let result = self.operate_on_table(row.operation, path, args, span)?;
        if in_place == Term::FALSE {
            return Some(result);
        }
        let table = self.resolve(result);
        self.update(args[0], span, &mut |_, _| table);
        Some(Term::NOTHING)
    }

    /// What an operation on collections means for a table, a column or its levels.
    pub(in crate::evaluate) fn operate_on_table(
        &mut self,
        operation: Operation,
        path: &str,
        args: &[Term],
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let first = self.load(*args.first()?);
        let levels = t.as_tabular(Tabular::Levels, first);
        let is_column = t.table_of(first).is_some();
        let result = match (operation, args) {
            (Operation::Table(operation), _) => {
                let mut understood = true;
                let result = self.each_alternative(first, &mut |this, first| {
                    let result = this.table_operation(operation, path, first, args, span);
                    understood &= result.is_some();
                    result.map_or(Term::NOTHING, |result| this.as_object(result))
                });
                if self.makes_a_view(operation, path, args) {
                    self.note_shared_data(args[0], result);
                }
                if understood {
                    self.follow_labels(operation, path, args, result, span);
                }
                return understood.then_some(result);
            }
            (Operation::Length, _)
                if path.ends_with("len")
                    && let Some(count) = self.number_of_keys(first, span) =>
            {
                count
            }
            (Operation::Length, _)
                if path.ends_with("len")
                    && let Some(count) = self.number_of_groups(first, span) =>
            {
                count
            }
            // A set has an order of its own.
            (Operation::Collect(SequenceKind::Set), _)
                if !self.lenient
                    && matches!(t.head(first), Head::Table(Tabular::Column | Tabular::Rows))
                    && is_column =>
            {
                return Some(self.allocate(self.levels(first, &format!("order {}", t.serial()))));
            }
            (Operation::Copy, _) if self.is_table(first) => first,
            // An argument may yet turn out to be a table, and must then be told from its copy.
            (Operation::Copy, _)
                if matches!(t.head(first), Head::Symbol(symbol) if symbol.annotation.is_none())
                    && self.may_be_table(first) =>
            {
                return Some(self.allocate(first));
            }
            (Operation::Collect(kind @ (SequenceKind::List | SequenceKind::Tuple)), _)
                if matches!(t.head(first), Head::Table(Tabular::Grouped | Tabular::ByLevel)) =>
            {
                let items = self.iterate(first, span);
                return Some(self.new_sequence(kind, &items));
            }
            (Operation::View, _) if self.is_table(first) => self.apply("values", &[first]),
            (Operation::DropMissing, _) if self.is_table(first) => self.complete_rows(first, Term::NOTHING, span),
            (Operation::IsMissing, _)
                if is_column || t.sort(first) == Sort::Unknown && !t.has(first, Contents::TEST) =>
            {
                t.not(t.tabular(Tabular::Present, &[first]))
            }
            (Operation::Length, _) if is_column || self.is_table(first) && path.ends_with("len") => {
                self.row_count(first)
            }
            (Operation::Collect(SequenceKind::List | SequenceKind::Tuple), _)
                if levels.is_some() || t.as_tabular(Tabular::Names, first).is_some() =>
            {
                return Some(self.allocate(first));
            }
            (Operation::Sorted, &[_, Term::NOTHING, Term::FALSE]) => {
                return Some(self.allocate(self.levels(levels?[0], SORTED)));
            }
            _ => return None,
        };
        Some(self.as_object(result))
    }

    /// Whether the result may be no copy, as is so before pandas 3.
    fn makes_a_view(&self, operation: TableOperation, path: &str, args: &[Term]) -> bool {
        let t = self.t;
        let declines_a_copy = |&options: &Term| {
            *t.head(options) == Head::Mapping
                && t.args(options).chunks(2).any(|it| it[0] == t.text("copy") && it[1] != Term::TRUE)
        };
        match operation {
            TableOperation::Make => path.starts_with("pandas") && self.is_table(self.load(args[0])),
            TableOperation::Head => true,
            TableOperation::Reshape => {
                ["method.tail", "method.transpose", "T"].contains(&path) || args.iter().any(declines_a_copy)
            }
            _ => false,
        }
    }

    /// A change to the table, or to one that `source` holds, may be a change to the other.
    pub(in crate::evaluate) fn note_shared_data(&mut self, source: Term, table: Term) {
        if self.lenient {
            return;
        }
        let (sources, views) = (self.tables_in(source), self.tables_in(table));
        self.cells.views.extend(sources.iter().flat_map(|&a| views.iter().map(move |&b| [a, b])));
    }

    fn tables_in(&self, value: Term) -> Vec<Cell> {
        let t = self.t;
        let objects =
            t.find(&[value, self.load(value)], Contents::REFERENCE, |head| matches!(head, Head::Reference(_)));
        let cell = |object: Term| if let Head::Reference(cell) = t.head(object) { Some(*cell) } else { None };
        objects.into_iter().filter(|&object| self.is_table(self.load(object))).filter_map(cell).collect()
    }

    fn table_operation(
        &mut self,
        operation: TableOperation,
        path: &str,
        first: Term,
        raw: &[Term],
        span: Span,
    ) -> Option<Term> {
        use TableOperation::{
            Aggregate, Apply, Assign, ByLabel, ByPosition, Column, ColumnReference, Convert, Counts, Group, GroupBy,
            IsBetween, IsIn, IsPresent, Keep, KeepComplete, KeepDistinct, LabelledRows, Levels, Make, MakeColumn,
            MakeFromColumns, Names, Pivot, Query, Read, Relabel, Reshape, Select, Stack, ToNumbers,
        };
        let t = self.t;
        let first = self.resolve(first);
        let rest: Vec<Term> = raw[1..].iter().map(|&arg| self.resolve(arg)).collect();
        let method = path.rsplit('.').next().unwrap_or(path);
        let is_vector = !self.is_table(first) && (t.table_of(first).is_some() || t.pieces(first).is_some());
        if let (Make, &[_, labels]) | (MakeColumn, &[labels, _]) = (operation, &rest[..]) {
            self.note_labels(
                if labels == Term::NOTHING && operation == MakeColumn && *t.head(first) == Head::Mapping {
                    first
                } else {
                    labels
                },
                span,
            );
        }
        Some(match (operation, &rest[..]) {
            // Notebooks read the same file again and again.
            (Read, _) if self.lenient && matches!(t.items(first), Some([file, ..]) if t.as_text(*file).is_some()) => {
                let observed = t.tabular(Tabular::Read, &[self.observation(path, span, raw)]);
                *self.files_read.entry(t.tuple(&[first, t.tuple(&rest)])).or_insert(observed)
            }
            (Read, _) => {
                if path.contains("sql") {
                    self.let_out_with_named(raw);
                }
                t.tabular(Tabular::Read, &[self.observation(path, span, raw)])
            }
            (Make, &[names, labels]) if self.are_plain_labels(labels) => self
                .make_table(first, names)
                .filter(|&table| self.lenient || labels == Term::NOTHING || table != self.empty_table())?,
            (MakeFromColumns, _) => self.make_table(first, Term::NOTHING)?,
            (MakeColumn, &[labels, _])
                if self.are_plain_labels(labels) && (*t.head(first) != Head::Mapping || labels == Term::NOTHING) =>
            {
                match t.view(first) {
                    (Head::Mapping, entries)
                        if self.are_plain_labels(t.tuple(&entries.iter().step_by(2).copied().collect::<Vec<_>>())) =>
                    {
                        t.sequence(SequenceKind::Array, &entries.iter().skip(1).step_by(2).copied().collect::<Vec<_>>())
                    }
                    (Head::Sequence(_), _) => self.beside(None, first),
                    (Head::Table(Tabular::ByLevel), entries) if !self.lenient && labels == Term::NOTHING => {
                        t.sequence(SequenceKind::Array, &t.map_items(entries, &mut |entry| t.args(entry.value)[1]))
                    }
                    _ => return (labels == Term::NOTHING && self.samples.contains(&first)).then_some(first),
                }
            }
            // Without `ignore_index` the rows keep their numbers, which then repeat.
            (Stack, _) => {
                let keeps_order = self.lenient || rest.get(1).is_none_or(|&sort| sort == Term::FALSE);
                self.stacked(first).filter(|_| keeps_order && rest.first() != Some(&Term::FALSE))?
            }
            (Names, _) if self.may_be_table(first) => self.column_names(first),
            (Column, &[name]) => self.column_of(first, name),
            (Select, &[names]) => self.selected(
                first,
                if let Some(&[list]) = t.items(names)
                    && t.items(list).is_some()
                {
                    list
                } else {
                    names
                },
            )?,
            (Assign, &[columns]) => t.args(columns).chunks(2).fold(first, |table, entry| {
                let values = self.for_table(table, entry[1], span);
                self.with_column(table, entry[0], values, span)
            }),
            (ColumnReference, _) => t.column(t.tabular(Tabular::Placeholder, &[]), first),
            (Keep, &[conditions]) if self.grouped_column(first, Term::NOTHING).is_none() => {
                let conditions: Vec<Term> =
                    t.items(conditions)?.iter().map(|&x| self.for_table(first, x, span)).collect();
                let is_condition = |&x: &Term| self.is_mask(x) || t.table_of(self.mask(x)).is_some();
                conditions.iter().all(is_condition).then_some(())?;
                let all = self.item_by_item(&conditions, span, &mut |this, x| {
                    t.and(&x.iter().map(|&x| this.mask(x)).collect::<Vec<_>>())
                });
                let kept = self.keep_rows(first, all, span);
                self.each_column(kept, &mut |this, column| this.without_gaps(column))
            }
            (Query, &[text, ..]) => {
                let mask = self.query(first, t.as_text(text)?, span)?;
                self.keep_rows(first, mask, span)
            }
            (KeepComplete, &[names, ..]) if !is_vector => self.complete_rows(first, names, span),
            (KeepDistinct, &[names, ..]) if !is_vector => {
                let keys = if names == Term::NOTHING { names } else { self.as_tuple(names) };
                self.reshaped(first, keys, method, &rest, span)
            }
            (TableOperation::Head, &[Term::ONE])
                if !self.lenient
                    && let Some(firsts) = self.reduce_groups(first, "first", &rest, span) =>
            {
                firsts
            }
            (TableOperation::Head, &[count]) => {
                self.sliced(first, t.make(Head::Slice, &[Term::NOTHING, count, Term::NOTHING]), span)
            }
            (ByLabel | ByPosition, _) => {
                let name = if operation == ByLabel { BY_LABEL } else { BY_POSITION };
                t.make(Head::Construct(name.into()), &raw[..1])
            }
            (TableOperation::Sort, &[names, ascending, ..]) => {
                let keys: Vec<Term> = match names {
                    Term::NOTHING => vec![first],
                    _ => t.args(self.as_tuple(names)).iter().map(|&key| self.labels_of(first, key)).collect(),
                };
                self.sorted_rows(first, &keys, ascending)
            }
            (Relabel, _) => self.relabelled(first, method, &rest, span)?,
            (GroupBy, &[keys, ref options @ ..]) => {
                let keys = match (t.items(keys), options) {
                    (Some([]), [by, ..]) => *by,
                    (Some(&[only]), _) if method == "groupby" || t.items(only).is_some() => only,
                    _ => keys,
                };
                let order = match options {
                    [_, Term::TRUE, Term::FALSE, ..] => AS_COLUMNS,
                    [_, Term::TRUE, ..] if method == "groupby" => BY_GROUP,
                    [_, Term::FALSE, ..] if method == "groupby" => AS_SEEN,
                    // polars gives its groups in a new order each time.
                    _ => &format!("order {}", t.serial()),
                };
                let keeps_missing = method == "groupby" && options[4] != Term::TRUE;
                let order = format!("{order}{}", if keeps_missing { WITH_MISSING } else { "" });
                let groups = (keys != Term::NOTHING && t.items(keys) != Some(&[]))
                    .then(|| self.group_by(first, keys, &order))?;
                // The groups are taken from the table when they are used.
                if let (&Head::Reference(cell), false) = (t.head(raw[0]), self.lenient) {
                    self.cells.borrowed.push((cell, groups));
                }
                groups
            }
            (Group, &[level]) => self.group(first, level, span)?,
            (Aggregate, _) if let Some(table) = self.reduce_groups(first, "agg", &rest, span) => table,
            (Pivot, &[index, ..]) if index != Term::NOTHING => {
                self.reshaped(first, self.as_tuple(index), method, &rest, span)
            }
            (Aggregate | Pivot | Reshape, _) if self.may_be_table(first) || path.starts_with("pandas.") => {
                let earlier =
                    t.as_tabular(Tabular::Reshaped, t.base_table(first)).filter(|_| KEEP_ROWS.contains(&method));
                self.reshaped(first, earlier.map_or(Term::NOTHING, |earlier| earlier[1]), method, &rest, span)
            }
            (Aggregate | Reshape | KeepComplete | KeepDistinct, _) => {
                let parts = [&[first], &rest[..], &self.call_back(&rest, span)].concat();
                self.borrowing(&raw[..1], self.apply(path, &parts))
            }
            (Apply, &[function, axis]) if !t.has(axis, Contents::VARIABLE) && self.is_scalar(axis) => {
                self.applied(first, function, axis, span)
            }
            (LabelledRows | TableOperation::Rows, _) => {
                let rows = self.rows_of(first, span);
                let labelled = |row: Term| t.tuple(&[self.apply("label", &[first, row]), self.as_series(row)]);
                let rows =
                    if operation == LabelledRows { t.map_items(&rows, &mut |row| labelled(row.value)) } else { rows };
                self.new_sequence(SequenceKind::Stream, &rows)
            }
            (Levels, _) if !self.is_table(first) => {
                self.distinct_values(first, if path.starts_with("numpy.") { SORTED } else { AS_SEEN }, span)
            }
            (Counts, _) => t.tabular(Tabular::Counts, &[&[first], &rest[..]].concat()),
            (IsPresent, _) if t.pieces(first).is_none() => t.tabular(Tabular::Present, &[first]),
            (IsPresent, _) => self.apply(path, &[first]),
            (IsIn, &[among]) => self.is_in(first, among, span),
            (IsBetween, &[low, high]) => {
                self.item_by_item(&[first], span, &mut |_, x| t.and(&[t.at_most(low, x[0]), t.at_most(x[0], high)]))
            }
            // A sample has no value that `errors` could make missing.
            (ToNumbers, _) if !self.lenient && is_vector && self.samples.contains(&t.placement(first).values) => first,
            (Convert, &[to]) => {
                let name = match t.head(to) {
                    Head::Library(name) | Head::Text(name) => name.as_str(),
                    _ => "",
                };
                let keeps_labels = ["builtins.str", "str"].contains(&name) && self.has_text_levels(first);
                match keeps_labels
                    || ["builtins.float", "numpy.float64", "float", "float64", "category"].contains(&name)
                {
                    true => self.operate(Operation::View, path, &raw[..1], span),
                    false => self.apply(path, &[first, to]),
                }
            }
            _ => return None,
        })
    }

    pub(in crate::evaluate) fn is_in(&mut self, vector: Term, among: Term, span: Span) -> Term {
        let t = self.t;
        match t.items(among) {
            Some(all) => self.item_by_item(&[vector], span, &mut |_, x| {
                t.or(&all.iter().map(|&y| t.equal(x[0], y)).collect::<Vec<_>>())
            }),
            None => t.truth(self.apply("in", &[vector, among])),
        }
    }

    pub(super) fn as_tuple(&self, names: Term) -> Term {
        self.t.tuple(self.t.items(names).unwrap_or(&[names]))
    }

    /// An expression for this table: a function is called with it, and polars' `col` means its columns.
    pub(super) fn for_table(&mut self, table: Term, expression: Term, span: Span) -> Term {
        let t = self.t;
        if matches!(t.head(expression), Head::Closure(_)) {
            let values = self.call_with(expression, &[table], span);
            self.match_labels(&[table, values], Term::NOTHING, span);
            return self.resolve(values);
        }
        let placeholder = t.tabular(Tabular::Placeholder, &[]);
        let columns = t.columns_in(&[expression]);
        let (references, columns): (Vec<Term>, Vec<Term>) =
            (columns.into_iter().filter(|&x| t.args(x)[0] == placeholder))
                .map(|reference| (reference, self.column_of(table, t.args(reference)[1])))
                .unzip();
        if references.is_empty() {
            return expression;
        }
        let values = self.item_by_item(&columns, span, &mut |_, cells| {
            t.substitute(expression, &references.iter().copied().zip(cells.iter().copied()).collect::<Vec<_>>())
        });
        self.note_call("polars.col", values, self.watched(&[values]), span);
        self.resolve(values)
    }

    fn complete_rows(&mut self, table: Term, names: Term, span: Span) -> Term {
        match self.are_complete(table, names) {
            Ok(mask) => self.keep_rows(table, mask, span),
            Err(columns) => self.each_column(table, &mut |this, column| this.apply("rows", &[column, columns])),
        }
    }

    /// The mask of the rows that have a value in each of these columns; or the columns, where their cells are listed.
    pub(in crate::evaluate) fn are_complete(&self, table: Term, names: Term) -> Result<Term, Term> {
        let t = self.t;
        let names = if names == Term::NOTHING { self.column_names(table) } else { self.as_tuple(names) };
        // All the names together stand for all the columns.
        let columns: Vec<Term> =
            t.items(names).unwrap_or(&[names]).iter().map(|&name| self.column_of(table, name)).collect();
        if columns.iter().any(|&column| t.pieces(column).is_some()) {
            return Err(t.tuple(&columns));
        }
        let present: Vec<Term> = columns.iter().map(|&column| t.tabular(Tabular::Present, &[column])).collect();
        Ok(t.and(&present))
    }

    /// The same rows under new labels, by which they no longer line up with the table that they came from.
    fn renumbered(&mut self, table: Term) -> Term {
        let t = self.t;
        self.each_column(table, &mut |this, column| {
            if t.placement(column).rows == Rows::ALL { this.without_gaps(column) } else { t.rows_sorted(column, &[]) }
        })
    }

    /// A table whose labels have become a column, or the reverse, and so no longer has the same number of columns.
    fn with_other_names(&mut self, table: Term) -> Term {
        let (t, table) = (self.t, self.renumbered(table));
        if self.lenient {
            return table;
        }
        let labels = self.apply("labels", &[table]);
        self.with_column(table, t.text("index"), labels, Span::default())
    }

    fn relabelled(&mut self, value: Term, method: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        match (method, t.as_tabular(Tabular::Column, value), args) {
            // The keys of a reduced column become columns beside it.
            ("reset_index", Some(&[table, _]), [Term::FALSE, ..])
                if t.as_tabular(Tabular::Reshaped, table).is_some() =>
            {
                Some(table)
            }
            ("reset_index", _, [Term::TRUE, ..]) => Some(self.renumbered(value)),
            ("reset_index", _, [_, ..])
                if !self.lenient
                    && let Some(table) = self.led_by_labels(value, t.text("index"), span) =>
            {
                Some(table)
            }
            ("reset_index", _, [_, ..]) if self.may_be_table(value) => Some(self.with_other_names(value)),
            // Numbers as labels would no longer be positions.
            ("set_index", _, &[key, ..])
                if self.may_be_table(value) && self.are_plain_labels(self.column_of(value, key)) =>
            {
                let kept = self.listed_columns(value).filter(|_| !self.lenient).map(|mut all| {
                    all.retain(|column| column.0 != key);
                    self.listed_table(&all)
                });
                Some(match kept {
                    Some(kept) => self.renumbered(kept),
                    None => self.with_other_names(value),
                })
            }
            _ => None,
        }
    }

    /// Calls a function on each group, row, column or item.
    pub(super) fn applied(&mut self, over: Term, function: Term, axis: Term, span: Span) -> Term {
        let t = self.t;
        let is_function = matches!(t.head(function), Head::Closure(_) | Head::Library(_) | Head::Partial);
        let items = match t.view(over) {
            _ if !is_function => None,
            (Head::Table(Tabular::Grouped), _) => {
                self.table_items(over, span).map(|groups| t.map_items(&groups, &mut |group| t.args(group.value)[1]))
            }
            (Head::Sequence(_), items) => Some(items.to_vec()),
            _ if axis == Term::ONE || t.as_text(axis) == Some("columns") => {
                let rows = self.rows_of(over, span);
                Some(t.map_items(&rows, &mut |row| self.as_series(row.value)))
            }
            _ => self.is_table(over).then(|| self.columns_of(over, span)),
        };
        let Some(items) = items else {
            let given = if self.lenient { &[function, over][..] } else { &[function] };
            let parts = [vec![over, function], self.call_back(given, span)].concat();
            return self.apply("apply", &parts);
        };
        let results = self.flat_map(&items, span, &mut |this, item| vec![this.call_with(function, &[item], span)]);
        let array = self.new_sequence(SequenceKind::Array, &results);
        self.label_by_group(array, over, span);
        array
    }
}

//! The methods whose meaning depends on what they are called on, or on the form of their arguments.

use statproof_core::{Name, SequenceKind, Span};
use statproof_logic::term::{Head, Tabular, Term};

use super::{AS_SEEN, Evaluator, SORTED};
use crate::evaluate::Given;
use crate::evaluate::calls::values;

/// Methods of tables, columns and groups that change nothing, although other objects' methods of these names may.
const READERS: &[&str] = &[
    "add",
    "cummax",
    "cummin",
    "div",
    "ewm",
    "expanding",
    "mask",
    "memory_usage",
    "mul",
    "pow",
    "rolling",
    "sub",
    "transform",
    "where",
];

impl Evaluator<'_> {
    pub(in crate::evaluate) fn table_method(
        &mut self,
        object: Term,
        name: &str,
        arguments: &[Given],
        span: Span,
    ) -> Option<Term> {
        let (t, content) = (self.t, self.load(object));
        let is_list = |x: &Given| matches!(t.head(x.value), Head::Library(path) if path == "builtins.list");
        match (name, arguments) {
            ("item", [])
                if let Some(&[only]) = t.items(content)
                    && self.is_scalar(only) =>
            {
                Some(only)
            }
            // pandas divides by n - 1 and NumPy by n, and a column's values are not told from the column.
            ("std" | "var", []) if !self.lenient && t.table_of(content).is_some() => {
                Some(self.apply(&format!("method.{name}"), &[content, t.int(t.serial().into())]))
            }
            ("nunique", []) if t.table_of(content).is_some() => Some(t.length(self.levels(content, SORTED))),
            _ if self.is_table(content)
                && let Some(table) = self.edited(object, name, arguments, span) =>
            {
                Some(table)
            }
            _ if self.lenient => self.reduce_groups(object, name, &values(arguments), span),
            ("pipe", [function, rest @ ..]) if self.is_table(content) && function.name.is_none() => {
                Some(self.call(function.value, [&[object.into()], rest].concat(), span))
            }
            ("collect" | "lazy", []) if self.is_polars(content) => Some(self.as_object(content)),
            ("to_series" | "squeeze", []) if let Some(&[(_, only)]) = self.listed_columns(content).as_deref() => {
                Some(only)
            }
            ("partition_by", [key]) if self.is_polars(content) && t.as_text(key.value).is_some() => {
                let groups = self.table_items(self.group_by(content, key.value, AS_SEEN), span)?;
                Some(self.new_sequence(SequenceKind::List, &t.map_items(&groups, &mut |group| t.args(group.value)[1])))
            }
            ("filter", [_, ..]) if self.is_polars(content) && arguments.iter().all(|x| x.name.is_some()) => {
                let is_at = |x: &Given| {
                    t.equal(self.column_of(content, t.text(x.name.as_deref().unwrap_or_default())), x.value)
                };
                let rows = self.keep_rows(content, t.and(&arguments.iter().map(is_at).collect::<Vec<_>>()), span);
                Some(self.as_object(rows))
            }
            ("agg" | "aggregate", [function])
                if is_list(function) && t.as_tabular(Tabular::Grouped, content).is_some() =>
            {
                Some(self.applied(content, function.value, Term::ZERO, span))
            }
            ("to_dict", []) if let Some(&(_, level)) = self.cells.by_group.iter().find(|known| known.0 == object) => {
                let mapping =
                    self.mapping_of(&t.map_items(self.labelled(content, level)?, &mut |x| t.tuple(&[level, x.value])))?;
                Some(self.allocate(mapping))
            }
            _ if READERS.contains(&name)
                && (self.is_table(content)
                    || t.table_of(content).is_some()
                    || t.as_tabular(Tabular::Grouped, content).is_some())
                && arguments
                    .iter()
                    .enumerate()
                    .all(|(at, x)| x.name.as_deref().map_or(at < 2, |option| option != "inplace")) =>
            {
                let given = values(arguments);
                let parts = [vec![content], given.clone(), self.call_back(&given, span)].concat();
                Some(self.apply(&format!("method.{name}"), &parts))
            }
            // What `column.str` and `column.dt` offer changes nothing.
            _ if matches!(t.head(content), Head::Apply(path) if path == "str" || path == "dt")
                && !self.knows(&format!("method.{name}")) =>
            {
                Some(self.apply(&format!("method.{name}"), &[vec![content], values(arguments)].concat()))
            }
            ("unstack", _) if let Some(counts) = self.crossed(content, arguments) => Some(counts),
            _ => self.reduce_groups(object, name, &values(arguments), span),
        }
    }

    fn is_polars(&self, table: Term) -> bool {
        self.reader_of(self.t.base_table(table)).is_some_and(|path| path.starts_with("polars."))
    }

    /// What a method gives that renames, drops, converts or fills the columns that it names, and leaves the others alone.
    fn edited(&mut self, object: Term, method: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let named = |name: &str| arguments.iter().find(|x| x.name.as_deref() == Some(name)).map(|x| x.value);
        let positional: Vec<Term> = arguments.iter().filter(|x| x.name.is_none()).map(|x| x.value).collect();
        let (table, in_place) = (self.load(object), method == "__delitem__" || named("inplace") == Some(Term::TRUE));
        let by_columns = named("axis").is_some_and(|axis| axis == Term::ONE || t.as_text(axis) == Some("columns"));
        let is_known = |option: &str| ["columns", "inplace"].contains(&option) || option == "axis" && by_columns;
        (arguments.iter().flat_map(|x| &x.name).all(|option| is_known(option))
            && named("inplace").is_none_or(|flag| matches!(flag, Term::TRUE | Term::FALSE))
            && (!in_place || matches!(t.head(object), Head::Reference(_))))
        .then_some(())?;
        let names_columns =
            by_columns || self.is_polars(table) || ["astype", "fillna", "__delitem__"].contains(&method);
        let subject = match (named("columns"), &positional[..]) {
            (Some(columns), []) => self.resolve(columns),
            (None, [_, ..]) if method == "with_columns" => t.tuple(&positional),
            (None, &[columns]) if names_columns => self.resolve(columns),

            _ => return None,
        };
        let entries = t.args(subject).chunks(2).filter(|_| *t.head(subject) == Head::Mapping);
        let changes: Vec<(Term, Option<Term>)> = match method {
            "drop" | "__delitem__" => t.args(self.as_tuple(subject)).iter().map(|&name| (name, None)).collect(),
            "rename" => {
                let moved = entries.clone().map(|entry| (entry[1], Some(self.column_of(table, entry[0]))));
                entries.map(|entry| (entry[0], None)).chain(moved).collect()
            }
            "fillna" if !by_columns => entries
                .map(|x| (x[0], Some(self.apply("method.fillna", &[self.column_of(table, x[0]), x[1]]))))
                .collect(),
            "astype" if !self.lenient => entries
                .map(|x| {
                    (
                        x[0],
                        Some(self.call_method(self.column_of(table, x[0]), &"astype".into(), vec![x[1].into()], span)),
                    )
                })
                .collect(),
            "with_columns" => {
                let columns = t.args(subject);
                let aliased = |&column: &Term| match t.view(self.resolve(column)) {
                    (Head::Apply(path), &[values, name]) if path == "method.alias" => {
                        Some((name, Some(self.for_table(table, values, span))))
                    }
                    // Without a name, the result replaces the column that it is computed from.
                    _ if self.lenient
                        && let &[own] = &t.columns_in(&[self.resolve(column)])[..] =>
                    {
                        Some((t.args(own)[1], Some(self.for_table(table, self.resolve(column), span))))
                    }
                    _ => None,
                };
                columns.iter().map(aliased).collect::<Option<_>>()?
            }
            _ => return None,
        };
        (!changes.is_empty() && changes.iter().all(|change| t.as_text(change.0).is_some())).then_some(())?;
        let edited =
            changes.into_iter().fold(table, |table, (name, values)| match (values, self.listed_columns(table)) {
                (None, Some(columns)) => {
                    self.listed_table(&columns.into_iter().filter(|x| x.0 != name).collect::<Vec<_>>())
                }
                _ => self.with_column(table, name, values.unwrap_or(Term::NOTHING), span),
            });
        // A listed table shows the order of its columns, which only dropping is sure to keep.
        (method != "rename" || self.listed_columns(table).is_none()).then_some(())?;
        Some(if in_place && self.update(object, span, &mut |_, _| edited) {
            Term::NOTHING
        } else {
            self.allocate(edited)
        })
    }

    /// `groupby([a, b]).size().unstack(fill_value=0)`, which is a cross-tabulation.
    fn crossed(&self, sizes: Term, arguments: &[Given]) -> Option<Term> {
        let t = self.t;
        let &[table, keys, how] = t.as_tabular(Tabular::Reshaped, sizes)? else { return None };
        let fills_zero = matches!(arguments, [Given { name: Some(name), value: Term::ZERO }] if name == "fill_value");
        let names = t.items(keys).filter(|names| names.len() == 2 && names.iter().all(|&x| t.as_text(x).is_some()))?;
        (how == self.apply("size", &[]) && (fills_zero || arguments.is_empty()))
            .then(|| t.tabular(Tabular::Counts, &[self.column_of(table, names[0]), self.column_of(table, names[1])]))
    }

    /// Notes that an array has an item for each of these groups, under its level.
    pub(super) fn label_by_group(&mut self, array: Term, grouped: Term, span: Span) {
        let t = self.t;
        if t.as_tabular(Tabular::Grouped, grouped).is_some()
            && !self.lenient
            && let Some([group]) = self.table_items(grouped, span).and_then(|all| t.pieces(t.tuple(&all))).as_deref()
        {
            self.cells.by_group.push((array, t.args(group.value)[0]));
        }
    }

    /// The items of an array, if they are still one for each level.
    fn labelled(&self, array: Term, level: Term) -> Option<&[Term]> {
        let t = self.t;
        let [item] = &t.pieces(array)?[..] else { return None };
        (item.guard == Term::TRUE && item.positions[..] == t.free_positions(level)).then(|| t.args(array))
    }

    /// `by_group[level]` for a level that is text: what was made of that group, or its one reduced value.
    pub(in crate::evaluate) fn value_of_group(&mut self, whole: Term, level: Term) -> Option<Term> {
        let t = self.t;
        let &(_, own) = self.cells.by_group.iter().find(|known| known.0 == whole && t.as_text(level).is_some())?;
        let entries = t.map_items(self.labelled(self.resolve(whole), own)?, &mut |item| t.tuple(&[own, item.value]));
        self.value_at_key(t.tabular(Tabular::ByLevel, &entries), level)
    }

    /// For `groupby(key).column.sum()`, or with `how` for that part of `groupby(key).column.agg([...])`: the column, the
    /// labels, and the name of the reduction.
    fn reduced(&self, summary: Term, how: Option<Term>) -> Option<(Term, Term, &str)> {
        let t = self.t;
        let &[reshaped, picked] = t.as_tabular(Tabular::Column, summary).filter(|_| !self.lenient)? else {
            return None;
        };
        let &[table, keys, reduction] = t.as_tabular(Tabular::Reshaped, reshaped)? else { return None };
        let (&[key], Head::Apply(method)) = (t.items(keys)?, t.head(reduction)) else { return None };
        let reducer = match (how, t.args(reduction)) {
            (None, []) => method.as_str(),
            (Some(how), &[all]) if method == "agg" && t.items(all)?.contains(&how) => t.as_text(how)?,
            _ => return None,
        };
        t.as_text(key).map(|_| (self.column_of(table, picked), self.column_of(table, key), reducer))
    }

    /// One level's sum or count in such a summary.
    pub(super) fn counted_group(&mut self, summary: Term, level: Term, how: Option<Term>, span: Span) -> Option<Term> {
        let (values, labels, reducer) =
            self.reduced(summary, how).filter(|found| ["sum", "count", "size"].contains(&found.2))?;
        let reducer = Name::from(reducer);
        let values = self.rows_at(values, labels, level, span);
        Some(if reducer == "size" {
            self.t.length(values)
        } else {
            self.call_method(values, &reducer, Vec::new(), span)
        })
    }

    /// The column and the labels of which these are the sums and the counts of all the levels.
    pub(in crate::evaluate) fn counted_groups(&self, sums: Term, counts: Term) -> Option<[Term; 2]> {
        let part = |vector: Term| match self.t.view(vector) {
            (Head::Index, &[summary, how]) => self.reduced(summary, Some(how)),
            _ => self.reduced(vector, None),
        };
        let ((values, labels, "sum"), (counted, same, "count" | "size")) = (part(sums)?, part(counts)?) else {
            return None;
        };
        (values == counted && labels == same).then_some([values, labels])
    }
}

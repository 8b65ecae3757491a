//! Indexing tables, and storing into them.

use statproof_core::{Indexing, SequenceKind, Span, Type};
use statproof_logic::term::{Contents, DROP_MISSING, Head, Sort, Tabular, Term};

use super::Evaluator;

/// What pandas' `loc` and `iloc` give: the object, waiting for its index.
pub(super) const BY_LABEL: &str = "loc";
pub(super) const BY_POSITION: &str = "iloc";

impl Evaluator<'_> {
    /// `table.name`, where that is no method or attribute.
    pub(in crate::evaluate) fn table_field(&mut self, content: Term, name: &str) -> Option<Term> {
        if name == "ngroups" && self.t.as_tabular(Tabular::Grouped, content).is_some() {
            return self.number_of_groups(content, Span::default());
        }
        let name = self.t.text(name);
        let column = self
            .grouped_column(content, name)
            .or_else(|| self.may_be_table(content).then(|| self.column_of(content, name)));
        column.inspect(|&column| self.note_series(column))
    }

    pub(in crate::evaluate) fn table_index(&mut self, content: Term, index: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        if let Some((is_by_label, object)) = self.locator(content) {
            let located =
                self.each_alternative(self.resolve(object), &mut |this, x| this.locate(is_by_label, x, index, span));
            return Some(self.as_object(located));
        }
        let &[at] = index else { return None };
        if self.program.language.uses_statwhy()
            || matches!(t.head(content), Head::If | Head::Population(..))
            || t.sort(content).is_number() && self.is_scalar(content)
            || *t.head(at) == Head::If
        {
            return None;
        }
        let is_vector = t.sort(content) != Sort::Other && !self.is_declared_list(content);
        let is_flag = t.table_of(at).is_some()
            || matches!(t.head(at), Head::Apply(_))
                && t.sort(self.mask(at)) == Sort::Bool
                && self.mask(at) != t.truth(at);
        let chosen = match t.view(at) {
            (Head::Text(_), _) if let Some(count) = self.counted_group(content, at, None, span) => count,
            _ if let Some(column) = self.grouped_column(content, at) => column,
            _ if let Some(value) = self.value_at_key(content, at) => return Some(value),
            _ if let (Head::Apply(name), &[whole], Term::ZERO) = (t.head(content), t.args(content), at)
                && name == "shape" =>
            {
                self.row_count(whole)
            }
            // A sample is finite, so either mask only drops what is missing.
            _ if is_vector
                && [t.tabular(Tabular::Present, &[content]), self.apply("numpy.isfinite", &[content])]
                    .contains(&at) =>
            {
                self.apply(DROP_MISSING, &[content])
            }
            _ if self.is_mask(at) && (self.is_table(content) || is_vector && t.pieces(at).is_none()) => {
                self.keep_rows(content, at, span)
            }
            // A result's column with a single row, by that row's label.
            (Head::Text(_), _)
                if let (Head::Sequence(SequenceKind::Array), Some(&[only])) = (t.head(content), t.items(content)) =>
            {
                only
            }
            _ if !self.may_be_table(content) => return None,
            _ if is_flag && t.table_of(self.mask(at)).is_some() => self.keep_rows(content, at, span),
            (Head::Slice, _) if self.is_table(content) => self.sliced(content, at, span),
            (Head::Sequence(_), _) => self.selected(content, at)?,
            _ if self.is_name(at) || self.is_table(content) && t.sort(at) == Sort::Unknown => {
                self.column_of(content, at)
            }
            _ => return None,
        };
        Some(self.as_object(chosen))
    }

    pub(in crate::evaluate) fn is_name(&self, value: Term) -> bool {
        match self.t.view(value) {
            (Head::Text(_) | Head::Format, _) => true,
            (Head::Symbol(symbol), _) => symbol.annotation == Some(Type::Text),
            (Head::Index, &[names, at]) => self.t.sort(at) == Sort::Int && self.are_names(names),
            _ => false,
        }
    }

    fn are_names(&self, value: Term) -> bool {
        match self.t.view(value) {
            (Head::Index, &[names, _]) => self.are_names(names),
            (head, _) => *head == Head::Table(Tabular::Names),
        }
    }

    /// A table of the named columns.
    pub(super) fn selected(&self, table: Term, names: Term) -> Option<Term> {
        let names = self.t.items(names).filter(|names| names.iter().all(|&name| self.is_name(name)))?;
        Some(self.listed_table(&names.iter().map(|&name| (name, self.column_of(table, name))).collect::<Vec<_>>()))
    }

    pub(super) fn sliced(&mut self, table: Term, slice: Term, span: Span) -> Term {
        let t = self.t;
        if t.args(slice).iter().all(|&bound| bound == Term::NOTHING) {
            return table;
        }
        self.each_column(table, &mut |this, column| match t.pieces(column) {
            // What is left keeps its row numbers, so only a slice from the start is a sequence again.
            Some(_) if matches!(t.args(slice), [Term::NOTHING, _, Term::NOTHING]) => {
                let part = this.index(Indexing::Wrapping, column, &[slice], span);
                this.resolve(part)
            }
            _ => t.make(Head::Index, &[column, slice]),
        })
    }

    /// A table becomes an object, so that two names can share what is stored in it.
    pub(super) fn as_object(&mut self, value: Term) -> Term {
        self.note_series(value);
        if self.is_table(value) { self.allocate(value) } else { value }
    }

    fn note_series(&mut self, value: Term) {
        self.series
            .extend((self.has_series && *self.t.head(value) == Head::Sequence(SequenceKind::Array)).then_some(value));
    }

    /// Whether it is by label, and the object.
    fn locator(&self, value: Term) -> Option<(bool, Term)> {
        match self.t.view(value) {
            (Head::Construct(name), &[object])
                if !self.program.language.uses_statwhy() && [BY_LABEL, BY_POSITION].contains(&name.as_str()) =>
            {
                Some((name == BY_LABEL, object))
            }
            _ => None,
        }
    }

    fn locate(&mut self, is_by_label: bool, content: Term, index: &[Term], span: Span) -> Term {
        let t = self.t;
        let is_all = |at: Term| *t.head(at) == Head::Slice && t.args(at).iter().all(|&bound| bound == Term::NOTHING);
        let unfollowed = |this: &Self| {
            t.make(
                Head::Index,
                &[&[this.apply(if is_by_label { BY_LABEL } else { BY_POSITION }, &[content])], index].concat(),
            )
        };
        if let (true, &[level, ref how @ ..]) = (is_by_label, index)
            && how.len() < 2
            && !t.has(level, Contents::VARIABLE)
            && self.is_scalar(level)
            && let Some(count) = self.counted_group(content, level, how.first().copied(), span)
        {
            return count;
        }
        let (rows, part) = match *index {
            [rows] => (rows, content),
            [rows, columns] if is_all(columns) => (rows, content),
            [rows, name]
                if is_by_label && let (Head::Record { .. }, Head::Text(name)) = (t.head(content), t.head(name)) =>
            {
                let column = self.field(content, name, span);
                (rows, self.resolve(column))
            }
            [rows, names] if is_by_label && let Some(table) = self.selected(content, names) => (rows, table),
            [rows, name]
                if is_by_label
                    && (self.is_name(name) || t.sort(name) == Sort::Unknown && !t.has(name, Contents::TABLE)) =>
            {
                (rows, self.column_of(content, name))
            }
            [rows, at] if !is_by_label && t.sort(at) == Sort::Int => {
                let name = self.index(Indexing::Wrapping, self.column_names(content), &[at], span);
                (rows, self.column_of(content, name))
            }
            _ => return unfollowed(self),
        };
        match t.view(part) {
            _ if is_all(rows) => part,
            _ if self.is_mask(rows) => self.keep_rows(part, rows, span),
            _ if !is_by_label && *t.head(rows) == Head::Slice => self.sliced(part, rows, span),
            _ if t.items(part).is_some_and(|items| items.len() == 1) && self.is_scalar(rows) => t.args(part)[0],
            (Head::Sequence(_), _) if t.sort(rows) == Sort::Int => self.index(Indexing::Wrapping, part, &[rows], span),
            _ if !is_by_label
                && rows == Term::ZERO
                && let Some(first) = self.first_sorted(part) =>
            {
                self.as_series(first)
            }
            _ => unfollowed(self),
        }
    }

    /// `table[name] = values` and `table.loc[rows, name] = values`. False where the object is no table.
    pub(in crate::evaluate) fn store_in_table(
        &mut self,
        object: Term,
        is_field: bool,
        index: &[Term],
        value: Term,
        span: Span,
    ) -> bool {
        let t = self.t;
        let index: Vec<Term> = index.iter().map(|&part| self.resolve(part)).collect();
        let (locator, given, value) = (self.locator(object), value, self.resolve(value));
        let object = locator.map_or(object, |locator| locator.1);
        let table = self.load(object);
        if let (None, &[name], Head::Symbol(_)) = (locator, &index[..], t.head(table))
            && !is_field
            && self.is_table(table)
            && self.is_name(name)
        {
            // An argument is no object here, so only the variables that hold it are seen to gain the column.
            let holders: Vec<_> = (0..self.cells.owners.len() as u32)
                .filter(|&cell| self.cells.owners[cell as usize].is_some() && self.state.get(cell) == Some(table))
                .collect();
            let changed = self.with_column(table, name, value, span);
            self.note_change(table, span);
            self.spoil(&[table], "a table that is changed in place here", span);
            let changed = self.allocate(changed);
            holders.into_iter().for_each(|cell| self.write(cell, changed));
            return true;
        }
        if !matches!(t.head(object), Head::Reference(_)) || !self.is_table(table) && locator.is_none() {
            return false;
        }
        let changed = match (locator, &index[..]) {
            // `table.columns = names` and `table.index = labels`
            (None, &[name])
                if is_field
                    && t.as_text(name)
                        .is_some_and(|name| self.knows(&statproof_catalogue::member("attribute", name))) =>
            {
                match (self.listed_columns(table), t.items(value)) {
                    (Some(columns), Some(names))
                        if t.as_text(name) == Some("columns") && names.len() == columns.len() =>
                    {
                        self.listed_table(
                            &names.iter().zip(columns).map(|(&name, column)| (name, column.1)).collect::<Vec<_>>(),
                        )
                    }
                    _ => self.reshaped(table, Term::NOTHING, "relabel", &[name, value], span),
                }
            }
            (None, &[name]) if self.is_name(name) => {
                let changed = self.with_column(table, name, value, span);
                self.match_labels(&[table, given], changed, span);
                changed
            }
            (Some((true, _)), &[rows, name])
                if self.is_name(name)
                    && self.is_table(table)
                    && self.listed_columns(table).is_none()
                    && t.sort(rows) == Sort::Bool =>
            {
                let old = self.column_of(table, name);
                self.forget(&[old].into_iter().collect(), "a column that is changed in place here", span);
                self.with_column(table, name, self.apply("replace", &[rows, value, old]), span)
            }
            _ => {
                let why = "a table that is changed in place here";
                self.spoil(&[object], why, span);
                self.stored(why, span, table, value, &index)
            }
        };
        self.update(object, span, &mut |_, _| changed)
    }
}

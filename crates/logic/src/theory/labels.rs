//! Which columns of a table are fixed labels, and which are outcomes.

use statproof_core::Word;

use super::Theory;
use crate::term::{Contents, DROP_MISSING, Head, Placement, Tabular, Term};
use crate::trace::EventKind;

impl Theory<'_> {
    /// Finds the columns that are sampled or tested, and those that choose their rows.
    pub(super) fn find_outcomes(&mut self) {
        let t = self.terms;
        let (mut samples, mut labels) = (Vec::new(), Vec::new());
        for (at, stated) in self.stated.iter().enumerate() {
            let (Head::Statement(word), args) = t.view(stated.term) else { continue };
            if *word == Word::Sampled {
                samples.push(args[0]);
                labels.extend(args.iter().skip(2).flat_map(|&by| self.columns_in(by)));
            }
            for &arg in args {
                self.stated_by_values.entry(t.placement(arg).values).or_default().push(at);
            }
        }
        let mut outcomes: Vec<Term> = samples.iter().flat_map(|&x| self.columns_in(x)).collect();
        for event in self.trace.history.iter().filter(|event| event.role.is_none()) {
            if let EventKind::Test { test, .. } = event.kind {
                let tested = t.samples(test).iter().flat_map(|&x| self.columns_in(x));
                outcomes.extend(tested.filter(|column| !labels.contains(column)));
                samples.extend(t.samples(test));
            }
        }
        self.outcomes.extend(outcomes);
        self.conditioned.extend(labels);
        for rows in t.find(&samples, Contents::TABLE, |head| *head == Head::Table(Tabular::Rows)) {
            for condition in t.conjuncts(t.split_rows(rows).1.condition) {
                let is_presence = t.as_tabular(Tabular::Present, condition).is_some();
                self.conditioned.extend(if is_presence { vec![condition] } else { t.itemwise_leaves(condition) });
            }
        }
    }

    /// Whether the number of these rows tells nothing of any tested sample: they are chosen only by `by=` labels, or
    /// by columns that choose the rows of every test.
    pub(super) fn has_neutral_count(&self, rows: Term) -> bool {
        let t = self.terms;
        let choosers = |term: Term| {
            let mut conditions = t.conjuncts(t.placement(term).rows.condition);
            conditions.retain(|&x| !t.as_tabular(Tabular::Present, x).is_some_and(|of| self.outcomes.contains(&of[0])));
            conditions.iter().flat_map(|&condition| self.columns_in(condition)).collect::<Vec<Term>>()
        };
        let is_by = |column: &Term| {
            self.stated.iter().any(|x| matches!(t.view(x.term), (Head::Statement(Word::Sampled), &[_, _, by]) if self.columns_in(by).contains(column)))
        };
        let tested =
            self.trace.history.iter().filter(|event| event.role.is_none()).flat_map(|event| match event.kind {
                EventKind::Test { test, .. } => t.samples(test),
                EventKind::Reported { .. } => &[Term::NOTHING],
            });
        choosers(rows)
            .iter()
            .all(|column| is_by(column) || tested.clone().all(|&sample| choosers(sample).contains(column)))
    }

    /// Whether a term is a label that may be taken as fixed. Any other column may tell of the outcome, and so choose
    /// what is tested by how it will turn out.
    fn is_given_label(&self, term: Term) -> bool {
        let t = self.terms;
        let is_given = |leaf: Term| t.as_tabular(Tabular::Column, leaf).is_none() || self.conditioned.contains(&leaf);
        self.is_label(term) && t.itemwise_leaves(term).into_iter().all(is_given)
    }

    /// The columns whose values make up a term, as against those that only choose its rows.
    fn columns_in(&self, term: Term) -> Vec<Term> {
        let t = self.terms;
        let (mut columns, mut pending, mut seen) = (Vec::new(), vec![term], rustc_hash::FxHashSet::default());
        while let Some(part) = pending.pop() {
            match t.view(part) {
                _ if !t.has(part, Contents::TABLE) || !seen.insert(part) => {}
                (Head::Table(Tabular::Column), _) => columns.push(part),
                (Head::Table(Tabular::Rows) | Head::Index, args) => pending.push(args[0]),
                (_, args) => pending.extend(args.iter().rev()),
            }
        }
        columns
    }

    /// Whether each item comes from the labels in its own row, and from fixed values.
    pub fn is_label(&self, term: Term) -> bool {
        let t = self.terms;
        t.itemwise_leaves(term).into_iter().all(|leaf| match t.view(leaf) {
            (Head::Table(Tabular::Column), &[table, name]) => {
                !self.outcomes.contains(&leaf) && self.has_fixed_rows(table) && self.is_fixed_name(name)
            }
            (Head::Table(Tabular::Rows), &[whole, condition, _]) => self.is_label(whole) && self.is_label(condition),
            _ => self.is_fixed(leaf),
        })
    }

    /// A computed column is a label if it is computed from labels alone.
    pub(super) fn is_fixed_name(&self, name: Term) -> bool {
        let t = self.terms;
        match t.view(name) {
            _ if self.is_fixed(name) => true,
            (Head::Table(Tabular::Column | Tabular::Rows), _) => self.is_label(name),
            (Head::Sequence(_) | Head::Apply(_) | Head::Mapping, parts) => parts.iter().all(|&x| self.is_fixed_name(x)),
            _ => t.itemwise_leaves(name) != [name] && self.is_label(name),
        }
    }

    /// Whether a table, or a column of one, has rows that no outcome chose.
    pub(super) fn has_fixed_rows(&self, term: Term) -> bool {
        let t = self.terms;
        let is_given = |&at: &usize| {
            let stated = self.stated[at].term;
            *t.head(stated) == Head::Statement(Word::Sampled) && t.table_of(t.args(stated)[0]) == Some(term)
        };
        match t.view(term) {
            (Head::Table(Tabular::Read), &[read]) => t.args(read).iter().all(|&part| self.is_fixed(part)),
            (Head::Table(Tabular::Column | Tabular::Assigned), args) => self.has_fixed_rows(args[0]),
            (Head::Table(Tabular::Rows), &[whole, condition, _]) => {
                let is_harmless = |&part: &Term| match t.as_tabular(Tabular::Present, part) {
                    Some(&[of]) if self.outcomes.contains(&of) || self.conditioned.contains(&part) => true,
                    _ => self.is_given_label(part),
                };
                self.has_fixed_rows(t.table_of(whole).unwrap_or(whole))
                    && t.conjuncts(condition).iter().all(is_harmless)
            }
            (Head::Symbol(_), _) => true,
            // The analyst vouches for a table by saying that it holds a sample.
            _ => (0..self.stated.len()).any(|at| is_given(&at)),
        }
    }

    /// Group labels and the names of columns are fixed.
    pub(super) fn is_fixed_tabular(&self, kind: Tabular, args: &[Term]) -> bool {
        match (kind, args) {
            (Tabular::Levels, &[labels, _]) => {
                let t = self.terms;
                let is_fixed = |&labels: &Term| match t.view(labels) {
                    (Head::Apply(name), &[whole]) if name == DROP_MISSING => {
                        self.is_fixed_tabular(kind, &[whole, args[1]])
                    }
                    _ => {
                        let Placement { values, rows } = t.placement(labels);
                        self.is_given_label(values)
                            && (values == labels || self.has_fixed_rows(labels))
                            && (t.as_text(args[1]).is_some_and(|order| order.starts_with("sorted"))
                                || self.is_fixed(rows.order))
                    }
                };
                t.items(labels).unwrap_or(&[labels]).iter().all(is_fixed)
            }
            (Tabular::Order, _) => {
                let t = self.terms;
                let rows = t.find(args, Contents::TABLE, |head| *head == Head::Table(Tabular::Rows));
                rows.iter().all(|&rows| t.sort_keys(t.split_rows(rows).1.order).is_empty())
            }
            (Tabular::Names, &[mapping]) if *self.terms.head(mapping) == Head::Mapping => {
                self.terms.args(mapping).iter().step_by(2).all(|&key| self.is_fixed(key))
            }
            (Tabular::Names, &[mapping]) if let Some(entries) = self.terms.as_tabular(Tabular::ByLevel, mapping) => {
                let t = self.terms;
                self.is_fixed(t.tuple(&t.map_items(entries, &mut |entry| t.args(entry.value)[0])))
            }
            // These choose columns by their names and types alone.
            (Tabular::Names, &[table])
                if let Some(&[whole, _, how]) = self.terms.as_tabular(Tabular::Reshaped, table)
                    && matches!(self.terms.head(how), Head::Apply(name) if name == "select_dtypes" || name == "filter") =>
            {
                self.is_fixed(how) && self.is_fixed_tabular(kind, &[whole])
            }
            (Tabular::Names, &[table]) => self.has_fixed_rows(self.terms.base_table(table)),
            _ => args.iter().all(|&arg| self.is_fixed(arg)),
        }
    }
}

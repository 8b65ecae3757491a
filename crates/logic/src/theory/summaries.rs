//! Tables and vectors that are seen to have one row for each unit.

use statproof_catalogue::{last_name, reduces_items};
use statproof_core::SequenceKind;

use super::Scope;
use crate::term::{Head, Rows, Sort, Tabular, Term};

impl Scope<'_> {
    pub(super) fn unedited(&self, table: Term) -> Term {
        self.theory.terms.edits_of(table).last().unwrap_or(table)
    }

    /// Whether a vector has one value for each level of the unit's column.
    pub(super) fn has_item_for_each(&self, vector: Term, declared: Term, id: Term) -> bool {
        let t = self.theory.terms;
        let items = t.pieces(vector).unwrap_or_default();
        let [item] = &items[..] else { return false };
        let &[position] = &item.positions[..] else { return false };
        let (Head::Length, &[levels]) = t.view(t.count(position)) else { return false };
        t.as_tabular(Tabular::Levels, levels).is_some_and(|of| t.placement(of[0]).values == t.column(declared, id))
            && self.is_one_value(item.value)
    }

    /// Whether a table with keys was given one value in each cell. A summary such as `range` gives several.
    pub(super) fn is_reduced(&self, table: Term) -> bool {
        let t = self.theory.terms;
        let Some(&[source, keys, how, ref results @ ..]) = t.as_tabular(Tabular::Reshaped, table) else { return false };
        let (Head::Apply(method), given) = t.view(how) else { return false };
        let earlier = t.base_table(source);
        match (method.as_str(), given) {
            ("summarise", &[listed]) => {
                let columns = t.args(listed).iter().flat_map(|&columns| t.args(columns).iter().skip(1).step_by(2));
                columns.flat_map(|&it| t.pieces(it).unwrap_or_default()).all(|cell| self.is_one_value(cell.value))
            }
            ("quantile", _) => given.iter().all(|&level| t.as_number(level).is_some()),
            ("agg", &[functions, ..]) => self.name_reductions(functions),
            ("aggregate", [_formula, others @ ..]) => {
                let mut results = results.iter().flat_map(|&it| t.pieces(it).unwrap_or_default());
                others.iter().all(|&it| self.name_reductions(it)) && results.all(|it| self.is_one_value(it.value))
            }
            // The keys were handed on from the table before.
            _ if t.as_tabular(Tabular::Reshaped, earlier).is_some_and(|it| it[1] == keys) => self.is_reduced(earlier),
            _ => true,
        }
    }

    /// Whether each function that these arguments name gives one value. R's `na.omit` and its like are options.
    fn name_reductions(&self, given: Term) -> bool {
        let t = self.theory.terms;
        let is_harmless = |name: &str| reduces_items(name) || last_name(name).starts_with("na.");
        match t.view(given) {
            (Head::Sequence(SequenceKind::Tuple), &[_column, function]) => self.name_reductions(function),
            (Head::Sequence(_), items) => items.iter().all(|&it| self.name_reductions(it)),
            (Head::Mapping, entries) => entries.chunks(2).all(|entry| self.name_reductions(entry[1])),
            (Head::Text(name) | Head::Library(name), _) => is_harmless(name),
            (Head::Opaque(origin), []) => origin.function().is_some_and(is_harmless),
            _ => true,
        }
    }

    fn is_one_value(&self, value: Term) -> bool {
        let t = self.theory.terms;
        t.itemwise_leaves(value).into_iter().all(|leaf| match t.view(leaf) {
            (Head::Summary(_) | Head::Fold(_) | Head::Length, _) => true,
            (Head::Number(_) | Head::Text(_) | Head::Bool(_), _) => true,
            (Head::Index, &[_, at]) => t.sort(at) == Sort::Int,
            (Head::Apply(path), &[_, level]) if last_name(path) == "quantile" => t.as_number(level).is_some(),
            _ => t.function_behind(leaf).is_some_and(reduces_items) || self.theory.is_one_number(leaf),
        })
    }

    /// Whether the table was made with one row for each unit, among the rows chosen.
    pub(super) fn has_each_once(&self, table: Term, rows: Rows, declared: Term, id: Term) -> bool {
        let t = self.theory.terms;
        let Some(&[source, keys, ..]) = t.as_tabular(Tabular::Reshaped, self.unedited(table)) else { return false };
        // The column may have been renamed, converted or replaced since.
        let is_id = |&key: &Term| {
            let (values, original) = (t.placement(t.column(source, key)).values, t.column(declared, id));
            if t.base_table(source) == declared {
                values == original || key == id && t.mentions(values, original)
            } else {
                key == id
            }
        };
        let is_settled = |key: &Term| is_id(key) || t.pinned(rows.condition, t.column(table, *key)).is_some();
        t.items(keys).is_some_and(|keys| keys.iter().any(is_id) && keys.iter().all(is_settled))
    }
}

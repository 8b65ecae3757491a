//! Rows that `unit` says are dependent.

use statproof_catalogue::{converts_items, edits_rows};
use statproof_core::Word;

use super::Scope;
use super::samples::pairs;
use super::variables::is_among;
use crate::term::{Contents, Head, Rows, Tabular, Term};

impl Scope<'_> {
    /// The column that names the unit, where `unit` says that several of the sample's rows may share one.
    pub fn repeated_unit(&self, sample: Term) -> Option<Term> {
        self.repeated_units(sample).first().copied()
    }

    pub(super) fn repeated_units(&self, sample: Term) -> Vec<Term> {
        let (theory, t) = (self.theory, self.theory.terms);
        let sample = self.converted_from(sample);
        if let (Head::Apply(path), &[parts, ..]) = t.view(sample)
            && let Some(parts) = t.items(parts).filter(|_| is_among("concatenate concat hstack", path))
        {
            return parts.iter().flat_map(|&part| self.repeated_units(part)).collect();
        }
        let Some(table) = t.has(sample, Contents::TABLE).then(|| t.table_of(sample)).flatten() else {
            return Vec::new();
        };
        let rows = t.placement(self.lineage(sample).last().unwrap_or(sample)).rows;
        let units = theory.stated_units.iter().map(|&at| &theory.stated[at]).filter(|x| self.admits(x));
        units
            .map(|stated| t.args(stated.term))
            .filter_map(|args| {
                let (declared, id) = (t.base_table(args[0]), args[1]);
                let first_key = t.sort_keys(rows.order).iter().find(|&&key| t.pinned(rows.condition, key).is_none());
                // Columns of the same rows are paired anyway, so sorting them says nothing of the units.
                let are_occasions = |paired: &[Term]| {
                    paired.iter().all(|&x| t.placement(x).rows.order == rows.order)
                        && pairs(paired).all(|[a, b]| t.placement(a).rows.condition != t.placement(b).rows.condition)
                };
                let is_lined_up =
                    first_key == Some(&t.column(table, id)) && self.stated(Word::Paired, sample).any(are_occasions);
                (self.is_made_from(table, declared) && !self.has_each_once(table, rows, declared, id) && !is_lined_up)
                    .then_some(id)
            })
            .collect()
    }

    /// The column from which a vector is made with an item for each row, in a way that is not followed; else the vector.
    fn converted_from(&self, vector: Term) -> Term {
        let t = self.theory.terms;
        if !t.has(vector, Contents::TABLE) || t.table_of(vector).is_some() {
            return vector;
        }
        let inner = t.itemwise_leaves(vector).into_iter().find_map(|leaf| match t.view(leaf) {
            (Head::Apply(path), &[groups, ..]) if is_among("transform cumsum", path) => {
                Some(t.as_tabular(Tabular::Grouped, groups).map_or(groups, |of| t.column(of[0], of[3])))
            }
            // The first few rows of each group.
            (Head::Field(name), &[heads]) if let (Head::Index, &[groups, rows]) = t.view(heads) => {
                let table = t.as_tabular(Tabular::Grouped, groups)?[0];
                (t.args(rows).get(1) != Some(&Term::ONE)).then(|| t.column(table, t.text(name)))
            }
            (Head::Summary(_), &[windows]) if let (Head::Apply(path), &[whole, ..]) = t.view(windows) => {
                is_among("rolling expanding ewm", path).then_some(whole)
            }
            // All the cells of a wide table are the rows that it was made from.
            (Head::Apply(path), &[wide]) if path == "values" => {
                let &[long, _, how] = t.as_tabular(Tabular::Reshaped, wide)? else { return None };
                let (Head::Apply(name), &[_, by, ..]) = t.view(how) else { return None };
                (name.starts_with("pivot") && by != Term::NOTHING).then(|| t.column(long, Term::NOTHING))
            }
            (Head::Apply(path), &[whole, ..]) if converts_items(path) => Some(whole),
            (Head::Opaque(origin), given) if origin.function().is_some_and(converts_items) => {
                given.iter().copied().find(|&whole| t.has(whole, Contents::TABLE))
            }
            // The items of such a vector at one level.
            (Head::Table(Tabular::Rows), &[whole, condition, _]) => {
                t.conjuncts(condition).iter().all(|&it| matches!(t.head(it), Head::Equal | Head::Zero)).then_some(whole)
            }
            (Head::Sequence(_), &[rows]) if *t.head(rows) == Head::Each => {
                let count = t.count(t.args(rows)[0]);
                t.args(count)
                    .first()
                    .copied()
                    .filter(|&all| *t.head(count) == Head::Length && t.table_of(all).is_some())
            }
            _ => None,
        });
        inner.map_or(vector, |inner| self.converted_from(inner))
    }

    /// Whether a goal calls rows a sample although `unit` denies it, as a callee's `requires` may.
    pub(super) fn goal_repeats_units(&self, goal: Term) -> bool {
        let t = self.theory.terms;
        let (Head::Statement(Word::Sampled), [sample, _, by @ ..]) = t.view(goal) else { return false };
        let labels = by.iter().flat_map(|by| t.items(*by).unwrap_or(std::slice::from_ref(by)));
        let one_level: Vec<Term> = labels.map(|&labels| t.equal(labels, t.tabular(Tabular::AnyLevel, &[]))).collect();
        t.has(*sample, Contents::TABLE) && self.repeated_unit(t.rows_where(*sample, t.and(&one_level), false)).is_some()
    }

    /// What is assumed of the result of a function that is not understood stands, so the search ends there, unless
    /// that is known to take no heed of units.
    fn is_made_from(&self, table: Term, source: Term) -> bool {
        let t = self.theory.terms;
        let (mut found, mut edited) = (false, Vec::new());
        t.walk(&[table], |part| {
            found |= part == source;
            edited.extend(self.before_edit(part));
            !found && !matches!(t.head(part), Head::Opaque(_) | Head::Returned(..))
        });
        found || edited.into_iter().any(|earlier| self.is_made_from(earlier, source))
    }

    /// The table whose cells were changed, in a way that is not followed, to give this one.
    fn before_edit(&self, table: Term) -> Option<Term> {
        let t = self.theory.terms;
        let (Head::Opaque(origin), given) = t.view(table) else { return None };
        origin.function().map_or(origin.what.ends_with("changed in place here"), edits_rows).then_some(())?;
        given.iter().find(|&&it| t.has(it, Contents::TABLE)).map(|&it| t.base_table(it))
    }

    /// Whether the table was made with one row for each unit, among the rows chosen.
    fn has_each_once(&self, table: Term, rows: Rows, declared: Term, id: Term) -> bool {
        let t = self.theory.terms;
        let unedited = std::iter::successors(Some(table), |&it| self.before_edit(it)).last().unwrap_or(table);
        let Some(&[source, keys, ..]) = t.as_tabular(Tabular::Reshaped, unedited) else { return false };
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

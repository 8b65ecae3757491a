//! Rows that `unit` says are dependent.

use statproof_catalogue::{converts_items, last_name};
use statproof_core::Word;

use super::Scope;
use super::samples::pairs;
use super::variables::is_among;
use crate::term::{Contents, Head, Placement, Rows, TALLY, Tabular, Term};

/// A unit to which several rows of a sample may belong.
#[derive(Clone, Copy)]
pub(super) struct SharedUnit {
    /// The name of its column.
    pub id: Term,
    /// False where a step that is not followed may have left one row for each.
    pub is_sure: bool,
}

impl Scope<'_> {
    /// The column that names the unit, where `unit` says that several of the sample's rows may share one.
    pub fn repeated_unit(&self, sample: Term) -> Option<Term> {
        self.shared_units(sample).into_iter().find(|unit| unit.is_sure).map(|unit| unit.id)
    }

    /// The same, where the sample is made from such rows and is not seen to have one for each unit.
    pub fn doubted_unit(&self, sample: Term) -> Option<Term> {
        self.shared_units(sample).into_iter().find(|unit| !unit.is_sure).map(|unit| unit.id)
    }

    pub(super) fn stated_of_units(&self, word: Word) -> impl Iterator<Item = &[Term]> {
        let (theory, t) = (self.theory, self.theory.terms);
        let all = theory.stated_units.iter().map(|&at| &theory.stated[at]);
        all.filter(move |x| *t.head(x.term) == Head::Statement(word) && self.admits(x)).map(|x| t.args(x.term))
    }

    fn knows_of_units(&self) -> bool {
        !self.theory.stated_units.is_empty() || !self.theory.trace.files_with_units.is_empty()
    }

    pub(super) fn shared_units(&self, sample: Term) -> Vec<SharedUnit> {
        let t = self.theory.terms;
        if !self.knows_of_units() {
            return Vec::new();
        }
        let converted = self.converted_from(sample);
        if self.is_stated_once(sample) || self.is_stated_once(converted) {
            return Vec::new();
        }
        let units = self.stated_of_units(Word::Unit).map(|args| (t.base_table(args[0]), args[1]));
        let shared = |(declared, id)| {
            let is_doubted = || self.may_spread(sample, declared) || self.may_come_back(sample, declared, id);
            let is_sure = self.sharing(converted, declared, id).or_else(|| is_doubted().then_some(false))?;
            Some(SharedUnit { id, is_sure })
        };
        let written = self.units_written_elsewhere(sample).into_iter().map(|id| SharedUnit { id, is_sure: false });
        units.filter_map(shared).chain(written).collect()
    }

    /// Whether `one_per_unit` covers the sample: as a vector, or as a column of a table.
    fn is_stated_once(&self, sample: Term) -> bool {
        let t = self.theory.terms;
        let covers = |stated: Term, part: Term| {
            let (whole, own) = (t.placement(stated), t.placement(part));
            let is_column = match t.as_tabular(Tabular::Listed, stated) {
                Some(columns) => t.args(columns[0]).iter().any(|&it| it == part || it == own.values),
                None => {
                    t.table_of(own.values) == Some(t.base_table(whole.values))
                        || matches!(t.view(own.values), (Head::Field(_), &[table]) if table == whole.values)
                }
            };
            (own.values == whole.values || is_column) && t.narrows(own.rows, whole.rows)
        };
        self.stated_of_units(Word::OnePerUnit).any(|args| self.lineage(sample).any(|part| covers(args[0], part)))
    }

    /// Whether it is sure that items of the sample share a unit of the declared table; `None` where none do.
    fn sharing(&self, sample: Term, declared: Term, id: Term) -> Option<bool> {
        let t = self.theory.terms;
        let Placement { values, rows } = t.placement(self.lineage(sample).last().unwrap_or(sample));
        let is_derived = || t.mentions(values, declared);
        if let (Head::Apply(path), &[parts, ..]) = t.view(sample)
            && let Some(parts) = t.items(parts).filter(|_| is_among("concatenate concat hstack", path))
        {
            let is_sure = |&part: &Term| self.repeated_unit(part) == Some(id);
            return is_derived().then(|| parts.iter().any(is_sure));
        }
        let doubts_id = |table: Term| t.mentions(table, declared) && !self.keeps_id(table, declared, id);
        let own = t.table_of(sample).unwrap_or(declared);
        if self.are_first_rows(rows, t.column(own, id)) {
            return doubts_id(own).then_some(false);
        }
        let Some(table) = t.table_of(sample) else {
            return (is_derived() && !self.has_item_for_each(values, declared, id)).then_some(false);
        };
        if self.is_lined_up(sample, rows, t.column(table, id)) {
            return doubts_id(table).then_some(false);
        }
        if self.has_each_once(table, rows, declared, id) {
            let reduced = self.unedited(table);
            let (source, keys) = (t.args(reduced)[0], t.args(t.args(reduced)[1]));
            let is_rekeyed = keys.contains(&id) && doubts_id(source) || self.may_merge_keys(table, keys, id);
            return (!self.is_reduced(reduced) || is_rekeyed).then_some(false);
        }
        is_derived().then(|| self.repeats_rows_of(table, declared, id) && !self.chooses_within_units(table, id))
    }

    /// Whether a table is made of some rows from each unit, which may be one from each.
    fn chooses_within_units(&self, table: Term, id: Term) -> bool {
        let t = self.theory.terms;
        let is_of_a_unit = |rows: Term| {
            let (whole, Rows { condition, .. }) = t.split_rows(rows);
            let level = t.pinned(condition, t.column(whole, id));
            t.table_of(whole).is_none() && level.is_some_and(|level| t.has(level, Contents::POSITION))
        };
        let is_choice = |&condition: &Term| {
            let is_key = |&key: &Term| {
                let level = t.pinned(condition, key).map(|level| t.view(level));
                matches!(level, Some((Head::Index, &[all, _])) if t.as_tabular(Tabular::Levels, all).is_some())
            };
            t.has(condition, Contents::POSITION | Contents::OPAQUE) && !t.itemwise_leaves(condition).iter().any(is_key)
        };
        t.any_part(table, |part| match t.view(part) {
            (Head::Table(Tabular::Rows), &[_, condition, _]) => {
                is_of_a_unit(part) && t.conjuncts(condition).iter().any(is_choice)
            }
            (Head::Index, &[whole, at, ..]) => {
                let rows = if let (Head::Apply(_), &[rows]) = t.view(whole) { rows } else { whole };
                let takes_several =
                    matches!(t.view(at), (Head::Slice, &[Term::NOTHING, stop, _]) if t.as_int(stop) > Some(1));
                is_of_a_unit(rows) && !takes_several
            }
            _ => false,
        })
    }

    /// Whether values that are one for each unit are then repeated, flattened, or lined up with the declared table's rows.
    fn may_spread(&self, sample: Term, declared: Term) -> bool {
        let t = self.theory.terms;
        let (mut is_spread, mut tables) = (false, Vec::new());
        t.walk(&[sample], |part| {
            match t.view(part) {
                _ if !t.mentions(part, declared) => return false,
                (Head::Table(_), _) => tables.extend(t.table_of(part)),
                (Head::Sum(_), addends) => is_spread |= addends.iter().any(|&it| t.may_be_list(it)),
                (Head::Apply(path), &[whole, ..]) => {
                    let is_one_column =
                        matches!(t.head(whole), Head::Apply(_)) && t.table_of(self.converted_from(whole)).is_some();
                    is_spread |= is_among("Multiply sample", last_name(path))
                        || is_among("flatten ravel reshape", last_name(path)) && !is_one_column;
                }
                _ => {}
            }
            !matches!(t.head(part), Head::Table(_) | Head::Summary(_) | Head::Fold(_) | Head::Length | Head::Each)
        });
        is_spread || tables.contains(&declared) && tables.iter().any(|&table| table != declared)
    }

    /// Whether the sample is one of several occasions that are sorted by the unit and stated to be paired.
    fn is_lined_up(&self, sample: Term, rows: Rows, ids: Term) -> bool {
        let t = self.theory.terms;
        let first_key = t.sort_keys(rows.order).iter().find(|&&key| t.pinned(rows.condition, key).is_none());
        // Columns of the same rows are paired anyway, so sorting them says nothing of the units.
        let are_occasions = |paired: &[Term]| {
            paired.iter().all(|&x| t.placement(x).rows.order == rows.order)
                && pairs(paired).all(|[a, b]| t.placement(a).rows.condition != t.placement(b).rows.condition)
        };
        first_key == Some(&ids) && self.stated(Word::Paired, sample).any(are_occasions)
    }

    /// Whether rows whose unit is `duplicated` are left out.
    fn are_first_rows(&self, rows: Rows, ids: Term) -> bool {
        let t = self.theory.terms;
        t.conjuncts(rows.condition).into_iter().any(|condition| match t.view(t.not(condition)) {
            (Head::Truth, &[marks]) => {
                t.function_behind(marks).is_some_and(|path| last_name(path) == "duplicated")
                    && t.args(marks).iter().filter(|&&it| t.has(it, Contents::TABLE)).eq([&ids])
                    && t.args(marks).iter().all(|&it| t.as_text(it).is_none() && t.items(it).is_none())
            }
            _ => false,
        })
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
            (Head::Field(name), &[heads]) if let (Head::Index, &[groups, _]) = t.view(heads) => {
                Some(t.column(t.as_tabular(Tabular::Grouped, groups)?[0], t.text(name)))
            }
            (Head::Summary(_), &[windows]) if let (Head::Apply(path), &[whole, ..]) = t.view(windows) => {
                is_among("rolling expanding ewm", path).then_some(whole)
            }
            // All the cells of a wide table are the rows that it was made from.
            (Head::Apply(path), &[wide]) if path == "values" => {
                let &[long, _, how] = t.as_tabular(Tabular::Reshaped, wide)? else { return None };
                let (Head::Apply(name), &[_, by, cells, _, summary]) = t.view(how) else { return None };
                name.starts_with("pivot").then_some(())?;
                if by == Term::NOTHING {
                    t.as_text(cells).filter(|_| t.items(summary).is_none()).map(|_| t.column(wide, cells))
                } else {
                    Some(t.column(long, Term::NOTHING))
                }
            }
            (Head::Apply(path), &[whole, ..]) if converts_items(path) || path == TALLY => Some(whole),
            (Head::Opaque(origin), given) if origin.function().is_some_and(converts_items) => {
                given.iter().copied().find(|&whole| t.has(whole, Contents::TABLE))
            }
            (Head::Table(Tabular::Counts), &[counted, ..]) => Some(counted),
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

    /// The units that may be shared by rows that a goal calls a sample, as a callee's `requires` may.
    pub(super) fn units_in_goal(&self, goal: Term) -> Vec<SharedUnit> {
        let t = self.theory.terms;
        let (Head::Statement(Word::Sampled), [sample, _, by @ ..]) = t.view(goal) else { return Vec::new() };
        if !self.knows_of_units() {
            return Vec::new();
        }
        let labels = by.iter().flat_map(|by| t.items(*by).unwrap_or(std::slice::from_ref(by)));
        let one_level: Vec<Term> = labels.map(|&labels| t.equal(labels, t.tabular(Tabular::AnyLevel, &[]))).collect();
        self.shared_units(t.rows_where(*sample, t.and(&one_level), false))
    }

    /// Whether a table is made from the source by steps none of which may have left one row for each unit.
    fn repeats_rows_of(&self, table: Term, source: Term, id: Term) -> bool {
        let t = self.theory.terms;
        let own = self.unedited(table);
        let (mut found, mut edited) = (false, Vec::new());
        t.walk(&[table], |part| {
            found |= part == source;
            edited.extend(t.before_edit(part));
            let may_reduce = match t.view(part) {
                (Head::Opaque(_) | Head::Returned(..), _) => true,
                (Head::Table(Tabular::Reshaped), &[_, keys, ..]) => part != own && t.args(keys).contains(&id),
                _ => false,
            };
            !found && !may_reduce
        });
        found || edited.into_iter().any(|earlier| self.repeats_rows_of(earlier, source, id))
    }
}

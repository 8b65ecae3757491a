//! Which tables have several rows for each subject, judged by what the file does with them anywhere.

use rustc_hash::FxHashMap;
use statproof_catalogue::REPEATED_MEASURES;
use statproof_core::is_among;
use statproof_logic::term::{Contents, Head, Study, Tabular, Term, Terms};

use super::phrases::has;
use super::provenance::{is_call, is_listed};
use super::samples::{name_of, unbound_name};
use super::wording;
use crate::evaluate::STORES;

/// R's own data sets with many rows for each animal, plant or patient.
const LONG_DATA: &str = "ChickWeight CO2 Indometh Loblolly Orange Theoph";
const JOINS: &str = "merge join left_join inner_join right_join full_join";
/// They change columns or labels, and leave a row for each row.
const KEEP_ROWS: &str = "rename drop fillna replace reset_index set_index sort_index astype copy relabel colnames<- \
    names<- select as.data.frame as_tibble assign";
/// With the subject as their only key, these may just check that there is one row for each.
const COUNTS: &str = "size count nunique value_counts drop_duplicates distinct unique";
const WIDENS: &str = "pivot pivot_table pivot_wider";
const SCHOOL: &str = "eacher|chool|tudent|upil|xam|ourse|rade|Math|marks|mail";
const MIXED_MODELS: &str = "lmer(|lme(|mixedlm(|glmmTMB(";

/// Where the rows of a table were last made, and the conditions that have picked among them since.
pub struct Lineage {
    pub origin: Term,
    pub conditions: Vec<Term>,
}

pub fn lineage(t: &Terms, mut table: Term) -> Lineage {
    let mut conditions = Vec::new();
    loop {
        table = match t.view(table) {
            (Head::Table(Tabular::Rows), &[whole, condition, _]) => {
                conditions.extend(t.conjuncts(condition));
                whole
            }
            (Head::Index, &[whole, mask]) if t.as_text(mask).is_none() && *t.head(mask) != Head::Slice => {
                conditions.push(mask);
                whole
            }
            (Head::Table(Tabular::Column | Tabular::Assigned), &[whole, ..]) => whole,
            (Head::Index, &[whole, name]) if t.as_text(name).is_some() => whole,
            (Head::Table(Tabular::Reshaped), &[whole, _, how, ..]) if is_call(t, how, KEEP_ROWS) => whole,
            // R's verbs change each group, and bind the groups again.
            (Head::Table(Tabular::Reshaped), &[groups, ..]) if let Some(group) = each_group(t, groups) => {
                let Lineage { origin, conditions: own } = lineage(t, group);
                let picks_group = |&it: &Term| {
                    t.any_part(it, |part| *t.head(part) == Head::Table(Tabular::Levels)) && *t.head(it) == Head::Equal
                };
                conditions.extend(own.into_iter().filter(|it| !picks_group(it)));
                return Lineage { origin, conditions };
            }
            (Head::Apply(path), &[whole, ..]) if is_listed(KEEP_ROWS, path) => whole,
            (Head::Opaque(_), &[mark, whole, ..]) if t.as_text(mark) == Some(STORES) => whole,
            _ => return Lineage { origin: table, conditions },
        }
    }
}

fn each_group(t: &Terms, groups: Term) -> Option<Term> {
    let &[list] = t.items(groups)? else { return None };
    let [group] = &t.pieces(list)?[..] else { return None };
    (!group.positions.is_empty() && *t.head(group.value) == Head::Table(Tabular::Rows)).then_some(group.value)
}

#[derive(Default)]
pub struct Grain<'a> {
    /// The conditions under which the rows of each origin are seen to repeat subjects.
    repeats: FxHashMap<Term, Vec<Vec<Term>>>,
    /// Columns whose levels are spread out, a row for each subject.
    within: Vec<&'a str>,
}

impl<'a> Grain<'a> {
    pub fn read(t: &'a Terms, source: &str) -> Self {
        let mut grain = Self::default();
        let is_unit_key = |&key: &Term| t.as_text(key).or(name_of(t, key)).is_some_and(wording::names_unit);
        let is_unit = |&column: &Term| name_of(t, column).is_some_and(wording::names_unit);
        let keys = |keys: &'a Term| t.items(*keys).unwrap_or(std::slice::from_ref(keys));
        // Alone, `subject` may be one that is taught.
        let is_by_unit = |keys: &[Term]| match *keys {
            [only] if t.as_text(only).is_some_and(|it| it.eq_ignore_ascii_case("subject")) => !has(source, SCHOOL),
            _ => keys.iter().any(is_unit_key),
        };
        let (mut with_units, mut with_trials, mut picked) = (Vec::new(), Vec::new(), Vec::new());
        for term in t.all() {
            match t.view(term) {
                (Head::Table(Tabular::Reshaped), [table, by, how, ..]) if is_by_unit(keys(by)) => {
                    if !is_call(t, *how, KEEP_ROWS) && (keys(by).len() > 1 || !is_call(t, *how, COUNTS)) {
                        grain.add(t, *table);
                    }
                    if keys(by).iter().any(|&key| t.as_text(key).is_some_and(wording::names_repetition)) {
                        grain.add(t, term);
                    }
                    let spread = t.args(*how).get(1).filter(|_| is_call(t, *how, WIDENS) && keys(by).len() == 1);
                    grain.within.extend(spread.and_then(|&name| t.as_text(name)));
                }
                // Unlike `pivot_table`, this needs one row for each thing at each level.
                (Head::Table(Tabular::Reshaped), [_, by, how, ..])
                    if is_call(t, *how, "pivot")
                        && matches!(*keys(by), [only] if t.as_text(only).is_some_and(wording::names_thing)) =>
                {
                    grain.within.extend(t.args(*how).get(1).and_then(|&name| t.as_text(name)))
                }
                (Head::Study(Study::Fit(entry)), &[.., data]) if **entry == REPEATED_MEASURES => grain.add(t, data),
                (Head::Table(Tabular::Reshaped), &[summary, _, how, ..]) if is_call(t, how, WIDENS) => {
                    let columns = t.as_tabular(Tabular::Listed, summary).map_or(&[][..], |listed| t.args(listed[0]));
                    let spread = t.args(how).get(1).filter(|_| columns.iter().step_by(2).any(is_unit_key));
                    grain.within.extend(spread.into_iter().flat_map(keys).filter_map(|&name| t.as_text(name)));
                }
                (Head::Table(Tabular::Rows), &[table, _, order]) => {
                    if matches!(t.sort_keys(order), [first, next, ..] if is_unit(first) && name_of(t, *next).is_some_and(|name| wording::names_time(name) || wording::names_repetition(name)))
                    {
                        grain.add(t, table);
                    }
                }
                (Head::Table(Tabular::Column), &[table, name]) if let Some(name) = t.as_text(name) => {
                    with_units.extend(wording::names_unit(name).then(|| lineage(t, table).origin));
                    with_trials.extend(wording::names_repetition(name).then(|| lineage(t, table).origin));
                }
                (Head::Position(_), &[count, ..]) => {
                    let levels = t.args(count).first().and_then(|&it| t.as_tabular(Tabular::Levels, it));
                    levels.map(|levels| levels[0]).filter(is_unit).into_iter().for_each(|it| grain.add(t, it));
                }
                (Head::Equal, &[a, b]) if t.as_text(a).or(t.as_text(b)).is_some() => {
                    picked.extend([a, b].into_iter().find(is_unit));
                }
                (Head::Opaque(origin), parts) => {
                    let is_mixed =
                        origin.span.text(source).split_inclusive('(').take(1).any(|it| has(it, MIXED_MODELS));
                    let modelled = if is_mixed { t.columns_in(parts) } else { Vec::new() };
                    modelled.into_iter().filter(is_unit).for_each(|column| grain.add(t, column));
                    for &part in parts {
                        if is_mixed && parts.iter().any(is_unit_key) && t.has(part, Contents::TABLE) {
                            grain.add(t, part);
                        }
                        if let Some([table, by, ..]) = t.as_tabular(Tabular::Grouped, part)
                            && is_by_unit(keys(by))
                        {
                            grain.add(t, *table);
                        }
                    }
                }
                _ => {}
            }
        }
        with_units.retain(|&table| with_trials.contains(&table));
        with_units.into_iter().for_each(|table| grain.add(t, table));
        picked.sort_unstable();
        // A few subjects are named to be left out; many, to be looked at one by one.
        picked.chunk_by(Term::eq).filter(|named| named.len() > 5).for_each(|named| grain.add(t, named[0]));
        grain
    }

    /// Notes that these rows of a table, or of a column, repeat subjects.
    fn add(&mut self, t: &Terms, rows: Term) {
        let Lineage { origin, conditions } = lineage(t, rows);
        // Columns that are put side by side bring their own rows.
        if t.as_tabular(Tabular::Listed, origin).is_some_and(|listed| t.has(listed[0], Contents::TABLE)) {
            return;
        }
        let known = self.repeats.entry(origin).or_default();
        if !known.contains(&conditions) {
            known.push(conditions);
        }
    }

    pub fn varies_within(&self, column: &str) -> bool {
        self.within.contains(&column)
    }

    /// Whether subjects repeat among the rows of this lineage. `keeps` tells the conditions that leave them so.
    pub fn repeats(&self, t: &Terms, rows: &Lineage, keeps: &dyn Fn(Term) -> bool) -> bool {
        let stay = |seen: &[Term]| rows.conditions.iter().all(|&it| seen.contains(&it) || keeps(it));
        let is_joined_from_long = || match t.as_tabular(Tabular::Reshaped, rows.origin) {
            Some(&[left, Term::NOTHING, how, ..]) if is_call(t, how, JOINS) => {
                self.repeats(t, &lineage(t, left), keeps)
            }
            _ => false,
        };
        self.repeats.get(&rows.origin).is_some_and(|all| all.iter().any(|seen| stay(seen)))
            || stay(&[])
                && (unbound_name(t, rows.origin).is_some_and(|name| is_among(LONG_DATA, name)) || is_joined_from_long())
    }
}

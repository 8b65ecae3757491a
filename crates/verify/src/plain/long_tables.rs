//! Tables with several rows for each subject, whose rows are tested as independent.

use statproof_catalogue::{LINEAR_MODEL, LINEAR_MODEL_TERM};
use statproof_core::is_among;
use statproof_logic::term::{Contents, Head, Rows, Tabular, Term, Terms};
use statproof_logic::theory::STACKS;
use statproof_report::{Finding, Rule};

use super::mentions::Matter;
use super::multiplicity::is_drawn;
use super::phrases::has;
use super::provenance::is_listed;
use super::samples::{column, unbound_name};
use super::{Review, Run, wording};
use crate::evaluate::OpenLoop;

/// How a call names the column of subjects.
const NAMES_UNIT: &str = "subject=|subject =|wid=|wid =";
/// R's own data sets with many rows for each animal, plant or patient.
const LONG_DATA: &str = "ChickWeight CO2 Indometh Loblolly Orange Theoph";
const JOINS: &str = "merge join left_join inner_join";
/// The names that stacking gives its new columns by default.
const STACKED_COLUMNS: &str = "value values variable name key ind Var1 Var2 L1";
const AVERAGES: &str = "mean median agg aggregate pivot pivot_table";

fn column_names(t: &Terms, value: Term) -> Vec<&str> {
    t.columns_in(&[value]).into_iter().filter_map(|column| t.as_text(t.args(column)[1])).collect()
}

impl Review<'_> {
    /// A test or a model with no term for the subjects, of columns that were stacked from one row for each.
    pub(super) fn stacked_pairs(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_model = run.is_table_of_model() || [&LINEAR_MODEL, &LINEAR_MODEL_TERM].contains(&t.entry(run.test));
        (is_model || self.treats_as_independent(run)).then_some(())?;
        let data = t.fit_of(run.test).unwrap_or_else(|| t.tuple(&run.samples));
        let mut stack = None;
        t.walk(&[data], |part| {
            if let Some(&[wide, _, how, ..]) = t.as_tabular(Tabular::Reshaped, part)
                && matches!(t.head(how), Head::Apply(path) if is_listed(STACKS, path))
            {
                stack.get_or_insert((wide, how));
            }
            stack.is_none() && t.has(part, Contents::TABLE)
        });
        let (wide, how) = stack?;
        (!column_names(t, data).into_iter().any(wording::names_subjects)).then_some(())?;
        let is_of_wide = |&sample: &Term| column(t, sample).is_some_and(|(table, _)| table == wide);
        let paired =
            self.runs.iter().find(|other| self.treats_as_paired(other) && other.samples.iter().all(is_of_wide));
        let names = self.stacked_names(how);
        let are_repeated = || {
            wording::names_repeated_measures(&names)
                || !wording::names_groups(&names) && names.len() > 1 && self.mentions.has(Matter::Subjects)
        };
        (paired.is_some() || is_model && are_repeated()).then(|| {
            let message =
                format!("`{}` treats as independent the rows that are stacked from one subject", run.event.callee);
            let finding = Finding::warning(Rule::WrongTest, run.event.span, message);
            paired
                .into_iter()
                .fold(finding, |finding, paired| finding.related(paired.event.span, "its columns are paired here"))
                .fix("give the model a term for the subjects")
        })
    }

    /// The longest list of columns that a call of `melt` or the like names.
    fn stacked_names(&self, call: Term) -> Vec<&str> {
        let t = self.t;
        let name = |&part: &Term| unbound_name(t, part).or(t.as_text(part));
        let mut lists = Vec::new();
        t.walk(t.args(call), |part| {
            lists.extend(matches!(t.head(part), Head::Sequence(_)).then_some(part));
            matches!(t.head(part), Head::Sequence(_) | Head::Mapping)
        });
        let bare = t.args(call).iter().filter(|&&part| t.as_text(part).is_none()).filter_map(name).collect();
        let listed = lists.iter().map(|&list| t.args(list).iter().filter_map(name).collect::<Vec<_>>());
        listed.chain([bare]).max_by_key(Vec::len).unwrap_or_default()
    }

    /// Several rows of each subject, taken as so many subjects.
    pub(super) fn pooled_rows(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        (!has(run.event.span.text(self.source), NAMES_UNIT)).then_some(())?;
        let are_collected =
            || run.samples.iter().all(|&it| self.subjects_of(it).is_some_and(|(_, is_one_each)| !is_one_each));
        let is_pooled = match t.args(run.samples[0]) {
            _ if self.treats_as_independent(run) => {
                are_collected() || self.is_group_of_long_table(run.samples[0]) || self.pools_stacked_columns(run)
            }
            &[response, predictors] if run.is_table_of_model() => {
                let names = column_names(t, predictors);
                t.placement(response).rows == Rows::ALL
                    && !names.is_empty()
                    && !names.iter().any(|name| wording::names_subjects(name) || wording::names_unit(name))
                    && !self.mentions.has(Matter::RandomEffects)
                    && column(t, response).is_some_and(|(table, _)| self.is_long(table))
            }
            _ => false,
        };
        is_pooled.then(|| {
            let message = format!("`{}` takes each of a subject's rows as another subject", run.event.callee);
            Finding::warning(Rule::Pseudoreplication, run.event.span, message)
                .note("rows of one subject resemble each other, so the p-value is too small")
                .fix("average each subject's rows first, or use a model with a term for the subjects")
        })
    }

    /// Whether a sample is all the rows of some subjects. A second condition may leave one row of each.
    fn is_group_of_long_table(&self, sample: Term) -> bool {
        let t = self.t;
        let placed = t.placement(sample);
        let mut conditions = t.conjuncts(placed.rows.condition);
        conditions.retain(|&condition| t.as_tabular(Tabular::Present, condition).is_none());
        let splits = t.columns_in(&conditions);
        let splits: Vec<Term> =
            splits.into_iter().filter(|&split| t.table_of(split) == t.table_of(placed.values)).collect();
        let is_between = |name: &str| !self.mentions.varies_within(name) && !wording::names_unit(name);
        matches!(splits[..], [split] if t.as_text(t.args(split)[1]).is_some_and(is_between) && self.is_long(t.args(split)[0]))
    }

    /// Whether a table has several rows for each subject, as has one that it is joined from.
    fn is_long(&self, table: Term) -> bool {
        let t = self.t;
        let table = t.base_table(table);
        let is_joined_from_long = || match t.as_tabular(Tabular::Reshaped, table) {
            Some(&[left, Term::NOTHING, how, ..]) => {
                matches!(t.head(how), Head::Apply(path) if is_listed(JOINS, path))
                    && t.split_rows(left).1.condition == Term::TRUE
                    && self.is_long(left)
            }
            _ => false,
        };
        unbound_name(t, table).is_some_and(|name| is_among(LONG_DATA, name))
            || self.long_tables().contains(&table)
            || is_joined_from_long()
    }

    /// Whether groups are compared on columns that were stacked, with no regard to which column a value is from.
    fn pools_stacked_columns(&self, run: &Run) -> bool {
        let t = self.t;
        let placed = t.placement(run.samples[0]);
        let Some((table, values)) = column(t, placed.values) else { return false };
        let Some(&[_, _, how, ..]) = t.as_tabular(Tabular::Reshaped, table) else { return false };
        let (Head::Apply(path), given) = t.view(how) else { return false };
        if !is_listed(STACKS, path) {
            return false;
        }
        let options = given.iter().filter(|&&it| *t.head(it) == Head::Mapping).flat_map(|&it| t.args(it));
        let made: Vec<&str> = given.iter().chain(options).filter_map(|&it| t.as_text(it)).collect();
        let is_made = |name: &str| made.contains(&name) || is_among(STACKED_COLUMNS, name);
        // Only `melt` lists the columns that stay; a list that the others are given may name new ones.
        let is_new = |name: &str| is_made(name) || !path.ends_with("melt") && t.mentions(how, t.text(name));
        let pinned = t.columns_in(&[placed.rows.condition]);
        let pinned: Vec<Term> =
            pinned.into_iter().filter(|&it| t.args(it)[0] == table && it != placed.values).collect();
        t.as_text(values).is_some_and(is_made)
            && !pinned.is_empty()
            && pinned.iter().all(|&it| t.as_text(t.args(it)[1]).is_some_and(|name| !is_new(name)))
            && !is_drawn(run.event.span.text(self.source))
    }

    /// The position of the loop over subjects that filled a list, and whether each round adds just one value.
    pub(super) fn subjects_of(&self, sample: Term) -> Option<(Term, bool)> {
        let t = self.t;
        let (Head::Sequence(_), &[rounds]) = t.view(sample) else { return None };
        let (Head::Each, &[position, item]) = t.view(rounds) else { return None };
        let subjects = t.args(t.count(position)).first().and_then(|items| self.labels.get(items));
        let variable = |open: &OpenLoop| {
            open.span.text(self.source).split([' ', '(']).skip(1).find(|word| !word.is_empty()).unwrap_or_default()
        };
        let mut loops = self.unit.record.loops.iter().filter(|open| open.position == position);
        let is_over_subjects = subjects.is_some_and(|name| wording::names_unit(name))
            || loops.any(|open| wording::names_unit(variable(open)));
        (is_over_subjects && *t.head(item) != Head::When).then_some((position, *t.head(item) != Head::Each))
    }

    /// The tables that the file groups by subject, or models with a term for the subjects.
    fn long_tables(&self) -> &[Term] {
        let t = self.t;
        let is_unit = |&name: &Term| t.as_text(name).is_some_and(wording::names_unit);
        let of_subjects = |parts: &[Term]| {
            let columns = t.columns_in(parts);
            columns.into_iter().filter(|&it| is_unit(&t.args(it)[1])).map(|it| t.args(it)[0]).collect::<Vec<_>>()
        };
        self.long_tables.get_or_init(|| {
            let mut tables = Vec::new();
            let values: Vec<Term> = self.labels.keys().copied().filter(|_| self.mentions.has(Matter::Units)).collect();
            t.walk(&values, |part| {
                match t.view(part) {
                    (Head::Table(Tabular::Reshaped), &[table, keys, how, ..]) if t.args(keys).iter().any(is_unit) => {
                        let averages = matches!(t.head(how), Head::Apply(path) if is_listed(AVERAGES, path));
                        // Alone, `subject` may be one that is taught.
                        let is_subject =
                            |key: Term| t.as_text(key).is_some_and(|it| it.eq_ignore_ascii_case("subject"));
                        let is_plain = matches!(t.args(keys), &[only] if is_subject(only));
                        tables.extend((averages && !is_plain).then_some(table))
                    }
                    (Head::Position(_), count) => tables.extend(of_subjects(
                        t.args(count[0])
                            .first()
                            .filter(|&&it| *t.head(it) == Head::Table(Tabular::Levels))
                            .map_or(&[], std::slice::from_ref),
                    )),
                    (Head::Opaque(origin), parts) if origin.span.text(self.source).starts_with("lmer(") => {
                        tables.extend(of_subjects(parts))
                    }
                    _ => {}
                }
                t.has(part, Contents::TABLE)
            });
            let models = self.runs.iter().filter(|run| has(run.event.span.text(self.source), NAMES_UNIT));
            let given = models.flat_map(|run| t.args(run.samples[0]));
            tables.extend(given.filter(|&&it| *t.head(it) == Head::Table(Tabular::Read)));
            tables.into_iter().map(|table| t.base_table(table)).collect()
        })
    }
}

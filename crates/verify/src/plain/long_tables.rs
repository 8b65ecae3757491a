//! Tables with several rows for each subject, whose rows are tested as independent.

use statproof_catalogue::{Design, LINEAR_MODEL, LINEAR_MODEL_TERM, Subject};
use statproof_core::is_among;
use statproof_logic::term::{Contents, Head, Tabular, Term, Terms};
use statproof_logic::theory::STACKS;
use statproof_report::{Finding, Rule};

use super::grain::{Grain, Lineage, lineage};
use super::mentions::Matter;
use super::multiplicity::is_drawn;
use super::phrases::has;
use super::provenance::{is_call, is_listed};
use super::remedies::USE_A_PAIRED_TEST;
use super::samples::{column, index_of, name_of, unbound_name};
use super::{Review, Run, wording};
use crate::evaluate::OpenLoop;

/// How a call names the column of subjects.
const NAMES_UNIT: &str = "subject=|subject =|wid=|wid =";
/// The names that stacking gives its new columns by default.
pub const STACKED_COLUMNS: &str = "value values variable name key ind Var1 Var2 L1";

/// The columns that a value is computed from, without those that only order its rows or list its levels.
pub fn column_names(t: &Terms, value: Term) -> Vec<&str> {
    let (mut names, mut pending) = (Vec::new(), Vec::new());
    t.walk(&[value], |part| match t.view(part) {
        (Head::Table(Tabular::Rows), &[whole, ..]) => {
            pending.push(whole);
            false
        }
        (Head::Table(kind), _) => {
            names.extend(name_of(t, part));
            !matches!(kind, Tabular::Column | Tabular::Levels)
        }
        _ => t.has(part, Contents::TABLE),
    });
    names.extend(pending.into_iter().flat_map(|whole| column_names(t, whole)));
    names.sort_unstable();
    names.dedup();
    names
}

/// Whether a sample is several columns of the same rows, end to end, such as those of the left and the right eye.
fn joins_repeated_measures(t: &Terms, sample: Term) -> bool {
    let parts = match t.view(sample) {
        (Head::Apply(path), &[parts, ..]) if is_listed("concatenate hstack", path) => t.args(parts).to_vec(),
        (Head::Table(Tabular::Reshaped), &[parts, ..]) => t.args(parts).to_vec(),
        (Head::Sequence(_), [_, _, ..]) => {
            t.pieces(sample).into_iter().flatten().filter_map(|item| t.args(item.value).first().copied()).collect()
        }
        _ => return false,
    };
    let columns: Vec<(Term, Term)> = parts.iter().filter_map(|&part| column(t, part)).collect();
    let names: Vec<&str> = columns.iter().filter_map(|column| t.as_text(column.1)).collect();
    columns.iter().all(|column| column.0 == columns[0].0) && wording::names_occasions(&names)
}

impl<'a> Review<'a> {
    /// A test or a model with no term for the subjects, of columns that were stacked from one row for each.
    pub(super) fn stacked_pairs(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_model = run.is_table_of_model() || [&LINEAR_MODEL, &LINEAR_MODEL_TERM].contains(&t.entry(run.test));
        (is_model || self.treats_as_independent(run)).then_some(())?;
        let data = t.fit_of(run.test).unwrap_or_else(|| t.tuple(&run.samples));
        let mut stack = None;
        t.walk(&[data], |part| {
            if let Some(&[wide, _, how, ..]) = t.as_tabular(Tabular::Reshaped, part)
                && matches!(t.head(how), Head::Apply(path) if is_listed(STACKS, path) || is_listed("r.stack stack", path))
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
        let listed = t.as_tabular(Tabular::Listed, wide).filter(|_| t.args(how).is_empty());
        let keys = listed.map(|listed| t.args(listed[0]).iter().filter_map(|&key| t.as_text(key)).collect());
        let names = keys.unwrap_or_else(|| self.stacked_names(how));
        let is_by_stacked_column = || {
            let labels = column_names(t, t.placement(run.samples[0]).rows.condition);
            labels.iter().any(|name| is_among(STACKED_COLUMNS, name)) && wording::names_occasions(&names)
        };
        let are_repeated = || {
            wording::names_repeated_measures(&names)
                || !wording::names_groups(&names) && names.len() > 1 && self.mentions.has(Matter::Subjects)
        };
        (paired.is_some() || is_model && are_repeated() || is_by_stacked_column()).then(|| {
            let message = format!("{} treats as independent the rows that are stacked from one subject", run.title());
            let finding = Finding::warning(Rule::WrongTest, run.event.span, message);
            paired
                .into_iter()
                .fold(finding, |finding, paired| finding.related(paired.event.span, "its columns are paired here"))
                .fix(if is_model { "give the model a term for the subjects" } else { USE_A_PAIRED_TEST })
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
        (!run.is_check && !has(run.event.span.text(self.source), NAMES_UNIT)).then_some(())?;
        let are_collected =
            || run.samples.iter().all(|&it| self.subjects_of(it).is_some_and(|(_, is_one_each)| !is_one_each));
        let entry = t.entry(run.test);
        let is_pooled = match t.args(run.samples[0]) {
            _ if self.treats_as_independent(run) => {
                are_collected()
                    || self.repeat_subjects(&run.samples)
                    || self.repeat_typed_subjects(run)
                    || run.samples.iter().all(|&it| joins_repeated_measures(t, it))
                    || self.pools_stacked_columns(run)
            }
            &[response, predictors] if run.is_table_of_model() => {
                let names = column_names(t, predictors);
                !names.is_empty()
                    && !names.iter().any(|name| wording::names_subjects(name) || wording::names_unit(name))
                    && !self.mentions.has(Matter::RandomEffects)
                    && (self.repeat_subjects(&[response]) || self.stacks_grouped_rows(response, &names))
            }
            _ if entry.design == Design::Table || entry.subject == Subject::Correlation => {
                run.samples.len() == 2
                    && !column_names(t, t.tuple(&run.samples)).into_iter().any(wording::names_unit)
                    && self.repeat_subjects(&run.samples)
            }
            _ => false,
        };
        is_pooled.then(|| {
            let message = format!("{} takes each of a subject's rows as another subject", run.title());
            Finding::warning(Rule::Pseudoreplication, run.event.span, message)
                .note("rows of one subject resemble each other, so the p-value is too small")
                .fix("average each subject's rows first, or use a model with a term for the subjects")
        })
    }

    /// Whether each sample has several rows of a subject. A condition on another column may leave just one.
    fn repeat_subjects(&self, samples: &[Term]) -> bool {
        let t = self.t;
        let all: Vec<Lineage> = samples.iter().map(|&sample| lineage(t, sample)).collect();
        let is_shared = |condition: Term| all.iter().all(|rows| rows.conditions.contains(&condition));
        let keeps = |condition: Term| {
            let names = column_names(t, condition);
            let comparison = if *t.head(condition) == Head::Not { t.args(condition)[0] } else { condition };
            let is_bound = *t.head(comparison) == Head::Positive;
            let is_grouped = |part: Term| *t.head(part) == Head::Table(Tabular::Grouped);
            match t.view(condition) {
                _ if condition == Term::TRUE => true,
                // A few rows are left out by their numbers.
                _ if let Some(index) = index_of(t, condition) => !t.has(index, Contents::VARIABLE),
                (Head::Table(Tabular::Present), _) => true,
                // Subjects are picked by a summary of their rows.
                (Head::Positive, _) if t.any_part(condition, is_grouped) => true,
                _ if names.is_empty() || names.iter().any(|name| wording::names_unit(name)) => {
                    matches!(t.view(condition), (Head::Not, &[left_out]) if *t.head(left_out) != Head::Truth)
                }
                _ if !is_shared(condition) => names.iter().all(|name| !self.varies_within(name)),
                // Trials are many, but a bound on visits may leave just the last.
                _ if names.iter().any(|name| wording::names_time(name) || wording::names_repetition(name)) => {
                    is_bound && names.iter().all(|name| has(name, "rial"))
                }
                _ => is_bound || names.iter().all(|name| wording::names_kind_of_subject(name)),
            }
        };
        let splits = |rows: &Lineage| {
            let own = rows.conditions.iter().copied().filter(|&it| !is_shared(it));
            let own: Vec<Term> = own.filter(|&it| *t.head(it) != Head::Table(Tabular::Present)).collect();
            column_names(t, t.tuple(&own)).len()
        };
        let is_modelled = |rows: &Lineage| {
            let calls = self.runs.iter().map(|run| (run, run.event.span.text(self.source)));
            let models = calls.filter(|(_, call)| has(call, NAMES_UNIT) && call.contains("within"));
            rows.conditions.iter().all(|&it| keeps(it))
                && models
                    .flat_map(|(run, _)| t.args(run.samples[0]))
                    .any(|&table| lineage(t, table).origin == rows.origin)
        };
        let is_column = |&sample: &Term| column(t, t.placement(sample).values).is_some();
        samples.iter().all(is_column)
            && all.iter().all(|rows| splits(rows) <= 1 && (self.grain().repeats(t, rows, &keeps) || is_modelled(rows)))
    }

    /// Whether the samples are parts of a column of a typed-in table, and have more values than it has subjects.
    fn repeat_typed_subjects(&self, run: &Run) -> bool {
        let t = self.t;
        let samples: Option<Vec<&[Term]>> = run.samples.iter().map(|&sample| t.items(sample)).collect();
        let Some(samples) = samples.filter(|_| self.mentions.has(Matter::Units)) else { return false };
        self.mentions.listed_tables(t).iter().any(|&table| {
            let columns =
                || t.args(table).chunks(2).filter_map(|entry| Some((t.as_text(entry[0])?, t.items(entry[1])?)));
            let is_split = |(_, values): (&str, &[Term])| {
                samples.iter().map(|sample| sample.len()).sum::<usize>() == values.len()
                    && samples.iter().copied().flatten().all(|value| values.contains(value))
            };
            let repeats =
                |(name, ids): (&str, &[Term])| wording::names_unit(name) && ids.windows(2).any(|two| two[0] == two[1]);
            columns().any(repeats) && columns().any(is_split)
        })
    }

    /// Whether a table has several rows for each subject.
    pub(super) fn is_long(&self, table: Term) -> bool {
        self.grain().repeats(self.t, &lineage(self.t, table), &|_| true)
    }

    fn grain(&self) -> &Grain<'a> {
        self.mentions.grain(self.t)
    }

    /// Whether the file shows that each subject has several levels of this column.
    pub(super) fn varies_within(&self, column: &str) -> bool {
        self.mentions.varies_within(column) || self.grain().varies_within(column)
    }

    /// Whether a model of stacked columns has a term for groups of the rows that they came from.
    fn stacks_grouped_rows(&self, response: Term, predictors: &[&str]) -> bool {
        let t = self.t;
        let Some(&[_, _, how, ..]) = t.as_tabular(Tabular::Reshaped, lineage(t, response).origin) else { return false };
        let is_made = |name: &str| t.mentions(how, t.text(name)) || is_among(STACKED_COLUMNS, name);
        is_call(t, how, "pivot_longer gather")
            && t.placement(response).rows.condition == Term::TRUE
            && name_of(t, response).is_some_and(is_made)
            && predictors
                .iter()
                .any(|name| !is_made(name) && (wording::names_arms(&[name]) || wording::names_kind_of_subject(name)))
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
        let made: Vec<&str> =
            given.iter().chain(options).filter_map(|&it| t.as_text(it).or(unbound_name(t, it))).collect();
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
}

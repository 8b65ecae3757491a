//! Groups that are each measured on the same things, such as countries, tasks or subjects, and are tested as independent.

use statproof_core::is_among;
use statproof_logic::term::{Head, Tabular, Term, Terms};
use statproof_logic::theory::STACKS;
use statproof_report::{Finding, Rule};

use super::grain::lineage;
use super::long_tables::{STACKED_COLUMNS, column_names};
use super::pairing::paired_elsewhere;
use super::provenance::is_call;
use super::remedies::USE_A_PAIRED_TEST;
use super::samples::{name_of, unbound_name};
use super::{Review, Run, wording};

/// The texts that a call is given, also in lists and options.
fn texts_in(t: &Terms, call: Term) -> Vec<&str> {
    let mut texts = Vec::new();
    t.walk(t.args(call), |part| {
        texts.extend(t.as_text(part));
        matches!(t.head(part), Head::Sequence(_) | Head::Mapping)
            || matches!(t.head(part), Head::Opaque(origin) if origin.what.ends_with("choice of columns"))
    });
    texts
}

/// Whether a table was stacked by one of the functions that take a column of ids and one of times.
fn is_made_long(t: &Terms, table: Term) -> bool {
    match unbound_name(t, table) {
        Some("reshape") => t.args(table).contains(&t.text("long")),
        name => name == Some("pandas.wide_to_long"),
    }
}

/// Whether stacking made this column, of the names of the columns that it stacked.
fn holds_stacked_names(t: &Terms, how: Term, name: &str) -> bool {
    let is_option = |&options: &Term| {
        *t.head(options) == Head::Mapping
            && t.args(options).chunks(2).any(|it| it == [t.text("var_name"), t.text(name)])
    };
    is_among(STACKED_COLUMNS, name)
        || is_made_long(t, how) && (name == "time" || t.args(how).contains(&t.text(name)))
        || t.args(how).iter().any(is_option)
        || is_call(t, how, "pivot_longer gather") && t.args(how).contains(&t.text(name))
}

/// The columns by which R's `summarise` made each value of a sample, with whether the sample has just one of its levels.
fn summary_keys(t: &Terms, sample: Term) -> Vec<(&str, bool)> {
    let Some([item]) = t.pieces(sample).and_then(|all| <[_; 1]>::try_from(all).ok()) else { return Vec::new() };
    let key = |&position: &Term| {
        let levels = t.as_tabular(Tabular::Levels, *t.args(t.count(position)).first()?)?;
        let name = name_of(t, levels[0])?;
        Some((name, column_names(t, item.guard).contains(&name)))
    };
    item.positions.iter().filter_map(key).collect()
}

impl Review<'_> {
    /// Columns that are stacked beside one that names their rows, and are then compared with each other.
    pub(super) fn stacked_beside_names(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let sample = *run.samples.first().filter(|_| self.treats_as_independent(run))?;
        let origin = lineage(t, sample).origin;
        let stacked = t.as_tabular(Tabular::Reshaped, origin).map(|parts| parts[2]);
        let how = stacked.filter(|&how| is_call(t, how, STACKS)).or(is_made_long(t, origin).then_some(origin))?;
        let picking = |&sample: &Term| t.conjuncts(t.placement(sample).rows.condition);
        let shared = picking(run.samples.get(1)?);
        let apart: Vec<Term> = picking(&sample).into_iter().filter(|it| !shared.contains(it)).collect();
        let &[labels] = &column_names(t, t.tuple(&apart))[..] else { return None };
        let texts = texts_in(t, how);
        let is_kept = |name: &&&str| **name != labels && Some(**name) != name_of(t, sample);
        let rows = texts.iter().filter(is_kept).find(|name| wording::names_unit(name) || wording::names_thing(name))?;
        (holds_stacked_names(t, how, labels) && !wording::names_arms(&texts) && !wording::names_arms(&[labels])).then(
            || {
                let message =
                    format!("{} treats as independent the columns that are stacked from each `{rows}`", run.title());
                Finding::warning(Rule::WrongTest, run.event.span, message).fix(USE_A_PAIRED_TEST)
            },
        )
    }

    /// Comparisons of independent groups outside the catalogue, after a test that pairs the same groups.
    pub(super) fn unlisted_post_hoc(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        is_among("dunnTest dunn.test DunnTest kwAllPairsDunnTest conover.test", &run.event.callee).then_some(())?;
        let has_the_same_groups = |other: &&Run| {
            let placed = t.placement(other.samples[0]);
            let labels = t.columns_in(&[placed.rows.condition]);
            self.treats_as_paired(other)
                && !self.exclude(run, other)
                && t.mentions(run.test, placed.values)
                && labels.iter().any(|&labels| t.mentions(run.test, labels))
        };
        self.runs.iter().find(has_the_same_groups).map(|paired| paired_elsewhere(run, paired, true))
    }

    /// Summaries of each subject on each occasion.
    pub(super) fn summaries_by_occasion(&self, run: &Run) -> Option<Finding> {
        let keys = summary_keys(self.t, *run.samples.first().filter(|_| self.treats_as_independent(run))?);
        keys.iter().any(|&(name, is_one)| !is_one && wording::names_unit(name)).then_some(())?;
        let is_occasion = |name: &str| wording::names_repetition(name) || wording::names_trial_factor(name);
        let &(occasion, is_one) = keys.iter().filter(|key| is_occasion(key.0)).min_by_key(|key| key.1)?;
        let (title, span) = (run.title(), run.event.span);
        if !is_one {
            let message = format!("{title} takes each `{occasion}` of a subject as another subject");
            return Some(
                Finding::warning(Rule::Pseudoreplication, span, message).fix("summarise by the subject alone"),
            );
        }
        (keys.iter().filter(|key| key.1).count() == 1).then(|| {
            let message =
                format!("{title} treats the levels of `{occasion}` as independent, but each subject has them all");
            Finding::warning(Rule::WrongTest, span, message).fix(USE_A_PAIRED_TEST)
        })
    }
}

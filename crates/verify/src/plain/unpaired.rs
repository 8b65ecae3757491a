//! Unrelated samples that are tested as pairs.

use statproof_catalogue::Subject;
use statproof_core::is_among;
use statproof_logic::term::{Contents, Head, Rows, Term};
use statproof_report::{Finding, Rule, Severity};

use super::mentions::Matter;
use super::phrases::{has, name_words};
use super::provenance::{is_call, is_listed};
use super::samples::{column, is_prefix, splitting, unbound_name};
use super::{Review, Run, wording};
use crate::forks::partings;

/// R's own data sets in which each row is another animal, plant, car or day.
const UNMATCHED_DATA: &str = "ToothGrowth mtcars iris PlantGrowth chickwts InsectSprays warpbreaks airquality";
const FIX: &str = "match the rows by subject, or use a test for independent groups";

impl Review<'_> {
    /// A paired test that stands in for an unpaired one whenever the samples are equally long.
    pub(super) fn paired_by_length(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let compares_lengths = |&condition: &Term| {
            let equality = if *t.head(condition) == Head::Not { t.args(condition)[0] } else { condition };
            matches!(t.view(equality), (Head::Zero, &[gap]) if t.args(gap).len() == 2 && t.args(gap).iter().all(|&x| *t.head(x) == Head::Length))
        };
        let is_fallback = |other: &Run| {
            other.samples == run.samples
                && self.treats_as_independent(other)
                && matches!(&partings(t, run.event.path, other.event.path)[..], all @ [_, ..] if all.iter().all(compares_lengths))
        };
        (self.treats_as_paired(run) && run.event.path != Term::TRUE && self.runs.iter().any(is_fallback)).then(|| {
            let message = format!("`{}` pairs samples because they happen to be equally long", run.called);
            Finding::warning(Rule::WrongTest, run.event.span, message).fix(FIX)
        })
    }

    /// Groups of one of R's own data sets, paired by the test or subtracted before it.
    pub(super) fn paired_strangers(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let [a, b] = match run.samples[..] {
            [a, b] if self.treats_as_paired(run) => [a, b],
            [gap] if matches!(t.head(gap), Head::Sum(_)) => t.args(gap).try_into().ok()?,
            _ => return None,
        };
        let (a, b) = (t.placement(a), t.placement(b));
        let name =
            unbound_name(t, t.base_table(column(t, a.values)?.0)).filter(|name| is_among(UNMATCHED_DATA, name))?;
        (a.values == b.values && a.rows != b.rows).then(|| {
            let message = format!("`{}` pairs rows of `{name}`, which are all of different cases", run.called);
            Finding::warning(Rule::WrongTest, run.event.span, message).fix(FIX)
        })
    }

    /// The differences between two groups that were cut to one length.
    pub(super) fn unpaired_differences(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let &[gap] = &run.samples[..] else { return None };
        let (Head::Sum(by), both @ [_, _]) = t.view(gap) else { return None };
        let wholes: Vec<Term> = both
            .iter()
            .map(|&cut| t.args(cut).first().copied().filter(|_| *t.head(cut) == Head::Index))
            .collect::<Option<_>>()?;
        let is_cut = |&sample: &Term| is_prefix(t, sample, &|stop| *t.head(stop) == Head::Least);
        (by[0] == -&by[1] && !run.is_check && both.iter().all(is_cut) && splitting(t, &wholes).is_some()).then(|| {
            let message = format!("`{}` pairs samples that were only cut to the same length", run.called);
            Finding::warning(Rule::WrongTest, run.event.span, message).fix(FIX)
        })
    }

    /// A paired test on samples whose rows do not belong together.
    pub(super) fn unpaired(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_shorter_length = |stop: Term| *t.head(stop) == Head::Least || *t.head(stop) == Head::Length;
        let is_drawn = |sample: Term| match t.view(sample) {
            (Head::Apply(path), [_, _, ..]) => is_listed("sample", path),
            (Head::Observation(origin), [from, ..]) => {
                t.has(*from, Contents::TABLE) && has(origin.span.text(self.source), "sample(|choice(")
            }
            // Unless one draw picks the rows of both.
            (Head::Index, &[_, rows]) => {
                matches!(t.head(rows), Head::Observation(_)) && run.samples.iter().any(|&it| !t.mentions(it, rows))
            }
            _ => false,
        };
        let uncut = |&sample: &Term| match t.view(sample) {
            (Head::Index, &[whole, rows]) if *t.head(rows) == Head::Slice => Some(whole),
            _ => None,
        };
        let are_cut_groups = || {
            let wholes: Option<Vec<Term>> = run.samples.iter().map(uncut).collect();
            wholes.is_some_and(|wholes| {
                splitting(t, &wholes).is_some_and(|(_, factor, levels)| {
                    let may_be_matched = || {
                        self.mentions.has(Matter::Subjects)
                            || self.mentions.has(Matter::Matching)
                            || wording::names_time(factor)
                            || wording::names_instrument(factor)
                    };
                    (wording::names_arms(&[factor, levels[0], levels[1]]) || !may_be_matched())
                        && !wording::names_occasions(&levels)
                })
            })
        };
        let is_cut = |&sample: &Term| is_prefix(t, sample, &is_shorter_length) || is_drawn(sample);
        // Where both samples are cut, or are parts of one series, they may well be aligned.
        let is_cut_to_fit = |cut: Term, other: Term| {
            let (Head::Index, &[whole, rows]) = t.view(cut) else { return false };
            matches!(t.view(rows), (Head::Slice, &[Term::NOTHING | Term::ZERO, stop, _]) if t.as_int(stop) > Some(0))
                && !t.mentions(other, whole)
                && !is_prefix(t, other, &|stop| stop != Term::NOTHING)
                && !matches!(t.view(other), (Head::Index, &[_, rows]) if *t.head(rows) == Head::Slice)
        };
        let has_one_cut = || matches!(run.samples[..], [a, b] if is_cut_to_fit(a, b) || is_cut_to_fit(b, a));
        let are_cut_from_two_tables = || {
            let origin = |sample: &Term| {
                let table = column(t, super::samples::bare(t, uncut(sample)?))?.0;
                Some((t.args(*sample)[1], self.labels.get(&table)?.as_str()))
            };
            let [Some((rows, a)), Some((same, b))] = run.samples.iter().map(origin).collect::<Vec<_>>()[..] else {
                return false;
            };
            let is_first_rows =
                matches!(*t.args(rows), [Term::NOTHING | Term::ZERO, stop, _] if t.as_int(stop) > Some(0));
            rows == same
                && is_first_rows
                && a != b
                && !wording::names_repeated_measures(&[a, b])
                && !self.mentions.has(Matter::Matching)
        };
        let is_made_by = |names: &str| {
            let is_made = |&sample: &Term| is_call(t, sample, names);
            t.samples(run.test).iter().all(is_made)
        };
        let is_sorted_by_itself = |&sample: &Term| {
            let placed = t.placement(sample);
            t.sort_keys(placed.rows.order).first() == Some(&placed.values)
        };
        let are_strangers = || {
            splitting(t, &run.samples).is_some_and(|(_, factor, _)| wording::names_kind_of_subject(factor))
                && t.sort_keys(t.placement(run.samples[0]).rows.order).is_empty()
        };
        let are_arms = || {
            let table = |&sample: &Term| self.labels.get(&column(t, sample)?.0).map(|name| name.as_str());
            let files: Vec<&str> = run
                .samples
                .iter()
                .filter_map(table)
                .filter(|_| t.placement(run.samples[0]).rows == Rows::ALL)
                .collect();
            let names = match splitting(t, &run.samples) {
                Some((_, factor, levels)) if has(&name_words(factor), " group | arm | variant ") => levels.to_vec(),
                _ => files,
            };
            matches!(names[..], [a, b] if a != b && [a, b].iter().any(|it| has(&name_words(it), " control| placebo")))
                && t.sort_keys(t.placement(run.samples[0]).rows.order).is_empty()
                && !self.mentions.has(Matter::Subjects)
                && !self.mentions.has(Matter::Matching)
        };
        let is_typed = |items: &&[Term]| items.len() > 1 && items.iter().all(|&item| t.as_number(item).is_some());
        let sizes: Vec<usize> =
            run.samples.iter().filter_map(|&x| t.items(x).filter(is_typed)).map(<[Term]>::len).collect();
        let (severity, how) = match () {
            _ if t.entry(run.test).subject == Subject::Correlation && is_made_by("sorted sort") => {
                (Severity::Warning, "were each sorted by their own values")
            }
            _ if !self.treats_as_paired(run) => return None,
            _ if run.samples.iter().any(is_cut) || has_one_cut() || are_cut_groups() || are_cut_from_two_tables() => {
                (Severity::Warning, "were only cut to the same length")
            }
            _ if is_made_by("sorted sort") || run.samples.iter().all(is_sorted_by_itself) => {
                (Severity::Warning, "were each sorted by their own values")
            }
            _ if sizes.windows(2).any(|pair| pair[0] != pair[1]) => (Severity::Warning, "differ in length"),
            _ if are_strangers() || are_arms() => (Severity::Warning, "are different groups of subjects"),
            _ if is_made_by("dropna") => (Severity::Note, "each lose their own missing values"),
            _ => return None,
        };
        let message = format!("`{}` pairs samples that {how}", run.called);
        Some(
            Finding::new(severity, Rule::WrongTest, run.event.span, message)
                .note("their positions then pair them arbitrarily")
                .fix(FIX),
        )
    }
}

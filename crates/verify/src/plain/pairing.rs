//! Paired samples that are tested as independent, and unrelated ones that are tested as pairs.

use statproof_catalogue::{Design, LINEAR_MODEL, LINEAR_MODEL_TERM, Subject};
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_report::{Finding, Rule, Severity};

use super::phrases::has;
use super::provenance::is_listed;
use super::samples::{column, is_prefix, splitting};
use super::{Review, Run, wording};

const STACKS: &str = "melt unpivot pivot_longer gather";

impl Review<'_> {
    pub(super) fn treats_as_independent(&self, run: &Run) -> bool {
        !run.is_check
            && matches!(self.t.entry(run.test).design, Design::Independent | Design::AllPairs | Design::EachPair)
    }

    fn treats_as_paired(&self, run: &Run) -> bool {
        let entry = self.t.entry(run.test);
        matches!(entry.design, Design::Paired | Design::EachPairOfPaired)
            && !matches!(entry.subject, Subject::Correlation | Subject::Dependence)
    }

    /// A test for independent groups on measurements of the same rows.
    pub(super) fn pairing(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        self.treats_as_independent(run).then_some(())?;
        let (callee, span) = (&run.event.callee, run.event.span);
        let fix =
            "if each row is one subject, use a paired test such as the paired t-test or Wilcoxon's signed-rank test";
        let pairs_them = |other: &&Run| {
            self.treats_as_paired(other)
                && !self.exclude(run, other)
                && (run.samples.iter().all(|x| other.samples.contains(x)) || self.split_alike(run, other))
        };
        if let Some(paired) = self.runs.iter().find(pairs_them) {
            let message =
                format!("`{callee}` treats as independent the samples that `{}` treats as paired", paired.event.callee);
            return Some(
                Finding::warning(Rule::WrongTest, span, message).related(paired.event.span, "paired here").fix(fix),
            );
        }
        if let Some(factor) = self.within_subjects(run) {
            let message =
                format!("`{callee}` treats the levels of `{factor}` as independent, but each subject has them all");
            return Some(Finding::warning(Rule::WrongTest, span, message).fix(fix));
        }
        let sizes: Option<Vec<usize>> = run.samples.iter().map(|&sample| t.items(sample).map(<[Term]>::len)).collect();
        let written: Vec<&str> = span.text(self.source).split(',').collect();
        let are_aligned = match run.samples[..] {
            _ if let Some(sizes) = sizes => sizes.iter().all(|&size| size == sizes[0]),
            [a, b] => match (t.view(a), t.view(b)) {
                ((Head::Index, [x @ .., _]), (Head::Index, [y @ .., _])) if x.len() == 2 => x == y,
                ((Head::Sequence(_), &[x]), (Head::Sequence(_), &[y])) => {
                    *t.head(x) == Head::Each && t.args(x).first() == t.args(y).first()
                }
                (_, (Head::Sum(_), parts)) => parts.contains(&a),
                _ => false,
            },
            _ => false,
        };
        if are_aligned && wording::names_occasions(&written) {
            let message = format!("`{callee}` treats as independent what look like repeated measurements");
            return Some(Finding::warning(Rule::WrongTest, span, message).fix(fix));
        }
        let whole: Option<Vec<(Term, Term)>> = t.samples(run.test).iter().map(|&sample| column(t, sample)).collect();
        let columns = whole.clone().or_else(|| run.samples.iter().map(|&sample| column(t, sample)).collect())?;
        let names: Vec<&str> = columns.iter().filter_map(|&(_, name)| t.as_text(name)).collect();
        let is_table = !matches!(t.head(columns[0].0), Head::Symbol(_)) || wording::names_repeated_measures(&names);
        (is_table && columns.iter().all(|x| x.0 == columns[0].0) && names.len() > 1 && names[0] != names[1])
            .then_some(())?;
        let compares_spread = self
            .runs
            .iter()
            .any(|other| t.entry(other.test).subject == Subject::Variance && other.samples == run.samples);
        let severity = match () {
            _ if wording::names_repeated_measures(&names) => Severity::Warning,
            _ if whole.is_none() => return None,
            _ if wording::mentions_subjects(self.source)
                && self.is_read(columns[0].0)
                && !wording::names_arms(&names) =>
            {
                Severity::Warning
            }
            _ if wording::names_groups(&names) || compares_spread || names.len() > 2 || !self.is_read(columns[0].0) => {
                Severity::Note
            }
            _ => Severity::Warning,
        };
        let message = format!(
            "`{callee}` treats `{}` and `{}` as independent, but they are columns of the same rows",
            names[0], names[1]
        );
        Some(
            Finding::new(severity, Rule::WrongTest, span, message)
                .note("measurements of one subject are correlated, which this test ignores")
                .fix(fix),
        )
    }

    /// A model with no term for the subjects, of stacked columns that the file elsewhere treats as paired.
    pub(super) fn stacked_pairs(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let data = t.fit_of(run.test).unwrap_or_else(|| t.tuple(&run.samples));
        let is_plain_model =
            [&LINEAR_MODEL, &LINEAR_MODEL_TERM].contains(&t.entry(run.test)) || self.treats_as_independent(run);
        let is_stack = |&table: &Term| matches!(t.args(table), [_, _, how, ..] if matches!(t.head(*how), Head::Apply(path) if is_listed(STACKS, path)));
        let reshaped = t.find(&[data], Contents::TABLE, |head| *head == Head::Table(Tabular::Reshaped));
        let wide = t.args(reshaped.into_iter().find(is_stack).filter(|_| is_plain_model)?)[0];
        let is_of_wide = |&sample: &Term| column(t, sample).is_some_and(|(table, _)| table == wide);
        let paired =
            self.runs.iter().find(|other| self.treats_as_paired(other) && other.samples.iter().all(is_of_wide))?;
        let formula = t.fit_of(run.test).and_then(|fit| t.as_text(*t.args(*t.args(fit).get(2)?).first()?));
        (!wording::names_subjects(formula.unwrap_or_default())).then(|| {
            let message =
                format!("`{}` treats as independent the rows that are stacked from one subject", run.event.callee);
            Finding::warning(Rule::WrongTest, run.event.span, message)
                .related(paired.event.span, "its columns are paired here")
                .fix("give the model a term for the subjects")
        })
    }

    /// The column that tells two samples of a long table apart, if its levels are occasions of the same subjects.
    fn within_subjects(&self, run: &Run) -> Option<&str> {
        let t = self.t;
        let between =
            run.event.span.text(self.source).split_once("between=").and_then(|x| x.1.split(['"', '\'']).nth(1));
        if let Some(factor) = between.filter(|factor| wording::names_within_factor(self.source, factor)) {
            return Some(factor);
        }
        let (labels, factor, levels) = splitting(t, &run.samples)?;
        let stacks = |head: &Head| matches!(head, Head::Apply(path) if is_listed(STACKS, path));
        let has_subjects = || {
            wording::mentions_subjects(self.source)
                || t.args(t.args(labels)[0]).iter().any(|&part| stacks(t.head(part)))
        };
        (wording::names_within_factor(self.source, factor)
            || wording::names_repeated_measures(&levels) && has_subjects())
        .then_some(factor)
    }

    /// Whether the paired test lines up by subject the levels of the column that the other test splits by.
    fn split_alike(&self, run: &Run, paired: &Run) -> bool {
        let t = self.t;
        let split = |sample: Term| {
            let placed = t.placement(sample);
            let mut labels = t.find(&[placed.rows.condition], Contents::TABLE, |head| {
                matches!(head, Head::Table(Tabular::Column | Tabular::Levels))
            });
            labels.retain(|&label| t.as_tabular(Tabular::Column, label).is_some());
            (placed.values, labels)
        };
        let (own, theirs) = (split(run.samples[0]), split(paired.samples[0]));
        own == theirs && !own.1.is_empty() && !t.sort_keys(t.placement(paired.samples[0]).rows.order).is_empty()
    }

    /// Whether a value is a table from a file, as against a mapping of separate groups.
    fn is_read(&self, table: Term) -> bool {
        !self.t.find(&[table], Contents::TABLE, |head| *head == Head::Table(Tabular::Read)).is_empty()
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
                    wording::names_arms(&[factor, levels[0], levels[1]]) && !wording::names_occasions(&levels)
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
            rows == same && is_first_rows && a != b && !wording::names_repeated_measures(&[a, b])
        };
        let is_made_by = |names: &str| {
            let is_made = |&sample: &Term| matches!(t.head(sample), Head::Apply(path) if is_listed(names, path));
            t.samples(run.test).iter().all(is_made)
        };
        let are_strangers = || {
            splitting(t, &run.samples).is_some_and(|(_, factor, _)| wording::names_kind_of_subject(factor))
                && t.sort_keys(t.placement(run.samples[0]).rows.order).is_empty()
        };
        let is_typed = |items: &&[Term]| items.len() > 1 && items.iter().all(|&item| t.as_number(item).is_some());
        let sizes: Vec<usize> =
            run.samples.iter().filter_map(|&x| t.items(x).filter(is_typed)).map(<[Term]>::len).collect();
        let (severity, how) = match () {
            _ if !self.treats_as_paired(run) => return None,
            _ if run.samples.iter().any(is_cut) || has_one_cut() || are_cut_groups() || are_cut_from_two_tables() => {
                (Severity::Warning, "were only cut to the same length")
            }
            _ if is_made_by("sorted sort") => (Severity::Warning, "were each sorted by their own values"),
            _ if sizes.windows(2).any(|pair| pair[0] != pair[1]) => (Severity::Warning, "differ in length"),
            _ if are_strangers() => (Severity::Warning, "are different groups of subjects"),
            _ if is_made_by("dropna") => (Severity::Note, "each lose their own missing values"),
            _ => return None,
        };
        let message = format!("`{}` pairs samples that {how}", run.event.callee);
        Some(
            Finding::new(severity, Rule::WrongTest, run.event.span, message)
                .note("their positions then pair them arbitrarily")
                .fix("match the rows by subject, or use a test for independent groups"),
        )
    }
}

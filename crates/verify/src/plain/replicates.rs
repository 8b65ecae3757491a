//! Values that were drawn or derived from the observations, and are tested in their place.

use statproof_catalogue::Subject;
use statproof_logic::term::{Contents, Head, Sort, Tabular, Term};
use statproof_report::{Finding, Rule};

use super::phrases::{has, name_words};
use super::provenance::{is_call, is_listed};
use super::samples::{bare, column};
use super::{Review, Run, wording};
use crate::evaluate::{HOLDS, STORES, without_absolute};

impl Review<'_> {
    /// Rows that are drawn from a sample, simulated from its summaries, or made of all its pairs.
    pub(super) fn invented_rows(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_drawn_from_data = |&sample: &Term| match t.view(sample) {
            (Head::Observation(origin), [mean, ..]) => {
                matches!(t.view(*mean), (Head::Summary(_), &[of]) if !t.has(of, Contents::POSITION))
                    && has(origin.span.text(self.source), "random.normal(|rnorm(")
            }
            _ => false,
        };
        let is_distances = |&sample: &Term| {
            if column(t, sample).and_then(|(_, name)| t.as_text(name)).is_some_and(wording::names_distances) {
                return true;
            }
            let is_selection = |part: Term| matches!(t.head(part), Head::Index | Head::Apply(_));
            let steps = std::iter::successors(Some(sample), |&part| {
                t.args(part).first().copied().filter(|_| is_selection(part))
            });
            let Some(Head::Opaque(origin)) = steps.last().map(|source| t.head(source)) else { return false };
            is_listed("vegdist pdist UniFrac dist", origin.span.text(self.source).split('(').next().unwrap_or_default())
        };
        let is_enlarged = |&sample: &Term| {
            let is_large =
                |&size: &Term| t.any_part(size, |it| t.as_int(it) >= Some(1_000)) && !t.has(size, Contents::TABLE);
            let draws = |part: Term| match t.view(part) {
                (Head::Apply(path), [_, size, .., options]) if is_listed("sample", path) => {
                    is_large(size) && t.args(*options).chunks(2).any(|it| it == [t.text("replace"), Term::TRUE])
                }
                (Head::Observation(origin) | Head::Opaque(origin), given @ [from, ..]) => {
                    t.has(*from, Contents::TABLE)
                        && wording::resamples(origin.span.text(self.source))
                        && given.iter().any(is_large)
                }
                _ => false,
            };
            t.pieces(sample).is_none() && t.any_part(sample, draws)
        };
        let is_named = |sample: &Term| self.labels.get(sample).is_some_and(|name| wording::names_replicates(name));
        let is_null_distribution = |&sample: &Term| {
            let name = self.labels.get(&sample).map(|name| name_words(name)).unwrap_or_default();
            has(&name, " null| perm| shuffled| sim | sims | simulated")
                && t.has(t.args(run.test)[1], Contents::VARIABLE)
        };
        let what = match run.samples[..] {
            _ if run.is_check || !run.usage.loops.is_empty() => return None,
            [_, _] if run.samples.iter().all(is_drawn_from_data) => "values simulated from the samples' summaries",
            [_, _] if self.treats_as_independent(run) && run.samples.iter().all(is_distances) => {
                "distances between pairs"
            }
            [_, _] if t.entry(run.test).subject == Subject::Correlation && run.samples.iter().all(is_distances) => {
                "distances between pairs"
            }
            [_, _] if run.samples.iter().any(is_enlarged) => "values drawn with replacement",
            _ if run.samples.iter().all(is_named) => "what seem to be bootstrap replicates",
            [only] if is_null_distribution(&only) => "simulated values",
            _ => return None,
        };
        let message = format!("`{}` takes {what} as independent observations", run.called);
        Some(
            Finding::warning(Rule::Pseudoreplication, run.event.span, message)
                .note("there can be any number of them, with no more data")
                .fix("test the original observations, or compare the observed statistic with permuted ones"),
        )
    }

    /// Sizes without their signs, tested against 0; or correlations, tested as if they were the observations.
    pub(super) fn foregone_values(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_of_correlations =
            |&sample: &Term| matches!(t.view(sample), (Head::Index, &[matrix, _]) if is_call(t, matrix, "cor corr"));
        let (what, fix) = match run.samples[..] {
            [sizes] if without_absolute(t, sizes).is_some() && t.args(run.test)[1] == Term::ZERO && !run.is_check => {
                ("tests whether absolute values lie above 0, as they must", "keep the signs")
            }
            [_, _]
                if t.entry(run.test).subject == Subject::Correlation && run.samples.iter().all(is_of_correlations) =>
            {
                ("is given columns of the correlation matrix", "pass the data from which the matrix was computed")
            }
            _ => return None,
        };
        Some(Finding::warning(Rule::WrongTest, run.event.span, format!("`{}` {what}", run.called)).fix(fix))
    }

    /// Counts or running totals, given to a test that compares values.
    pub(super) fn derived_values(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let kind = |&sample: &Term| match t.view(sample) {
            (Head::Table(Tabular::Counts), _) => Some("how often each value occurs"),
            (Head::Index, &[whole, Term::ZERO]) if is_call(t, whole, "histogram") => Some("the heights of histograms"),
            (Head::Apply(path), _) if is_listed("cumsum", path) => Some("running totals"),
            _ => None,
        };
        let kinds: Vec<&str> = run.samples.iter().map(kind).collect::<Option<_>>()?;
        let are_of_one_column = || {
            let counted = |&counts: &Term| t.args(counts).first().map(|&of| t.placement(of).values);
            run.samples.iter().all(|sample| {
                *t.head(*sample) != Head::Table(Tabular::Counts) || counted(sample) == counted(&run.samples[0])
            })
        };
        // A count for each day or each customer is an observation.
        let counts_cases = |&sample: &Term| {
            let name = t.args(sample).first().and_then(|&of| t.as_text(column(t, of)?.1)).unwrap_or_default();
            *t.head(sample) == Head::Table(Tabular::Counts) && !wording::names_rating(name)
        };
        (self.treats_as_independent(run)
            && kinds.len() > 1
            && are_of_one_column()
            && !run.samples.iter().any(counts_cases))
        .then(|| {
            let message = format!("`{}` is given {}, not the values", run.called, kinds[0]);
            Finding::warning(Rule::WrongTest, run.event.span, message).fix("pass the observations themselves")
        })
    }

    /// Bootstrap replicates, used as if they were observations.
    pub(super) fn replicates(&self, run: &Run) -> Option<Finding> {
        (!run.is_check && run.samples.iter().any(|&sample| self.holds_replicates(sample, false))).then_some(())?;
        let message = format!("`{}` takes bootstrap replicates as observations", run.called);
        Some(
            Finding::error(Rule::Pseudoreplication, run.event.span, message)
                .note("more of them then make any difference significant")
                .fix("test the original observations, or read the interval off the replicates"),
        )
    }

    /// Whether the items of a container are summaries of resamples. A single summary counts only as one of many.
    fn holds_replicates(&self, value: Term, is_repeated: bool) -> bool {
        let t = self.t;
        let is_resampled = || {
            t.any_part(value, |part| match t.view(part) {
                (Head::Observation(origin) | Head::Opaque(origin), _) => {
                    let call = origin.span.text(self.source);
                    let is_of_data = || t.args(part).first().is_some_and(|&from| t.has(from, Contents::TABLE));
                    let picks_rows = || matches!(t.args(part), &[.., a, b, _] if a == b && *t.head(a) == Head::Length);
                    wording::resamples(call)
                        || is_repeated && call.starts_with("sample(") && is_of_data()
                        || is_repeated && has(call, "randint(|integers(") && picks_rows()
                }
                (Head::Apply(path), _) => is_repeated && is_listed("sample", path),
                (Head::Mapping, entries) => {
                    entries.chunks(2).any(|x| t.as_text(x[0]) == Some("replace") && x[1] == Term::TRUE)
                }
                _ => false,
            })
        };
        match t.view(bare(t, value)) {
            (Head::Sum(_), parts) if !is_repeated => parts.iter().all(|&part| self.holds_replicates(part, false)),
            (Head::Summary(_) | Head::Sum(_) | Head::Product, _) => is_repeated && is_resampled(),
            (Head::Table(Tabular::Column), &[_, name]) if t.as_text(name) == Some("bootstrap_distribution") => true,
            (Head::Table(Tabular::Column), &[groups, _]) if t.as_tabular(Tabular::Reshaped, groups).is_some() => {
                is_repeated && is_resampled()
            }
            (Head::Opaque(origin), _) if origin.what.starts_with("`sklearn.metrics") => is_repeated && is_resampled(),
            (Head::Apply(path), &[rows, ..]) if is_listed("rows DataFrame", path) => {
                self.holds_replicates(rows, is_repeated)
            }
            (Head::Index, &[matrix, at]) if t.sort(at) == Sort::Unknown => self.holds_replicates(matrix, is_repeated),
            (Head::Apply(path), [_, _, ..]) if is_listed("mean median", path) => is_resampled(),
            (Head::When, &[_, item]) => self.holds_replicates(item, is_repeated),
            (Head::Table(Tabular::Column), &[filled, _]) => self.holds_replicates(filled, is_repeated),
            (Head::Each, [_, items @ ..]) => items.iter().any(|&item| self.holds_replicates(item, true)),
            (Head::Sequence(_), items) => {
                items.last().is_some_and(|&item| self.holds_replicates(item, is_repeated || items.len() > 4))
            }
            (Head::Opaque(_), &[mark, _, stored, ..]) if t.as_text(mark) == Some(STORES) => {
                self.holds_replicates(stored, is_repeated)
            }
            (Head::Opaque(_), &[mark, _, rounds, ..]) if t.as_text(mark) == Some(HOLDS) => {
                self.holds_replicates(rounds, is_repeated)
            }
            _ => false,
        }
    }
}

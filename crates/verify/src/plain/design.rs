//! Tests whose requirements are seen to fail from where their samples came from.

use statproof_catalogue::{
    CRAMERVONMISES, KS_1SAMP, MANNWHITNEYU, Need, SIGN_TEST, Subject, Tail, WILCOXON, WILCOXON_1SAMP,
};
use statproof_core::Number;
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_report::{Finding, Rule};

use super::grain::{Lineage, lineage};
use super::phrases::{has, name_words};
use super::provenance::{is_call, is_listed};
use super::samples::{column, share_data, unbound_name};
use super::{Review, Run, wording};

impl Review<'_> {
    pub(super) fn designs(&mut self) {
        let runs = self.runs.iter().filter(|run| !run.is_simulated && run.event.role.is_none());
        let checks = [
            Self::labels_as_sample,
            Self::pairing,
            Self::one_measure_twice,
            Self::shared_folds,
            Self::paired_by_length,
            Self::paired_strangers,
            Self::unpaired,
            Self::unpaired_differences,
            Self::repeated_sample,
            Self::circular,
            Self::mixed_up,
            Self::best_column,
            Self::best_cut_off,
            Self::too_small,
            Self::replicates,
            Self::copied_rows,
            Self::summaries_by_occasion,
            Self::invented_rows,
            Self::derived_values,
            Self::foregone_values,
            Self::fit,
            Self::counts,
            Self::counted_twice,
            Self::group_summaries,
            Self::typed_in_table,
            Self::missing_values,
        ];
        let findings: Vec<Finding> = runs
            .flat_map(|run| {
                let known = checks.iter().rev().filter(|_| !self.t.entry(run.test).is_unlisted());
                let worst = known.filter_map(|check| check(self, run)).max_by_key(|finding| finding.severity);
                [
                    worst,
                    self.stacked_pairs(run).or_else(|| self.stacked_beside_names(run)),
                    self.pooled_rows(run),
                    self.own_predictor(run),
                    self.largest_statistic(run),
                    self.whole_table(run).or_else(|| self.unlisted_post_hoc(run)),
                ]
            })
            .flatten()
            .collect();
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    /// Groups of a table that has just one row for each level of the column that makes the groups.
    fn group_summaries(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_summary = |&sample: &Term| {
            let Lineage { origin, conditions } = lineage(t, sample);
            let Some(&[_, keys, how, ..]) = t.as_tabular(Tabular::Reshaped, origin) else { return false };
            let is_pinned = |key: Term| conditions.iter().any(|&it| t.pinned(it, t.column(origin, key)).is_some());
            matches!(t.items(keys), Some(&[key]) if is_pinned(key))
                && is_call(t, how, "mean median sum count size agg aggregate")
        };
        (self.treats_as_independent(run) && run.samples.iter().all(is_summary)).then(|| {
            let message = format!("`{}` is given one value in each sample", run.called);
            Finding::error(Rule::WrongTest, run.event.span, message).fix("pass the observations, not their summaries")
        })
    }

    /// Typed-in samples that are too short for the test, or for any result to be significant.
    fn too_small(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let entry = t.entry(run.test);
        let is_summary = |item: Term| match t.view(item) {
            (Head::Apply(path), &[of]) => {
                is_listed("count nunique sum mean median", path) && column(t, t.placement(of).values).is_some()
            }
            (Head::Index, &[means, level]) if t.as_text(level).is_some() || t.has(level, Contents::POSITION) => {
                let keys = t.as_tabular(Tabular::Reshaped, lineage(t, means).origin).map(|grouped| grouped[1]);
                column(t, means).is_some() && keys.and_then(|keys| t.items(keys)).is_some_and(|keys| keys.len() == 1)
            }
            _ => false,
        };
        let is_values = |items: &&[Term]| {
            !items.is_empty() && items.iter().all(|&item| t.sort(item).is_number() || is_summary(item))
        };
        let fixed_length = |part: Term| {
            let (Head::Slice, &[start, stop, Term::NOTHING]) = t.view(part) else { return None };
            let start = if start == Term::NOTHING { 0 } else { t.as_int(start).filter(|&start| start >= 0)? };
            usize::try_from(t.as_int(stop)? - start).ok().filter(|&length| length > 0)
        };
        let is_sliced = |row: Term| {
            run.samples.iter().any(|&other| matches!(t.view(other), (Head::Index, &[own, part]) if own == row && fixed_length(part).is_some()))
        };
        let is_total = |part: Term| matches!(t.view(part), (Head::Summary(_) | Head::Fold(_), &[of]) if column(t, of).is_some_and(|x| t.as_text(x.1).is_some()));
        let size = |&sample: &Term| match t.view(sample) {
            (Head::Index, &[matrix, rows, _]) if t.args(rows) == [Term::NOTHING; 3] => {
                t.items(matrix).map(<[Term]>::len)
            }
            (Head::Index, &[_, part]) if let Some(length) = fixed_length(part) => Some(length),
            // One item of a row, beside a slice of that row.
            (Head::Index, &[row, at]) if t.as_int(at).is_some() && is_sliced(row) => Some(1),
            (Head::Summary(_), &[of])
                if !t.has(of, Contents::OPAQUE) && column(t, of).is_some_and(|(_, name)| t.as_text(name).is_some()) =>
            {
                Some(1)
            }
            (Head::Opaque(origin), _) if origin.span.text(self.source).starts_with("cross_val_score(") => {
                let folds = origin.span.text(self.source).split_once("cv=")?.1;
                folds.split([',', ')']).next()?.parse().ok()
            }
            (Head::Apply(name), parts) if name == "Divide" && parts.iter().all(|&part| is_total(part)) => Some(1),
            _ => t.items(sample).filter(is_values).map(<[Term]>::len),
        };
        let sizes: Vec<usize> = run.samples.iter().map(size).collect::<Option<_>>()?;
        let (callee, span) = (run.called, run.event.span);
        let least = entry
            .needs
            .iter()
            .find_map(|need| if let Need::AtLeast(least) = need { Some(*least as usize) } else { None });
        if !matches!(entry.subject, Subject::Proportion) && sizes.iter().all(|&size| size < least.unwrap_or(2)) {
            let message = format!(
                "`{callee}` is given {} in each sample",
                if sizes[0] == 1 { "one value".to_owned() } else { format!("{} values", sizes[0]) }
            );
            return Some(
                Finding::error(Rule::WrongTest, span, message).fix("pass the observations, not their summaries"),
            );
        }
        let orders = match sizes[..] {
            [pairs, ..] if [&WILCOXON, &WILCOXON_1SAMP, &SIGN_TEST].contains(&entry) && pairs < 10 => 1usize << pairs,
            [a, b] if *entry == MANNWHITNEYU && a + b < 20 => (1..=a).fold(1, |ways, k| ways * (b + k) / k),
            _ => return None,
        };
        let smallest = Number::ratio(if run.tail == Tail::Both { 2 } else { 1 }, orders as u64);
        (smallest > Number::ratio(1, 20)).then(|| {
            let message =
                format!("with so few values, the exact p-value of `{callee}` cannot go below {:.4}", smallest.to_f64());
            Finding::warning(Rule::WrongTest, span, message)
                .fix("collect more observations; no result of this test can be significant")
        })
    }

    /// A test of fit whose reference distribution is the standard one, or is fitted to the same sample.
    fn fit(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let (entry, &[sample]) = (t.entry(run.test), &run.samples[..]) else { return None };
        let after = &self.source[run.event.span.end as usize..];
        let is_only_a_distance = [".statistic", "$statistic", "[0]"].iter().any(|part| after.starts_with(part));
        ([&KS_1SAMP, &CRAMERVONMISES].contains(&entry) && !is_only_a_distance).then_some(())?;
        let (null, options) = (t.args(run.test)[1], t.args(run.test)[3]);
        let names_normal = |name: &str| name.contains("norm") && !name.contains("log");
        let is_normal = matches!(t.head(null), Head::Text(name) | Head::Library(name) if names_normal(name));
        let has_parameters = t
            .args(options)
            .iter()
            .any(|&option| t.has(option, Contents::VARIABLE) || t.items(option).is_some_and(|items| !items.is_empty()));
        let is_as_given = matches!(t.head(sample), Head::Symbol(_) | Head::Index | Head::Table(_))
            || matches!(t.head(sample), Head::Opaque(origin) if !wording::names_standardised(origin.span.text(self.source)));
        // A model's own residuals have the scale of its response, unless another type is asked for.
        let written = run.event.span.text(self.source);
        let is_residuals = has(written, "test(resid(|test(residuals(|$residuals,|.resid,") && !has(written, "type|/");
        let is_gap = || matches!(t.view(sample), (Head::Sum(_), both @ [_, _]) if both.iter().all(|&it| column(t, it).is_some()));
        let is_raw = is_residuals
            || (is_as_given && !self.is_generated(run) || column(t, sample).is_some() || is_gap())
                && !wording::names_standardised(written)
            || t.items(sample)
                .is_some_and(|items| items.iter().any(|&x| t.as_number(x).is_some_and(|x| x.abs() > Number::from(5))));
        let is_standardised = !t
            .find(&[sample], Contents::OBSERVED, |head| matches!(head, Head::Summary(_)))
            .is_empty()
            && column(t, sample).is_none()
            || is_call(t, sample, "zscore scale")
            || matches!(t.head(sample), Head::Opaque(origin) if origin.what.starts_with("`fit_transform`"))
                && t.any_part(sample, |part| unbound_name(t, part).is_some_and(|it| it.ends_with("StandardScaler")));
        let callee = run.called;
        let call = name_words(written);
        // The summaries of typed-in values are only numbers by now.
        let is_of_sample = || {
            share_data(t, &[options], &[sample])
                || has(written, "mean(") && (t.items(sample).is_some() || !has_parameters)
        };
        let is_estimated = has(&call, " mean | avg | average ") && has(&call, " std| sd ") && is_of_sample();
        let message = if t.mentions(t.tuple(&[null, options]), sample) || is_estimated || is_normal && is_standardised {
            format!("`{callee}` compares the sample with a distribution fitted to it, so its p-value is far too large")
        } else if is_normal && !has_parameters && is_raw {
            format!("`{callee}` compares the sample with the standard normal distribution, of mean 0 and variance 1")
        } else {
            return None;
        };
        Some(
            Finding::warning(Rule::WrongTest, run.event.span, message)
                .fix("to test for normality, use the Shapiro-Wilk or the Lilliefors test"),
        )
    }
}

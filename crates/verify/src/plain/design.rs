//! Tests whose requirements are seen to fail from where their samples came from.

use statproof_catalogue::{Design, Need, Subject, Tail};
use statproof_core::Number;
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_report::{Finding, Rule, Severity};

use super::provenance::is_listed;
use super::samples::{bare, column, is_prefix, share_data};
use super::{Run, Study, wording};

impl Study<'_> {
    pub(super) fn designs(&mut self) {
        let runs = self.runs.iter().filter(|run| !run.is_simulated && run.event.role.is_none());
        let checks = [
            Self::pairing,
            Self::unpaired,
            Self::repeated_sample,
            Self::too_small,
            Self::replicates,
            Self::fit,
            Self::counts,
            Self::labels_as_sample,
        ];
        let findings: Vec<Finding> = runs.filter_map(|run| checks.iter().find_map(|check| check(self, run))).collect();
        findings.into_iter().for_each(|finding| self.report(finding));
    }

    fn treats_as_independent(&self, run: &Run) -> bool {
        !run.is_check
            && matches!(self.t.entry(run.test).design, Design::Independent | Design::AllPairs | Design::EachPair)
    }

    fn treats_as_paired(&self, run: &Run) -> bool {
        let entry = self.t.entry(run.test);
        matches!(entry.design, Design::Paired | Design::EachPairOfPaired)
            && !matches!(entry.subject, Subject::Correlation | Subject::Dependence)
    }

    /// A test for independent groups on measurements of the same rows.
    fn pairing(&self, run: &Run) -> Option<Finding> {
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
        if sizes.is_some_and(|sizes| sizes.iter().all(|&size| size == sizes[0]))
            && wording::names_repeated_measures(&written)
        {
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

    /// The column that tells two samples of a long table apart, if its levels are occasions of the same subjects.
    fn within_subjects(&self, run: &Run) -> Option<&str> {
        let t = self.t;
        let &[a, b] = &run.samples[..] else { return None };
        let (a, b) = (t.placement(a), t.placement(b));
        let columns = t.find(&[a.rows.condition], Contents::TABLE, |head| *head == Head::Table(Tabular::Column));
        columns.into_iter().filter(|_| a.values == b.values).find_map(|labels| {
            let (first, second) = (t.pinned(a.rows.condition, labels)?, t.pinned(b.rows.condition, labels)?);
            let factor = t.as_text(t.args(labels)[1]).filter(|_| first != second)?;
            let stacks =
                |head: &Head| matches!(head, Head::Apply(path) if is_listed("melt unpivot pivot_longer gather", path));
            let has_subjects = || {
                wording::mentions_subjects(self.source)
                    || !t.args(t.args(labels)[0]).iter().all(|&part| !stacks(t.head(part)))
            };
            let levels = [first, second].map(|level| t.as_text(level).unwrap_or_default());
            (wording::names_within_factor(self.source, factor)
                || wording::names_repeated_measures(&levels) && has_subjects())
            .then_some(factor)
        })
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

    /// A paired test on samples that were cut to one length.
    fn unpaired(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_shorter_length = |stop: Term| *t.head(stop) == Head::Least || *t.head(stop) == Head::Length;
        let is_drawn = |sample: Term| matches!(t.view(sample), (Head::Apply(path), [_, count, ..]) if is_listed("sample", path) && t.has(*count, Contents::VARIABLE));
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
        (self.treats_as_paired(run) && (run.samples.iter().any(is_cut) || has_one_cut())).then(|| {
            let message = format!("`{}` pairs samples that were only cut to the same length", run.event.callee);
            Finding::warning(Rule::WrongTest, run.event.span, message)
                .note("position pairs them arbitrarily, and the longer sample loses data")
                .fix("match the rows by subject, or use a test for independent groups")
        })
    }

    fn repeated_sample(&self, run: &Run) -> Option<Finding> {
        let is_twice = run.samples.windows(2).any(|pair| pair[0] == pair[1] && self.t.has(pair[0], Contents::VARIABLE));
        // A loop over all pairs of groups meets each group with itself.
        (is_twice
            && run.usage.loops.is_empty()
            && self.t.entry(run.test).design != Design::Table
            && self.t.pieces(run.samples[0]).is_none())
        .then(|| {
            let message = format!("`{}` compares a sample with itself", run.event.callee);
            Finding::warning(Rule::WrongTest, run.event.span, message).fix("check the names of its arguments")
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
            _ => false,
        };
        let is_values = |items: &&[Term]| {
            !items.is_empty() && items.iter().all(|&item| t.sort(item).is_number() || is_summary(item))
        };
        let size = |&sample: &Term| match t.view(sample) {
            (Head::Index, &[matrix, rows, _]) if t.args(rows) == [Term::NOTHING; 3] => {
                t.items(matrix).map(<[Term]>::len)
            }
            _ => t.items(sample).filter(is_values).map(<[Term]>::len),
        };
        let sizes: Vec<usize> = run.samples.iter().map(size).collect::<Option<_>>()?;
        let (callee, span) = (&run.event.callee, run.event.span);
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
        let orders = match (entry.name, &sizes[..]) {
            ("wilcoxon" | "wilcoxon_1samp" | "sign_test", &[pairs, ..]) if pairs < 10 => 1usize << pairs,
            ("mannwhitneyu", &[a, b]) if a + b < 20 => (1..=a).fold(1, |ways, k| ways * (b + k) / k),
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

    /// Bootstrap replicates, used as if they were observations.
    fn replicates(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_resample = |head: &Head| match head {
            Head::Observation(origin) | Head::Opaque(origin) => wording::resamples(origin.span.text(self.source)),
            _ => false,
        };
        let is_replicate = |value: Term| {
            matches!(t.head(value), Head::Summary(_) | Head::Sum(_))
                && !t.find(&[value], Contents::VARIABLE, is_resample).is_empty()
        };
        let is_replicates = |&sample: &Term| {
            t.pieces(sample).is_some_and(|all| {
                all.iter().all(|piece| is_replicate(piece.value))
                    && (all.len() > 4 || all.iter().any(|piece| !piece.positions.is_empty()))
            })
        };
        (!run.is_check && run.samples.iter().any(is_replicates)).then(|| {
            let message = format!("`{}` takes bootstrap replicates as observations", run.event.callee);
            Finding::error(Rule::Pseudoreplication, run.event.span, message)
                .note("more replicates then make any difference significant")
                .fix("test the original observations, or read the interval off the replicates")
        })
    }

    /// A test of fit whose reference distribution is the standard one, or is fitted to the same sample.
    fn fit(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let (entry, &[sample]) = (t.entry(run.test), &run.samples[..]) else { return None };
        matches!(entry.name, "ks_1samp" | "cramervonmises").then_some(())?;
        let (null, options) = (t.args(run.test)[1], t.args(run.test)[3]);
        let is_normal = matches!(t.head(null), Head::Text(name) | Head::Library(name) if name.contains("norm") && !name.contains("log"));
        let has_parameters = t
            .args(options)
            .iter()
            .any(|&option| t.has(option, Contents::VARIABLE) || t.items(option).is_some_and(|items| !items.is_empty()));
        let is_raw = column(t, sample).is_some()
            || t.items(sample)
                .is_some_and(|items| items.iter().any(|&x| t.as_number(x).is_some_and(|x| x.abs() > Number::from(5))));
        let is_standardised =
            !t.find(&[sample], Contents::OBSERVED, |head| matches!(head, Head::Summary(_))).is_empty()
                && column(t, sample).is_none()
                || matches!(t.head(sample), Head::Apply(path) if is_listed("zscore scale", path));
        let callee = &run.event.callee;
        let message = if t.mentions(t.tuple(&[null, options]), sample) || is_normal && is_standardised {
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

    /// A chi-square test on shares, or on a sparse table.
    fn counts(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let (entry, &[table]) = (t.entry(run.test), &run.samples[..]) else { return None };
        matches!(entry.design, Design::Counts | Design::Table).then_some(())?;
        (entry.subject != Subject::Proportion).then_some(())?;
        let numbers =
            |row: Term| t.items(row)?.iter().map(|&x| t.as_number(x).map(Number::to_f64)).collect::<Option<Vec<f64>>>();
        let rows =
            numbers(table).map(|row| vec![row]).or_else(|| t.items(table)?.iter().map(|&row| numbers(row)).collect());
        let is_normalised = matches!(t.view(table), (Head::Apply(_), parts) if parts.iter().any(|&part| {
            matches!(t.view(part), (Head::Construct(name), &[value]) if name == "normalize" && value != Term::FALSE)
        }));
        let (callee, span) = (&run.event.callee, run.event.span);
        if is_normalised || rows.iter().flatten().flatten().any(|count| count.fract() != 0.0) {
            let message = format!("`{callee}` needs counts, but is given shares");
            return Some(
                Finding::error(Rule::WrongTest, span, message)
                    .note("its p-value depends on the number of observations, which shares hide")
                    .fix("pass the counts themselves"),
            );
        }
        let rows = rows.filter(|rows| {
            entry.name == "chi2_contingency" && rows.len() == 2 && rows.iter().all(|row| row.len() == 2)
        })?;
        let least = |totals: [f64; 2]| totals[0].min(totals[1]);
        let expected = least([0, 1].map(|at| rows[at].iter().sum()))
            * least([0, 1].map(|at| rows[0][at] + rows[1][at]))
            / rows.iter().flatten().sum::<f64>();
        (expected < 5.0).then(|| {
            let message = format!(
                "`{callee}` is given a table with an expected count of {expected:.1}, too small for its approximation"
            );
            Finding::warning(Rule::WrongTest, span, message).fix("use Fisher's exact test")
        })
    }

    /// `(labels, scores)`, given to a test that takes the scores of two groups.
    fn labels_as_sample(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let &[a, b] = t.samples(run.test) else { return None };
        let name = |sample: Term| match column(t, bare(t, sample)) {
            Some((_, name)) => t.as_text(name),
            None => self.labels.get(&sample).map(|name| name.as_str()),
        };
        let is_labels = |sample: Term| name(sample).is_some_and(wording::names_labels);
        let is_whole = || {
            column(t, a).is_none()
                || column(t, a).map(|x| x.0) == column(t, b).map(|x| x.0) && share_data(t, &[a], &[b])
        };
        (self.treats_as_independent(run) && is_labels(a) != is_labels(b) && is_whole()).then(|| {
            let message =
                format!("`{}` takes the values of two groups, but is given labels as one of them", run.event.callee);
            Finding::warning(Rule::WrongTest, run.event.span, message)
                .fix("split the values by their labels, and pass the two parts")
        })
    }
}

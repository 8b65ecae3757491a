//! Paired samples that are tested as independent.

use rustc_hash::FxHashSet;
use statproof_catalogue::{Design, Subject};
use statproof_logic::term::{Contents, Head, Tabular, Term, Terms};
use statproof_logic::theory::STACKS;
use statproof_report::{Finding, Rule};

use super::mentions::Matter;
use super::phrases::has;
use super::provenance::is_listed;
use super::remedies::USE_A_PAIRED_TEST;
use super::samples::{column, splitting, unbound_name};
use super::{Review, Run, wording};

pub(super) fn paired_elsewhere(run: &Run, paired: &Run, is_post_hoc: bool) -> Finding {
    let message =
        format!("`{}` treats as independent the samples that `{}` treats as paired", run.called, paired.called);
    let fix =
        if is_post_hoc { "compare the pairs with paired tests, and adjust their p-values" } else { USE_A_PAIRED_TEST };
    Finding::warning(Rule::WrongTest, run.event.span, message).related(paired.event.span, "paired here").fix(fix)
}

/// Whether the samples look the same keys up in different mappings, as in `[a[k] for k in keys]` and `[b[k] for k in keys]`.
fn have_the_same_keys(t: &Terms, samples: &[Term]) -> bool {
    let key = |&sample: &Term| {
        let [item] = &t.pieces(sample)?[..] else { return None };
        let lookups =
            std::iter::successors(Some(item.value), |&it| (*t.head(it) == Head::Index).then(|| t.args(it)[0]));
        let is_key = |&key: &Term| matches!(t.view(key), (Head::Index, &[_, at]) if item.positions[..] == [at]);
        lookups.filter_map(|it| t.args(it).get(1).copied().filter(|_| *t.head(it) == Head::Index)).find(is_key)
    };
    matches!(samples, [a, b] if a != b && key(a).is_some() && key(a) == key(b))
}

/// Whether one mask picks from different arrays, which must then have the same rows.
fn have_the_same_mask(t: &Terms, samples: &[Term]) -> bool {
    let &[a, b] = samples else { return false };
    let ((a, rows), (b, others)) = (t.split_rows(a), t.split_rows(b));
    let is_about_both = || [a, b].iter().all(|&all| t.mentions(rows.condition, all));
    a != b && rows == others && [a, b].iter().all(|&all| column(t, all).is_none()) && is_about_both()
}

/// The table from a file of which these are different columns.
fn table_of_all(t: &Terms, samples: &[Term]) -> Option<Term> {
    let tables: Vec<Term> = samples.iter().map(|&sample| Some(column(t, sample)?.0)).collect::<Option<_>>()?;
    let is_one = tables.len() > 1 && tables.iter().all(|&table| table == tables[0]);
    (is_one && t.as_tabular(Tabular::Read, t.base_table(tables[0])).is_some()).then(|| tables[0])
}

impl Review<'_> {
    pub(super) fn treats_as_independent(&self, run: &Run) -> bool {
        !run.is_check
            && matches!(self.t.entry(run.test).design, Design::Independent | Design::AllPairs | Design::EachPair)
    }

    pub(super) fn treats_as_paired(&self, run: &Run) -> bool {
        let entry = self.t.entry(run.test);
        matches!(entry.design, Design::Paired | Design::EachPairOfPaired)
            && !matches!(entry.subject, Subject::Correlation | Subject::Dependence)
    }

    /// A test for independent groups on measurements of the same rows.
    pub(super) fn pairing(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        self.treats_as_independent(run).then_some(())?;
        let (callee, span) = (run.called, run.event.span);
        let fix = USE_A_PAIRED_TEST;
        // Tests under separate conditions may be for separate designs.
        let implies = |a: &Run, b: &Run| {
            let own = t.conjuncts(a.event.path);
            t.conjuncts(b.event.path).iter().all(|part| own.contains(part) || t.has(*part, Contents::TEST))
        };
        // Names that are written out are judged by what they say.
        let are_unnamed =
            || run.samples.iter().all(|&it| column(t, it).is_some_and(|(_, key)| t.has(key, Contents::VARIABLE)));
        let pairs_them = |other: &&Run| {
            self.treats_as_paired(other)
                && !self.exclude(run, other)
                && (implies(run, other) || implies(other, run))
                && (run.samples.iter().all(|x| other.samples.contains(x))
                    || self.split_alike(run, other)
                    || are_unnamed()
                        && table_of_all(t, &run.samples)
                            .is_some_and(|own| table_of_all(t, &other.samples) == Some(own)))
        };
        if let Some(paired) = self.runs.iter().find(pairs_them) {
            let is_post_hoc = matches!(t.entry(run.test).design, Design::AllPairs | Design::EachPair);
            return Some(paired_elsewhere(run, paired, is_post_hoc));
        }
        let correlates =
            |other: &&Run| t.entry(other.test).subject == Subject::Correlation && other.samples == run.samples;
        if let Some(paired) = self.runs.iter().find(correlates).filter(|_| !self.is_generated(run)) {
            let message = format!("`{callee}` treats as independent the samples that are correlated row by row");
            return Some(
                Finding::warning(Rule::WrongTest, span, message).related(paired.event.span, "correlated here").fix(fix),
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
        let is_of_subjects =
            || run.samples.iter().all(|&sample| self.subjects_of(sample).is_some_and(|(_, is_one_each)| is_one_each));
        let are_named_so = || {
            are_aligned
                || run.samples.iter().all(|&it| t.pieces(it).is_none() && t.table_of(it).is_none())
                    && has(span.text(self.source), "pre_|_pre")
        };
        if wording::names_occasions(&written) && are_named_so()
            || are_aligned && is_of_subjects()
            || have_the_same_keys(t, &run.samples)
            || have_the_same_mask(t, &run.samples) && !self.is_generated(run)
        {
            let message = format!("`{callee}` treats as independent what look like repeated measurements");
            return Some(self.with_pairing_fix(Finding::warning(Rule::WrongTest, span, message), run));
        }
        self.columns_of_the_same_rows(run)
    }

    /// Columns of a typed-in table that has a name for each row.
    pub(super) fn typed_in_table(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_typed =
            |&sample: &Term| t.items(sample).is_some_and(|all| all.iter().all(|&x| t.as_number(x).is_some()));
        (self.treats_as_independent(run) && run.samples.len() > 1 && run.samples.iter().all(is_typed)).then_some(())?;
        let are_names = |values: Term| {
            let names: FxHashSet<&str> = t.args(values).iter().filter_map(|&name| t.as_text(name)).collect();
            names.len() > 2 && names.len() == t.args(run.samples[0]).len()
        };
        let naming_column = |&table: &Term| {
            let entries = t.args(table).chunks(2);
            let is_column = |&sample: &Term| entries.clone().any(|entry| t.args(entry[1]) == t.args(sample));
            let names = run.samples.iter().all(is_column).then(|| entries.clone().find(|entry| are_names(entry[1])))?;
            t.as_text(names?[0])
        };
        let name = self.mentions.listed_tables(t).iter().find_map(naming_column)?;
        let message =
            format!("`{}` treats as independent the columns of a table with one row for each `{name}`", run.called);
        Some(Finding::warning(Rule::WrongTest, run.event.span, message).fix("use a test for paired samples"))
    }

    /// R's Kruskal-Wallis test of a whole table takes each column as a group.
    pub(super) fn whole_table(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let (Head::Construct(_), &[table]) = t.view(run.samples[0]) else { return None };
        let drops_subjects = |part: Term| matches!(t.view(part), (Head::Table(Tabular::Assigned), &[_, name, _]) if t.as_text(name).is_some_and(wording::names_unit));
        (run.event.callee == "kruskal.test" && t.any_part(table, drops_subjects)).then(|| {
            let message = "`kruskal.test` treats as independent the columns of a table with one row for each subject";
            Finding::warning(Rule::WrongTest, run.event.span, message).fix("use `friedman.test`")
        })
    }

    /// Two columns of one table, as they are written, that hold one measure under two conditions.
    pub(super) fn one_measure_twice(&self, run: &Run) -> Option<Finding> {
        // R's tests of several groups take the values, and then their labels.
        let is_split =
            || run.samples.windows(2).any(|pair| self.t.placement(pair[0]).values == self.t.placement(pair[1]).values);
        let [a, b] = self.written_samples(run).filter(|_| self.treats_as_independent(run) && !is_split())?;
        let ((table, a), (other, b)) = a.split_once('$').zip(b.split_once('$'))?;
        let is_of_subjects = || self.mentions.has(Matter::Subjects) || has(self.source, "  id = |(id = |$id");
        (table == other && wording::names_one_measure(a, b) && !wording::names_groups(&[a, b]) && is_of_subjects())
            .then(|| {
                let message = format!(
                    "`{}` treats `{a}` and `{b}` as independent, but they are columns of the same rows",
                    run.called
                );
                Finding::warning(Rule::WrongTest, run.event.span, message)
                    .fix("if each row is one subject, use a paired test")
            })
    }

    /// The scores of two models on the folds of the same data.
    pub(super) fn shared_folds(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_made_by = |value: Term, call: &str| matches!(t.head(value), Head::Opaque(origin) if origin.span.text(self.source).starts_with(call));
        let is_split_by_round = |part: Term| is_made_by(part, "train_test_split(") && t.has(part, Contents::POSITION);
        let is_validated = |part: Term| is_made_by(part, "cross_val_score(") || is_made_by(part, "cross_validate(");
        let is_scores = |&sample: &Term| match t.view(sample) {
            (Head::Sequence(_), &[rounds]) => *t.head(rounds) == Head::Each && t.any_part(rounds, is_split_by_round),
            (Head::Table(Tabular::Column), &[scores, _]) if matches!(t.head(scores), Head::Opaque(_)) => {
                t.any_part(scores, is_validated)
            }
            _ => is_validated(sample),
        };
        (self.treats_as_independent(run) && run.samples.iter().all(is_scores)).then(|| {
            let message = format!("`{}` treats as independent the scores on folds of the same data", run.called);
            Finding::warning(Rule::WrongTest, run.event.span, message)
                .fix("use a test for paired folds that allows for their shared training data, such as the 5x2cv test")
        })
    }

    /// The column that tells two samples of a long table apart, if its levels are occasions of the same subjects.
    fn within_subjects(&self, run: &Run) -> Option<&str> {
        let t = self.t;
        let between =
            run.event.span.text(self.source).split_once("between=").and_then(|x| x.1.split(['"', '\'']).nth(1));
        let formula = run.event.span.text(self.source).split_once('~');
        let between = between.or_else(|| formula?.1.split([',', ')']).next().map(str::trim));
        if let Some(factor) = between.filter(|factor| self.varies_within(factor)) {
            return Some(factor);
        }
        let (labels, factor, _) = splitting(t, run.samples.get(..2)?)?;
        let level = |&sample: &Term| t.as_text(t.pinned(t.placement(sample).rows.condition, labels)?);
        let levels: Vec<&str> = run.samples.iter().filter_map(level).collect();
        let stacks = |head: &Head| matches!(head, Head::Apply(path) if is_listed(STACKS, path));
        // R's own data on two drugs, each given to the same ten patients.
        let is_of_sleep = || unbound_name(t, t.args(labels)[0]) == Some("sleep");
        let has_subjects = || {
            self.mentions.has(Matter::Subjects) || t.args(t.args(labels)[0]).iter().any(|&part| stacks(t.head(part)))
        };
        (self.varies_within(factor)
            || (wording::names_repeated_measures(&levels) || wording::names_trial_factor(factor)) && has_subjects()
            || (wording::names_time(factor) || wording::names_repetition(factor)) && self.is_long(labels)
            || is_of_sleep())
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
        let is_lined_up = t.entry(paired.test).design == Design::EachPairOfPaired
            || !t.sort_keys(t.placement(paired.samples[0]).rows.order).is_empty();
        own == theirs && !own.1.is_empty() && is_lined_up
    }
}

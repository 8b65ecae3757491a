//! Tests that are not given two groups' values: labels, the same rows twice, or groups that the values chose.

use statproof_catalogue::{Design, Summary};
use statproof_logic::term::{Contents, Head, Rows, Sort, Tabular, Term, Terms};
use statproof_report::{Finding, Rule};

use super::provenance::{is_call, is_listed};
use super::samples::{bare, column, is_part, name_of, recoding, splitting, unbound_name};
use super::{Review, Run, wording};
use crate::evaluate::COUNTED_FROM_ONE;

const CLUSTERINGS: &str = "kmeans cutree Mclust KMeans AgglomerativeClustering GaussianMixture fcluster";
const EXTREMES: &str = "idxmax idxmin argmax argmin which.max which.min";

/// A sample without conversions. For one that codes a condition as 1 and 0, that condition.
fn as_flags(t: &Terms, sample: Term) -> Term {
    let sample = bare(t, sample);
    let coded = match t.view(sample) {
        (Head::Apply(path), &[condition, Term::ONE, Term::ZERO]) if is_listed("ifelse where", path) => condition,
        (Head::Table(Tabular::Column), &[_, assigned]) if let Some(&[values, Term::TRUE, _]) = t.items(assigned) => {
            as_flags(t, values)
        }
        _ => sample,
    };
    if t.sort(coded) == Sort::Bool { coded } else { sample }
}

/// The values of which this names the largest or the smallest.
fn ranked(t: &Terms, pick: Term) -> Option<Term> {
    match t.view(pick) {
        (Head::Apply(path), &[of, ..]) if is_listed(EXTREMES, path) => Some(of),
        (Head::Index, &[names, at]) if is_call(t, names, "index names") && matches!(t.as_int(at), Some(0 | -1)) => {
            let sorted = *t.args(names).first()?;
            let (values, rows) = t.split_rows(sorted);
            let is_by_values = t.sort_keys(rows.order).first().is_some_and(|&key| t.mentions(key, values));
            (is_by_values || is_call(t, sorted, "sort nlargest nsmallest")).then_some(sorted)
        }
        _ => None,
    }
}

/// What was assigned to the column of labels that a condition reads.
fn assigned_labels(t: &Terms, condition: Term) -> Option<Term> {
    let read = if *t.head(condition) == Head::Not { t.args(condition)[0] } else { condition };
    let sides = t.args(read).iter().flat_map(|&side| t.linear(side).addends).map(|addend| addend.0);
    let assigned = |side: Term| t.items(t.as_tabular(Tabular::Column, side)?[1]);
    sides.filter_map(assigned).find_map(|parts| parts.first().copied().filter(|_| parts.get(1) == Some(&Term::TRUE)))
}

/// Whether labels come of a bound on these values alone, or of clustering them.
fn is_made_from(t: &Terms, labels: Term, values: Term) -> bool {
    let clusters = |part: Term| unbound_name(t, part).is_some_and(|name| is_listed(CLUSTERINGS, name));
    let is_bound =
        |part: Term| matches!(t.view(part), (Head::Positive, &[gap]) if t.linear(gap).coefficient(values).is_some());
    t.columns_in(&[labels]) == [values] && t.any_part(labels, is_bound)
        || t.any_part(labels, clusters) && t.mentions(labels, values)
}

impl Review<'_> {
    pub(super) fn repeated_sample(&self, run: &Run) -> Option<Finding> {
        let is_twice = run.samples.windows(2).any(|pair| pair[0] == pair[1] && self.t.has(pair[0], Contents::VARIABLE));
        // A loop over all pairs of groups meets each group with itself.
        (is_twice
            && run.usage.loops.is_empty()
            && !run.event.span.text(self.source).contains('~')
            && self.t.entry(run.test).design != Design::Table
            && self.t.pieces(run.samples[0]).is_none()
            && !self.t.any_part(
                run.samples[0],
                |part| matches!(self.t.head(part), Head::Apply(name) if name == COUNTED_FROM_ONE),
            ))
        .then(|| {
            let message = format!("`{}` compares a sample with itself", run.called);
            Finding::warning(Rule::WrongTest, run.event.span, message).fix("check the names of its arguments")
        })
    }

    /// A comparison that the way its samples were chosen has already decided.
    pub(super) fn circular(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let warning = |rule, what: &str, fix: &str| {
            Some(Finding::warning(rule, run.event.span, format!("`{}` {what}", run.called)).fix(fix))
        };
        let (a, b) = match (&run.samples[..], t.view(t.args(run.test)[1])) {
            (&[sample], (Head::Summary(Summary::Mean), &[of])) if bare(t, of) == sample => {
                let fix = "test against a value that is fixed before the data are seen";
                return warning(Rule::WrongTest, "compares a sample with its own mean, so its p-value is 1", fix);
            }
            (&[sample], (Head::Summary(Summary::Mean), &[of])) if splitting(t, &[sample, bare(t, of)]).is_some() => {
                let what = "takes the mean of another group as known exactly";
                return warning(Rule::WrongTest, what, "use a test of two samples");
            }
            (&[a, b, ..], _) if self.treats_as_independent(run) && a != b => (a, b),
            _ => return None,
        };
        let (first, second) = (t.placement(a), t.placement(b));
        let (_, name) = column(t, first.values).filter(|_| first.values == second.values)?;
        let (own, other) = (t.conjuncts(first.rows.condition), t.conjuncts(second.rows.condition));
        let apart: Vec<Term> =
            own.iter().chain(&other).copied().filter(|x| own.contains(x) != other.contains(x)).collect();
        let is_bound = |&part: &Term| {
            let comparison = if *t.head(part) == Head::Not { t.args(part)[0] } else { part };
            matches!(t.view(comparison), (Head::Positive, &[gap]) if t.linear(gap).coefficient(first.values).is_some())
        };
        let is_class = |&part: &Term| {
            let is_cut = |side: &Term| matches!(t.view(*side), (Head::Apply(path), &[of, ..]) if is_listed("cut qcut ntile", path) && of == first.values);
            let is_named = |side: &Term| {
                let names = t.as_text(name).zip(column(t, *side).and_then(|(_, classes)| t.as_text(classes)));
                names.is_some_and(|(values, classes)| wording::names_classes_of(values, classes))
            };
            *t.head(part) == Head::Equal && t.args(part).iter().any(|side| is_cut(side) || is_named(side))
        };
        let is_labelled_by_it =
            |&part: &Term| assigned_labels(t, part).is_some_and(|it| is_made_from(t, it, first.values));
        let is_best = |part: Term| ranked(t, part).is_some_and(|of| t.mentions(of, name));
        let is_best_level = |level: Term| t.table_of(level).is_none() && t.any_part(level, is_best);
        let is_within = |part: Term, whole: Term| {
            let labels = t.columns_in(&[part]);
            let level = |labels: Term| Some((labels, t.pinned(part, labels).filter(|&it| t.as_text(it).is_some())?));
            let levels: Vec<(Term, Term)> = labels.into_iter().filter_map(level).collect();
            let rest = t.conjuncts(t.substitute(whole, &levels));
            !levels.is_empty() && rest.iter().all(|x| *x == Term::TRUE || t.conjuncts(part).contains(x))
        };
        let (rows, others) = (first.rows.condition, second.rows.condition);
        if (is_part(t, a, b) || is_part(t, b, a) || is_within(rows, others) || is_within(others, rows))
            && !apart.is_empty()
        {
            let what = "compares some rows with a sample that holds them too";
            warning(Rule::WrongTest, what, "compare them with the other rows")
        } else if !apart.is_empty()
            && apart.iter().all(|part| is_bound(part) || is_class(part) || is_labelled_by_it(part))
        {
            let what = "compares groups that were made by splitting the tested values";
            warning(Rule::WrongTest, what, "form the groups by another variable")
        } else if apart.iter().any(|&part| t.itemwise_leaves(part).into_iter().any(is_best_level)) {
            let what = "tests the group that the same values showed to be the most extreme";
            warning(Rule::Selection, what, "test all the pairs with a correction, such as Tukey's")
        } else if own
            .iter()
            .filter(|it| other.contains(it))
            .any(|&part| *t.head(part) == Head::Equal && t.args(part).iter().any(|&it| is_best_level(it)))
        {
            let what = "tests the subgroup that the same values showed to be the most extreme";
            warning(Rule::Selection, what, "test every subgroup with a correction, or choose on other rows")
        } else {
            None
        }
    }

    /// One column of a group against another column of the other, where the file also compares one with itself.
    pub(super) fn mixed_up(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let &[a, b] = t.samples(run.test) else { return None };
        let (a, b) = (t.placement(bare(t, a)), t.placement(bare(t, b)));
        let names = name_of(t, a.values).zip(name_of(t, b.values)).filter(|names| names.0 != names.1)?;
        let groups = |values: Term| [t.at_rows(values, a.rows), t.at_rows(values, b.rows)];
        let compares_one = |other: &&Run| {
            [a.values, b.values].iter().any(|&values| groups(values).iter().all(|it| other.samples.contains(it)))
        };
        (self.treats_as_independent(run) && a.rows != b.rows).then_some(())?;
        let model = self.runs.iter().find(compares_one)?;
        let message = format!("`{}` compares `{}` in one group with `{}` in the other", run.called, names.0, names.1);
        let finding = Finding::warning(Rule::WrongTest, run.event.span, message);
        Some(
            finding.related(model.event.span, "the same groups, on one column").fix("check the names of its arguments"),
        )
    }

    /// A model with a predictor that is made from its response.
    pub(super) fn own_predictor(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let &[response, predictors] = t.args(run.samples[0]) else { return None };
        let response = t.placement(response).values;
        let is_made_of_it = |&predictor: &Term| t.itemwise_leaves(t.placement(predictor).values) == [response];
        let is_column = t.as_tabular(Tabular::Column, response).is_some_and(|own| t.as_text(own[1]).is_some());
        let calls = t.args(predictors).iter().filter(|&&it| *t.head(it) != Head::Table(Tabular::Column));
        (run.is_table_of_model() && is_column && calls.into_iter().any(is_made_of_it)).then(|| {
            let message = format!("the model in `{}` explains its response by a term made from it", run.called);
            Finding::warning(Rule::WrongTest, run.event.span, message).fix("leave that term out")
        })
    }

    /// A column or a lag that is tested because the same table showed it to be the most correlated.
    pub(super) fn best_column(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let is_best = |&sample: &Term| {
            let Some(table) = t.columns_in(&[sample]).first().map(|&column| t.args(column)[0]) else { return false };
            let picks =
                |part: Term| ranked(t, part).is_some_and(|of| t.mentions(of, table) && !t.has(of, Contents::TEST));
            let correlates = |part: Term| match t.head(part) {
                Head::Opaque(origin) => origin.what.starts_with("`cor"),
                head => matches!(head, Head::Apply(path) if is_listed("cor corr corrcoef", path)),
            };
            t.placement(sample).rows == Rows::ALL
                && t.any_part(sample, |part| picks(part) && t.any_part(part, correlates))
        };
        (run.is_hypothesis() && run.samples.iter().any(is_best)).then(|| {
            let message = format!("`{}` tests what the same data showed to be the most correlated", run.called);
            Finding::warning(Rule::Selection, run.event.span, message)
                .fix("test every column with a correction, or choose on other rows")
        })
    }

    /// `(labels, scores)`, given to a test that takes the scores of two groups.
    pub(super) fn labels_as_sample(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let &[a, b] = t.samples(run.test) else { return None };
        self.treats_as_independent(run).then_some(())?;
        let (a, b) = (as_flags(t, a), as_flags(t, b));
        let table = |sample: Term| t.table_of(sample).map(|table| (table, t.placement(sample).rows));
        let is_binary = |sample: Term| {
            t.items(sample).is_some_and(|all| all.len() > 3 && all.iter().all(|x| matches!(*x, Term::ZERO | Term::ONE)))
        };
        let is_fraction = |&x: &Term| t.as_number(x).is_some_and(|x| !x.is_integer());
        let is_labels = |sample: Term, other: Term| {
            let name = column(t, sample).map_or(self.labels.get(&sample).map(|x| x.as_str()), |x| t.as_text(x.1));
            let is_coded = |values: Term| {
                let codes = recoding(t, values).map(|(_, mapping)| t.args(mapping));
                matches!(codes, Some([_, Term::ZERO, _, Term::ONE] | [_, Term::ONE, _, Term::ZERO]))
            };
            let is_beside_an_arm =
                || column(t, other).and_then(|it| t.as_text(it.1)).is_some_and(|it| wording::names_arms(&[it]));
            name.is_some_and(wording::names_labels) && !is_beside_an_arm()
                || is_coded(sample)
                || is_binary(sample)
                    && t.items(other)
                        .is_some_and(|all| all.iter().any(is_fraction) && all.len() == t.args(sample).len())
                || table(sample).is_some() && (t.sort(sample) == Sort::Bool || self.splits_rows(sample))
        };
        let is_whole = table(a) == table(b) && column(t, a).zip(column(t, b)).is_none_or(|(x, y)| x.0 == y.0);
        (is_whole && is_labels(a, b) != is_labels(b, a)).then(|| {
            let message =
                format!("`{}` takes the values of two groups, but is given labels as one of them", run.called);
            Finding::warning(Rule::WrongTest, run.event.span, message)
                .fix("split the values by their labels, and pass the two parts")
        })
    }

    /// Whether the program elsewhere picks the rows at one level of this column.
    fn splits_rows(&self, labels: Term) -> bool {
        let t = self.t;
        let is_split = |&value: &Term| {
            let level = t.pinned(t.split_rows(value).1.condition, labels);
            level.is_some_and(|level| t.as_text(level).is_some() || level == Term::ONE)
        };
        self.labels.keys().filter(|&&value| t.has(value, Contents::TABLE)).any(is_split)
    }
}

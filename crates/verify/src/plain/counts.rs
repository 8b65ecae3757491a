//! Chi-square tests that are not given plain counts, or too few.

use statproof_catalogue::{CHI2_CONTINGENCY, CHISQUARE, Design, FISHER_EXACT, Subject, Summary};
use statproof_core::Number;
use statproof_logic::term::{Fold, Head, Tabular, Term, Terms};
use statproof_report::{Finding, Rule, Severity};

use super::phrases::has;
use super::provenance::{is_call, is_listed};
use super::samples::{bare, column, unbound_name};
use super::{Review, Run, wording};

fn numbers(t: &Terms, row: Term) -> Option<Vec<f64>> {
    t.items(row)?.iter().map(|&x| t.as_number(x).map(Number::to_f64)).collect()
}

/// Whether the call that made a table was given this option.
fn has_option(t: &Terms, table: Term, option: &str) -> bool {
    let is_given = |&part: &Term| matches!(t.view(part), (Head::Construct(name), &[value]) if name == option && value != Term::FALSE);
    matches!(t.view(table), (Head::Apply(_), parts) if parts.iter().any(is_given))
}

/// Whether counts were divided by their total, perhaps to give percentages.
fn is_divided(t: &Terms, table: Term) -> bool {
    let is_total_of = |total: Term, counts: Term| match t.view(total) {
        (Head::Apply(path), [of, ..]) => is_listed("sum rowSums colSums", path) && *of == counts,
        (head, parts) => {
            *head == Head::Fold(Fold::Sum)
                && (parts == [counts] || matches!(t.head(counts), Head::Sum(_)) && parts == t.args(counts))
        }
    };
    let is_step = |part: Term| matches!(t.view(part), (Head::Sum(_) | Head::Round, [_]));
    let is_rounded = |part: Term| [part, t.args(part)[0]].iter().any(|&it| *t.head(it) == Head::Round);
    match t.view(table) {
        (Head::Sum(by), &[inner]) if by[0] == Number::from(100) => is_divided(t, inner),
        // Rounding to some digits scales the values, and scales them back.
        (Head::Sum(_) | Head::Round, &[inner]) if is_rounded(table) => {
            let scaled = std::iter::successors(Some(inner), |&it| t.args(it).first().copied().filter(|_| is_step(it)));
            scaled.last().is_some_and(|shares| is_divided(t, shares))
        }
        (Head::Apply(name), &[counts, total]) if name == "Divide" => is_total_of(total, counts),
        (Head::Opaque(_), &[counts, by, ..]) => match unbound_name(t, table) {
            Some("div" | "divide") => is_total_of(by, counts),
            Some("mul" | "multiply") => t.as_int(by) == Some(100) && is_divided(t, counts),
            _ => false,
        },
        (Head::Apply(path), _) if is_listed("prop.table proportions", path) => true,
        (Head::Apply(path), &[inner, ..]) if is_listed("sort_index sort_values reindex values", path) => {
            is_divided(t, inner)
        }
        _ => has_option(t, table, "normalize"),
    }
}

/// The counts that independence predicts.
fn expected(rows: &[Vec<f64>]) -> Vec<f64> {
    let total: f64 = rows.iter().flatten().sum();
    let column = |at: usize| rows.iter().filter_map(|row| row.get(at)).sum::<f64>();
    rows.iter().flat_map(|row| (0..row.len()).map(move |at| row.iter().sum::<f64>() * column(at) / total)).collect()
}

fn is_measured(t: &Terms, values: Term) -> bool {
    let as_read = |&(table, _): &(Term, Term)| t.as_tabular(Tabular::Reshaped, t.base_table(table)).is_none();
    column(t, values).filter(as_read).and_then(|(_, name)| t.as_text(name)).is_some_and(wording::names_measurement)
}

fn is_tally(t: &Terms, counts: Term) -> bool {
    *t.head(bare(t, counts)) == Head::Table(Tabular::Counts)
}

/// What stands for the successes in a pair of successes and trials, if it cannot be their number.
fn in_place_of_successes(t: &Terms, pair: Term) -> Option<&'static str> {
    let &[successes, trials] = t.items(pair)? else { return None };
    match (t.as_number(successes), t.as_number(trials)) {
        (Some(count), _) if count.is_positive() && *count < Number::ONE => Some("their share"),
        (Some(count), Some(trials)) if count > trials => Some("more than there are trials"),
        _ => is_mean(t, successes).then_some("a mean"),
    }
}

/// Whether this is a mean, or one of the means of some groups.
fn is_mean(t: &Terms, value: Term) -> bool {
    match t.view(value) {
        (Head::Index, &[all, _]) => column(t, all)
            .is_some_and(|(table, _)| matches!(t.args(table), [_, _, how, ..] if is_call(t, *how, "mean"))),
        (head, _) => *head == Head::Summary(Summary::Mean),
    }
}

/// Whether each cell of a table is an average.
fn holds_means(t: &Terms, table: Term) -> bool {
    match t.as_tabular(Tabular::Reshaped, table) {
        // The mean of one count for each cell is that count.
        Some(&[_, _, how, ..]) if is_call(t, how, "pivot_table") => {
            t.args(how).get(2).and_then(|&values| t.as_text(values)).is_some_and(wording::names_measurement)
                && t.args(how).contains(&t.text("mean"))
        }
        _ => t.pieces(table).is_some_and(|all| !all.is_empty() && all.iter().all(|cell| is_mean(t, cell.value))),
    }
}

impl Review<'_> {
    /// Why two vectors are not two properties of the same cases.
    fn miscrossed(&self, a: Term, b: Term) -> Option<&'static str> {
        let t = self.t;
        let are_counts = |all: Vec<f64>| all.len() < 13 && all.iter().any(|&count| count > all.len() as f64);
        if [a, b].iter().all(|&side| is_tally(t, side) || numbers(t, side).is_some_and(are_counts)) {
            return Some("crosses two rows of counts, as if each count were the label of a case");
        }
        let ((rows, name), (others, same)) = column(t, a).zip(column(t, b))?;
        if rows == others
            && t.as_text(name).zip(t.as_text(same)).is_some_and(|(a, b)| wording::names_before_and_after(a, b))
        {
            return Some(
                "tests whether the earlier answer predicts the later, not whether it changed, as McNemar's test does",
            );
        }
        (name == same && rows != others && t.as_text(name).is_some())
            .then_some("crosses the same column of two sets of rows, which pairs them arbitrarily")
    }

    fn is_named_as_shares(&self, table: Term) -> bool {
        let t = self.t;
        let values = match t.view(table) {
            (Head::Sum(by), &[inner]) if by[0] == Number::from(100) => inner,
            _ => table,
        };
        let is_averaged = |of: Term| matches!(t.args(of), [_, _, how, ..] if is_call(t, *how, "mean median"));
        column(t, values)
            .is_some_and(|(of, name)| is_averaged(of) || t.as_text(name).is_some_and(wording::names_shares))
    }

    /// The variable whose sums fill a table that `xtabs` made.
    fn summed_column(&self, table: Term) -> Option<&str> {
        matches!(self.t.head(table), Head::Apply(path) if is_listed("xtabs", path)).then_some(())?;
        let mut calls = self.source.split("xtabs(").skip(1).filter_map(|call| Some(call.split_once('~')?.0.trim()));
        let first = calls.next()?;
        // A weight may well be the number of cases that a row stands for.
        (first != "weight" && calls.all(|other| other == first)).then_some(first)
    }

    pub(super) fn counts(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let entry = t.entry(run.test);
        if entry.subject == Subject::Proportion
            && let Some(what) = run.samples.iter().find_map(|&pair| in_place_of_successes(t, pair))
        {
            let message = format!("`{}` needs the number of successes, but is given {what}", run.called);
            return Some(Finding::error(Rule::WrongTest, run.event.span, message).fix("pass the counts themselves"));
        }
        (matches!(entry.design, Design::Counts | Design::Table) && entry.subject != Subject::Proportion)
            .then_some(())?;
        let finding = |severity, what: &str| {
            Finding::new(severity, Rule::WrongTest, run.event.span, format!("`{}` {what}", run.called))
        };
        let table = match run.samples[..] {
            [table] => table,
            [a, b] => {
                let fix = "make one table with a row of counts for each group";
                return self.miscrossed(a, b).map(|what| finding(Severity::Warning, what).fix(fix));
            }
            _ => return None,
        };
        if self.is_named_as_shares(table)
            || holds_means(t, table)
            || self.summed_column(table).is_some_and(wording::names_shares)
        {
            let finding = finding(Severity::Warning, "needs counts, but seems to be given shares or means");
            return Some(finding.fix("pass the counts themselves"));
        }
        let lines = t.as_tabular(Tabular::Listed, table).map_or(t.args(table), |listed| t.args(listed[0]));
        if [table]
            .iter()
            .chain(lines.iter().filter(|_| column(t, table).is_none() && !is_tally(t, table)))
            .any(|&x| is_measured(t, x))
            || self.summed_column(table).is_some_and(wording::names_measurement)
        {
            let finding = finding(Severity::Warning, "needs counts, but seems to be given measurements");
            return Some(finding.fix("count the cases in each class, or use a test of means or of correlation"));
        }
        if *entry == CHISQUARE && is_tally(t, table) && is_tally(t, t.args(run.test)[1]) {
            let finding = finding(Severity::Warning, "takes one sample's counts as what is expected of another");
            return Some(finding.note("that ignores their own error").fix("test the table of both for independence"));
        }
        let rows: Option<Vec<Vec<f64>>> = numbers(t, table)
            .map(|row| vec![row])
            .or_else(|| t.items(table)?.iter().map(|&row| numbers(t, row)).collect());
        if is_divided(t, table) || rows.iter().flatten().flatten().any(|count| count.fract() != 0.0) {
            let finding = finding(Severity::Error, "needs counts, but is given shares");
            let note = "its p-value depends on the number of observations, which shares hide";
            return Some(finding.note(note).fix("pass the counts themselves"));
        }
        if has_option(t, table, "margins") {
            let finding =
                finding(Severity::Warning, "is given a table with its totals, as if they were one more group");
            return Some(finding.note("its degrees of freedom are then too many").fix("leave out `margins`"));
        }
        let expects_shares =
            numbers(t, t.args(run.test)[1]).is_some_and(|all| (all.iter().sum::<f64>() - 1.0).abs() < 0.01);
        if *entry == CHISQUARE && self.language.uses_scipy() && is_tally(t, table) && expects_shares {
            let finding = finding(Severity::Error, "is given counts, and shares as what is expected");
            return Some(finding.fix("scale the expected counts to the observed total"));
        }
        let rows = rows?;
        let total: f64 = rows.iter().flatten().sum();
        // R takes chances here, and scales them itself.
        let planned = numbers(t, t.args(run.test)[1]).filter(|_| self.language.uses_scipy());
        if let Some(planned) = planned.map(|all| all.iter().sum::<f64>()).filter(|sum| (sum / total - 1.0).abs() > 0.01)
        {
            let what = format!("is given counts that add up to {total}, and expected ones that add up to {planned:.4}");
            return Some(finding(Severity::Error, &what).fix("scale the expected counts to the observed total"));
        }
        (*entry == CHI2_CONTINGENCY && rows.len() > 1).then_some(())?;
        let expected = expected(&rows);
        let is_also_exact = self.runs.iter().any(|other| *t.entry(other.test) == FISHER_EXACT);
        let call = run.event.span.text(self.source);
        // Cochran's rule: at most a fifth of the cells may expect fewer than 5.
        if expected.iter().filter(|&&count| count < 5.0).count() * 5 > expected.len() {
            let least = expected.iter().copied().fold(f64::INFINITY, f64::min);
            let what =
                format!("is given a table with an expected count of {least:.1}, too small for its approximation");
            let severity = if is_also_exact || call.contains("simul") { Severity::Note } else { Severity::Warning };
            return Some(finding(severity, &what).fix("use Fisher's exact test"));
        }
        (expected.len() == 4 && !has(call, "correct|False|FALSE")).then(|| {
            finding(Severity::Note, "applies Yates' correction to a 2 by 2 table unless it is told not to")
                .note("its p-value is then larger than that of the usual z-test of two proportions")
        })
    }
}

//! Chi-square tests that are not given plain counts, or too few.

use statproof_catalogue::{CHI2_CONTINGENCY, Design, FISHER_EXACT, Subject};
use statproof_core::Number;
use statproof_logic::term::{Fold, Head, Term, Terms};
use statproof_report::{Finding, Rule, Severity};

use super::phrases::has;
use super::provenance::is_listed;
use super::{Review, Run};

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
    match t.view(table) {
        (Head::Sum(by), &[inner]) if by[0] == Number::from(100) => is_divided(t, inner),
        (Head::Apply(name), &[counts, total]) if name == "Divide" => {
            matches!(t.view(total), (Head::Fold(Fold::Sum), &[of]) if of == counts)
        }
        (Head::Apply(path), _) if is_listed("prop.table proportions", path) => true,
        _ => has_option(t, table, "normalize"),
    }
}

/// The counts that independence predicts.
fn expected(rows: &[Vec<f64>]) -> Vec<f64> {
    let total: f64 = rows.iter().flatten().sum();
    let column = |at: usize| rows.iter().filter_map(|row| row.get(at)).sum::<f64>();
    rows.iter().flat_map(|row| (0..row.len()).map(move |at| row.iter().sum::<f64>() * column(at) / total)).collect()
}

impl Review<'_> {
    pub(super) fn counts(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let (entry, &[table]) = (t.entry(run.test), &run.samples[..]) else { return None };
        (matches!(entry.design, Design::Counts | Design::Table) && entry.subject != Subject::Proportion)
            .then_some(())?;
        let finding = |severity, what: &str| {
            Finding::new(severity, Rule::WrongTest, run.event.span, format!("`{}` {what}", run.event.callee))
        };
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

//! Samples that are seen to hold a NaN. SciPy then gives a NaN for the p-value, which reads as not significant.

use statproof_logic::term::{Head, Tabular, Term, Terms};
use statproof_report::{Finding, Rule};

use super::phrases::has;
use super::provenance::is_listed;
use super::{Review, Run};

pub fn is_nan(t: &Terms, value: Term) -> bool {
    match t.view(value) {
        (Head::Library(path), _) => is_listed("nan NaN NAN", path),
        (Head::Apply(path), &[text]) => {
            is_listed("float", path) && t.as_text(text).is_some_and(|text| text.eq_ignore_ascii_case("nan"))
        }
        _ => false,
    }
}

/// What is sure to have left a NaN in a sample.
fn cause(t: &Terms, sample: Term) -> Option<&str> {
    match t.view(sample) {
        (Head::Sequence(_), items) => items.iter().any(|&item| is_nan(t, item)).then_some("nan"),
        (Head::Apply(path), [whole, options @ ..]) if is_listed("shift diff pct_change", path) => {
            let is_column = t.table_of(*whole).is_some();
            let is_plain = options.iter().all(|&periods| t.as_int(periods).is_some_and(|by| by != 0));
            path.strip_prefix("method.").filter(|_| is_column && is_plain)
        }
        (Head::Opaque(origin), &[whole, _]) if origin.what.starts_with("`where`") => t.table_of(whole).map(|_| "where"),
        (Head::Apply(path), &[_, _, with]) if is_listed("replace", path) && is_nan(t, with) => Some("replace"),
        // A bound on any column drops the rows in which that is NaN.
        (Head::Table(Tabular::Rows), &[whole, kept, _]) => {
            let drops =
                |part: Term| matches!(t.head(part), Head::Table(Tabular::Present) | Head::Positive | Head::Opaque(_));
            cause(t, whole).filter(|&cause| cause == "replace" && !t.any_part(kept, drops))
        }
        (Head::Table(Tabular::Column), &[_, assigned]) => cause(t, *t.items(assigned)?.first()?),
        _ => None,
    }
}

impl Review<'_> {
    pub(super) fn missing_values(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let cause = t.samples(run.test).iter().find_map(|&sample| cause(t, sample))?;
        // R and pingouin leave missing values out, and a change in place is not followed.
        let is_handled = has(run.event.span.text(self.source), "omit|pg.|pingouin|mstats|**")
            || cause != "nan" && has(self.source, "inplace");
        (self.language.uses_scipy() && !is_handled).then(|| {
            let source = if cause == "nan" { String::new() } else { format!(" from `{cause}`") };
            let message = format!("`{}` is given a sample with a NaN{source}, so its p-value is NaN", run.called);
            Finding::warning(Rule::NotAPValue, run.event.span, message)
                .note("a NaN is below no level, so it reads as a result that is not significant")
                .fix("drop the missing values first")
        })
    }
}

//! Observations that are copied, or made up from their neighbours, and then all counted.

use statproof_logic::term::{Head, Tabular, Term, Terms};
use statproof_report::{Finding, Rule};

use super::grain::lineage;
use super::phrases::{has, name_words};
use super::provenance::{is_call, is_listed};
use super::samples::{column, index_of, name_of, unbound_name};
use super::{Review, Run};

/// The values of a column and how often each is repeated.
fn repeated(t: &Terms, sample: Term) -> Option<(Term, Term)> {
    let (Head::Apply(path), &[values, times]) = t.view(sample) else { return None };
    let times = if matches!(t.head(times), Head::Construct(_)) { t.args(times)[0] } else { times };
    (is_listed("repeat tile rep", path) && column(t, values).is_some()).then_some((values, times))
}

/// Whether a sample is taken from one table that is bound to itself.
fn is_of_doubled_table(t: &Terms, sample: Term) -> bool {
    let Some(&[parts, _, how, ..]) = t.as_tabular(Tabular::Reshaped, lineage(t, sample).origin) else { return false };
    let is_side_by_side = t.any_part(how, |part| t.as_text(part) == Some("axis"));
    is_call(t, how, "rbind bind_rows concat")
        && !is_side_by_side
        && matches!(t.items(parts), Some([first, rest @ ..]) if !rest.is_empty() && rest.iter().all(|it| it == first))
        && t.as_tabular(Tabular::Read, t.base_table(t.args(parts)[0])).is_some()
}

/// Whether a sample's rows are picked by their numbers, each of them several times.
fn has_repeated_rows(t: &Terms, sample: Term) -> bool {
    let repeats = |rows: Term| match t.view(rows) {
        (Head::Sequence(_), [first, rest @ ..]) => *t.head(*first) == Head::Each && rest.first() == Some(first),
        _ => false,
    };
    lineage(t, sample).conditions.into_iter().filter_map(|it| index_of(t, it)).any(repeats)
}

/// Whether one group is drawn with replacement until it is as large as the other.
fn is_drawn_to_match(t: &Terms, sample: Term, other: Term) -> bool {
    let origin = lineage(t, sample).origin;
    let size = t.table_of(other).map(|table| t.length(t.at_rows(table, t.placement(other).rows)));
    unbound_name(t, origin) == Some("sklearn.utils.resample")
        && t.args(origin).contains(&Term::TRUE)
        && size.is_some_and(|size| t.args(origin).contains(&size))
}

fn is_oversampled(t: &Terms, sample: Term) -> bool {
    let oversamples = |name: &str| name.contains("over_sampling") || is_listed("upSample SMOTE ovun.sample", name);
    t.any_part(sample, |part| unbound_name(t, part).is_some_and(oversamples))
}

impl Review<'_> {
    pub(super) fn copied_rows(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let all = |holds: &dyn Fn(Term) -> bool| run.samples.iter().all(|&sample| holds(sample));
        let is_copied = |sample| repeated(t, sample).is_some_and(|(_, times)| t.as_int(times) > Some(1));
        // Repeating values by their counts only unfolds a table of frequencies.
        let is_weighted = |sample| {
            let times = repeated(t, sample).map(|(_, times)| times);
            let name = times.and_then(|it| name_of(t, it).or_else(|| t.as_text(column(t, it)?.1)));
            name.is_some_and(|name| has(&name_words(name), " weig") && !has(&name_words(name), " freq| count"))
        };
        let finding = |what: &str| format!("`{}` takes {what} as observations", run.called);
        let finding = match () {
            _ if run.is_check || run.samples.is_empty() => return None,
            _ if all(&is_copied) || all(&|sample| is_of_doubled_table(t, sample) || has_repeated_rows(t, sample)) => {
                Finding::error(Rule::Pseudoreplication, run.event.span, finding("copies of each value"))
            }
            _ if all(&is_weighted) => {
                Finding::warning(Rule::Pseudoreplication, run.event.span, finding("copies that stand for weights"))
            }
            _ if all(&|sample| is_oversampled(t, sample)) && self.treats_as_independent(run)
                || run.usage.loops.is_empty()
                    && matches!(run.samples[..], [a, b] if is_drawn_to_match(t, a, b) || is_drawn_to_match(t, b, a)) =>
            {
                Finding::warning(Rule::Pseudoreplication, run.event.span, finding("oversampled rows"))
            }
            _ => return None,
        };
        Some(finding.note("more of them then make any difference significant").fix("test the original observations"))
    }
}

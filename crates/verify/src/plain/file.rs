//! Which unit answers for what, and how much the gaps in evaluation matter to plain code.

use rustc_hash::FxHashSet;
use statproof_core::Span;
use statproof_logic::term::Contents;
use statproof_logic::trace::Gap;
use statproof_report::{Finding, Rule, Severity};

use crate::context::File;
use crate::evaluate::{Evaluated, UsageKind};
use crate::test_names::is_test_name;

/// The findings of each unit. A function that the file calls is judged at its calls, where its arguments are known,
/// and is then given the findings that lie in it.
pub fn check(file: &File, units: &[Evaluated]) -> Vec<Vec<Finding>> {
    let extent = |unit: &Evaluated| unit.function.as_ref().map(|function| function.span);
    let callees =
        |unit: &Evaluated| unit.record.inlined.iter().copied().filter(|&x| Some(x) != extent(unit)).collect::<Vec<_>>();
    let callees: FxHashSet<Span> = units.iter().flat_map(callees).collect();
    let called: Vec<bool> = units.iter().map(|unit| extent(unit).is_some_and(|own| callees.contains(&own))).collect();
    let callers = units.iter().zip(&called).filter(|(_, is_called)| !**is_called);
    let reached: FxHashSet<Span> = callers.flat_map(|(unit, _)| &unit.trace.history).map(|event| event.span).collect();
    let mut all: Vec<Vec<Finding>> = vec![Vec::new(); units.len()];
    let mentions = super::Mentions::new(file.source);
    let (mut seen, mut traced, mut unjudged) = (FxHashSet::default(), FxHashSet::default(), None);
    for (at, unit) in units.iter().enumerate() {
        let is_missed = unit.trace.history.iter().any(|event| !reached.contains(&event.span));
        if unit.has_contract
            || !is_missed && called[at]
            || unit.trace.history.is_empty() && !compares_a_statistic(file, unit)
            || is_of_a_test_suite(file, unit)
        {
            continue;
        }
        // Where no call gets as far as one of its tests, its words are still wrong whatever it is given.
        let stands = |x: &Finding| !called[at] || matches!(x.rule, Rule::AcceptsNull | Rule::ReversedConclusion);
        let review = super::review(file, &mentions, unit);
        traced.extend(review.decisions.iter().map(|decision| decision.usage.span).chain(review.last_looks));
        unjudged = unjudged.or(review.unjudged.map(|family| (at, family)));
        let findings = review.findings.into_iter().filter(stands);
        for finding in findings.filter(|x| seen.insert((x.rule, x.span, x.severity as u8))) {
            let holds = |unit: &Evaluated| extent(unit).is_some_and(|own| own.contains(finding.span));
            let owner =
                units.iter().rposition(|unit| holds(unit) && !unit.has_contract && !unit.trace.history.is_empty());
            all[owner.unwrap_or(at)].push(finding);
        }
    }
    if let Some((at, family)) = unjudged {
        all[at].extend(super::untraced::threshold_on(file, family, &traced));
    }
    all
}

/// A model's statistic is read with no test in the history.
fn compares_a_statistic(file: &File, unit: &Evaluated) -> bool {
    unit.record.usages.iter().any(|it| it.kind == UsageKind::Comparison && file.t.has(it.value, Contents::TEST))
}

/// A function that tests software, and draws no conclusion from data.
fn is_of_a_test_suite(file: &File, unit: &Evaluated) -> bool {
    unit.function.as_ref().is_some_and(|function| {
        let name = function.name.rsplit('.').next().unwrap_or_default();
        name.starts_with("test")
            && super::phrases::has(function.span.text(file.source), "assert_|assertE|assertA|approx(|allclose(|raises(")
    })
}

/// Whether a gap is at a call of a test.
pub fn is_at_test(file: &File, gap: &Gap) -> bool {
    gap.span.text(file.source).split_once('(').is_some_and(|(callee, _)| is_test_name(callee))
}

/// A gap leaves plain code `unknown` only where it hides a test, or where evaluation was given up.
pub fn gap(file: &File, unit: &Evaluated, gap: &Gap) -> Option<Finding> {
    let (severity, what) = match gap.span {
        span if unit.record.unread_tests.contains(&span) => (Severity::Warning, "a test here is not analysed"),
        span if span == Span::default() => (Severity::Warning, "the analysis is not complete"),
        _ if is_at_test(file, gap) => (Severity::Note, "this test is not analysed in full"),
        _ if gap.why.starts_with("syntax error") => (Severity::Note, "this is not analysed"),
        _ => return None,
    };
    Some(Finding::new(severity, Rule::Unsupported, gap.span, format!("{what}: {}", gap.why)))
}

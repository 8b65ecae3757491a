//! The table of obligations, and the idealisations that a proof rests on.

use statproof_core::{Language, Span, Type};
use statproof_logic::kernel::Checker;
use statproof_logic::term::{Head, Sort};
use statproof_logic::trace::{Obligation, ObligationKind};
use statproof_report::{Assumption, ObligationReport, Proved};
use statproof_solver::Effort;

use super::Attempt;
use crate::context::Context;

pub(super) fn assumptions(context: &Context) -> Vec<Assumption> {
    let (t, Some(outline), Some(function)) = (context.t, &context.unit.record.outline, &context.unit.function) else {
        return Vec::new();
    };
    let goals = context.theory.trace.obligations.iter().flat_map(|obligation| [obligation.goal, obligation.path]);
    let mut has_reals = false;
    t.walk(&goals.chain(outline.inputs.iter().copied()).chain([context.unit.result]).collect::<Vec<_>>(), |part| {
        let is_source = matches!(t.head(part), Head::Symbol(_) | Head::Index | Head::Inverse | Head::Number(_));
        has_reals |= is_source && t.sort(part) == Sort::Real;
        !has_reals
    });
    let is_ocaml = context.language() == Language::OCaml;
    let arrays = outline
        .inputs
        .iter()
        .filter(|&&input| matches!(t.type_of(input), Type::Sequence(statproof_core::SequenceKind::Array, _)));
    let made = [
        (is_ocaml, "no integer overflows OCaml's 63 bits", "integers are taken as unbounded"),
        (
            has_reals && context.language() != Language::WhyML,
            "floats are exact real numbers",
            "rounding, infinities and NaN are not modelled",
        ),
        (
            is_ocaml && arrays.count() > 1 && outline.traits.changes_any(),
            "the arrays passed are distinct",
            "as in Gospel; checked at each call in this file",
        ),
    ];
    let assumption = |(_, text, reason): (bool, &str, &str)| Assumption {
        text: text.into(),
        reason: Some(reason.into()),
        span: function.name_span,
    };
    made.into_iter().filter(|made| made.0).map(assumption).collect()
}

fn kind(kind: &ObligationKind) -> Option<String> {
    Some(match kind {
        ObligationKind::Postcondition => "postcondition".into(),
        ObligationKind::Claim => "claim".into(),
        ObligationKind::Precondition(callee, _) => format!("precondition of {callee}"),
        ObligationKind::Assertion => "assertion".into(),
        ObligationKind::Raise => "no exception".into(),
        ObligationKind::Invariant => "invariant holds at first".into(),
        ObligationKind::InvariantKept => "invariant is kept".into(),
        ObligationKind::Termination => "termination".into(),
        ObligationKind::Index => "index in range".into(),
        ObligationKind::Division => "divisor is not zero".into(),
        ObligationKind::Match => "exhaustive match".into(),
        _ => return None,
    })
}

/// A row for each obligation with no statistics in it. `broken` is where a run has failed.
pub(super) fn obligations(
    context: &Context,
    checker: &Checker,
    attempts: &[Attempt],
    broken: Option<Span>,
) -> Vec<ObligationReport> {
    let row = |(number, obligation): (usize, &Obligation)| {
        let own: Vec<&Attempt> = attempts.iter().filter(|attempt| attempt.number == number).collect();
        let is_plain =
            super::is_plain(context, obligation.goal) && (!own.is_empty() || context.unit.record.outline.is_some());
        let clause =
            if let ObligationKind::Precondition(_, clause) = obligation.kind { clause } else { obligation.span };
        let status = match own.iter().find(|attempt| !attempt.is_proved()) {
            None => Proved::Yes,
            Some(open) if broken.is_some_and(|at| clause.contains(at)) || open.fails_exactly(context) => Proved::No,
            Some(_) => Proved::Unknown,
        };
        let by = match own.iter().filter_map(|attempt| attempt.response.as_ref()).min_by_key(|response| response.cached)
        {
            _ if status == Proved::No && broken.is_some() => "a run".to_owned(),
            _ if own.is_empty() => "simplification".to_owned(),
            None => "arithmetic".to_owned(),
            Some(response) => format!("{}{}", response.solver, if response.cached { ", cached" } else { "" }),
        };
        let script =
            |attempt: &&Attempt| checker.script(&checker.negation(attempt.goal)?, Effort::Thorough).finish().ok();
        let scripts =
            own.iter().filter_map(script).map(|script| format!("(set-logic ALL)\n{script}(check-sat)\n")).collect();
        let (span, time) = (obligation.span, own.iter().map(|attempt| attempt.time).sum());
        Some(ObligationReport { kind: kind(&obligation.kind).filter(|_| is_plain)?, span, status, by, time, scripts })
    };
    let mut rows: Vec<ObligationReport> = context.theory.trace.obligations.iter().enumerate().filter_map(row).collect();
    rows.sort_by_key(|row| row.span.start);
    rows
}

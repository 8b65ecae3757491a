//! The table of obligations, and the idealisations that a proof rests on.

use statproof_core::{Integers, SequenceKind, Span, Type, Typing, Values};
use statproof_logic::kernel::Checker;
use statproof_logic::term::{Head, Sort, untyped};
use statproof_logic::trace::{Obligation, ObligationKind};
use statproof_report::{Assumption, ObligationReport, Proved};
use statproof_solver::Effort;

use super::Attempt;
use crate::context::Context;

pub(super) fn assumptions(context: &Context) -> Vec<Assumption> {
    let (t, record, language) = (context.t, &context.unit.record, context.language());
    let span = context.unit.function.as_ref().map_or(Span::default(), |function| function.name_span);
    let assumption = |(text, reason): (&str, &str)| Assumption { text: text.into(), reason: Some(reason.into()), span };
    let exact = (
        "floats are exact real numbers",
        "rounding, overflow, infinities and NaN are not modelled, and a whole float may pass for an integer",
    );
    let overflow = match language.integers {
        Integers::Bounded(width) => Some(format!("no integer overflows {width}")),
        Integers::Unbounded | Integers::TwosComplement => None,
    };
    let in_range = (overflow.as_deref().unwrap_or_default(), "integers are taken as unbounded");
    let Some(outline) = &record.outline else {
        let made =
            [(overflow.is_some() && record.may_overflow, in_range), (record.has_floats && record.cuts_off, exact)];
        return made.into_iter().filter(|made| made.0).map(|made| assumption(made.1)).collect();
    };
    let goals = context.theory.trace.obligations.iter().flat_map(|obligation| [obligation.goal, obligation.path]);
    let mut has_reals = record.has_floats;
    t.walk(&goals.chain([context.unit.result]).collect::<Vec<_>>(), |part| {
        has_reals |= matches!(t.head(part), Head::Symbol(_) | Head::Index | Head::Field(_) | Head::Number(_))
            && t.sort(part) == Sort::Real;
        !has_reals
    });
    let types: Vec<Type> = outline.inputs.iter().map(|&input| t.type_of(input)).collect();
    let takes = |wanted: &dyn Fn(&Type) -> bool| types.iter().any(|of| holds(of, wanted));
    let is_untyped = takes(&|of| *of == untyped());
    let arrays = types.iter().filter(|of| matches!(of, Type::Sequence(SequenceKind::Array, _))).count();
    // What a prover's own types would rule out. An argument with no type is polymorphic here, and so no float.
    let is_compiled = language.values == Values::Algebraic && !language.is_logic;
    let made = [
        (overflow.is_some(), in_range),
        (!language.is_logic && (has_reals || is_untyped && !is_compiled || takes(&|of| *of == Type::Real)), exact),
        (
            language.typing == Typing::Checked && !types.is_empty(),
            ("each argument is of its stated type", "it is not None unless the type says so, and holds no cycle"),
        ),
        (
            is_untyped && language.typing != Typing::Static,
            (
                "an argument with no stated type is what its use needs",
                "it is a number wherever it is added or compared",
            ),
        ),
        (
            is_compiled && takes(&|of| matches!(of, Type::Sequence(SequenceKind::Chain, _) | Type::Named(..))),
            ("the lists and trees passed are finite", "a cyclic value made by `let rec` is not considered"),
        ),
        (
            is_compiled && arrays > 1 && outline.traits.changes_any(),
            ("the arrays passed are distinct", "as in Gospel; checked at each call in this file"),
        ),
        (
            !language.is_logic && takes(&|of| matches!(of, Type::Function(..))),
            ("the functions passed are pure", "each ends, raises nothing and changes nothing"),
        ),
    ];
    made.into_iter().filter(|made| made.0).map(|made| assumption(made.1)).collect()
}

/// Whether a type, or one of its parts, is `wanted`.
fn holds(of: &Type, wanted: &dyn Fn(&Type) -> bool) -> bool {
    wanted(of)
        || match of {
            Type::Sequence(_, item) => holds(item, wanted),
            Type::Tuple(parts) | Type::Named(_, parts) => parts.iter().any(|part| holds(part, wanted)),
            _ => false,
        }
}

fn kind(kind: &ObligationKind) -> Option<String> {
    Some(match kind {
        ObligationKind::Postcondition => "postcondition".into(),
        ObligationKind::Claim => "claim".into(),
        ObligationKind::Precondition(callee, _) => format!("precondition of {callee}"),
        ObligationKind::Assertion => "assertion".into(),
        ObligationKind::Raise => "no exception".into(),
        ObligationKind::Types => "types fit".into(),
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
        let is_plain = super::is_ordinary_condition(context, obligation.goal)
            && (!own.is_empty() || context.unit.record.outline.is_some());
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
        let script = |attempt: &&Attempt| {
            checker.script(&checker.negation(attempt.goal, Effort::Thorough)?, Effort::Thorough).finish().ok()
        };
        let scripts =
            own.iter().filter_map(script).map(|script| format!("(set-logic ALL)\n{script}(check-sat)\n")).collect();
        let (span, time) = (obligation.span, own.iter().map(|attempt| attempt.time).sum());
        Some(ObligationReport { kind: kind(&obligation.kind).filter(|_| is_plain)?, span, status, by, time, scripts })
    };
    let mut rows: Vec<ObligationReport> = context.theory.trace.obligations.iter().enumerate().filter_map(row).collect();
    rows.sort_by_key(|row| row.span.start);
    rows
}

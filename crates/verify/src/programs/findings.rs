//! What is said of a goal that is neither proved nor broken by a run.

use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::theory::Answer;
use statproof_logic::trace::ObligationKind;
use statproof_report::{Finding, Rule};
use statproof_solver::Reply;

use super::Attempt;
use super::examples::Search;
use crate::context::Context;
use crate::explain;

pub(super) fn unproved(context: &Context, attempt: &Attempt, run: &Search) -> Finding {
    let Attempt { obligation, term, path, answer, .. } = *attempt;
    let (t, span) = (context.t, obligation.span);
    let reply = attempt.response.as_ref().map(|response| &response.reply);
    let failure = if let Some(Reply::Failed(why) | Reply::Spent(why)) = reply { Some(why) } else { None };
    let notation = &context.language().notation;
    if obligation.kind == ObligationKind::Termination && !(attempt.fails_exactly(context) && term == Term::FALSE) {
        let mut finding = Finding::warning(Rule::MayNotTerminate, span, "this is not shown to end");
        finding.notes.extend(run.endless().map(|seen| format!("a run did not end: {seen}")).or(failure.cloned()));
        let clause = notation.decreases;
        return finding
            .fix(format!("state a whole number that falls at each step and stays at or above 0: {clause} ..."));
    }
    let is_open = failure.is_none() && answer != Answer::Unknown;
    if attempt.fails_exactly(context)
        || context.unit.record.outline.is_none()
            && !context.has_invariants()
            && (is_open || failure.is_none() || t.has(term, Contents::OPAQUE))
    {
        return explain::condition(context, obligation, term, path, answer);
    }
    let quoted = context.quote(span);
    let what = match &obligation.kind {
        ObligationKind::Invariant => format!("that `{quoted}` holds when the loop starts"),
        ObligationKind::InvariantKept => format!("that each round keeps `{quoted}`"),
        ObligationKind::Precondition(callee, clause) => {
            format!("`{}`, which `{callee}` requires,", context.quote(*clause))
        }
        ObligationKind::Index => format!("that `{quoted}` is in range"),
        ObligationKind::Division => format!("that `{quoted}` does not divide by zero"),
        ObligationKind::Match => "that some pattern matches here".to_owned(),
        ObligationKind::Raise => "that this is never raised".to_owned(),
        ObligationKind::Types => "that the values here are of types that allow this".to_owned(),
        _ => format!("`{quoted}`"),
    };
    if t.has(term, Contents::OPAQUE) || t.has(path, Contents::OPAQUE) {
        return context.not_understood(&what, &[term, path], span);
    }
    let from_loop = |head: &Head| matches!(head, Head::Returned(origin, _) if context.unit.record.loops.iter().any(|x| x.span == origin.span));
    let carried = t.find(&[term, path], Contents::RETURNED, from_loop);
    let mut finding = match (failure, carried.first().map(|&value| t.head(value))) {
        (Some(why), _) if run.passed().is_none() || !matches!(reply, Some(Reply::Spent(_))) || carried.is_empty() => {
            Finding::warning(Rule::Unsupported, span, format!("{what} is not proved: {why}"))
        }
        _ if obligation.kind == ObligationKind::Types && term == Term::FALSE => {
            let message = "this fails if it is reached: a value of this type does not allow it";
            return Finding::warning(Rule::Unsupported, span, message);
        }
        (_, Some(Head::Returned(origin, _))) => {
            let mut finding = Finding::warning(
                Rule::WeakInvariant,
                span,
                format!("{what} is not proved: the loop's invariant may be too weak"),
            );
            finding.notes.extend(failure.cloned());
            let first_line = origin.span.text(context.file.source).lines().next().unwrap_or_default().len() as u32;
            let finding = finding.related(
                statproof_core::Span { end: origin.span.start + first_line, ..origin.span },
                "of what this loop changes, only its invariant is known",
            );
            finding.fix(format!("say what else holds before every round: {} ...", notation.invariant))
        }
        _ => Finding::warning(Rule::Unsupported, span, format!("{what} is not proved from what the contracts say"))
            .fix("strengthen the postconditions of what it calls, or prove the missing step as a lemma"),
    };
    finding.notes.extend(
        run.passed().map(|count| {
            format!("the program may well be right: {count} runs on generated arguments kept its contract")
        }),
    );
    if let Some(input) = context.untyped_input(&[term, path]) {
        let name = context.show(input);
        finding = finding.note(format!("`{name}` has no type, so it may hold fractions; if it cannot, annotate it"));
    }
    let mut aliases = context.unit.record.outline.iter().flat_map(|outline| &outline.aliases);
    if let Some(Head::Symbol(same)) = aliases.find(|&&same| t.mentions(term, same)).map(|&same| t.head(same)) {
        let apart = same.name.replace(" is ", " is not ");
        return finding
            .note(format!("it must also hold where `{}`", same.name))
            .fix(format!("if that cannot be, say so: #@ requires {apart}"));
    }
    finding
}

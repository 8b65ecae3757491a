//! Findings about intervals, boundaries, models and power.

use statproof_catalogue::Tail;
use statproof_core::Span;
use statproof_logic::kernel::Claim;
use statproof_logic::term::{Contents, Head, Study, Term};
use statproof_logic::theory::{Answer, Misfit, Scope};
use statproof_logic::trace::Event;
use statproof_report::{Finding, Rule};

use crate::context::Context;
use crate::search::{boundaries, thresholds};

/// The least constant level at which a claim is made.
fn level(context: &Context, bound: Term) -> Option<f64> {
    match context.t.view(bound) {
        (Head::If, &[_, a, b]) => Some(level(context, a)?.min(level(context, b)?)),
        (Head::Least, items) => items.iter().try_fold(1.0, |least, &item| Some(level(context, item)?.min(least))),
        _ => context.t.as_number(bound).map(|level| level.to_f64()),
    }
}

/// The boundary of the planned looks spends more than is claimed, or the tests are not at those looks.
pub fn overspent(context: &Context, scope: &Scope, claim: &Claim) -> Option<Finding> {
    let claimed = level(context, claim.bound)?;
    let (t, all) = (context.t, boundaries(scope, claim.bound));
    let bears = |boundary: &&Vec<(Term, Term)>| scope.implies(scope.hypothesis_behind(boundary[0].0), claim.hypothesis);
    all.iter().filter(bears).filter(|boundary| boundary.len() > 1).find_map(|boundary| {
        let Some(spent) = scope.spent(boundary) else {
            let message = format!("these {} tests are not seen to be one at each planned look", boundary.len());
            let finding = Finding::warning(Rule::Unsupported, claim.span, message);
            return Some(finding.fix("test the first rows at each look, as in x[:n], and list each look in `looks`; a boundary on the statistic also needs `large_sample`"));
        };
        let is_kept = t.as_number(scope.boundary_level(boundary)?)?.to_f64() <= claimed;
        let shown = context.show_all(&boundary.iter().map(|look| look.1).collect::<Vec<_>>());
        let message = format!(
            "thresholds of {shown} at the planned looks spend {:.2}% on `{}`, and {:.2}% is claimed",
            100.0 * spent,
            context.show(claim.hypothesis),
            100.0 * claimed
        );
        (!is_kept).then(|| {
            Finding::error(Rule::OptionalStopping, claim.span, message)
                .note("each hypothesis needs a boundary of its own, also one that is tested only after another")
                .fix("lower the thresholds to a boundary of that level, such as O'Brien and Fleming's or Pocock's")
        })
    })
}

/// The one interval behind a claim is too narrow for it, or is compared with another margin.
pub fn interval(context: &Context, scope: &Scope, claim: &Claim) -> Option<Finding> {
    let t = context.t;
    let limits = t.find(&[claim.bound], Contents::TEST, |head| matches!(head, Head::Study(Study::Inverted(_))));
    (!limits.is_empty() && t.tests_in(&[claim.bound]).len() == 1).then_some(())?;
    let claimed = context.show(claim.hypothesis);
    if let Some(&p) = limits.iter().find(|&&p| !context.theory.is_fixed(t.args(p)[1])) {
        let message = format!("the margin `{}` depends on the data", context.show(t.args(p)[1]));
        return Some(Finding::error(Rule::Selection, claim.span, message).fix("fix the margin in advance"));
    }
    let shown: Vec<Term> = limits.iter().map(|&p| scope.hypothesis_behind(p)).collect();
    if !scope.implies(t.and(&shown), claim.hypothesis) {
        let message = format!("`{claimed}` is claimed, but the interval shows only {}", context.show_all(&shown));
        return Some(
            Finding::error(Rule::UntestedClaim, claim.span, message).fix("compare it with the claim's own margin"),
        );
    }
    let claimed_level = level(context, claim.bound)?;
    let is_too_wide = |&(_, error): &(Term, Term)| t.as_number(error).is_some_and(|x| x.to_f64() > claimed_level);
    let (p, error) = thresholds(scope, claim.bound).into_iter().find(is_too_wide)?;
    let side = if *t.head(p) == Head::Study(Study::Inverted(Tail::Greater)) { "lower" } else { "upper" };
    let message = format!("this {side} limit supports `{claimed}` at {}, not at {claimed_level}", context.show(error));
    let finding = Finding::error(Rule::NotAPValue, claim.span, message)
        .note("each end of a two-sided interval is wrong half as often as the whole");
    Some(finding.fix(format!("use a two-sided interval of {}%", 100.0 - 200.0 * claimed_level)))
}

pub fn model(context: &Context, scope: &Scope, event: &Event, stated: Term, answer: Answer) -> Finding {
    let t = context.t;
    let fit = t.args(stated)[0];
    let error = |rule, message: &str| Finding::error(rule, event.span, message);
    match scope.misfit(fit) {
        Some(Misfit::Selected) => error(Rule::WrongTest, "the outcomes chose the data that this model is given")
            .note("leaving out rows for their outcome shifts the estimates and shrinks their errors")
            .fix("fit all the rows, and report the other fit under: #@ role sensitivity"),
        Some(Misfit::Circular) => error(Rule::WrongTest, "a predictor of this model is computed from its response")
            .fix("use only predictors that were settled before the response was measured"),
        Some(Misfit::Repeated(id)) => error(
            Rule::Pseudoreplication,
            &format!("this model takes rows that share {} as independent", context.show(id)),
        )
        .fix("average the rows of each unit, or use repeated-measures ANOVA"),
        None if answer == Answer::Unknown => {
            context.not_understood("that this model and its rows were fixed in advance", &[fit], event.span)
        }
        None => {
            let caveat = t.entry(crate::context::carrier(event)).caveat.unwrap_or_default();
            let finding =
                error(Rule::MissingAssumption, "this p-value rests on a model; nothing says that the model holds");
            let finding = finding.note(format!("it takes for granted that {caveat}"));
            let text = context.show(stated);
            finding.fix(format!("if so, state it: #@ assume {text}"))
        }
    }
}

pub fn observed_power(span: Span) -> Finding {
    Finding::error(Rule::ObservedPower, span, "this power is computed from the effect that the same data show")
        .note("it only restates the p-value: a p-value of 0.05 always gives about 50%")
        .fix("use the smallest effect that would matter, or report the confidence interval")
}

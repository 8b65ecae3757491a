//! Findings about intervals, boundaries, models and power.

use statproof_catalogue::Tail;
use statproof_core::{Span, Word};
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
            let total: Option<f64> = boundary.iter().map(|look| t.approximate(look.1)).sum();
            if scope.departs_from_plan(boundary) && total.is_some_and(|total| total > claimed) {
                let message = format!("these {} tests are not at the looks that `looks` plans", boundary.len());
                let finding = Finding::error(Rule::OptionalStopping, claim.span, message);
                return Some(finding.fix("list in `looks` each look that is taken, and use a boundary for those"));
            }
            let message = format!("these {} tests are not seen to be one at each planned look", boundary.len());
            let finding = Finding::warning(Rule::Unsupported, claim.span, message);
            return Some(finding.fix(
                "test the first rows at each look, as in x[:n], and list each look in `looks`; \
                a boundary on the statistic also needs `large_sample`",
            ));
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
    let tested = t.args(*limits.first()?);
    (t.tests_in(&[claim.bound]).len() == t.tests_in(tested).len()).then_some(())?;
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
    if let Some(&family) = t.args(p).get(2) {
        let is_one_sided = matches!(t.head(family), Head::PValue(Tail::Greater | Tail::Less, _));
        let may_hold = !is_one_sided && t.as_number(error)?.to_f64() <= 2.0 * claimed_level;
        let message = format!("one end of a simultaneous interval is followed only at {}", context.show(error));
        let finding = Finding::warning(Rule::Unsupported, claim.span, message);
        return may_hold.then(|| finding.fix("claim it at that level, which holds for all the pairs at once"));
    }
    let side = if *t.head(p) == Head::Study(Study::Inverted(Tail::Greater)) { "lower" } else { "upper" };
    let message = format!("this {side} limit supports `{claimed}` at {}, not at {claimed_level}", context.show(error));
    let finding = Finding::error(Rule::NotAPValue, claim.span, message)
        .note("each end of a two-sided interval is wrong half as often as the whole");
    Some(finding.fix(format!("use a two-sided interval of {}%", 100.0 - 200.0 * claimed_level)))
}

/// The claim rests on something that may well be a test of it, in a form that is not followed.
pub fn unfollowed(context: &Context, scope: &Scope, claim: &Claim) -> Option<Finding> {
    let t = context.t;
    let tests = t.tests_in(&[claim.bound]);
    let mut is_unread = false;
    t.walk(&[claim.bound], |part| {
        let is_computed = matches!(t.head(part), Head::Apply(name) if name.contains('.')) && tests.is_empty();
        is_unread |=
            is_computed && !context.theory.is_fixed(part) || matches!(t.head(part), Head::Study(Study::Fit(_)));
        let is_read = matches!(t.head(part), Head::Test(_) | Head::Study(_) | Head::Summary(_) | Head::Population(..));
        !is_read && context.theory.givens.iter().all(|given| given.term != part)
    });
    if is_unread {
        let what = format!("that `{}` is a valid p-value", context.show(claim.bound));
        return Some(context.not_understood(&what, &[], claim.span));
    }
    // A row that is picked by its position is known only by its term, and a coefficient's name starts with that.
    let effects = |of: Term| t.find(&[of], Contents::POPULATION, |head| *head == Head::Feature(Word::Effect));
    let by_position = tests.iter().filter(|&&test| t.entry(test).symmetric);
    let tested = by_position.flat_map(|&test| effects(scope.hypotheses(test, Tail::Both)[0]));
    let may_be_same = |tested: Term| {
        effects(claim.hypothesis).into_iter().any(|claimed| {
            let (&[fit, row], &[other_fit, name]) = (t.args(tested), t.args(claimed)) else { return false };
            let is_level = |name: &str| t.as_text(row).is_none_or(|term| name.starts_with(term));
            fit == other_fit && row != name && t.as_text(name).is_some_and(is_level) && !t.has(row, Contents::POSITION)
        })
    };
    tested.into_iter().any(may_be_same).then(|| {
        let message = "it is not seen that this row of the model's table is the coefficient in the claim";
        Finding::warning(Rule::Unsupported, claim.span, message).fix("pick the row by the coefficient's name")
    })
}

/// The claim is made where the one p-value behind it is large, and not where it is small.
pub fn no_evidence(context: &Context, scope: &Scope, claim: &Claim) -> Option<Finding> {
    let t = context.t;
    let &[p] = &t.find(&[claim.bound], Contents::TEST, |head| matches!(head, Head::PValue(Tail::Both, _)))[..] else {
        return None;
    };
    let at = |value: Term| t.as_number(t.substitute(claim.bound, &[(p, value)])).map(|level| level.to_f64());
    (at(Term::ONE)? < at(Term::ZERO)? && *t.head(claim.bound) == Head::If).then(|| {
        let (claimed, tested) = (context.show(claim.hypothesis), context.show(scope.hypothesis_behind(p)));
        Finding::error(
            Rule::AcceptsNull,
            claim.span,
            format!("`{claimed}` is claimed because `{tested}` was not shown"),
        )
        .note("that is no evidence: a small study fails whatever is true")
        .fix("claim that the difference lies within a margin, and test both ends of it with one-sided tests")
    })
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
        Some(Misfit::Searched) => error(Rule::Selection, "the data chose the terms of this model")
            .note("a stepwise search keeps the terms with small p-values, and its summary does not allow for that")
            .fix("fix the terms in advance, or search on one part of the data and test on another"),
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

/// `sizes` says that the samples of some test of the design are large enough. It is false where there is no such test.
pub fn unpowered(context: &Context, sizes: Term, answer: Answer, span: Span) -> Finding {
    let shown = context.show(sizes);
    let error = |rule, message: &str| Finding::error(rule, span, message);
    match answer {
        _ if sizes == Term::FALSE => error(
            Rule::BrokenContract,
            "no test here has the design, level and size of this `power`",
        )
        .fix(
            "describe the test that is run: \"paired\", \"one-sample\", \"one-sided\", and its threshold as the level",
        ),
        _ if context.t.first_opaque(&[sizes]).is_some() => context.not_understood("this `power`", &[sizes], span),
        Answer::No => error(Rule::BrokenContract, "the samples that are tested are smaller than this `power` says")
            .note(format!("it needs {shown}")),
        _ => {
            let message = "this `power` needs samples of its size; nothing says that the tested ones are";
            context.stating(error(Rule::MissingAssumption, message), "if they are, state it", &shown)
        }
    }
}

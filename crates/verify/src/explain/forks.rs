//! Findings about tests that the data decide to run: the forking paths of an analysis.

use statproof_catalogue::Subject;
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::trace::{Event, EventKind};
use statproof_report::{Finding, Rule};

use crate::context::{Context, carrier};

/// The tests whose results decide whether this one runs, or what it is given.
fn deciders<'a>(context: &Context<'a>, event: &Event) -> Vec<&'a Event> {
    let inputs = context.t.args(carrier(event));
    context.events_in(&[&[event.path], inputs].concat()).into_iter().filter(|x| carrier(x) != carrier(event)).collect()
}

fn test_of(event: &Event) -> Option<Term> {
    if let EventKind::Test { test, .. } = event.kind { Some(test) } else { None }
}

/// The same test is run with one tail or another, as the data fall.
pub fn picks_tail(context: &Context, event: &Event) -> Option<Finding> {
    let EventKind::Test { test, tail } = event.kind else { return None };
    let others = context.theory.events_of(test).iter().map(|&at| &context.theory.trace.history[at]);
    let mut other_tails =
        others.filter(|other| !matches!(other.kind, EventKind::Test { tail: same, .. } if same == tail));
    let is_chosen = |event: &Event| {
        context.t.has(event.path, Contents::OBSERVED)
            || !context.theory.is_fixed(event.path) && !context.t.has(event.path, Contents::OPAQUE)
    };
    let other = other_tails.find(|other| is_chosen(other) || is_chosen(event))?;
    let finding = Finding::error(
        Rule::DataDrivenTail,
        event.span.max(other.span),
        format!("the data choose the tail of `{}`", event.callee),
    );
    Some(
        finding
            .note("testing whichever tail looks better doubles the error rate")
            .fix("use the two-sided test, or one tail that is fixed in advance"),
    )
}

/// An earlier p-value of the same question decides whether it is asked again.
pub fn repeats(context: &Context, event: &Event) -> Option<Finding> {
    let t = context.t;
    let scope = context.theory.before_data(Term::TRUE, context.theory.trace.facts.len());
    let test = test_of(event)?;
    let inputs = |test: Term| t.find(t.samples(test), Contents::VARIABLE, |head| matches!(head, Head::Symbol(_)));
    let asks_the_same = |other: &&Event| {
        let same_data = test_of(other).is_some_and(|other| {
            !is_check(context, other) && !inputs(test).is_empty() && inputs(other) == inputs(test)
        });
        scope.event_hypotheses(other) == scope.event_hypotheses(event)
            || same_data
                && t.entry(test).design == t.entry(carrier(other)).design
                && t.args(test)[1] == t.args(carrier(other))[1]
    };
    let earlier = deciders(context, event).into_iter().find(asks_the_same)?;
    let is_more_data =
        |sample: &Term| scope.source(*sample).is_ok() || *t.head(*sample) == Head::Apply("numpy.concatenate".into());
    let grows =
        test_of(earlier).is_none_or(|x| t.samples(x) != t.samples(test)) && t.samples(test).iter().all(is_more_data);
    let finding = if grows {
        Finding::error(Rule::OptionalStopping, event.span, "a p-value decides whether to test again on more data")
            .note("every look is another chance of a false positive: five looks at 5% give about 14%")
            .fix("fix the sample size in advance, or multiply each p-value by the number of looks")
    } else {
        Finding::error(
            Rule::Retest,
            event.span,
            "a p-value decides whether to ask the same question again, another way",
        )
        .note("the second try is made only when the first disappoints, so both count")
        .fix("decide on one analysis in advance, and report the other as a sensitivity check")
    };
    Some(if earlier.span == event.span { finding } else { finding.related(earlier.span, "the earlier test") })
}

/// Whether a test is of the kind that checks another's assumptions.
fn is_check(context: &Context, test: Term) -> bool {
    matches!(context.t.entry(test).subject, Subject::Outside(_) | Subject::Variance | Subject::Skew | Subject::Kurtosis)
}

/// A check of assumptions on the same data picks this test.
pub fn pretest(context: &Context, event: &Event) -> Option<Finding> {
    test_of(event).filter(|&test| !is_check(context, test))?;
    let check =
        deciders(context, event).into_iter().find(|x| test_of(x).is_some_and(|test| is_check(context, test)))?;
    let finding = Finding::error(
        Rule::Pretest,
        check.span,
        format!("`{}` on the same data chooses which test is run", check.callee),
    );
    Some(
        finding
            .related(event.span, "one of the tests")
            .note("each test keeps its level over all samples, not over those that pass or fail a check")
            .fix("choose one test in advance that does not need the assumption, such as Welch's or a rank test"),
    )
}

/// A loop of unknown length goes on until this test is significant.
pub fn stops_on(context: &Context, event: &Event) -> Option<Finding> {
    let t = context.t;
    let mut loops = context.unit.record.loops.iter().filter(|open| event.positions.contains(&open.position));
    let open = loops.find(|open| t.mentions(open.stop, carrier(event)) && t.mentions(carrier(event), open.position))?;
    Some(
        Finding::error(Rule::OptionalStopping, event.span, "this test is repeated until its p-value ends the loop")
            .related(statproof_core::Span { end: open.span.start + 1, ..open.span }, "the loop")
            .note("with enough looks, a true null hypothesis is rejected for certain")
            .fix("fix the sample size in advance, or plan the looks and multiply each p-value by their number"),
    )
}

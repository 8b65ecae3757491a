//! Which fork, if any, keeps a test from supporting a claim.

use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_logic::trace::{Event, EventKind};
use statproof_report::{Finding, Rule};

use crate::context::{Context, carrier};
use crate::forks::{Fork, causes, ended_loop};
use crate::plain::{Relation, relation};

/// The tests whose results decide whether this one runs, or what it is given.
fn deciders<'a>(context: &Context<'a>, event: &Event) -> Vec<&'a Event> {
    context.events_in(&causes(context.t, event)).into_iter().filter(|x| carrier(x) != carrier(event)).collect()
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
    Some(Fork::Tail.error(event.span.max(other.span), format!("the data choose the tail of `{}`", event.callee)))
}

/// An earlier p-value of the same question decides whether it is asked again.
pub fn repeats(context: &Context, event: &Event) -> Option<Finding> {
    let t = context.t;
    let scope = context.theory.before_data(Term::TRUE, context.theory.trace.facts.len());
    let test = test_of(event)?;
    let inputs = |test: Term| {
        let values: Vec<Term> = t.samples(test).iter().map(|&sample| t.placement(sample).values).collect();
        t.find(&values, Contents::VARIABLE, |head| {
            matches!(head, Head::Symbol(_) | Head::Observation(_) | Head::Table(Tabular::Column))
        })
    };
    let asks_the_same = |other: &&Event| {
        let same_data = test_of(other).is_some_and(|other| {
            !context.t.entry(other).checks_assumption() && !inputs(test).is_empty() && inputs(other) == inputs(test)
        });
        scope.event_hypotheses(other) == scope.event_hypotheses(event)
            || same_data
                && t.entry(test).design == t.entry(carrier(other)).design
                && t.parts_of(test).null == t.parts_of(carrier(other)).null
    };
    let earlier = deciders(context, event).into_iter().find(asks_the_same)?;
    let are_samples = t
        .samples(test)
        .iter()
        .all(|&sample| scope.source(sample).is_ok_and(|source| source != t.unnamed_source(sample)));
    let related = match test_of(earlier).map(|earlier| relation(t, earlier, test)) {
        Some(known @ (Relation::Same | Relation::More)) => known,
        _ if are_samples => Relation::Unrelated,
        _ => Relation::Altered,
    };
    let fork = Fork::of_second_try(related);
    let how =
        if fork == Fork::Peeking { "test again on more data" } else { "ask the same question again, another way" };
    let finding = fork.error(event.span, format!("a p-value decides whether to {how}"));
    Some(if earlier.span == event.span { finding } else { finding.related(earlier.span, "the earlier test") })
}

/// A check of assumptions on the same data picks this test.
pub fn pretest(context: &Context, event: &Event) -> Option<Finding> {
    test_of(event).filter(|&test| !context.t.entry(test).checks_assumption())?;
    let check = deciders(context, event)
        .into_iter()
        .find(|x| test_of(x).is_some_and(|test| context.t.entry(test).checks_assumption()))?;
    let message = format!("`{}` on the same data chooses which test is run", check.callee);
    Some(Fork::Pretest.error(check.span, message).related(event.span, "one of the tests"))
}

/// The looks of a loop of unknown length get levels that follow the round or the number of rounds. The rules cannot
/// add those up, and they may well be within the level that is claimed.
pub fn spends(context: &Context, event: &Event, decisions: &[Term]) -> Option<Finding> {
    let (t, test) = (context.t, carrier(event));
    let round = *event.positions.last().filter(|&&round| t.mentions(test, round))?;
    let is_look = |&sample: &Term| matches!(t.view(sample), (Head::Index, &[_, rows]) if *t.head(rows) == Head::Slice);
    test_of(event).filter(|&test| t.samples(test).iter().all(is_look))?;
    let mut rounds = t.find(&[t.count(round)], Contents::VARIABLE, |head| matches!(head, Head::Symbol(_)));
    rounds.push(round);
    let mut is_shared = false;
    t.walk(decisions, |part| {
        if matches!(t.head(part), Head::Positive | Head::Product) && t.mentions(part, test) {
            t.walk(&[part], |inner| {
                is_shared |= rounds.contains(&inner);
                !matches!(t.head(inner), Head::Test(_) | Head::Each)
            });
        }
        !matches!(t.head(part), Head::Test(_))
    });
    is_shared.then(|| {
        let message = "the levels of an unknown number of looks cannot be added up";
        Finding::warning(Rule::Unsupported, event.span, message).fix("write the number of looks as a constant")
    })
}

/// A loop of unknown length goes on until this test is significant.
pub fn stops_on(context: &Context, event: &Event) -> Option<Finding> {
    let t = context.t;
    let open =
        ended_loop(t, &context.unit.record.loops, event).filter(|open| t.mentions(carrier(event), open.position))?;
    if let Some(unsure) = spends(context, event, &[open.stop]) {
        return Some(unsure);
    }
    let finding = Fork::Peeking.error(event.span, "this test is repeated until its p-value ends the loop");
    Some(finding.related(statproof_core::Span { end: open.span.start + 1, ..open.span }, "the loop"))
}

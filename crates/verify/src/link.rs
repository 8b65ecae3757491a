//! Completes modular calls with what is learnt from evaluating their callees.

use statproof_core::{Span, Word, written_name};
use statproof_logic::term::{Contents, Head, Tabular, Term, Terms};
use statproof_logic::theory::{Rules, Theory};
use statproof_logic::trace::{EventKind, Obligation, ObligationKind};
use statproof_report::{Finding, Rule, Severity, Unit, Verdict};

use crate::evaluate::Evaluated;

/// What callers must know about a function beside its contract, in terms of its inputs.
#[derive(Clone, Default)]
struct Summary {
    /// The hypotheses of its tests.
    hypotheses: Vec<Term>,
    /// The parameters, by position, and the parts of them, that its proof takes as fixed.
    fixed: Vec<(usize, Term)>,
    /// The parts of its inputs that it tests as counts, each with its population.
    counted: Vec<(Term, Term)>,
    /// Whether it draws on data that are not its arguments.
    has_own_data: bool,
}

#[derive(Clone)]
enum Progress {
    Waiting,
    Active,
    Linked(Option<Summary>),
}

pub fn link(t: &Terms, rules: Rules, units: &mut [Evaluated]) {
    let mut progress = vec![Progress::Waiting; units.len()];
    (0..units.len()).for_each(|at| link_unit(t, rules, units, at, &mut progress));
}

fn position(units: &[Evaluated], function: Span) -> Option<usize> {
    units.iter().position(|unit| unit.function.as_ref().is_some_and(|own| own.span == function))
}

fn link_unit(t: &Terms, rules: Rules, units: &mut [Evaluated], at: usize, progress: &mut [Progress]) {
    if !matches!(progress[at], Progress::Waiting) {
        return;
    }
    progress[at] = Progress::Active;
    for call in units[at].record.calls.clone() {
        let name = written_name(&call.function.name);
        let Some(callee) = position(units, call.function.span) else { continue };
        link_unit(t, rules, units, callee, progress);
        let Progress::Linked(summary) = &mut progress[callee] else {
            let goal = t.truth(t.opaque(format!("the recursion of `{name}`"), call.obligation.span, &[]));
            units[at].trace.obligations.push(Obligation { goal, kind: ObligationKind::Termination, ..call.obligation });
            continue;
        };
        let summary = summary.get_or_insert_with(|| summarise(t, rules, &units[callee]));
        let arguments: Vec<(Term, Term)> = units[callee].inputs.iter().copied().zip(call.arguments).collect();
        for &(part, source) in &summary.counted {
            require_counts(
                t,
                rules,
                &mut units[at],
                name,
                &call.obligation,
                [part, source].map(|it| t.substitute(it, &arguments)),
            );
        }
        let trace = &mut units[at].trace;
        if let EventKind::Reported { hypothesis, carrier } = &mut trace.history[call.event].kind {
            trace.self_supplied.extend(summary.has_own_data.then_some(*carrier));
            *hypothesis = t.substitute(t.tuple(&summary.hypotheses), &arguments);
        }
        // A callee takes the keys of its arguments as given.
        let keyed = arguments.iter().enumerate().filter(|_| !summary.hypotheses.is_empty()).flat_map(
            |(param, &(_, argument))| {
                let mut keys = Vec::new();
                t.walk(&[argument], |part| {
                    let is_mapping = matches!(t.head(part), Head::Mapping | Head::Table(Tabular::ByLevel));
                    keys.extend(is_mapping.then(|| (param, t.tabular(Tabular::Names, &[part]))));
                    is_mapping
                        || matches!(
                            t.head(part),
                            Head::Sequence(_) | Head::Record { .. } | Head::If | Head::When | Head::Each
                        )
                });
                keys
            },
        );
        let own = summary.fixed.iter().map(|&(param, part)| (param, t.substitute(part, &arguments)));
        for (param, part) in own.chain(keyed) {
            let kind =
                ObligationKind::FixedArgument(name.into(), written_name(&call.function.params[param].name).into());
            let goal = t.make(Head::Fixed, &[part]);
            trace.obligations.push(Obligation { goal, kind, ..call.obligation.clone() });
        }
    }
    progress[at] = Progress::Linked(None);
}

/// `sampled` is said of counts and of observations alike, so a `requires` does not tell them apart.
fn require_counts(
    t: &Terms,
    rules: Rules,
    caller: &mut Evaluated,
    callee: &str,
    call: &Obligation,
    [given, source]: [Term; 2],
) {
    let theory = Theory::new(t, &caller.trace, rules);
    let goal = theory.before_data(call.path, caller.trace.facts.len()).counts_requirement(given, source);
    caller.record.counted_inputs.extend(t.has(given, Contents::INPUT).then_some((given, source)));
    let kind = ObligationKind::CountsArgument(callee.into(), given);
    caller.trace.obligations.push(Obligation { goal, kind, ..call.clone() });
}

fn summarise(t: &Terms, rules: Rules, unit: &Evaluated) -> Summary {
    let theory = Theory::new(t, &unit.trace, rules);
    let mut summary = Summary { counted: unit.record.counted_inputs.clone(), ..Summary::default() };
    let assumed = unit.trace.facts.iter().filter(|fact| t.has(fact.term, Contents::STATEMENT));
    let subjects = t.find(&assumed.map(|fact| fact.term).collect::<Vec<_>>(), Contents::STATEMENT, |head| {
        matches!(head, Head::Statement(Word::Sampled | Word::PValue))
    });
    let is_foreign = |&statement: &Term| {
        let data = t.args(statement)[0];
        t.has(data, Contents::OPAQUE | Contents::OBSERVED | Contents::RETURNED) || !t.has(data, Contents::INPUT)
    };
    summary.has_own_data = !unit.trace.self_supplied.is_empty() || subjects.iter().any(is_foreign);
    let mut relied_on = Vec::new();
    for event in unit.trace.history.iter().filter(|event| event.role.is_none()) {
        let scope = theory.before_data(event.path, unit.trace.facts.len());
        summary.hypotheses.extend(scope.event_hypotheses(event).iter());
        if let EventKind::Test { test, .. } = event.kind {
            relied_on.extend([test, event.path]);
            if scope.takes_any_length(test) {
                let all = t.samples(test).iter().copied().zip(scope.sources(test));
                summary.counted.extend(all.filter(|it| t.has(it.0, Contents::INPUT)));
            }
        }
    }
    let statistical = unit.trace.obligations.iter().filter(|obligation| t.has(obligation.goal, Contents::STATEMENT));
    relied_on.extend(statistical.flat_map(|obligation| [obligation.goal, obligation.path]));
    if unit.function.as_ref().is_some_and(|function| function.body.is_none()) {
        // Nothing is known of what a trusted function does with its other arguments.
        relied_on
            .extend(unit.inputs.iter().filter(|_| unit.trace.facts.iter().any(|x| t.has(x.term, Contents::STATEMENT))));
    }
    let params_in = |part: Term| unit.inputs.iter().enumerate().filter(move |&(_, &input)| t.mentions(part, input));
    let order_of = |(param, &input): (usize, &Term)| (param, t.tabular(Tabular::Order, &[input]));
    t.walk(&relied_on, |part| match t.view(part) {
        (Head::Symbol(_) | Head::Length | Head::Table(_), _) if theory.is_fixed(part) => {
            // Only where the callee holds data can a part be fixed although its whole is not.
            let is_measure = *t.head(part) == Head::Length && unit.inputs.contains(&t.args(part)[0]);
            let holder = params_in(part).find(|&(_, &input)| is_measure || input == part || !theory.is_fixed(input));
            summary.fixed.extend(holder.map(|(param, _)| (param, part)));
            !is_measure
        }
        (Head::Index, &[whole, at, ..]) if matches!(t.head(at), Head::Slice | Head::Sequence(_)) => {
            summary.fixed.extend(params_in(whole).map(order_of));
            true
        }
        (head, _) => !matches!(head, Head::Summary(_) | Head::Opaque(_) | Head::Observation(_)),
    });
    let hands_on_a_sample = |obligation: &Obligation| {
        obligation.kind == ObligationKind::Postcondition
            && !t
                .find(&[obligation.goal], Contents::STATEMENT, |head| *head == Head::Statement(Word::Sampled))
                .is_empty()
    };
    if unit.trace.obligations.iter().any(hands_on_a_sample) {
        summary.fixed.extend(unit.inputs.iter().enumerate().map(order_of));
    }
    summary
}

/// A proof that rests on a contract stands only if that contract is proved, or is declared to be trusted.
pub fn doubt_callers(evaluated: &[Evaluated], units: &mut [Option<Unit>]) {
    let is_proved =
        |units: &[Option<Unit>], at: usize| units[at].as_ref().is_none_or(|x| x.verdict == Verdict::Verified);
    loop {
        let doubtful = (0..units.len()).filter(|&at| units[at].is_some() && is_proved(units, at)).find_map(|at| {
            let mut calls = evaluated[at].record.calls.iter();
            calls.find_map(|call| {
                Some((at, call, position(evaluated, call.function.span).filter(|&x| !is_proved(units, x))?))
            })
        });
        let Some((at, call, callee)) = doubtful else { return };
        let is_draft = units[callee].as_ref().is_some_and(|callee| callee.verdict == Verdict::Conditional);
        let Some(unit) = &mut units[at] else { return };
        let message =
            format!("this relies on the contract of `{}`, which is not proved", written_name(&call.function.name));
        let (severity, verdict) =
            if is_draft { (Severity::Note, Verdict::Conditional) } else { (Severity::Warning, Verdict::Unknown) };
        let finding = Finding::new(severity, Rule::Unsupported, call.obligation.span, message);
        unit.findings.push(finding.related(call.function.name_span, "mend this first"));
        unit.verdict = verdict;
    }
}

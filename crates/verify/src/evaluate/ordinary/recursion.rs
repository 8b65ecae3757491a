//! Once every unit is evaluated: the measure must fall at each call that can lead back to its caller, and each unit
//! learns the definitions of the pure functions that cannot.

use statproof_core::{Language, Positions, Span};
use statproof_logic::term::{Term, Terms};
use statproof_logic::trace::Obligation;

use super::measures::{best, falls, guesses};
use super::{Outline, Use, entails};
use crate::evaluate::Evaluated;

/// For each unit, which units it leads to in one call or more.
fn reach(units: &[Evaluated], with_contracts: bool) -> Vec<Vec<bool>> {
    let index: rustc_hash::FxHashMap<Span, usize> =
        units.iter().enumerate().map(|(at, unit)| (unit.span(), at)).collect();
    let callees = |unit: &Evaluated| -> Vec<usize> {
        let uses = unit.record.uses.iter().filter(|x| with_contracts || !x.in_contract).map(|x| x.function.span);
        uses.chain(unit.record.calls.iter().map(|x| x.function.span)).filter_map(|x| index.get(&x).copied()).collect()
    };
    let edges: Vec<Vec<usize>> = units.iter().map(callees).collect();
    let from = |first: &Vec<usize>| {
        let (mut reached, mut pending) = (vec![false; units.len()], first.clone());
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut reached[at], true) {
                pending.extend(&edges[at]);
            }
        }
        reached
    };
    edges.iter().map(from).collect()
}

pub fn connect(t: &Terms, language: &Language, units: &mut [Evaluated]) {
    units
        .iter_mut()
        .for_each(|unit| unit.trace.background.negative_indices = language.positions == Positions::FromEitherEnd);
    if units.iter().all(|unit| unit.record.uses.is_empty()) {
        return;
    }
    let (mentions, calls) = (reach(units, true), reach(units, false));
    let of_libraries: Vec<_> = units.iter().flat_map(|unit| unit.trace.background.definitions.clone()).collect();
    for at in 0..units.len() {
        let lenders = (0..units.len()).filter(|&other| mentions[at][other] && !mentions[other][at]);
        let definition =
            |other: usize| Some((units[other].span().start, units[other].record.outline.as_ref()?.definition.clone()?));
        let lent: Vec<_> = lenders.filter_map(definition).chain(of_libraries.iter().cloned()).collect();
        units[at].trace.background.definitions.extend(lent);
        units[at].trace.background.unfoldings = unfoldings(t, &units[at]);
        let cycle: Vec<usize> = (0..units.len()).filter(|&other| calls[at][other] && calls[other][at]).collect();
        if cycle.first() == Some(&at) {
            for (caller, obligation) in descent(t, units, &cycle) {
                units[caller].trace.obligations.push(obligation);
            }
        }
    }
}

/// A call that a function makes of itself ends if the function does, and is then equal to the body.
fn unfoldings(t: &Terms, unit: &Evaluated) -> Vec<Term> {
    let Some(definition) = unit.record.outline.as_ref().and_then(|outline| outline.definition.as_ref()) else {
        return Vec::new();
    };
    let is_alike = |call: &Use| {
        definition.parameters.iter().zip(&call.inputs).all(|(&own, &given)| t.type_of(own) == t.type_of(given))
    };
    let own =
        unit.record.uses.iter().filter(|call| call.function.span == unit.span() && call.is_pure && !call.in_contract);
    let unfolded = |call: &Use| {
        let arguments: Vec<(Term, Term)> =
            definition.parameters.iter().copied().zip(call.inputs.iter().copied()).collect();
        t.implies(call.obligation.path, t.substitute(definition.equation, &arguments))
    };
    own.filter(|call| call.obligation.positions.is_empty() && is_alike(call)).map(unfolded).collect()
}

/// A call from one member of a cycle to another, both by their places in it.
struct Step<'a> {
    caller: usize,
    callee: usize,
    call: &'a Use,
}

/// The obligations that make a cycle of functions end.
fn descent(t: &Terms, units: &[Evaluated], cycle: &[usize]) -> Vec<(usize, Obligation)> {
    let members: Vec<&Evaluated> = cycle.iter().map(|&at| &units[at]).collect();
    let mut steps = Vec::new();
    for (caller, unit) in members.iter().enumerate() {
        for call in unit.record.uses.iter().filter(|call| !call.in_contract) {
            steps.extend(members.iter().position(|x| x.span() == call.function.span).map(|callee| Step {
                caller,
                callee,
                call,
            }));
        }
    }
    // A call that is not in view, such as one that passes a function on, cannot be measured.
    let is_in_view =
        |unit: &&Evaluated| unit.record.calls.iter().all(|x| members.iter().all(|m| m.span() != x.function.span));
    let outlines: Option<Vec<&Outline>> =
        members.iter().map(|x| x.record.outline.as_ref().filter(|_| is_in_view(x))).collect();
    let goal = |measures: &Vec<Vec<Term>>, step: &Step| {
        let inputs = outlines.iter().flat_map(|all| &all[step.callee].inputs).copied();
        let arguments: Vec<(Term, Term)> = inputs.zip(step.call.inputs.iter().copied()).collect();
        falls(t, &measures[step.caller], t.args(t.substitute(t.tuple(&measures[step.callee]), &arguments)))
    };
    let candidates = outlines.as_ref().map_or(Vec::new(), |outlines| candidates(t, outlines, &steps));
    let chosen = match candidates.len() {
        1 => candidates.into_iter().next(),
        _ => best(candidates, steps.len(), |measures, at| {
            let Step { caller, call: Use { obligation, .. }, .. } = steps[at];
            let facts = members[caller].trace.facts[..obligation.facts].iter().map(|x| t.implies(x.guard, x.term));
            entails(t, &facts.chain([obligation.path]).collect::<Vec<_>>(), goal(measures, &steps[at]))
        }),
    };
    let obligation = |step: &Step| {
        let unmeasured = || t.truth(t.opaque("a recursion with no measure", step.call.obligation.span, &[]));
        let goal = chosen.as_ref().map_or_else(unmeasured, |measures| goal(measures, step));
        (cycle[step.caller], Obligation { goal, ..step.call.obligation.clone() })
    };
    steps.iter().map(obligation).collect()
}

/// Ways to give each member a measure: its own where it states one, else the guess with the same number.
fn candidates(t: &Terms, outlines: &[&Outline], steps: &[Step]) -> Vec<Vec<Vec<Term>>> {
    let options = |(at, outline): (usize, &&Outline)| {
        let paths: Vec<Term> =
            steps.iter().filter(|step| step.caller == at).map(|step| step.call.obligation.path).collect();
        let is_own = |measure: &Vec<Term>| {
            let whole = t.tuple(measure);
            !t.has(whole, statproof_logic::term::Contents::RETURNED | statproof_logic::term::Contents::POSITION)
        };
        let guessed = || guesses(t, &outline.inputs, &paths).into_iter().filter(is_own).collect();
        if outline.measure.is_empty() { guessed() } else { vec![outline.measure.clone()] }
    };
    let options: Vec<Vec<Vec<Term>>> = outlines.iter().enumerate().map(options).collect();
    let most = options.iter().map(Vec::len).max().unwrap_or(0);
    (0..most).filter_map(|at| options.iter().map(|own| own.get(at).or(own.last()).cloned()).collect()).collect()
}

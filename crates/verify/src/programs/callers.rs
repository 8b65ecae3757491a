//! A proof that uses an ordinary function stands only if that function's own does.

use statproof_core::written_name;
use statproof_logic::kernel::Checker;
use statproof_logic::theory::Theory;
use statproof_logic::trace::ObligationKind;
use statproof_report::{Finding, Rule, Unit, Verdict};
use statproof_solver::Effort;

use super::Attempt;
use super::examples::Search;
use crate::context::{Context, File};
use crate::evaluate::Evaluated;

/// From worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    MayNotEnd,
    Unproved,
    /// It has no contract and may fail, but it ends, so a contract may speak of it.
    Partial,
    Proved,
}

fn with_context<T>(file: &File, unit: &Evaluated, work: impl FnOnce(&Context) -> T) -> T {
    work(&Context { t: file.t, file, unit, theory: &Theory::new(file.t, &unit.trace, file.rules) })
}

/// How a function with no contract, and so no verdict, stands by itself.
fn standing(context: &Context, is_run: bool) -> Standing {
    let checker = Checker::new(context.theory);
    let of_goal = |goal: usize| {
        let Some(mut attempt) = Attempt::new(context, &checker, goal) else { return Standing::Unproved };
        let if_open = match attempt.obligation.kind {
            ObligationKind::Termination => Standing::MayNotEnd,
            ObligationKind::Index
            | ObligationKind::Division
            | ObligationKind::Match
            | ObligationKind::Raise
            | ObligationKind::Types => Standing::Partial,
            _ => Standing::Unproved,
        };
        let mut is_proved =
            || [Effort::Quick, Effort::Thorough].into_iter().any(|effort| attempt.solve(context, &checker, effort));
        if (is_run || if_open != Standing::Partial) && is_proved() { Standing::Proved } else { if_open }
    };
    let is_whole = context.theory.trace.gaps.is_empty() && checker.contradiction().is_none() && !context.t.exhausted();
    (0..checker.goals().len()).map(of_goal).fold(if is_whole { Standing::Proved } else { Standing::Unproved }, Ord::min)
}

pub fn doubt_users(file: &File, evaluated: &[Evaluated], units: &mut [Option<Unit>]) {
    let uses = || evaluated.iter().flat_map(|unit| &unit.record.uses);
    if uses().next().is_none() {
        return;
    }
    let own = |(unit, checked): (&Evaluated, &Option<Unit>)| match checked {
        Some(checked) if checked.verdict == Verdict::Verified => Standing::Proved,
        Some(checked) if checked.findings.iter().any(|finding| finding.rule == Rule::MayNotTerminate) => {
            Standing::MayNotEnd
        }
        Some(_) => Standing::Unproved,
        None if unit.function.as_ref().is_some_and(|function| function.body.is_none()) => Standing::Proved,
        None if uses().all(|call| call.function.span != unit.span()) => Standing::Unproved,
        None => {
            let is_run =
                |other: &Evaluated| other.has_contract && other.record.uses.iter().any(|call| !call.in_contract);
            with_context(file, unit, |context| standing(context, evaluated.iter().any(is_run)))
        }
    };
    let mut standings: Vec<Standing> = evaluated.iter().zip(&*units).map(own).collect();
    let weakest = |standings: &[Standing], unit: &'_ Evaluated| {
        let uses = unit.record.uses.iter().map(|call| (call.function.clone(), call.obligation.span, call.in_contract));
        let calls =
            uses.chain(unit.record.calls.iter().map(|call| (call.function.clone(), call.obligation.span, false)));
        let rated = calls.filter_map(|(function, span, in_contract)| {
            let standing = standings[evaluated.iter().position(|callee| callee.span() == function.span)?];
            (standing < if in_contract { Standing::Partial } else { Standing::Proved })
                .then_some((standing, function, span))
        });
        rated.filter(|call| call.1.span != unit.span()).min_by_key(|call| call.0)
    };
    while let Some((at, (standing, function, span))) = (0..units.len()).find_map(|at| {
        let is_open =
            units[at].as_ref().is_none_or(|unit| matches!(unit.verdict, Verdict::Verified | Verdict::Unknown));
        Some((at, weakest(&standings, &evaluated[at]).filter(|call| is_open && call.0 < standings[at])?))
    }) {
        standings[at] = if units[at].is_some() { standing.min(Standing::Unproved) } else { standing };
        // A call that is known by its contract alone is judged with the statistical ones.
        let Some(unit) = units[at].as_mut().filter(|_| !evaluated[at].record.uses.is_empty()) else { continue };
        let (rule, why) = match standing {
            Standing::MayNotEnd => (Rule::MayNotTerminate, "is not shown to end"),
            _ if function.contract.is_some() => (Rule::Unsupported, "is not proved"),
            _ => (Rule::Unsupported, "has no contract and is not shown to be safe for all arguments"),
        };
        let doubt =
            Finding::warning(rule, span, format!("this relies on `{}`, which {why}", written_name(&function.name)));
        let refutation = with_context(file, &evaluated[at], |context| {
            let mut run = Search::new(context);
            run.at_random();
            run.finding()
        });
        unit.verdict = if refutation.is_some() { Verdict::Refuted } else { Verdict::Unknown };
        unit.findings.push(refutation.unwrap_or(doubt).related(function.name_span, "mend this first"));
    }
}

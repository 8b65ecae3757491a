//! Property-based testing: calls a function on generated arguments, and shrinks those that break its contract.

mod generate;
mod shrink;

use statproof_core::written_name;
use statproof_numerics::random::Stream;

use crate::fault::{Cause, ClauseKind, Fault};
use crate::machine::Machine;
use crate::simulate::{Shape, Unit};
use crate::testing::{Counterexample, Evidence, Options, Outcome};
use crate::value::Datum;
use generate::{Generator, type_of};

const DEFAULT_CASES: u64 = 500;
/// How many arguments may be drawn for each case that is wanted.
const ATTEMPTS: u64 = 100;
const CASE_STEPS: u64 = 1_000_000;
/// After so many cases that do not end, the rest are not tried.
const MAX_UNFINISHED: u64 = 10;
const MAX_SHRINK_CALLS: u64 = 20_000;

/// How the reason for skipping a function begins where its runs did not end.
pub const ENDLESS: &str = "it may not terminate: ";

/// What a search adds to plain testing, where a proof has already failed.
#[derive(Clone, Copy)]
pub(crate) struct Doubt<'a> {
    /// Arguments to use wherever one is given.
    pub hint: &'a [Option<Datum>],
    pub steps: u64,
}

pub(crate) fn test(
    unit: &Unit,
    function: usize,
    shapes: &[Shape],
    options: &Options,
    doubt: Option<Doubt>,
) -> (Outcome, Evidence) {
    let mut machine = Machine::new(unit.program, unit.source, Default::default());
    machine.load();
    let function = machine.functions().swap_remove(function);
    let params = &function.code.params;
    let skipped = |why: String, span| (Outcome::Skipped, Evidence::None { why, span });
    let types: Vec<_> =
        params.iter().zip(shapes).map(|(param, shape)| type_of(unit.program.language, param, shape)).collect();
    let Doubt { hint, steps } = doubt.unwrap_or(Doubt { hint: &[], steps: CASE_STEPS });
    let mut call = |arguments: &[Option<Datum>]| {
        let fault = machine.call_on(&function, arguments, steps).err()?;
        // A clause that has no value for these arguments cannot have been proved of them.
        let is_void = doubt.is_some() && fault.message.starts_with(crate::fault::NO_VALUE);
        Some(machine.vouched(if is_void { Fault { cause: Cause::Raised("an error".into()), ..fault } } else { fault }))
    };

    let wanted = if params.is_empty() { 1 } else { options.replications.unwrap_or(DEFAULT_CASES) };
    let (mut cases, mut unfinished, mut last_obstacle) = (0, Vec::new(), None);
    for attempt in 0..wanted.saturating_mul(ATTEMPTS) {
        let mut generator = Generator::new(unit, Stream::substream(options.seed, attempt), attempt);
        let arguments = match types
            .iter()
            .map(|of| of.as_ref().map(|of| generator.value(of)).transpose())
            .collect::<Result<Vec<_>, _>>()
        {
            Ok(arguments) => arguments
                .into_iter()
                .enumerate()
                .map(|(at, own)| hint.get(at).cloned().flatten().or(own))
                .collect::<Vec<_>>(),
            Err(what) => return skipped(format!("values of {what} cannot be generated"), None),
        };
        match call(&arguments) {
            None => cases += 1,
            Some(fault) if fault.breaks_contract() => {
                let (arguments, fault, shrinks) = shrunk(arguments, fault, &mut call);
                let named = params
                    .iter()
                    .zip(arguments)
                    .filter_map(|(param, value)| Some((written_name(&param.name).into(), value?)));
                return (
                    Outcome::Falsified,
                    Evidence::Counterexample(Counterexample { arguments: named.collect(), fault, cases, shrinks }),
                );
            }
            Some(fault) if fault.cause == Cause::Unsupported => return skipped(fault.message, Some(fault.span)),
            Some(fault) if fault.cause == Cause::Limit => unfinished.push((arguments, fault)),
            obstacle => last_obstacle = obstacle,
        }
        if cases == wanted || unfinished.len() as u64 == MAX_UNFINISHED {
            break;
        }
    }
    // A run that does not end in time may only be slow, so it falsifies nothing.
    match (unfinished.into_iter().next(), last_obstacle) {
        (Some((arguments, fault)), _) if cases < wanted => {
            let shown: Vec<String> = arguments.iter().flatten().map(Datum::abridged).collect();
            skipped(format!("{ENDLESS}on ({}), {}", shown.join(", "), fault.message), Some(fault.span))
        }
        (_, Some(fault)) if cases == 0 && fault.cause == Cause::Clause(ClauseKind::Requires) => {
            skipped("no generated arguments met this `requires`".into(), Some(fault.span))
        }
        (_, Some(fault)) if cases == 0 => skipped(fault.message, Some(fault.span)),
        _ => (Outcome::Passed, Evidence::Cases(cases)),
    }
}

type Arguments = Vec<Option<Datum>>;

/// Takes the first smaller arguments that still break the contract, until there are none.
fn shrunk(
    mut arguments: Arguments,
    mut fault: Fault,
    call: &mut dyn FnMut(&[Option<Datum>]) -> Option<Fault>,
) -> (Arguments, Fault, u64) {
    let (mut shrinks, mut calls) = (0, 0..MAX_SHRINK_CALLS);
    loop {
        let mut breaks = |smaller: Arguments| {
            let found = calls.next().and_then(|_| call(&smaller))?;
            // Each call that does not end takes as long as very many that do.
            calls.nth(if found.cause == Cause::Limit { 500 } else { 0 });
            found.breaks_contract().then_some((smaller, found))
        };
        match shrink::smaller_arguments(&arguments).into_iter().find_map(&mut breaks) {
            Some(smaller) => ((arguments, fault), shrinks) = (smaller, shrinks + 1),
            None => return (arguments, fault, shrinks),
        }
    }
}

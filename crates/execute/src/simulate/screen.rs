//! Passes over the studies in which a unit surely makes no false claim, without interpreting it.
//!
//! The unit is run once with placeholders for the p-values of its t-tests. Only operations that never fall when a
//! p-value rises accept these, so a run that ends gives each claim as such a formula. A table of critical values
//! then bounds each p-value, and so each claim's, from below. Any study that might err is interpreted in full.

use statproof_core::Operator;
use statproof_numerics::Alternative;
use statproof_numerics::distribution::Continuous;
use statproof_numerics::hypothesis::Moments;
use statproof_numerics::random::Stream;

use super::bench::Bench;
use super::feed::Fill;
use super::world::World;
use crate::fault::{Eval, Stop};
use crate::stats::FromMoments;
use crate::value::Value;

/// The table has a p-value at each multiple of one over this, up to its length.
const STEPS_OF_T: f64 = 64.0;
const TABLE_LENGTH: usize = 512;

/// One step of the formulas. Operands are earlier steps.
pub(crate) enum Step {
    Constant(f64),
    Test { contrast: FromMoments, seeds: [u64; 2], shift: f64, alternative: Alternative, df: f64 },
    Sum(u32, u32),
    Scaled(u32, f64),
    Least(u32, u32),
    Greatest(u32, u32),
}

#[derive(Default)]
pub(crate) struct Trace {
    steps: Vec<Step>,
    /// Each hypothesis with its step.
    pub claims: Vec<(Value, u32)>,
}

impl Trace {
    pub fn push(&mut self, step: Step) -> u32 {
        self.steps.push(step);
        self.steps.len() as u32 - 1
    }

    fn operand(&mut self, value: &Value) -> Eval<u32> {
        if let Value::Traced(step) = value { Ok(*step) } else { Ok(self.push(Step::Constant(value.real()?))) }
    }

    pub fn extreme(&mut self, least: bool, first: &Value, second: &Value) -> Eval {
        let (a, b) = (self.operand(first)?, self.operand(second)?);
        Ok(Value::Traced(self.push(if least { Step::Least(a, b) } else { Step::Greatest(a, b) })))
    }

    pub fn binary(&mut self, operator: Operator, left: &Value, right: &Value) -> Eval {
        let step = match (operator, left, right) {
            (Operator::Add, ..) => Step::Sum(self.operand(left)?, self.operand(right)?),
            (Operator::Multiply, &Value::Traced(p), factor) | (Operator::Multiply, factor, &Value::Traced(p))
                if factor.real()? > 0.0 =>
            {
                Step::Scaled(p, factor.real()?)
            }
            (Operator::Divide, &Value::Traced(p), weight) if weight.real()? > 0.0 => {
                Step::Scaled(p, 1.0 / weight.real()?)
            }
            _ => return Err(Stop::unsupported("this on a placeholder")),
        };
        Ok(Value::Traced(self.push(step)))
    }
}

pub(super) struct Screen {
    steps: Vec<Step>,
    /// For each step that is a test: its samples, and its upper tails.
    tests: Vec<([usize; 2], Vec<f64>)>,
    false_claims: Vec<u32>,
    samples: Vec<Moments>,
    bounds: Vec<f64>,
}

impl Screen {
    /// `None` where the unit does more with its data than such formulas can follow.
    pub fn new(bench: &mut Bench, world: &World) -> Option<Self> {
        if bench.feeds.is_empty() || !bench.feeds.iter().all(|feed| matches!(feed.fill, Fill::Summary(..))) {
            return None;
        }
        bench.machine.ledger.trace = Some(Trace::default());
        let ended = bench.replicate(Stream::new(0));
        let trace = bench.machine.ledger.trace.take()?;
        if ended.is_err()
            || !bench.machine.ledger.claims.is_empty()
            || bench.machine.ledger.asked_for_hypotheses
            || !bench.arguments.iter().all(is_unread)
        {
            return None;
        }
        // The same stream gives the same samples, which are known by their seeds.
        let mut stream = Stream::new(0);
        let drawn = bench.feeds.iter().map(|feed| feed.summary(&mut stream)).collect::<Option<Vec<_>>>()?;
        let feed = |seed| drawn.iter().position(|summary| summary.seed == seed);
        let test = |step: &Step| match *step {
            Step::Test { seeds, df, .. } => {
                let tail = |at: usize| Continuous::StudentT(df).upper((at + 1) as f64 / STEPS_OF_T);
                Some(([feed(seeds[0])?, feed(seeds[1])?], (0..TABLE_LENGTH).map(tail).collect()))
            }
            _ => Some(Default::default()),
        };
        let is_false = |(hypothesis, _): &&(Value, u32)| hypothesis.statement().is_ok_and(|it| !world.holds(&it));
        Some(Self {
            tests: trace.steps.iter().map(test).collect::<Option<_>>()?,
            false_claims: trace.claims.iter().filter(is_false).map(|&(_, step)| step).collect(),
            samples: drawn.iter().map(|summary| summary.moments).collect(),
            bounds: vec![0.0; trace.steps.len()],
            steps: trace.steps,
        })
    }

    /// Whether every false claim's p-value is surely above `alpha`, in the study that this stream gives.
    #[inline]
    pub fn clears(&mut self, bench: &Bench, mut stream: Stream, alpha: f64) -> bool {
        for (sample, feed) in self.samples.iter_mut().zip(&bench.feeds) {
            *sample = feed.summary(&mut stream).map_or(*sample, |summary| summary.moments);
        }
        for (at, (step, (samples, tails))) in self.steps.iter().zip(&self.tests).enumerate() {
            let bound = |step: u32| self.bounds[step as usize];
            self.bounds[at] = match *step {
                Step::Constant(x) => x,
                Step::Test { contrast, shift, alternative, .. } => {
                    let Ok(contrast) = contrast(samples.map(|at| self.samples[at]), shift) else { return false };
                    let tail =
                        tails.get((alternative.orient(contrast.statistic()) * STEPS_OF_T) as usize).unwrap_or(&0.0);
                    if alternative == Alternative::TwoSided { 2.0 * tail } else { *tail }
                }
                Step::Sum(a, b) => bound(a) + bound(b),
                Step::Scaled(a, factor) => bound(a) * factor,
                Step::Least(a, b) => bound(a).min(bound(b)),
                Step::Greatest(a, b) => bound(a).max(bound(b)),
            };
        }
        self.false_claims.iter().all(|&claim| self.bounds[claim as usize] > alpha * (1.0 + 1e-9))
    }
}

/// Whether nothing has looked at the values of this sample, or of the samples in this list.
fn is_unread(argument: &Value) -> bool {
    let Value::Sequence(sequence) = argument else { return true };
    sequence.summary().is_some() || sequence.origin().is_none() && sequence.values().iter().all(is_unread)
}

//! Moves a world's parameters as little as it takes to meet some equations and bounds.

use statproof_core::Operator;

use super::world::{Parameters, Part, World};
use crate::value::Quantity;

const LINEARISATIONS: usize = 12;
const SWEEPS: usize = 3000;
const SOLVED: f64 = 1e-11;

/// `quantity` is to lie between `low` and `high`.
#[derive(Clone)]
pub(super) struct Target {
    pub quantity: Quantity,
    pub low: f64,
    pub high: f64,
}

impl Target {
    /// A sum of absolute values has no slope to follow near 0, so each of them is made 0.
    pub fn zero(quantity: Quantity) -> Vec<Self> {
        fn absolutes(quantity: &Quantity) -> Option<Vec<Quantity>> {
            match quantity {
                Quantity::Absolute(inner) => Some(vec![Quantity::clone(inner)]),
                Quantity::Binary(Operator::Subtract, sides) if sides[1] == Quantity::Constant(0.0) => {
                    absolutes(&sides[0])
                }
                Quantity::Binary(Operator::Add, sides) => Some([absolutes(&sides[0])?, absolutes(&sides[1])?].concat()),
                _ => None,
            }
        }
        let parts = absolutes(&quantity).unwrap_or(vec![quantity]);
        parts.into_iter().map(|quantity| Self { quantity, low: 0.0, high: 0.0 }).collect()
    }
}

/// A target near the world at hand: its value, and its slope along each parameter that may move.
struct Linear {
    value: f64,
    slopes: Vec<(usize, f64)>,
}

/// Does its best; whoever asks judges the result. Each round projects on the linearised targets in turn.
pub(super) fn solve(world: &mut World, parameters: &Parameters, targets: &[Target]) {
    for _ in 0..LINEARISATIONS {
        let linear: Vec<Linear> = targets.iter().map(|target| linearise(world, parameters, &target.quantity)).collect();
        let mut moves = vec![0.0; parameters.0.len()];
        for _ in 0..SWEEPS {
            let mut worst: f64 = 0.0;
            for (target, line) in targets.iter().zip(&linear).filter(|(_, line)| !line.slopes.is_empty()) {
                let value = line.value + line.slopes.iter().map(|&(at, slope)| slope * moves[at]).sum::<f64>();
                let gap = value.clamp(target.low, target.high) - value;
                let length: f64 = line.slopes.iter().map(|(_, slope)| slope * slope).sum();
                line.slopes.iter().for_each(|&(at, slope)| moves[at] += gap * slope / length);
                worst = worst.max(gap.abs());
            }
            if worst < SOLVED {
                break;
            }
        }
        for ((name, part), step) in parameters.0.iter().zip(&moves) {
            let value = world.parameters.entry(name.clone()).or_insert(part.usual());
            // A bounded parameter goes at most most of the way to its bound, where slopes mean little.
            *value = if part.clamp(*value + step) == *value + step {
                *value + step
            } else {
                0.2 * *value + 0.8 * part.clamp(*value + step)
            };
        }
        if moves.iter().all(|step| step.abs() < SOLVED) {
            return;
        }
    }
}

fn linearise(world: &mut World, parameters: &Parameters, quantity: &Quantity) -> Linear {
    let (value, mut own) = (world.value(quantity), Parameters::default());
    own.add(quantity, Part::Location);
    let mut slopes = Vec::new();
    for (at, (name, part)) in
        parameters.0.iter().enumerate().filter(|(_, it)| own.0.iter().any(|(name, _)| *name == it.0))
    {
        let start = world.parameters.get(name).copied().unwrap_or(part.usual());
        let step = 1e-5 * if *part == Part::Location { start.abs().max(1.0) } else { start.abs().max(1e-3) };
        world.parameters.insert(name.clone(), start + step);
        slopes.push((at, (world.value(quantity) - value) / step));
        world.parameters.insert(name.clone(), start);
    }
    slopes.retain(|(_, slope)| slope.abs() > 1e-6 && slope.is_finite());
    // A shift is the plainest way to meet a target, and leaves the spreads as the scenario chose them.
    if slopes.iter().any(|&(at, _)| parameters.0[at].1 == Part::Location) {
        slopes.retain(|&(at, _)| parameters.0[at].1 == Part::Location);
    }
    Linear { value, slopes }
}

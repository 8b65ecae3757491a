//! The tail of Williams's statistic when the scale is known.
//!
//! The isotonic estimate of the top dose is the largest mean of the last j groups. It exceeds c exactly when the
//! random walk of group totals, taken from the top dose down, crosses the line through the origin of slope c.
//! Sizes here are relative to the top dose's.

use super::phi;
use super::quadrature::{Memo, sum_peak};
use super::simultaneous::{NORMAL_BULK, NORMAL_END};
use crate::{Error, Result};

const MAX_DOSES: usize = 50;
const MAX_NODES: usize = 1500;
const PANEL_NODES: usize = 12;

pub(super) struct WilliamsTail {
    walk: Walk,
    control_error: f64,
    step: f64,
    memo: Memo<i64>,
}

impl WilliamsTail {
    pub(super) fn new(control: usize, sizes: &[usize]) -> Result<Self> {
        Error::check_limit("the number of doses", sizes.len(), MAX_DOSES)?;
        let top = sizes[sizes.len() - 1] as f64;
        let steps: Vec<f64> = sizes.iter().rev().map(|&size| size as f64 / top).collect();
        let control = control as f64 / top;
        let step = 0.6 / (control + steps.iter().sum::<f64>()).sqrt();
        let walk = if steps.iter().all(|&size| size == 1.0) { Walk::Equal(steps.len()) } else { Walk::unequal(steps)? };
        Ok(Self { walk, control_error: control.sqrt().recip(), step, memo: Memo::new() })
    }

    /// P(statistic > w), integrated over the control's mean.
    pub(super) fn at(&mut self, w: f64) -> f64 {
        if w.abs() > NORMAL_END {
            return f64::from(w < 0.0);
        }
        let variance = 1.0 + self.control_error.powi(2);
        let excess = w * variance.sqrt();
        let sum = sum_peak((excess.min(excess / variance) / self.step).round() as i64, |node| {
            let slope = node as f64 * self.step;
            let crossing = self.memo.entry(node).or_insert_with(|| self.walk.crossing(slope));
            *crossing * phi((slope - excess) / self.control_error)
        });
        sum * self.step / self.control_error
    }
}

enum Walk {
    /// This many steps of size 1.
    Equal(usize),
    /// For each step but the last, the mass at each depth below a level line of the walks that have not crossed it.
    Unequal { steps: Vec<f64>, depths: Vec<f64>, survivors: Vec<Vec<f64>> },
}

impl Walk {
    fn unequal(steps: Vec<f64>) -> Result<Self> {
        let width = 2.5 * steps.iter().copied().fold(1.0, f64::min).sqrt();
        let panels = (NORMAL_BULK * steps.iter().sum::<f64>().sqrt() / width).ceil() as usize;
        Error::check_limit("the grid that such unequal doses need", panels * PANEL_NODES, MAX_NODES)?;
        let (nodes, weights) = xsf::roots_sh_legendre(PANEL_NODES);
        let depths: Vec<f64> = (0..panels).flat_map(|p| nodes.iter().map(move |x| (p as f64 + x) * width)).collect();
        let mut survivors: Vec<Vec<f64>> = Vec::new();
        for size in &steps[..steps.len() - 1] {
            let spread = size.sqrt();
            let density = |depth: f64| match survivors.last() {
                None => phi(depth / spread),
                Some(before) => depths.iter().zip(before).map(|(from, mass)| mass * phi((depth - from) / spread)).sum(),
            };
            let masses = depths.iter().zip(weights.iter().cycle()).map(|(&y, w)| density(y) * w * width / spread);
            survivors.push(masses.collect());
        }
        Ok(Self::Unequal { steps, depths, survivors })
    }

    /// The probability of crossing the line of this slope.
    fn crossing(&self, slope: f64) -> f64 {
        match self {
            // Sparre Andersen's identity, rearranged so that every term is positive.
            Self::Equal(steps) => {
                let above: Vec<f64> = (1..=*steps).map(|j| xsf::ndtr(-slope * (j as f64).sqrt())).collect();
                let mut crossed = vec![0.0];
                for count in 1..=*steps {
                    let sum: f64 = above.iter().zip(crossed.iter().rev()).map(|(a, c)| a + (1.0 - a) * c).sum();
                    crossed.push(sum / count as f64);
                }
                crossed[*steps]
            }
            // Exponential tilting turns the survivors of the level line into those of the sloping one.
            Self::Unequal { steps, depths, survivors } => {
                let (mut crossed, mut elapsed) = (xsf::ndtr(-slope), 0.0);
                for (pair, masses) in steps.windows(2).zip(survivors) {
                    elapsed += pair[0];
                    if xsf::ndtr(-slope.abs() * elapsed.sqrt()) <= 1e-16 * crossed {
                        break;
                    }
                    for (depth, mass) in depths.iter().zip(masses) {
                        let jump = xsf::log_ndtr(-(depth + slope * pair[1]) / pair[1].sqrt());
                        crossed += mass * (slope * (depth - 0.5 * slope * elapsed) + jump).exp();
                    }
                }
                crossed
            }
        }
    }
}

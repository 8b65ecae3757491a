//! The largest of a family of normal contrasts, divided by one estimate of their scale.
//!
//! Each tail is a deterministic double integral. The inner one assumes a known scale. The outer one runs over a grid
//! in the logarithm of the scaled statistic, so all comparisons of a family share their inner integrals.

use std::cell::RefCell;
use std::collections::HashMap;

use super::phi;
use super::quadrature::{Memo, solve_increasing, sum_peak};
use super::williams::WilliamsTail;
use crate::{Error, Result};

/// A standard normal variable exceeds this with a probability that underflows.
pub(super) const NORMAL_END: f64 = 39.0;
/// The normal mass beyond this is lost in rounding.
pub(super) const NORMAL_BULK: f64 = 8.5;
/// Beyond these degrees of freedom the scale is as good as known.
const KNOWN_SCALE_DF: f64 = 1e13;
const MAX_SIZE_RATIO: f64 = 1e6;

const MOST_KEPT: usize = 64;

type Integrals = Memo<(bool, i64)>;

thread_local! {
    static KEPT: RefCell<Option<HashMap<Vec<usize>, Integrals>>> = const { RefCell::new(None) };
}

/// From now on this thread keeps the integrals of the distributions that it has used, which speeds up a simulation
/// that meets the same ones again and again. No result changes.
pub fn keep_integrals() {
    KEPT.with_borrow_mut(|kept| *kept = Some(kept.take().unwrap_or_default()));
}

/// The studentized range, Dunnett's or Williams's distribution. It keeps its integrals, so reuse it for many tails.
pub struct Simultaneous {
    known_scale: Box<dyn FnMut(f64) -> f64 + Send>,
    /// The variance of one contrast.
    variance: f64,
    df: f64,
    step: f64,
    scale_mass: f64,
    memo: Integrals,
    /// The sizes and sides of the contrasts, where the integrals are to be kept for the next distribution like this.
    key: Option<Vec<usize>>,
}

impl Simultaneous {
    /// The range of `groups` standard normal means over an estimate of scale with `df` degrees of freedom, which
    /// may be infinite.
    pub fn studentized_range(groups: usize, df: f64) -> Result<Self> {
        Error::check_length("the list of groups", groups, 2)?;
        let mut tail = None;
        Ok(Self::new(move |w| tail.get_or_insert_with(|| range_tail(groups))(w), 2.0, groups, df)?
            .kept(&[0, groups], &[]))
    }

    /// The largest t statistic, or largest absolute one, of groups of `sizes` against one control.
    pub fn dunnett(control: usize, sizes: &[usize], df: f64, two_sided: bool) -> Result<Self> {
        check_sizes(control, sizes)?;
        Ok(Self::new(many_to_one_tail(control, sizes, two_sided), 1.0, sizes.len() + 1, df)?
            .kept(&[1 + usize::from(two_sided), control], sizes))
    }

    /// Williams's statistic for the last of the doses whose groups have `sizes`.
    pub fn williams(control: usize, sizes: &[usize], df: f64) -> Result<Self> {
        check_sizes(control, sizes)?;
        let mut tail = WilliamsTail::new(control, sizes)?;
        Ok(Self::new(move |w| tail.at(w), 1.0, sizes.len() + 1, df)?.kept(&[3, control], sizes))
    }

    fn kept(mut self, kind: &[usize], sizes: &[usize]) -> Self {
        KEPT.with_borrow_mut(|kept| {
            if let Some(kept) = kept.as_mut().filter(|_| self.df.fract() == 0.0) {
                let key = [kind, sizes, &[self.df as usize]].concat();
                self.memo = kept.remove(&key).unwrap_or_default();
                self.key = Some(key);
            }
        });
        self
    }

    fn new(tail: impl FnMut(f64) -> f64 + Send + 'static, variance: f64, groups: usize, df: f64) -> Result<Self> {
        Error::check_range("the degrees of freedom", df, df >= 1.0, "at least 1")?;
        // The step resolves both the density of the scale and the fall of the inner tail.
        let step = 0.65 / (2.0 * df + 24.0 + 12.0 * (groups as f64).ln().powi(2)).sqrt();
        let scale_mass = if df > KNOWN_SCALE_DF { 1.0 } else { sum_peak(0, |i| scale_density(df, i as f64 * step)) };
        Ok(Self { known_scale: Box::new(tail), variance, df, step, scale_mass, memo: Memo::new(), key: None })
    }

    /// P(X ≥ x); NaN for NaN.
    pub fn upper(&mut self, x: f64) -> f64 {
        if !x.is_finite() {
            return if x.is_nan() { x } else { f64::from(x < 0.0) };
        }
        if self.df > KNOWN_SCALE_DF || x == 0.0 {
            return (self.known_scale)(x).min(1.0);
        }
        let log_x = x.abs().ln();
        // In a far tail most of the probability comes from a small estimate of scale.
        let peak = log_x - (x.max(0.0) / (self.variance * self.df).sqrt()).hypot(1.0).ln();
        let sum = sum_peak((peak / self.step).round() as i64, |node| {
            let log_w = node as f64 * self.step;
            let tail = self.memo.entry((x < 0.0, node)).or_insert_with(|| (self.known_scale)(log_w.exp().copysign(x)));
            *tail * scale_density(self.df, log_w - log_x)
        });
        (sum / self.scale_mass).min(1.0)
    }

    /// The x whose upper tail is `tail`.
    pub fn upper_quantile(&mut self, tail: f64) -> Result<f64> {
        Error::check_level("the tail probability", tail)?;
        Ok(solve_increasing(2.0, 1.0, |x| (tail / self.upper(x)).ln()))
    }
}

impl Drop for Simultaneous {
    fn drop(&mut self) {
        let Some(key) = self.key.take() else { return };
        KEPT.with_borrow_mut(|kept| {
            if let Some(kept) = kept.as_mut().filter(|kept| kept.len() < MOST_KEPT) {
                kept.insert(key, std::mem::take(&mut self.memo));
            }
        });
    }
}

fn check_sizes(control: usize, sizes: &[usize]) -> Result<()> {
    Error::check_length("the list of treatment groups", sizes.len(), 1)?;
    let (least, most) = sizes.iter().fold((control, control), |(least, most), &n| (least.min(n), most.max(n)));
    Error::check_length("a group", least, 1)?;
    let ratio = most as f64 / least as f64;
    Error::check_range("the ratio of group sizes", ratio, ratio <= MAX_SIZE_RATIO, "at most 1e6")
}

/// Proportional to the density of ln(s / σ).
fn scale_density(df: f64, log_s: f64) -> f64 {
    (df * (log_s - 0.5 * (2.0 * log_s).exp_m1())).exp()
}

/// The probability of either of two independent events.
fn either(a: f64, b: f64) -> f64 {
    a + b * (1.0 - a)
}

/// 1 - (1 - p)^count, without cancellation.
fn any_of(mut p: f64, mut count: usize) -> f64 {
    let mut any = 0.0;
    while count > 0 {
        if count & 1 == 1 {
            any = either(any, p);
        }
        p = either(p, p);
        count >>= 1;
    }
    any
}

/// A step that resolves the distribution of the largest of `count` standard normal variables.
fn extreme_step(count: usize) -> f64 {
    0.5 / (1.0 + 2.0 * (count as f64).ln()).sqrt()
}

/// P(range > w): given the largest value z, some other value lies below z - w.
fn range_tail(groups: usize) -> impl FnMut(f64) -> f64 {
    let step = extreme_step(groups);
    let position = move |node: i64| node as f64 * step - NORMAL_BULK;
    let nodes: Vec<(f64, f64)> = (0..((NORMAL_END + NORMAL_BULK) / step) as i64)
        .map(|node| {
            let below = xsf::ndtr(position(node));
            (below, step * groups as f64 * phi(position(node)) * below.powf(groups as f64 - 1.0))
        })
        .collect();
    let typical_largest = -xsf::ndtri(1.0 / groups as f64);
    move |w| {
        if w <= 0.0 {
            return 1.0;
        }
        let peak = (w / 2.0).clamp(typical_largest, NORMAL_END);
        sum_peak(((peak + NORMAL_BULK) / step) as i64, |node| match nodes.get(node as usize) {
            Some(&(below, density)) => density * any_of(xsf::ndtr(position(node) - w) / below, groups - 1),
            None => 0.0,
        })
    }
}

/// P(some contrast > w): given the control's mean z, the contrasts are independent.
fn many_to_one_tail(control: usize, sizes: &[usize], two_sided: bool) -> impl FnMut(f64) -> f64 + use<> {
    let mut sorted = sizes.to_vec();
    sorted.sort_unstable();
    let kinds: Vec<(f64, f64, usize)> = sorted
        .chunk_by(|a, b| a == b)
        .map(|same| {
            let total = same[0] as f64 + control as f64;
            ((same[0] as f64 / total).sqrt(), (control as f64 / total).sqrt(), same.len())
        })
        .collect();
    let (most_shared, least_own, _) = kinds[kinds.len() - 1];
    let step = extreme_step(sizes.len()) * least_own;
    move |w| {
        if w > NORMAL_END || (two_sided && w <= 0.0) {
            return f64::from(w <= 0.0);
        }
        let term = |node: i64| {
            let z = node as f64 * step;
            let any = kinds.iter().fold(0.0, |any, &(shared, own, count)| {
                let below = if two_sided { xsf::ndtr((-w - shared * z) / own) } else { 0.0 };
                either(any, any_of(xsf::ndtr((shared * z - w) / own) + below, count))
            });
            step * phi(z) * any
        };
        // Groups of different sizes give separate peaks, so the whole range is summed.
        let last = ((most_shared * w.max(0.0) + NORMAL_BULK) / step) as i64;
        if two_sided {
            term(0) + 2.0 * (1..=last).map(term).sum::<f64>()
        } else {
            (-(NORMAL_BULK / step) as i64..=last).map(term).sum()
        }
    }
}

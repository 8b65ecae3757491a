//! Distances between an empirical distribution function and the true one.

use std::f64::consts::PI;

/// The largest sample for which the body of Kolmogorov's distribution is computed exactly.
pub(crate) const MAX_EXACT_KOLMOGOROV: usize = 5000;
/// 1 / 30! is negligible beside every probability that it would be added to.
const POISSON_TERMS: usize = 30;

/// P(D ≥ d) for the two-sided Kolmogorov-Smirnov distance of `n` values.
pub fn kolmogorov_tail(n: usize, d: f64) -> f64 {
    let size = n as f64;
    if d.is_nan() {
        d
    } else if size * d <= 0.5 {
        1.0
    } else if d >= 1.0 {
        0.0
    } else if d >= 0.5 || size * d * d > 4.0 {
        // Crossing on both sides is impossible, or rarer than 4e-11 of the tail.
        (2.0 * xsf::smirnov(n.try_into().unwrap_or(i32::MAX), d)).min(1.0)
    } else if n <= MAX_EXACT_KOLMOGOROV {
        (1.0 - durbin_cdf(n, d)).max(0.0)
    } else {
        // The limit, with its argument corrected to second order.
        let x = size.sqrt() * d;
        xsf::kolmogorov(x + 1.0 / (6.0 * size.sqrt()) + (x - 1.0) / (4.0 * size))
    }
}

/// P(D < d) by Durbin's matrix, applied n times to one vector.
fn durbin_cdf(n: usize, d: f64) -> f64 {
    let k = (n as f64 * d).ceil() as usize;
    let (order, h) = (2 * k - 1, k as f64 - n as f64 * d);
    let mut poisson = vec![1.0];
    (1..=order.min(POISSON_TERMS)).for_each(|j| poisson.push(poisson[j - 1] / j as f64));
    // The first column and the last row lose the paths that leave the band between two steps.
    let edge: Vec<f64> = poisson.iter().zip(0..).map(|(term, j)| term * h.powi(j)).collect();
    let corner = poisson.get(order).map_or(0.0, |term| term * (2.0 * h - 1.0).max(0.0).powi(order as i32));
    let mut state = vec![0.0; order];
    state[k - 1] = 1.0;
    let mut next = state.clone();
    // Each step takes one factor of n! / n^n, large and small in turn so that the state stays in range.
    let mut factors = 1..=n;
    for _ in 0..n {
        next[..order - 1].copy_from_slice(&state[1..]);
        next[order - 1] = corner * state[0];
        for jump in 1..poisson.len() {
            next[jump - 1..].iter_mut().zip(&state).for_each(|(sum, mass)| *sum += poisson[jump] * mass);
            next[jump - 1] -= edge[jump] * state[0];
            next[order - 1] -= edge[jump] * state[order - jump];
        }
        let factor = if next[k - 1] > 1.0 { factors.next() } else { factors.next_back() }.unwrap_or(n);
        state.iter_mut().zip(&next).for_each(|(mass, sum)| *mass = sum * factor as f64 / n as f64);
    }
    state[k - 1]
}

/// P(W² ≥ x) in the limit of large samples.
pub fn cramer_von_mises_limit_tail(x: f64) -> f64 {
    const NODES: usize = 128;
    if x < 0.003 {
        return 1.0;
    }
    if x < 0.3 {
        return 1.0 - xsf::cdf_cvm_inf(x);
    }
    // Smirnov's alternating integrals, with a substitution that removes the singularities at their ends.
    let integral = |start: f64| {
        let term = |node: usize| {
            let angle = (node as f64 + 0.5) * PI / NODES as f64;
            let offset = PI * (angle / 2.0).sin().powi(2);
            let t = start + offset;
            angle.sin() * (-0.5 * x * t * t).exp() / (t * offset.sin()).sqrt()
        };
        (0..NODES).map(term).sum::<f64>() * PI / NODES as f64
    };
    integral(PI) - integral(3.0 * PI) + integral(5.0 * PI)
}

/// P(W² ≥ x) for `n` values: the limit with the first-order correction of Csörgő and Faraway.
///
/// The correction fails in the far tail, where it would give zero. So it removes at most half of the limit, and its
/// share stays fixed beyond x = 3 (a tail of 1e-7). Both err towards a larger p-value.
pub fn cramer_von_mises_tail(n: usize, x: f64) -> f64 {
    let body = x.min(3.0);
    let corrected = 1.0 - xsf::cdf_cvm(body, n.try_into().unwrap_or(i32::MAX));
    let share = (corrected / cramer_von_mises_limit_tail(body)).max(0.5);
    (share * cramer_von_mises_limit_tail(x)).clamp(0.0, 1.0)
}

//! The trapezoid rule, which converges exponentially on smooth peaks over the whole line, and a root finder.

use std::collections::BTreeMap;

/// The sum over all integers of a non-negative `term` that has one peak, near `start`.
pub(super) fn sum_peak(start: i64, mut term: impl FnMut(i64) -> f64) -> f64 {
    let mut sum = term(start);
    for direction in [-1, 1] {
        for distance in 1.. {
            let next = term(start + direction * distance);
            sum += next;
            if next <= 1e-15 * sum || next.is_nan() {
                break;
            }
        }
    }
    sum
}

/// Values of a costly function at the nodes of a grid.
pub(super) type Memo<Node> = BTreeMap<Node, f64>;

/// The root of an increasing function, searched outwards from `guess` in steps that start at `step`.
/// It is infinite if the sign never changes.
pub(crate) fn solve_increasing(guess: f64, step: f64, mut function: impl FnMut(f64) -> f64) -> f64 {
    let (mut a, mut fa) = (guess, function(guess));
    let mut stride = if fa < 0.0 { step } else { -step };
    let (mut b, mut fb) = (a, fa);
    while fb != 0.0 && (fa < 0.0) == (fb < 0.0) {
        (a, fa) = (b, fb);
        b += stride;
        stride *= 2.0;
        if !b.is_finite() {
            return b;
        }
        fb = function(b);
    }
    // The Illinois method, with bisection wherever the secant leaves the bracket.
    for _ in 0..200 {
        if fb == 0.0 || (a - b).abs() <= 1e-14 * b.abs().max(step) {
            break;
        }
        let secant = b - fb * (b - a) / (fb - fa);
        let c = if secant > a.min(b) && secant < a.max(b) { secant } else { a.midpoint(b) };
        let fc = function(c);
        (a, fa) = if (fc < 0.0) == (fb < 0.0) { (a, fa / 2.0) } else { (b, fb) };
        (b, fb) = (c, fc);
    }
    b
}

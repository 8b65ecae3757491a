//! The Epps-Singleton test, which compares empirical characteristic functions.

use crate::distribution::Continuous;
use crate::sort::{sorted, sorted_quantile};
use crate::summary::{check_positive, check_two};
use crate::{Alternative, Error, Result, TestResult};

/// The points that Epps and Singleton recommend, which are scipy's default.
pub const EPPS_SINGLETON_POINTS: [f64; 2] = [0.4, 0.8];
const MAX_POINTS: usize = 32;
/// Directions with a smaller share of the largest variance hold only rounding error.
const RANK_TOLERANCE: f64 = 1e-14;

/// Compares the characteristic functions at `points`, in units of the pooled semi-interquartile range.
pub fn epps_singleton(first: &[f64], second: &[f64], points: &[f64]) -> Result<TestResult> {
    check_two(first, second, 5)?;
    Error::check_length("the list of points", points.len(), 1)?;
    Error::check_limit("the number of points", points.len(), MAX_POINTS)?;
    points.iter().try_for_each(|&point| check_positive("a point", point))?;
    let mut pooled = sorted(&[first, second].concat());
    // A shift only rotates the features, and keeps the digits of the angles.
    let centre = pooled[pooled.len() / 2];
    pooled.iter_mut().for_each(|value| *value -= centre);
    let scale = (sorted_quantile(&pooled, 0.75) - sorted_quantile(&pooled, 0.25)) / 2.0;
    if scale == 0.0 {
        return Err(Error::Constant { what: "the middle half of the pooled sample" });
    }
    let order = 2 * points.len();
    let (mut gap, mut covariance) = (vec![0.0; order], vec![vec![0.0; order]; order]);
    for (sample, sign) in [(first, 1.0), (second, -1.0)] {
        let size = sample.len() as f64;
        let waves = points.iter().flat_map(|&point| [(point, f64::cos as fn(f64) -> f64), (point, f64::sin)]);
        let mut features: Vec<Vec<f64>> =
            waves.map(|(point, wave)| sample.iter().map(|x| wave(point * (x - centre) / scale)).collect()).collect();
        for (feature, gap) in features.iter_mut().zip(&mut gap) {
            let mean = feature[0] + feature.iter().map(|value| value - feature[0]).sum::<f64>() / size;
            feature.iter_mut().for_each(|value| *value -= mean);
            *gap += sign * mean;
        }
        for (row, a) in covariance.iter_mut().zip(&features) {
            for (entry, b) in row.iter_mut().zip(&features) {
                *entry += a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>() / (size * size);
            }
        }
    }
    Error::check_sample("the features", &gap, 1).map_err(|_| Error::Overflow { what: "an angle" })?;
    let (mut statistic, rank) = inverse_form(covariance, gap);
    if rank == 0 {
        return Err(Error::Constant { what: "every sample" });
    }
    if first.len().max(second.len()) < 25 {
        let [m, n] = [first.len() as f64, second.len() as f64];
        statistic /= 1.0 + (m + n).powf(-0.45) + 10.1 * (m.powf(-1.7) + n.powf(-1.7));
    }
    Continuous::ChiSquare(rank as f64).test(statistic, Alternative::Greater, pooled.len())
}

/// v' M⁺ v for a symmetric matrix, and its rank, by Jacobi's rotations.
fn inverse_form(mut matrix: Vec<Vec<f64>>, mut vector: Vec<f64>) -> (f64, usize) {
    const SWEEPS: usize = 12;
    let order = vector.len();
    let planes = (0..order).flat_map(|p| (p + 1..order).map(move |q| (p, q)));
    for (p, q) in std::iter::repeat_n(planes, SWEEPS).flatten() {
        if matrix[p][q] == 0.0 {
            continue;
        }
        let (sin, cos) = (0.5 * (2.0 * matrix[p][q] / (matrix[q][q] - matrix[p][p])).atan()).sin_cos();
        let rotate = |a: f64, b: f64| (cos * a - sin * b, sin * a + cos * b);
        for row in matrix.iter_mut().chain([&mut vector]) {
            (row[p], row[q]) = rotate(row[p], row[q]);
        }
        (matrix[p], matrix[q]) = matrix[p].iter().zip(&matrix[q]).map(|(&a, &b)| rotate(a, b)).unzip();
        (matrix[p][q], matrix[q][p]) = (0.0, 0.0);
    }
    let largest = (0..order).map(|i| matrix[i][i]).fold(0.0, f64::max);
    let kept = (0..order).filter(|&i| matrix[i][i] > RANK_TOLERANCE * largest);
    kept.fold((0.0, 0), |(form, rank), i| (form + vector[i].powi(2) / matrix[i][i], rank + 1))
}

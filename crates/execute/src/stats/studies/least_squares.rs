//! Fits linear models by a QR decomposition, and logistic and Poisson ones by reweighting it.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use crate::fault::{Eval, Stop};

/// A column is a combination of the earlier ones where they leave less than this share of its length. R's value.
const COLLINEAR: f64 = 1e-7;
const MAX_ITERATIONS: usize = 35;

pub(super) struct Decomposition {
    /// Orthonormal columns that span the same as the first so many of the matrix.
    basis: DMatrix<f64>,
    /// Takes coordinates in that basis to coefficients.
    inverse: DMatrix<f64>,
    /// The covariance of the estimates, where the errors have variance 1.
    unscaled: DMatrix<f64>,
}

pub(super) struct Fit {
    pub estimates: DVector<f64>,
    pub covariance: DMatrix<f64>,
    pub residuals: Vec<f64>,
    /// For a linear model, the sum of the squared residuals.
    pub deviance: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Logit,
    Log,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

impl Decomposition {
    pub fn of(x: DMatrix<f64>) -> Eval<Self> {
        let (rows, size) = x.shape();
        let singular =
            || Stop::data("the model cannot be fitted: it has too few rows, or a term is a combination of others");
        let lengths: Vec<f64> = x.column_iter().map(|column| column.norm()).collect();
        let (basis, r) = (rows > size).then(|| x.qr().unpack()).ok_or_else(singular)?;
        let is_regular = (0..size).all(|at| r[(at, at)].abs() > COLLINEAR * lengths[at]);
        let inverse =
            r.solve_upper_triangular(&DMatrix::identity(size, size)).filter(|_| is_regular).ok_or_else(singular)?;
        Ok(Self { basis, unscaled: &inverse * inverse.transpose(), inverse })
    }

    /// With `variance` unknown, it is estimated from the residuals.
    pub fn fit(&self, y: &[f64], variance: Option<f64>) -> Fit {
        let mut residuals = y.to_vec();
        let project = |column: &[f64]| {
            let along = dot(column, y);
            residuals.iter_mut().zip(column).for_each(|(rest, x)| *rest -= along * x);
            along
        };
        let coordinates = DVector::from_vec(self.basis.as_slice().chunks(y.len()).map(project).collect());
        let deviance = dot(&residuals, &residuals);
        let variance = variance.unwrap_or(deviance / (y.len() - coordinates.len()) as f64);
        Fit { estimates: &self.inverse * coordinates, covariance: &self.unscaled * variance, residuals, deviance }
    }

    /// What each row's response counts in each estimate: a column for each estimate.
    pub fn weights(&self) -> DMatrix<f64> {
        &self.basis * self.inverse.transpose()
    }

    /// The covariance that statsmodels calls `HC0` to `HC3`.
    pub fn robust(&self, fit: &Fit, kind: u8) -> DMatrix<f64> {
        let (mut scores, (rows, size)) = (self.weights(), self.basis.shape());
        for (at, mut score) in scores.row_iter_mut().enumerate() {
            let room = 1.0 - self.basis.row(at).norm_squared();
            let inflation = [1.0, rows as f64 / (rows - size) as f64, 1.0 / room, 1.0 / (room * room)];
            score *= fit.residuals[at] * inflation[usize::from(kind)].sqrt();
        }
        scores.tr_mul(&scores)
    }

    /// The covariance where the rows of each group may depend on one another, with statsmodels' correction.
    pub fn clustered(&self, fit: &Fit, groups: &[Vec<usize>]) -> DMatrix<f64> {
        let (weights, (rows, size)) = (self.weights(), self.basis.shape());
        let score = |group: usize, at| groups[group].iter().map(|&row| weights[(row, at)] * fit.residuals[row]).sum();
        let (scores, count) = (DMatrix::<f64>::from_fn(groups.len(), size, score), groups.len() as f64);
        scores.tr_mul(&scores) * (count / (count - 1.0) * (rows - 1) as f64 / (rows - size) as f64)
    }
}

/// `offset` is added to the linear predictor.
pub(super) fn generalised(link: Link, x: &DMatrix<f64>, y: &[f64], offset: Option<DVector<f64>>) -> Eval<Fit> {
    match link {
        Link::Logit if y.iter().any(|&value| value != 0.0 && value != 1.0) => {
            return Err(Stop::data("the response of a logistic model must be 0 or 1"));
        }
        Link::Log if y.iter().any(|&value| value < 0.0) => {
            return Err(Stop::data("the response of a Poisson model must not be negative"));
        }
        _ => {}
    }
    let offset = offset.unwrap_or_else(|| DVector::zeros(y.len()));
    let mut linear: Vec<f64> = y.iter().map(|y| if link == Link::Log { (y + 0.1).ln() } else { 0.0 }).collect();
    for _ in 0..MAX_ITERATIONS {
        let mean = |z: &f64| if link == Link::Log { z.exp() } else { 1.0 / (1.0 + (-z).exp()) };
        let means: Vec<f64> = linear.iter().map(mean).collect();
        let weights: Vec<f64> =
            means.iter().map(|m| (if link == Link::Log { *m } else { m * (1.0 - m) }).sqrt()).collect();
        let working = |at: usize| (linear[at] - offset[at]) * weights[at] + (y[at] - means[at]) / weights[at];
        let weighted = x.iter().zip(weights.iter().cycle()).map(|(x, weight)| x * weight);
        let decomposition = Decomposition::of(DMatrix::from_iterator(x.nrows(), x.ncols(), weighted));
        let Ok(decomposition) = decomposition else { break };
        let fit = decomposition.fit(&(0..y.len()).map(working).collect::<Vec<_>>(), Some(1.0));
        let next = x * &fit.estimates + &offset;
        if next.iter().zip(&linear).all(|(new, old)| (new - old).abs() < 1e-9) {
            let part = |y: f64, mean: f64| if y > 0.0 { y * (y / mean).ln() } else { 0.0 };
            let of_row = |(&y, &mean): (&f64, &f64)| match link {
                Link::Logit => part(y, mean) + part(1.0 - y, 1.0 - mean),
                Link::Log => part(y, mean) - (y - mean),
            };
            return Ok(Fit { deviance: 2.0 * y.iter().zip(&means).map(of_row).sum::<f64>(), ..fit });
        }
        linear = next.data.into();
    }
    Err(Stop::data("the model does not converge: a term may separate the outcomes, or be a combination of others"))
}

impl Fit {
    pub fn error(&self, at: usize) -> f64 {
        self.covariance[(at, at)].sqrt()
    }

    /// Wald's statistic of some columns, given all the others.
    pub fn wald(&self, columns: &Range<usize>) -> f64 {
        let (start, size) = (columns.start, columns.len());
        let estimates = self.estimates.rows(start, size).into_owned();
        let factor = self.covariance.view((start, start), (size, size)).into_owned().cholesky();
        factor.map_or(f64::NAN, |factor| factor.solve(&estimates).dot(&estimates))
    }
}

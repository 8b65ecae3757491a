//! Fits linear models by a QR decomposition, and logistic ones by reweighting it.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};
use statproof_numerics::distribution::Continuous;

use crate::fault::{Eval, Stop};

/// A column is a combination of the earlier ones where they leave less than this share of its length. R's value.
const COLLINEAR: f64 = 1e-7;
const MAX_ITERATIONS: usize = 35;

pub(super) struct Fit {
    pub estimates: DVector<f64>,
    pub covariance: DMatrix<f64>,
    /// Of the errors.
    pub variance: f64,
    /// Of an estimate over its standard error.
    pub null: Continuous,
    /// The response along each column, once the earlier ones are taken out, in standard deviations of the error.
    rotated: DVector<f64>,
}

/// With `variance` unknown, it is estimated from the residuals.
fn solve(x: DMatrix<f64>, mut y: DVector<f64>, variance: Option<f64>) -> Eval<Fit> {
    let (rows, size) = x.shape();
    let singular =
        || Stop::data("the model cannot be fitted: it has too few rows, or a term is a combination of others");
    let lengths: Vec<f64> = x.column_iter().map(|column| column.norm()).collect();
    let decomposition = (rows > size).then(|| x.qr()).ok_or_else(singular)?;
    let r = decomposition.r();
    let is_regular = (0..size).all(|at| r[(at, at)].abs() > COLLINEAR * lengths[at]);
    let inverse =
        r.solve_upper_triangular(&DMatrix::identity(size, size)).filter(|_| is_regular).ok_or_else(singular)?;
    decomposition.q_tr_mul(&mut y);
    let df = (rows - size) as f64;
    let null = if variance.is_some() { Continuous::Normal } else { Continuous::StudentT(df) };
    let variance = variance.unwrap_or_else(|| y.rows(size, rows - size).norm_squared() / df);
    Ok(Fit {
        estimates: &inverse * y.rows(0, size),
        covariance: &inverse * inverse.transpose() * variance,
        variance,
        null,
        rotated: y.rows(0, size) / variance.sqrt(),
    })
}

pub(super) fn linear(x: &DMatrix<f64>, y: &DVector<f64>) -> Eval<Fit> {
    solve(x.clone(), y.clone(), None)
}

pub(super) fn logistic(x: &DMatrix<f64>, y: &DVector<f64>) -> Eval<Fit> {
    if y.iter().any(|&value| value != 0.0 && value != 1.0) {
        return Err(Stop::data("the response of a logistic model must be 0 or 1"));
    }
    let mut odds = DVector::<f64>::zeros(y.len());
    for _ in 0..MAX_ITERATIONS {
        let chance = odds.map(|log| 1.0 / (1.0 + (-log).exp()));
        let weight = chance.map(|p| (p * (1.0 - p)).sqrt());
        let working = odds.component_mul(&weight) + (y - chance).component_div(&weight);
        let fit = solve(DMatrix::from_fn(x.nrows(), x.ncols(), |i, j| x[(i, j)] * weight[i]), working, Some(1.0))?;
        let next = x * &fit.estimates;
        if (&next - &odds).iter().all(|change| change.abs() < 1e-10) {
            return Ok(fit);
        }
        odds = next;
    }
    Err(Stop::data("the logistic model does not converge: some terms may separate the outcomes"))
}

impl Fit {
    /// The F statistic of some columns, given the ones before them.
    pub fn sequential(&self, columns: &Range<usize>) -> f64 {
        self.rotated.rows(columns.start, columns.len()).norm_squared() / columns.len() as f64
    }

    /// The F statistic of some columns, given all the others.
    pub fn partial(&self, columns: &Range<usize>) -> f64 {
        let (start, size) = (columns.start, columns.len());
        let estimates = self.estimates.rows(start, size).into_owned();
        let factor = self.covariance.view((start, start), (size, size)).into_owned().cholesky();
        factor.map_or(f64::NAN, |factor| factor.solve(&estimates).dot(&estimates) / size as f64)
    }
}

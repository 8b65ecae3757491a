//! Chi-square tests of counts.

use crate::distribution::Continuous;
use crate::sort::{sorted, sorted_quantile};
use crate::summary::{check_finite, check_groups, check_positive};
use crate::{Alternative, Error, Result, TestResult};

/// Options of [`chi_square_contingency`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContingencyOptions {
    /// Whether a 2 × 2 table gets Yates's correction.
    pub yates: bool,
    /// The power of the Cressie-Read statistic: 1 is Pearson's, 0 the likelihood ratio.
    pub lambda: f64,
}

impl Default for ContingencyOptions {
    /// The defaults of both scipy and R.
    fn default() -> Self {
        Self { yates: true, lambda: 1.0 }
    }
}

/// Where [`median_test`] counts values equal to the grand median.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MedianTies {
    /// With those below.
    #[default]
    Below,
    /// With those above.
    Above,
    /// Nowhere.
    Ignore,
}

/// Requires at least two rows and two columns, and returns the number of columns.
pub(super) fn check_rectangle<T>(table: &[&[T]]) -> Result<usize> {
    Error::check_length("the list of rows", table.len(), 2)?;
    table.iter().try_for_each(|row| Error::check_same_length("the rows", table[0].len(), row.len()))?;
    Error::check_length("a row", table[0].len(), 2)?;
    Ok(table[0].len())
}

fn total_count(counts: &[f64]) -> Result<f64> {
    Error::check_sample("the list of counts", counts, 2)?;
    counts.iter().try_for_each(|&count| Error::check_range("a count", count, count >= 0.0, "at least 0"))?;
    let total = counts.iter().sum();
    check_positive("the total count", total)?;
    Ok(total)
}

/// One cell's part of the Cressie-Read statistic. It includes a multiple of `observed - expected`, which sums to zero
/// over the cells and keeps every part non-negative.
fn divergence(observed: f64, expected: f64, lambda: f64) -> Result<f64> {
    check_positive("an expected count", expected)?;
    check_finite("lambda", lambda)?;
    Error::check_range("a count", observed, observed > 0.0 || lambda > -1.0, "positive if lambda is -1 or less")?;
    let excess = observed - expected;
    let log_ratio = || (excess / expected).ln_1p();
    Ok(if lambda == 1.0 {
        excess * excess / expected
    } else if observed == 0.0 {
        2.0 * expected / (lambda + 1.0)
    } else if lambda == 0.0 {
        2.0 * (observed * log_ratio() - excess)
    } else if lambda == -1.0 {
        2.0 * (excess - expected * log_ratio())
    } else {
        2.0 * (observed * (lambda * log_ratio()).exp_m1() / lambda - excess) / (lambda + 1.0)
    })
}

/// Pearson's test of fit: [`power_divergence`] with a power of 1.
pub fn chi_square(observed: &[f64], expected: Option<&[f64]>, fitted: usize) -> Result<TestResult> {
    power_divergence(observed, expected, fitted, 1.0)
}

/// The Cressie-Read test that counts fit `expected`, which has the same total and is uniform if absent.
/// Each of the `fitted` parameters costs a degree of freedom.
pub fn power_divergence(observed: &[f64], expected: Option<&[f64]>, fitted: usize, lambda: f64) -> Result<TestResult> {
    Error::check_length("the list of counts", observed.len(), fitted.saturating_add(2))?;
    let total = total_count(observed)?;
    if let Some(expected) = expected {
        Error::check_same_length("the observed and expected counts", observed.len(), expected.len())?;
        let sum = total_count(expected)?;
        let agrees = (sum - total).abs() <= f64::EPSILON.sqrt() * total;
        Error::check_range("the sum of the expected counts", sum, agrees, "the sum of the observed counts")?;
    }
    let expected = |cell: usize| expected.map_or(total / observed.len() as f64, |expected| expected[cell]);
    let cells = observed.iter().enumerate().map(|(cell, &count)| divergence(count, expected(cell), lambda));
    let df = (observed.len() - 1 - fitted) as f64;
    Continuous::ChiSquare(df).test(cells.sum::<Result<f64>>()?, Alternative::Greater, total.round() as usize)
}

/// The chi-square test that rows and columns are independent.
pub fn chi_square_contingency(table: &[&[f64]], options: ContingencyOptions) -> Result<TestResult> {
    let columns = check_rectangle(table)?;
    let total = total_count(&table.concat())?;
    let column_sums: Vec<f64> = (0..columns).map(|j| table.iter().map(|row| row[j]).sum()).collect();
    let df = (table.len() - 1) * (columns - 1);
    let correction = if options.yates && df == 1 { 0.5 } else { 0.0 };
    let mut statistic = 0.0;
    for row in table {
        let row_sum: f64 = row.iter().sum();
        for (&count, &column_sum) in row.iter().zip(&column_sums) {
            if row_sum == 0.0 || column_sum == 0.0 {
                return Err(Error::Undefined { reason: "a row or column of the table is all zero" });
            }
            let expected = row_sum * column_sum / total;
            let corrected = count + (expected - count).max(-correction).min(correction);
            statistic += divergence(corrected, expected, options.lambda)?;
        }
    }
    Continuous::ChiSquare(df as f64).test(statistic, Alternative::Greater, total.round() as usize)
}

/// Mood's test that groups have the same median.
pub fn median_test(groups: &[&[f64]], ties: MedianTies, options: ContingencyOptions) -> Result<TestResult> {
    check_groups(groups, 1)?;
    let median = sorted_quantile(&sorted(&groups.concat()), 0.5);
    let count = |side: MedianTies, beyond: fn(&f64, &f64) -> bool| -> Vec<f64> {
        let counts = |value: &&f64| beyond(value, &median) || (**value == median && ties == side);
        groups.iter().map(|group| group.iter().filter(counts).count() as f64).collect()
    };
    let (above, below) = (count(MedianTies::Above, f64::gt), count(MedianTies::Below, f64::lt));
    if [&above, &below].iter().any(|row| row.iter().all(|&count| count == 0.0)) {
        return Err(Error::Undefined { reason: "no value is counted on one side of the grand median" });
    }
    chi_square_contingency(&[&above, &below], options)
}

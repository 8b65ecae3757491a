//! The mean and spread of a sample in memory, accurate however far the data lie from zero.

use crate::{Error, Result};

pub(crate) const FIRST: &str = "the first sample";
pub(crate) const SECOND: &str = "the second sample";
pub(crate) const SAMPLE: &str = "the sample";

/// Sums of squares outside this range have lost digits, or would overflow when combined.
const SAFE_SQUARES: std::ops::Range<f64> = 1e-290..1e290;

/// The sum of `term` over `values`, in eight lanes so that it vectorises and gives the same bits everywhere.
#[inline]
pub(crate) fn sum_by(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes = chunks.iter().fold([0.0; 8], |sums, chunk| std::array::from_fn(|i| sums[i] + term(chunk[i])));
    let halves: [f64; 4] = std::array::from_fn(|i| lanes[i] + lanes[i + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3]) + rest.iter().map(|&value| term(value)).sum::<f64>()
}

/// The mean is kept as `pivot + offset`, because rounding that sum would lose the digits that tests compare.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub n: f64,
    pivot: f64,
    offset: f64,
    /// The sum of squared deviations; zero exactly when the sample is constant.
    pub squares: f64,
}

impl Summary {
    pub fn new(what: &'static str, values: &[f64], needed: usize) -> Result<Self> {
        Error::check_length(what, values.len(), needed.max(1))?;
        let (n, pivot) = (values.len() as f64, values[0]);
        let offset = sum_by(values, |value| value - pivot) / n;
        let squares = sum_by(values, |value| (value - pivot - offset).powi(2));
        if !SAFE_SQUARES.contains(&squares) {
            Error::check_sample(what, values, needed)?;
            if values.iter().any(|&value| value != pivot) {
                return Err(Error::Overflow { what: "the variance" });
            }
        }
        Ok(Self { n, pivot, offset, squares })
    }

    #[inline]
    pub fn of_moments(what: &'static str, moments: crate::hypothesis::Moments) -> Result<Self> {
        Error::check_length(what, moments.count, 2)?;
        check_finite("the mean", moments.mean)?;
        check_positive("the variance", moments.variance)?;
        let n = moments.count as f64;
        Ok(Self { n, pivot: moments.mean, offset: 0.0, squares: moments.variance * (n - 1.0) })
    }

    /// Also refuses a constant sample.
    pub fn varying(what: &'static str, values: &[f64], needed: usize) -> Result<Self> {
        let summary = Self::new(what, values, needed)?;
        if summary.squares == 0.0 { Err(Error::Constant { what }) } else { Ok(summary) }
    }

    pub fn mean(&self) -> f64 {
        self.pivot + self.offset
    }

    pub fn variance(&self) -> f64 {
        self.squares / (self.n - 1.0)
    }

    /// The variance of the mean.
    pub fn squared_error(&self) -> f64 {
        self.variance() / self.n
    }

    /// `value` less the mean.
    pub fn deviation(&self, value: f64) -> f64 {
        value - self.pivot - self.offset
    }

    /// This mean, less the other and `shift`.
    pub fn excess_over(&self, other: &Self, shift: f64) -> f64 {
        (self.pivot - other.pivot - shift) + (self.offset - other.offset)
    }

    /// The deviations in units of the standard deviation.
    pub fn standardize(&self, values: &[f64]) -> Vec<f64> {
        let sd = self.variance().sqrt();
        values.iter().map(|&value| self.deviation(value) / sd).collect()
    }
}

fn check_group_count(groups: &[&[f64]]) -> Result<()> {
    Error::check_length("the list of groups", groups.len(), 2)
}

/// The summaries of two or more groups, by [`Summary::new`] or [`Summary::varying`].
pub(crate) fn summarize(
    groups: &[&[f64]],
    needed: usize,
    summary: impl Fn(&'static str, &[f64], usize) -> Result<Summary>,
) -> Result<Vec<Summary>> {
    check_group_count(groups)?;
    groups.iter().map(|group| summary("a group", group, needed)).collect()
}

/// Requires two or more groups of finite values.
pub(crate) fn check_groups(groups: &[&[f64]], needed: usize) -> Result<()> {
    check_group_count(groups)?;
    groups.iter().try_for_each(|group| Error::check_sample("a group", group, needed))
}

/// Requires two samples of finite values.
pub(crate) fn check_two(first: &[f64], second: &[f64], needed: usize) -> Result<()> {
    Error::check_sample(FIRST, first, needed)?;
    Error::check_sample(SECOND, second, needed)
}

pub(crate) fn check_finite(what: &'static str, value: f64) -> Result<()> {
    Error::check_range(what, value, value.is_finite(), "finite")
}

pub(crate) fn check_positive(what: &'static str, value: f64) -> Result<()> {
    Error::check_range(what, value, value > 0.0 && value.is_finite(), "positive and finite")
}

pub(crate) fn total_length(groups: &[&[f64]]) -> usize {
    groups.iter().map(|group| group.len()).sum()
}

/// The pooled variance and its degrees of freedom.
pub(crate) fn pooled_variance(groups: &[Summary]) -> Result<(f64, f64)> {
    let squares: f64 = groups.iter().map(|group| group.squares).sum();
    let df: f64 = groups.iter().map(|group| group.n - 1.0).sum();
    if squares == 0.0 { Err(Error::Constant { what: "every sample" }) } else { Ok((squares / df, df)) }
}

/// Each group's mean, less the weighted mean of all.
pub(crate) fn centred_means(groups: &[Summary], weight: impl Fn(&Summary) -> f64) -> Vec<f64> {
    let total: f64 = groups.iter().map(&weight).sum();
    let above_first = |group: &Summary| group.excess_over(&groups[0], 0.0);
    let centre: f64 = groups.iter().map(|group| weight(group) / total * above_first(group)).sum();
    groups.iter().map(|group| above_first(group) - centre).collect()
}

/// Consecutive parts of `pooled`, as long as the groups.
pub(crate) fn parts<'a>(mut pooled: &'a [f64], groups: &'a [&[f64]]) -> impl Iterator<Item = &'a [f64]> {
    groups.iter().filter_map(move |group| pooled.split_off(..group.len()))
}

/// The differences `first - second` of paired samples.
pub fn differences(first: &[f64], second: &[f64]) -> Result<Vec<f64>> {
    Error::check_same_length("the paired samples", first.len(), second.len())?;
    let differences: Vec<f64> = first.iter().zip(second).map(|(a, b)| a - b).collect();
    if Error::check_sample(SAMPLE, &differences, 1).is_err() {
        check_two(first, second, 1)?;
        return Err(Error::Overflow { what: "a difference" });
    }
    Ok(differences)
}

//! Families of comparisons between normal means.

use std::f64::consts::SQRT_2;

use super::{Contrast, all_pairs, treatment_sizes};
use crate::distribution::Simultaneous;
use crate::summary::{Summary, pooled_variance, summarize};
use crate::{Alternative, Basis, Comparison, Confidence, Df, Error, Estimate, Result, TestResult};

/// Comparisons whose p-values and intervals hold for the whole family, and are computed when asked for.
#[derive(Clone, Debug)]
pub struct Family {
    contrasts: Vec<(usize, usize, Contrast)>,
    groups: Vec<usize>,
    /// The side of comparisons with a control; `None` for all pairs.
    against_control: Option<Alternative>,
}

impl Family {
    /// The comparisons. For all pairs the statistic is the studentized range, signed; against a control it is t.
    pub fn tests(&self) -> Result<Vec<Comparison>> {
        self.each(
            |_| Ok(()),
            |null, (), (first, second, contrast)| {
                let statistic = self.scale() * contrast.statistic();
                let p_value = null.upper(self.alternative().orient(statistic));
                Comparison { first, second, difference: contrast.value, result: result(&contrast, statistic, p_value) }
            },
        )
    }

    /// Simultaneous intervals for the differences, in the order of [`Self::tests`].
    pub fn estimates(&self, level: f64) -> Result<Vec<Estimate>> {
        let confidence = Confidence::new(level, self.alternative())?;
        self.each(
            |null| null.upper_quantile(confidence.alpha()),
            |_, critical, (_, _, contrast)| {
                confidence.around(contrast.value, critical / self.scale() * contrast.standard_error())
            },
        )
    }

    fn alternative(&self) -> Alternative {
        self.against_control.unwrap_or_default()
    }

    fn scale(&self) -> f64 {
        if self.against_control.is_some() { 1.0 } else { SQRT_2 }
    }

    /// Visits the contrasts. Neighbours with the same degrees of freedom share a distribution and what `prepare` gives.
    fn each<P: Copy, T>(
        &self,
        prepare: impl Fn(&mut Simultaneous) -> Result<P>,
        visit: impl Fn(&mut Simultaneous, P, (usize, usize, Contrast)) -> T,
    ) -> Result<Vec<T>> {
        let mut results = Vec::with_capacity(self.contrasts.len());
        for run in self.contrasts.chunk_by(|a, b| a.2.null() == b.2.null()) {
            let df = if let Df::One(df) = run[0].2.null().df() { df } else { f64::INFINITY };
            let mut null = match self.against_control {
                None => Simultaneous::studentized_range(self.groups.len(), df)?,
                Some(side) => {
                    Simultaneous::dunnett(self.groups[0], &self.groups[1..], df, side == Alternative::TwoSided)?
                }
            };
            let prepared = prepare(&mut null)?;
            results.extend(run.iter().map(|&entry| visit(&mut null, prepared, entry)));
        }
        Ok(results)
    }

    fn new(
        groups: &[&[f64]],
        pairs: impl Iterator<Item = (usize, usize)>,
        against_control: Option<Alternative>,
        contrast: impl Fn(usize, usize) -> Result<Contrast>,
    ) -> Result<Self> {
        let contrasts = pairs.map(|(i, j)| Ok((i, j, contrast(i, j)?))).collect::<Result<_>>()?;
        Ok(Self { contrasts, groups: groups.iter().map(|group| group.len()).collect(), against_control })
    }
}

fn result(contrast: &Contrast, statistic: f64, p_value: f64) -> TestResult {
    TestResult { df: contrast.null().df(), ..TestResult::new(statistic, p_value, contrast.n, Basis::Continuous) }
}

/// Contrasts between groups, with the variance pooled over all of them.
fn pooled_contrasts(groups: &[&[f64]]) -> Result<impl Fn(usize, usize) -> Result<Contrast>> {
    let summaries = summarize(groups, 1, Summary::new)?;
    let (variance, df) = pooled_variance(&summaries)?;
    Ok(move |i: usize, j: usize| Contrast::of_difference([&summaries[i], &summaries[j]], 0.0, [variance; 2], df))
}

/// Tukey's honestly significant difference, with Kramer's form for unequal sizes.
pub fn tukey_hsd(groups: &[&[f64]]) -> Result<Family> {
    Family::new(groups, all_pairs(groups.len())?, None, pooled_contrasts(groups)?)
}

/// The Games-Howell test of all pairs, for unequal variances.
pub fn games_howell(groups: &[&[f64]]) -> Result<Family> {
    let summaries = summarize(groups, 2, Summary::new)?;
    Family::new(groups, all_pairs(groups.len())?, None, |i, j| Contrast::welch(&summaries[i], &summaries[j], 0.0))
}

/// Dunnett's test of each group against the first. `Greater` means above the control.
pub fn dunnett(groups: &[&[f64]], alternative: Alternative) -> Result<Family> {
    Family::new(groups, (1..groups.len()).map(|i| (i, 0)), Some(alternative), pooled_contrasts(groups)?)
}

/// Williams's step-down test of ascending doses against the first group. `Greater` means a rising response.
///
/// `difference` is the dose's isotonic mean less the control's mean. A dose's p-value is at least that of every
/// higher dose, so comparing each with one level is the step-down procedure.
pub fn williams(groups: &[&[f64]], alternative: Alternative) -> Result<Vec<Comparison>> {
    if alternative == Alternative::TwoSided {
        return Err(Error::Undefined { reason: "Williams's test is one-sided; choose the direction of the trend" });
    }
    let contrast = pooled_contrasts(groups)?;
    let contrasts = (1..groups.len()).map(|dose| contrast(dose, 0)).collect::<Result<Vec<_>>>()?;
    let sizes = treatment_sizes(groups);
    let df = (groups[0].len() + sizes.iter().sum::<usize>() - groups.len()) as f64;
    let rises = isotonic(contrasts.iter().map(|contrast| alternative.orient(contrast.value)), &sizes);
    let (mut comparisons, mut p_value) = (Vec::new(), 0.0f64);
    for (index, (contrast, rise)) in contrasts.iter().zip(rises).enumerate().rev() {
        let t = rise / contrast.standard_error();
        p_value = p_value.max(Simultaneous::williams(groups[0].len(), &sizes[..=index], df)?.upper(t));
        let result = result(contrast, alternative.orient(t), p_value);
        comparisons.push(Comparison { first: index + 1, second: 0, difference: alternative.orient(rise), result });
    }
    comparisons.reverse();
    Ok(comparisons)
}

/// The non-decreasing least-squares fit, by pooling adjacent violators.
fn isotonic(means: impl Iterator<Item = f64>, sizes: &[usize]) -> Vec<f64> {
    let mut blocks: Vec<(f64, f64, usize)> = Vec::new();
    for (mut mean, &size) in means.zip(sizes) {
        let (mut weight, mut length) = (size as f64, 1);
        while let Some((earlier, earlier_weight, earlier_length)) = blocks.pop_if(|block| block.0 > mean) {
            weight += earlier_weight;
            mean += (earlier - mean) * earlier_weight / weight;
            length += earlier_length;
        }
        blocks.push((mean, weight, length));
    }
    blocks.into_iter().flat_map(|(mean, _, length)| std::iter::repeat_n(mean, length)).collect()
}

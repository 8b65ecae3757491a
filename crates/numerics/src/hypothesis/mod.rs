//! The hypothesis tests.
//!
//! Each returns a [`TestResult`](crate::TestResult), or a list of [`Comparison`](crate::Comparison)s for a family.
//! Tests of means return a [`Contrast`] or a [`Family`], which compute p-values and intervals only when asked.
//! Where libraries differ, the options have the constants `SCIPY` and `R`.
//!
//! ```
//! use statproof_numerics::hypothesis::{RankSumOptions, mann_whitney, t_welch};
//! use statproof_numerics::{Alternative, Confidence};
//!
//! let (control, treated) = ([1.0, 2.0, 4.0, 8.0], [10.0, 30.0, 35.0]);
//! let contrast = t_welch(&control, &treated, 0.0)?;
//! assert!((contrast.test(Alternative::TwoSided)?.p_value - 0.1031).abs() < 1e-4);
//! assert!(contrast.estimate(Confidence::new(0.95, Alternative::TwoSided)?).interval.high > 0.0);
//!
//! let ranks = mann_whitney(&control, &treated, Alternative::Less, RankSumOptions::SCIPY)?;
//! assert_eq!(ranks.p_value, 1.0 / 35.0);
//! # Ok::<(), statproof_numerics::Error>(())
//! ```

mod anderson;
mod anova;
mod brunner_munzel;
mod combine;
mod correlation;
mod distance;
mod epps_singleton;
mod fisher;
mod lilliefors;
mod log_rank;
mod means;
mod normality;
mod posthoc;
mod proportions;
mod rank_groups;
mod rank_sum;
mod shapiro;
mod signed_rank;
mod tables;
mod variances;

pub use crate::summary::differences;
pub use anderson::{AndersonFamily, anderson, anderson_critical_values, anderson_k_sample};
pub use anova::{alexander_govern, anova, welch_anova};
pub use brunner_munzel::brunner_munzel;
pub use combine::{Combination, combine_p_values, weighted_stouffer};
pub use correlation::{CorrelationOptions, Reported, kendall, pearson, spearman};
pub use distance::{KsOptions, cramer_von_mises, cramer_von_mises_two_sample, ks_one_sample, ks_two_sample};
pub use epps_singleton::{EPPS_SINGLETON_POINTS, epps_singleton};
pub use fisher::{fisher_exact, fisher_exact_table};
pub use lilliefors::lilliefors;
pub use log_rank::log_rank;
pub use means::{Contrast, Moments, t_one_sample, t_paired, t_student, t_welch, z_one_sample, z_two_sample};
pub use normality::{jarque_bera, kurtosis_test, normal_test, skew_test};
pub use posthoc::{Family, dunnett, games_howell, tukey_hsd, williams};
pub use proportions::{
    McNemarMethod, Proportion, ProportionOptions, binomial_test, mcnemar, quantile_test, z_proportion,
    z_two_proportions,
};
pub use rank_groups::{dunn, friedman, kruskal_wallis, steel, steel_dwass};
pub use rank_sum::{RankSumOptions, bws, mann_whitney, rank_sums};
pub use shapiro::shapiro_wilk;
pub use signed_rank::{SignedRankOptions, Zeros, signed_rank};
pub use tables::{ContingencyOptions, MedianTies, chi_square, chi_square_contingency, median_test, power_divergence};
pub use variances::{Centre, bartlett, f_test, fligner, levene};

use crate::Alternative;

/// The most groups that are compared in all pairs.
const MAX_PAIRED_GROUPS: usize = 1000;

/// Moves the excess of a discrete statistic over its mean by half a unit, towards a larger p-value.
fn correct_continuity(excess: f64, half_unit: f64, alternative: Alternative) -> f64 {
    match alternative {
        Alternative::TwoSided => (excess.abs() - half_unit).max(0.0).copysign(excess),
        Alternative::Less => excess + half_unit,
        Alternative::Greater => excess - half_unit,
    }
}

/// The polynomial with these coefficients, constant term first.
fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// (0, 1), (0, 2), ..., (1, 2), ...
fn all_pairs(groups: usize) -> crate::Result<impl Iterator<Item = (usize, usize)>> {
    crate::Error::check_limit("the number of groups", groups, MAX_PAIRED_GROUPS)?;
    Ok((0..groups).flat_map(move |first| (first + 1..groups).map(move |second| (first, second))))
}

/// The sizes of the groups after the first, which is the control.
fn treatment_sizes(groups: &[&[f64]]) -> Vec<usize> {
    groups[1..].iter().map(|group| group.len()).collect()
}

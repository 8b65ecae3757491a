//! Wilcoxon's signed-rank test.

use super::correct_continuity;
use crate::distribution::Continuous;
use crate::rank::Ranks;
use crate::{Alternative, Basis, Error, ExactWhen, Result, TestResult, exact};

/// What becomes of differences that are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zeros {
    /// They are dropped before ranking (`wilcox`).
    Drop,
    /// They are ranked and then dropped (`pratt`).
    Pratt,
    /// They are ranked, and each sign gets half of their ranks (`zsplit`).
    Split,
}

/// Options of [`signed_rank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignedRankOptions {
    /// When the exact distribution is used.
    pub exact: ExactWhen,
    /// Whether the normal approximation is corrected for continuity.
    pub continuity: bool,
    /// What becomes of zeros.
    pub zeros: Zeros,
    /// Whether a two-sided test reports the smaller rank sum. Otherwise the statistic is the positive rank sum.
    pub report_smaller_sum: bool,
}

impl SignedRankOptions {
    /// The defaults of `wilcoxon`.
    pub const SCIPY: Self = Self {
        exact: ExactWhen { larger_with_ties: 13, ..ExactWhen::up_to(50) },
        continuity: false,
        zeros: Zeros::Drop,
        report_smaller_sum: true,
    };
    /// The defaults of `wilcox.test`.
    pub const R: Self =
        Self { exact: ExactWhen::untied_up_to(49), continuity: true, zeros: Zeros::Drop, report_smaller_sum: false };
}

/// Tests that `differences` are symmetric about zero. For paired samples, see [`differences`](super::differences).
pub fn signed_rank(differences: &[f64], alternative: Alternative, options: SignedRankOptions) -> Result<TestResult> {
    Error::check_sample("the sample of differences", differences, 1)?;
    let n = differences.len();
    let zeros = differences.iter().filter(|&&difference| difference == 0.0).count();
    if zeros == n {
        return Err(Error::Undefined { reason: "every difference is zero" });
    }
    let Ranks { mut ranks, ties } = Ranks::of_finite(differences.iter().map(|difference| difference.abs()).collect());
    // Zeros rank lowest, so dropping them lowers every other rank by their number.
    let dropped = if options.zeros == Zeros::Drop { zeros } else { 0 };
    let (mut positive, mut total, mut squares) = (0.0, 0.0, 0.0);
    for (rank, &difference) in ranks.iter_mut().zip(differences) {
        *rank = (*rank - dropped as f64) * f64::from(difference != 0.0);
        positive += *rank * f64::from(difference > 0.0);
        total += *rank;
        squares += *rank * *rank;
    }
    let split = if options.zeros == Zeros::Split { zeros as f64 } else { 0.0 };
    let zero_rank = (split + 1.0) / 2.0;
    let half_of_zeros = split * zero_rank / 2.0;
    let smaller = options.report_smaller_sum && alternative == Alternative::TwoSided;
    let statistic = half_of_zeros + if smaller { positive.min(total - positive) } else { positive };

    let tied = ties > 0.0 || zeros > 0;
    if !options.exact.applies(n, n, tied) {
        let excess = correct_continuity(positive - total / 2.0, 0.5 * f64::from(options.continuity), alternative);
        let z = 2.0 * excess / (squares + split * zero_rank * zero_rank).sqrt();
        return Ok(TestResult { statistic, ..Continuous::Normal.test(z, alternative, n)? });
    }
    let p_value = if tied && options.exact.given_ties {
        let scores: Vec<usize> = ranks.iter().map(|rank| (2.0 * rank) as usize).filter(|&score| score > 0).collect();
        exact::signed_rank_of_scores(&scores)?.p_value((2.0 * positive) as u64, alternative)
    } else {
        let (null, sum) = (exact::signed_rank(n - dropped)?, positive + half_of_zeros);
        alternative.select(|| null.at_most(sum.ceil() as u64), || null.at_least(sum as u64))
    };
    Ok(TestResult::new(statistic, p_value, n, Basis::Exact))
}

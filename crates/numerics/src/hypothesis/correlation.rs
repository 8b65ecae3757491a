//! Tests of correlation.

use super::{correct_continuity, polynomial};
use crate::distribution::Continuous;
use crate::rank::Ranks;
use crate::sort::sorted;
use crate::summary::{FIRST, SECOND, Summary, check_two};
use crate::{Alternative, Basis, Error, ExactWhen, Result, TestResult, exact};

/// Up to this size Spearman's distribution is counted; beyond it, it is expanded. R draws the line here too.
const MAX_COUNTED_SPEARMAN: usize = 9;

/// Which number a test of correlation reports as its statistic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reported {
    /// The coefficient, as in scipy.
    Coefficient,
    /// As in R: Pearson's t; Spearman's S; Kendall's count of concordant pairs if exact, and otherwise z.
    TestStatistic,
}

/// Options of [`spearman`] and [`kendall`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CorrelationOptions {
    /// When the exact distribution is used. Tied data always get the asymptotic one.
    pub exact: ExactWhen,
    /// Whether the asymptotic test is corrected for continuity.
    pub continuity: bool,
    /// The statistic to report.
    pub reported: Reported,
}

impl CorrelationOptions {
    /// The defaults of `spearmanr`.
    pub const SCIPY_SPEARMAN: Self = Self::new(0, Reported::Coefficient);
    /// The defaults of `kendalltau`.
    pub const SCIPY_KENDALL: Self = Self::new(33, Reported::Coefficient);
    /// The defaults of `cor.test(method = "spearman")`.
    pub const R_SPEARMAN: Self = Self::new(1290, Reported::TestStatistic);
    /// The defaults of `cor.test(method = "kendall")`.
    pub const R_KENDALL: Self = Self::new(49, Reported::TestStatistic);

    const fn new(exact_size: usize, reported: Reported) -> Self {
        Self { exact: ExactWhen::untied_up_to(exact_size), continuity: false, reported }
    }
}

impl Reported {
    fn apply(self, coefficient: f64, result: TestResult) -> TestResult {
        if self == Self::Coefficient { TestResult { statistic: coefficient, ..result } } else { result }
    }
}

fn check_pairs(first: &[f64], second: &[f64], needed: usize) -> Result<usize> {
    Error::check_same_length("the paired samples", first.len(), second.len())?;
    check_two(first, second, needed)?;
    Ok(first.len())
}

/// The coefficient r, and 1 - r² from the residuals, which keeps its digits when r is near ±1.
fn coefficient(first: &[f64], second: &[f64]) -> Result<(f64, f64)> {
    let (a, b) = (Summary::varying(FIRST, first, 3)?, Summary::varying(SECOND, second, 3)?);
    let pairs = || first.iter().zip(second).map(|(&x, &y)| (a.deviation(x), b.deviation(y)));
    let products: f64 = pairs().map(|(x, y)| x * y).sum();
    let slope = products / a.squares;
    let unexplained = pairs().map(|(x, y)| (y - slope * x).powi(2)).sum::<f64>() / b.squares;
    Ok(((products / a.squares.sqrt() / b.squares.sqrt()).clamp(-1.0, 1.0), unexplained))
}

fn t_test((r, unexplained): (f64, f64), n: usize, alternative: Alternative) -> Result<TestResult> {
    let df = n as f64 - 2.0;
    Continuous::StudentT(df).test(r * (df / unexplained).sqrt(), alternative, n)
}

/// Pearson's test of linear correlation.
pub fn pearson(first: &[f64], second: &[f64], alternative: Alternative, reported: Reported) -> Result<TestResult> {
    let n = check_pairs(first, second, 3)?;
    let fit = coefficient(first, second)?;
    Ok(reported.apply(fit.0, t_test(fit, n, alternative)?))
}

/// Spearman's test of rank correlation. As in R, "exact" means an Edgeworth series for more than 9 pairs.
pub fn spearman(
    first: &[f64],
    second: &[f64],
    alternative: Alternative,
    options: CorrelationOptions,
) -> Result<TestResult> {
    let n = check_pairs(first, second, 3)?;
    let (a, b) = (Ranks::of_finite(first.to_vec()), Ranks::of_finite(second.to_vec()));
    let mut fit = coefficient(&a.ranks, &b.ranks)?;
    let (rho, mean) = (fit.0, ((n as f64).powi(3) - n as f64) / 6.0);
    let tied = a.ties + b.ties > 0.0;
    let s = if tied { mean * (1.0 - rho) } else { (mean * (1.0 - rho)).round() };
    if options.continuity {
        fit.0 = 1.0 - s / (mean + 1.0);
        fit.1 = (1.0 - fit.0 * fit.0).max(0.0);
    }
    let mut result = TestResult { statistic: s, ..t_test(fit, n, alternative)? };
    if !tied && options.exact.applies(n, n, false) {
        if n <= MAX_COUNTED_SPEARMAN {
            result = TestResult::new(s, exact::spearman(n)?.p_value(s as u64, alternative.reversed()), n, Basis::Exact);
        } else {
            let p_value = alternative.select(|| edgeworth_tail(s, mean, n), || edgeworth_tail(2.0 * mean - s, mean, n));
            // In the far tail the series turns negative, and the t approximation stands.
            if p_value > 0.0 {
                result = TestResult::new(s, p_value, n, Basis::Continuous);
            }
        }
    }
    Ok(options.reported.apply(rho, result))
}

/// P(S ≥ s) by the series of Best and Roberts.
fn edgeworth_tail(s: f64, mean: f64, n: usize) -> f64 {
    let b = 1.0 / n as f64;
    let x = ((s - 1.0) / mean - 1.0) * (n as f64 - 1.0).sqrt();
    let terms: [&[f64]; 6] = [
        &[0.2274, 0.2531, 0.1745],
        &[-0.0758, 0.1033, 0.3932],
        &[0.0, -0.0879, -0.0151],
        &[0.0, 0.0072, -0.0831],
        &[0.0, 0.0, 0.0131],
        &[0.0, 0.0, -4.6e-4],
    ];
    Continuous::Normal.upper(x)
        + x * b * polynomial(&terms.map(|term| polynomial(term, b)), x * x) * (-0.5 * x * x).exp()
}

/// Kendall's test of rank correlation. The coefficient is tau-b.
pub fn kendall(
    first: &[f64],
    second: &[f64],
    alternative: Alternative,
    options: CorrelationOptions,
) -> Result<TestResult> {
    let n = check_pairs(first, second, 2)?;
    // Adding zero makes -0 sort with 0.
    let mut pairs: Vec<(f64, f64)> = first.iter().zip(second).map(|(x, y)| (x + 0.0, y + 0.0)).collect();
    pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let all = Runs::of([n]);
    let both = Runs::of(pairs.chunk_by(|a, b| a == b).map(<[_]>::len));
    let x = Runs::of(pairs.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len));
    let y = Runs::of(sorted(second).chunk_by(|a, b| a == b).map(<[_]>::len));
    if let Some((_, what)) = [(&x, FIRST), (&y, SECOND)].into_iter().find(|(runs, _)| runs.pairs == all.pairs) {
        return Err(Error::Constant { what });
    }
    let discordant = inversions(&mut pairs.iter().map(|pair| pair.1).collect::<Vec<_>>(), &mut Vec::new());
    let score = all.pairs - x.pairs - y.pairs + both.pairs - 2.0 * discordant as f64;
    let tau = (score / ((all.pairs - x.pairs) * (all.pairs - y.pairs)).sqrt()).clamp(-1.0, 1.0);
    let result = if x.pairs + y.pairs == 0.0 && options.exact.applies(n, n, false) {
        let p_value = exact::kendall(n)?.p_value(discordant, alternative.reversed());
        TestResult::new(all.pairs - discordant as f64, p_value, n, Basis::Exact)
    } else {
        let untied = |part: fn(&Runs) -> f64| (part(&all) - part(&x)) * (part(&all) - part(&y)) / part(&all).max(1.0);
        let variance = untied(|runs| runs.pairs) + untied(|runs| runs.triples) * 2.0 / 3.0;
        let z = correct_continuity(score, f64::from(options.continuity), Alternative::TwoSided) / variance.sqrt();
        Continuous::Normal.test(z, alternative, n)?
    };
    Ok(options.reported.apply(tau, result))
}

/// The numbers of pairs and of triples that lie within one run of equal values.
struct Runs {
    pairs: f64,
    triples: f64,
}

impl Runs {
    fn of(lengths: impl IntoIterator<Item = usize>) -> Self {
        lengths.into_iter().fold(Self { pairs: 0.0, triples: 0.0 }, |sum, length| {
            let t = length as f64;
            let pairs = t * (t - 1.0) / 2.0;
            Self { pairs: sum.pairs + pairs, triples: sum.triples + pairs * (t - 2.0) / 3.0 }
        })
    }
}

/// Sorts by merging, and counts the pairs that were out of order.
fn inversions(values: &mut [f64], left: &mut Vec<f64>) -> u64 {
    if values.len() < 2 {
        return 0;
    }
    let middle = values.len() / 2;
    let mut count = inversions(&mut values[..middle], left) + inversions(&mut values[middle..], left);
    left.clear();
    left.extend_from_slice(&values[..middle]);
    let mut right = middle;
    for (taken, &value) in left.iter().enumerate() {
        while right < values.len() && values[right] < value {
            values[taken + right - middle] = values[right];
            right += 1;
        }
        values[taken + right - middle] = value;
        count += (right - middle) as u64;
    }
    count
}

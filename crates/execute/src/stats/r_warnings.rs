//! When R's tests warn, which matters to a program that catches warnings.

use super::{Request, counts};
use crate::fault::Eval;

/// Below this expected count, R doubts the chi-square approximation.
const LEAST_EXPECTED: f64 = 5.0;
/// From this size on, R seeks no exact p-value for ranks unless it is asked to.
const LARGE_SAMPLE: usize = 50;

pub(super) fn warning(request: &Request, samples: &[&[f64]]) -> Eval<Option<&'static str>> {
    let is_exact = |by_default: bool| request.flag(&["exact"], by_default);
    let is_small = samples.iter().all(|sample| sample.len() < LARGE_SAMPLE);
    let centre = request.option(&["mu"]).as_real().unwrap_or(0.0);
    let centred = |values: &[f64]| values.iter().map(|x| x - centre).collect::<Vec<_>>();
    // A zero is tied with the one that is added here.
    let tied_in_size =
        |values: &[f64]| has_ties(&centred(values).iter().map(|x| x.abs()).chain([0.0]).collect::<Vec<_>>());
    let is_tied = match (request.test.name, samples) {
        ("mannwhitneyu", [x, y]) => is_exact(is_small) && has_ties(&[&centred(x)[..], y].concat()),
        ("wilcoxon_1samp", [x]) => is_exact(is_small) && tied_in_size(x),
        ("wilcoxon", [x, y]) => is_exact(is_small) && tied_in_size(&statproof_numerics::hypothesis::differences(x, y)?),
        ("spearmanr", [x, y]) => is_exact(true) && (has_ties(x) || has_ties(y)),
        ("kendalltau", [x, y]) => is_exact(is_small) && (has_ties(x) || has_ties(y)),
        ("ks_1samp", [x]) => has_ties(x),
        _ => false,
    };
    if is_tied {
        return Ok(Some("cannot compute exact p-value with ties"));
    }
    Ok((least_expected(request, samples)? < LEAST_EXPECTED).then_some("Chi-squared approximation may be incorrect"))
}

fn has_ties(values: &[f64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

/// Infinite for a test that expects no counts.
fn least_expected(request: &Request, samples: &[&[f64]]) -> Eval<f64> {
    let least = |values: &[f64]| values.iter().copied().fold(f64::INFINITY, f64::min);
    let least_share = |values: &[f64]| least(values) / values.iter().sum::<f64>();
    let of_table = |rows: Vec<Vec<f64>>| {
        let across: Vec<f64> = rows.iter().map(|row| row.iter().sum()).collect();
        let down = (0..rows.first().map_or(0, Vec::len)).map(|at| rows.iter().filter_map(|row| row.get(at)).sum());
        least(&across) * least_share(&down.collect::<Vec<f64>>())
    };
    Ok(match (request.test.name, samples, &request.proportions[..]) {
        ("chi2_contingency", ..) => of_table(counts::table(request)?),
        ("proportions_chisquare", _, all) => {
            of_table(all.iter().map(|&(hits, trials)| vec![hits, trials - hits]).collect())
        }
        ("proportion_score", _, [(_, trials)]) => trials * request.shift()?.min(1.0 - request.shift()?),
        ("chisquare", [x], _) if request.null.is_nothing() => crate::library::mean(x),
        ("chisquare", [x], _) => x.iter().sum::<f64>() * least_share(&request.null.sample()?.reals()?),
        _ => f64::INFINITY,
    })
}

//! The effect sizes that `run` reports beside each test, with two-sided 95% intervals.

use statproof_catalogue::{Design, Need, Subject};
use statproof_numerics::hypothesis::{differences, t_paired, t_student, t_welch};
use statproof_numerics::{Alternative, Confidence, Estimate, effect};

use super::{Answer, Request, counts};
use crate::run::Effect;

/// Those that the data allow; an effect size that cannot be computed costs the test nothing.
pub(super) fn effects(request: &Request, answer: &Answer, samples: &[&[f64]]) -> Vec<Effect> {
    let Ok(confidence) = Confidence::new(0.95, Alternative::TwoSided) else { return Vec::new() };
    let paired = matches!(request.test.design, Design::Paired | Design::EachPairOfPaired);
    let of_means = |name, contrast| {
        vec![
            (name, Some(statproof_numerics::hypothesis::Contrast::estimate(&contrast, confidence))),
            ("Cohen's d", effect::cohens_d(&contrast, confidence).ok()),
        ]
    };
    let proportion = |at| counts::proportion(request, at).ok();
    let found: Vec<(&'static str, Option<Estimate>)> = match (request.test.subject, samples) {
        _ if let Some(contrast) = answer.contrast => {
            of_means(if samples.len() == 1 { "mean" } else { "difference of means" }, contrast)
        }
        (Subject::Mean, [a, b]) => {
            let unpaired = if request.test.needs.contains(&Need::EqualVariance) { t_student } else { t_welch };
            let contrast = if paired { t_paired(a, b, 0.0) } else { unpaired(a, b, 0.0) };
            contrast.map_or(Vec::new(), |contrast| of_means("difference of means", contrast))
        }
        (Subject::Mean, _) => vec![("eta squared", effect::eta_squared(samples, confidence).ok())],
        (Subject::Variance, [a, b]) => vec![("ratio of variances", effect::variance_ratio(a, b, confidence).ok())],
        (Subject::Correlation, [a, b]) => vec![("r", effect::correlation(a, b, confidence).ok())],
        (Subject::Centre, [a]) => vec![("pseudomedian", effect::pseudomedian(a, confidence).ok())],
        (Subject::Centre, [a, b]) => {
            vec![(
                "pseudomedian of differences",
                differences(a, b).and_then(|it| effect::pseudomedian(&it, confidence)).ok(),
            )]
        }
        (Subject::Median | Subject::Quantile, [a]) => {
            vec![("quantile", effect::quantile(a, request.level, confidence).ok())]
        }
        (Subject::Distribution | Subject::Median, [a, b]) if !paired => {
            vec![("Hodges-Lehmann shift", effect::hodges_lehmann(a, b, confidence).ok())]
        }
        (Subject::Proportion, _) if request.proportions.len() == 1 => {
            vec![("proportion", proportion(0).map(|it| effect::clopper_pearson(it, confidence)))]
        }
        (Subject::Proportion, _) if request.proportions.len() == 2 => {
            let difference = |(a, b)| effect::difference_of_proportions(a, b, false, confidence);
            vec![("difference of proportions", proportion(0).zip(proportion(1)).map(difference))]
        }
        (Subject::Dependence, []) => {
            let table = counts::table(request).unwrap_or_default();
            match counts::whole(&table).ok().and_then(|table| counts::two_by_two(&table)) {
                Some(cells) => vec![("odds ratio", effect::conditional_odds_ratio(cells, confidence).ok())],
                None => vec![(
                    "Cramér's V",
                    effect::cramers_v(&table.iter().map(Vec::as_slice).collect::<Vec<_>>(), confidence).ok(),
                )],
            }
        }
        _ => Vec::new(),
    };
    let effect = |(name, estimate): (_, Option<Estimate>)| {
        estimate.map(|it| Effect { name, value: it.value, interval: [it.interval.low, it.interval.high] })
    };
    found.into_iter().filter_map(effect).collect()
}

//! The kernels of tests that compare several pairs of samples.

use std::rc::Rc;

use statproof_numerics::distribution::Continuous;
use statproof_numerics::hypothesis::*;
use statproof_numerics::{Alternative, Basis, Comparison, Df, TestResult};

use super::kernels::{Kernel, by_sizes, choice, kernel, rank_sum, signed};
use super::{Answer, Request};
use crate::fault::Eval;
use crate::library::{mean, variance};

pub(super) static KERNELS: &[Kernel] = &[
    kernel("tukey_hsd", |_, r, x| differences_reported(r, simultaneous(tukey_hsd(x)?)?)),
    kernel("games_howell", |_, r, x| differences_reported(r, simultaneous(games_howell(x)?)?)),
    kernel("steel_dwass", |_, _, x| Ok(family(steel_dwass(x)?))),
    kernel("dunn", |_, r, x| Ok(family(dunn(x, r.alternative())?))),
    kernel("dunnett", |_, r, x| {
        let comparisons = dunnett(&control_first(x), r.alternative())?;
        let answer = against_control(x, |_| comparisons.tests())?;
        Ok(Answer { intervals: Some(Rc::new(move |level| comparisons.estimates(level))), ..answer })
    }),
    kernel("steel", |_, r, x| against_control(x, |groups| steel(groups, r.alternative()))),
    kernel("williams", |_, r, x| against_control(x, |groups| williams(groups, r.alternative()))),
    kernel("pairwise_ttest", |_, r, x| match r.flag(&["pool.sd", "pool_sd"], false) {
        true => pooled(x, |t, df| Continuous::StudentT(df).p_value(t, Alternative::TwoSided)),
        false => each_pair(x, |a, b| Ok(t_student(a, b, 0.0)?.test(r.alternative())?)),
    }),
    kernel("pairwise_welch", |_, r, x| each_pair(x, |a, b| Ok(t_welch(a, b, 0.0)?.test(r.alternative())?))),
    kernel("pairwise_ttest_by_sizes", |_, r, x| each_pair(x, |a, b| Ok(by_sizes(a, b)?.test(r.alternative())?))),
    kernel("pairwise_ttest_rel", |_, r, x| each_pair(x, |a, b| Ok(t_paired(a, b, 0.0)?.test(r.alternative())?))),
    kernel("pairwise_mannwhitneyu", |_, r, x| each_pair(x, |a, b| Ok(rank_sum(r, a, b)?))),
    kernel("pairwise_wilcoxon", |_, r, x| each_pair(x, |a, b| signed(r, &differences(a, b)?))),
    kernel("conover", |_, _, x| {
        let mut ranks = statproof_numerics::rank::Ranks::new(&x.concat())?.ranks.into_iter();
        let ranks: Vec<Vec<f64>> = x.iter().map(|sample| ranks.by_ref().take(sample.len()).collect()).collect();
        pooled(&ranks.iter().map(Vec::as_slice).collect::<Vec<_>>(), |t, df| {
            Continuous::StudentT(df).p_value(t, Alternative::TwoSided)
        })
    }),
    kernel("nemenyi", |_, r, x| {
        choice(r, "dist", &[("chi", ())])?;
        let (mut answer, null) = (family(dunn(x, Alternative::TwoSided)?), Continuous::ChiSquare(x.len() as f64 - 1.0));
        answer.results.iter_mut().for_each(|z| z.p_value = null.upper(z.statistic.powi(2)));
        Ok(answer)
    }),
    kernel("scheffe", |_, _, x| {
        let between = x.len() as f64 - 1.0;
        pooled(x, |t, df| Continuous::F(between, df).upper(t * t / between))
    }),
];

fn family(comparisons: Vec<Comparison>) -> Answer {
    let pairs = comparisons.iter().map(|it| (it.first, it.second, it.difference)).collect();
    Answer { results: comparisons.iter().map(|it| it.result).collect(), pairs, ..Answer::default() }
}

fn simultaneous(comparisons: Family) -> Eval<Answer> {
    let answer = family(comparisons.tests()?);
    Ok(Answer { intervals: Some(Rc::new(move |level| comparisons.estimates(level))), ..answer })
}

/// SciPy's statistic is the difference of the means.
fn differences_reported(request: &Request, mut answer: Answer) -> Eval<Answer> {
    if request.given.path.starts_with("scipy.") {
        answer.results.iter_mut().zip(&answer.pairs).for_each(|(result, pair)| result.statistic = pair.2);
    }
    Ok(answer)
}

/// The kernels take the control first, and the catalogue puts it last.
fn control_first<'x>(samples: &[&'x [f64]]) -> Vec<&'x [f64]> {
    let mut groups = samples.to_vec();
    groups.rotate_right(1);
    groups
}

fn against_control(
    samples: &[&[f64]],
    test: impl Fn(&[&[f64]]) -> statproof_numerics::Result<Vec<Comparison>>,
) -> Eval<Answer> {
    let mut comparisons = test(&control_first(samples))?;
    comparisons.sort_by_key(|comparison| comparison.first);
    comparisons.iter_mut().for_each(|it| (it.first, it.second) = (it.first - 1, samples.len() - 1));
    Ok(family(comparisons))
}

fn each_pair(samples: &[&[f64]], test: impl Fn(&[f64], &[f64]) -> Eval<TestResult>) -> Eval<Answer> {
    statproof_numerics::Error::check_limit("the number of groups", samples.len(), 1000)?;
    let pairs = (0..samples.len()).flat_map(|first| (first + 1..samples.len()).map(move |second| (first, second)));
    let compare = |(first, second): (usize, usize)| {
        let (a, b) = (samples[first], samples[second]);
        Ok(Comparison { first, second, difference: mean(a) - mean(b), result: test(a, b)? })
    };
    pairs.map(compare).collect::<Eval<_>>().map(family)
}

/// Each pair's t, with the variance pooled over all the samples; `p_value` takes it and its degrees of freedom.
fn pooled(samples: &[&[f64]], p_value: impl Fn(f64, f64) -> f64) -> Eval<Answer> {
    anova(samples)?;
    let df = samples.iter().map(|sample| sample.len() - 1).sum::<usize>() as f64;
    let within = samples.iter().map(|sample| variance(sample, 0.0) * sample.len() as f64).sum::<f64>() / df;
    each_pair(samples, |a, b| {
        let t = (mean(a) - mean(b)) / (within / a.len() as f64 + within / b.len() as f64).sqrt();
        Ok(TestResult {
            statistic: t,
            p_value: p_value(t, df),
            df: Df::One(df),
            n: a.len() + b.len(),
            basis: Basis::Continuous,
        })
    })
}

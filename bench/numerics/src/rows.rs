//! The tasks, for statproof and for stats-claw. A row's name is a task and its size, as the peers' scripts expect.

use std::hint::black_box;

use statproof_numerics::Alternative::TwoSided;
use statproof_numerics::hypothesis::*;
use statproof_numerics::random::{Distribution, Stream};
use statproof_numerics::resample::{IntervalMethod, Plan, bootstrap_mean, permute_mean_difference};
use stats_claw::distributions::NormalDistribution;
use stats_claw::resampling::{bootstrap_statistic, percentile_ci, permutation};
use stats_claw::rng::SplitMix64;
use stats_claw::tests_stat::Alternative::TwoSided as CLAW_TWO_SIDED;
use stats_claw::tests_stat::{Mode, categorical, goodness_of_fit, nonparametric, parametric};

const PLAN: Plan = Plan { resamples: 10_000, seed: 1 };
const REPLICATIONS: usize = 100_000;

type Work = Box<dyn FnMut() -> f64>;
type Fill = Box<dyn FnMut(&mut [f64])>;
type Task = fn(&[&[f64]]) -> f64;

pub struct Row {
    pub name: String,
    pub own: Work,
    pub claw: Option<Work>,
}

fn normal() -> Distribution {
    Distribution::normal(0.0, 1.0).unwrap()
}

fn claw_normal() -> NormalDistribution {
    NormalDistribution { mean: 0.0, standard_deviation: 1.0, ..Default::default() }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// A task on `groups` normal samples of `n` values. Calls take turns over up to 256 data sets, so that the branch
/// predictor cannot learn one.
fn on_samples(name: &str, groups: usize, n: usize, own: Task, claw: Option<Task>) -> Row {
    let values = vec![0.0; groups * n * (200_000 / n).clamp(1, 256)].leak();
    normal().fill(&mut Stream::new(1), values);
    let samples: &[&[f64]] = values.chunks(n).collect::<Vec<_>>().leak();
    let work = |task: Task| {
        let mut data_sets = samples.chunks(groups).cycle();
        Box::new(move || task(black_box(data_sets.next().unwrap()))) as Work
    };
    Row { name: format!("{name} {n}"), own: work(own), claw: claw.map(work) }
}

fn fisher(total: u64) -> Row {
    let (low, high) = (total / 4 - total.isqrt() / 2, total / 4 + total.isqrt() / 2);
    let table = [[high, low], [low, total - high - 2 * low]];
    let floats = table.map(|row| row.map(|count| count as f64).to_vec());
    Row {
        name: format!("fisher {total}"),
        own: Box::new(move || fisher_exact(black_box(table), TwoSided).unwrap().p_value),
        claw: Some(Box::new(move || categorical::fisher_exact(black_box(&floats), CLAW_TWO_SIDED).unwrap().p_value)),
    }
}

fn normal_draws(n: usize) -> Row {
    let (mut stream, mut rng) = (Stream::new(1), SplitMix64::new(1));
    let work = |mut fill: Fill| {
        let mut values = vec![0.0; n];
        Box::new(move || {
            fill(black_box(&mut values));
            values[0]
        }) as Work
    };
    Row {
        name: format!("normal-draws {n}"),
        own: work(Box::new(move |values| normal().fill(&mut stream, values))),
        claw: Some(work(Box::new(move |values| claw_normal().sample_batch(&mut rng, values)))),
    }
}

/// The share of replications in which either of two samples of 30 rejects, which must be near 1 - 0.95².
fn rejection_rate(mut fill: impl FnMut(&mut [f64]), rejects: impl Fn(&[f64]) -> bool) -> f64 {
    let mut values = [0.0; 60];
    let either = |_: &usize| {
        fill(&mut values);
        rejects(&values[..30]) | rejects(&values[30..])
    };
    let rate = (0..REPLICATIONS).filter(either).count() as f64 / REPLICATIONS as f64;
    assert!((rate - 0.0975).abs() < 0.005, "the simulated rate is {rate}");
    rate
}

fn own_rate(rejects: impl Fn(Contrast) -> bool) -> f64 {
    let (mut stream, normal) = (Stream::new(1), normal());
    rejection_rate(|values| normal.fill(&mut stream, values), |sample| rejects(t_one_sample(sample, 0.0).unwrap()))
}

fn claw_rate() -> f64 {
    let (mut rng, normal) = (SplitMix64::new(1), claw_normal());
    let rejects = |sample: &[f64]| parametric::t_test_1samp(sample, 0.0, CLAW_TWO_SIDED).unwrap().p_value < 0.05;
    rejection_rate(|values| normal.sample_batch(&mut rng, values), rejects)
}

fn claw_permutation(g: &[&[f64]]) -> f64 {
    let (pooled, mut rng) = (g.concat(), SplitMix64::new(1));
    let (total, observed) = (pooled.iter().sum::<f64>(), (mean(g[0]) - mean(g[1])).abs());
    let extreme = |_: &usize| {
        let sum: f64 = permutation(pooled.len(), &mut rng)[..g[0].len()].iter().map(|&i| pooled[i]).sum();
        (sum / g[0].len() as f64 - (total - sum) / g[1].len() as f64).abs() >= observed
    };
    (0..PLAN.resamples).filter(extreme).count() as f64
}

fn claw_bootstrap(g: &[&[f64]]) -> f64 {
    percentile_ci(&bootstrap_statistic(g[0], PLAN.resamples, &mut SplitMix64::new(1), mean).unwrap(), 0.05).unwrap().0
}

pub fn all() -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |name, groups, sizes: &[usize], own: Task, claw: Option<Task>| {
        rows.extend(sizes.iter().map(|&n| on_samples(name, groups, n, own, claw)));
    };
    let both = [30, 1_000_000];
    add(
        "student-t",
        2,
        &both,
        |g| t_student(g[0], g[1], 0.0).unwrap().test(TwoSided).unwrap().p_value,
        Some(|g| parametric::t_test_ind(g[0], g[1], CLAW_TWO_SIDED).unwrap().p_value),
    );
    add(
        "mann-whitney",
        2,
        &both,
        |g| mann_whitney(g[0], g[1], TwoSided, RankSumOptions::SCIPY).unwrap().p_value,
        Some(|g| nonparametric::mann_whitney_u(g[0], g[1], CLAW_TWO_SIDED, true).unwrap().p_value),
    );
    add(
        "wilcoxon",
        2,
        &both,
        |g| signed_rank(&differences(g[0], g[1]).unwrap(), TwoSided, SignedRankOptions::SCIPY).unwrap().p_value,
        Some(|g| {
            let mode = if g[0].len() <= 50 { Mode::Exact } else { Mode::Asymptotic };
            nonparametric::wilcoxon_signed_rank_mode(g[0], g[1], CLAW_TWO_SIDED, false, mode).unwrap().p_value
        }),
    );
    add(
        "kruskal-wallis",
        3,
        &both,
        |g| kruskal_wallis(g).unwrap().p_value,
        Some(|g| nonparametric::kruskal_wallis(g).unwrap().p_value),
    );
    add(
        "shapiro-wilk",
        1,
        &[30, 5000],
        |g| shapiro_wilk(g[0]).unwrap().p_value,
        Some(|g| goodness_of_fit::shapiro_wilk(g[0]).unwrap().p_value),
    );
    add("tukey", 7, &[30], |g| tukey_hsd(g).unwrap().tests().unwrap()[0].result.p_value, None);
    add("dunnett", 7, &[30], |g| dunnett(g, TwoSided).unwrap().tests().unwrap()[0].result.p_value, None);
    add(
        "permutation",
        2,
        &[1000],
        |g| permute_mean_difference(g[0], g[1], PLAN).unwrap().p_value(TwoSided),
        Some(claw_permutation),
    );
    add(
        "bootstrap",
        1,
        &[1000],
        |g| bootstrap_mean(g[0], IntervalMethod::Percentile, PLAN).unwrap().interval(0.95).unwrap().0,
        Some(claw_bootstrap),
    );
    add("simulate-p", 1, &[30], |_| own_rate(|t| t.test(TwoSided).unwrap().p_value < 0.05), Some(|_| claw_rate()));
    let by_critical_value: Task = |g| {
        let critical = t_one_sample(g[0], 0.0).unwrap().critical_value(0.05, TwoSided).unwrap();
        own_rate(|t| t.statistic().abs() > critical)
    };
    add("simulate-critical", 1, &[30], by_critical_value, None);
    rows.extend([fisher(30), fisher(1_000_000), normal_draws(100_000)]);
    rows
}

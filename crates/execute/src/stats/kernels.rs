//! Each catalogue entry's kernel, with the defaults of the library that it is called through.

use statproof_catalogue::Test;
use statproof_numerics::hypothesis::{self as h, *};
use statproof_numerics::resample::Plan;
use statproof_numerics::{Alternative, Df, ExactWhen, TestResult, effect};

use super::{Answer, Library, Request, counts, pairs};
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::simulate::Law;
use crate::value::Value;

pub(super) type Run = fn(&mut Machine, &Request, &[&[f64]]) -> Eval<Answer>;

/// Takes the first and the last sample, and the null value.
pub(crate) type FromMoments = fn([Moments; 2], f64) -> statproof_numerics::Result<Contrast>;

pub(crate) struct Kernel {
    /// [`Test::name`].
    name: &'static str,
    pub(super) run: Run,
    pub(super) from_moments: Option<FromMoments>,
    /// Parameters that the verifier does not understand, but the kernel does.
    pub(super) honours: &'static [&'static str],
}

pub(super) const fn kernel(name: &'static str, run: Run) -> Kernel {
    Kernel { name, run, from_moments: None, honours: &[] }
}

impl Kernel {
    pub(super) const fn honouring(self, honours: &'static [&'static str]) -> Self {
        Self { honours, ..self }
    }

    const fn or_from(self, moments: FromMoments) -> Self {
        Self { from_moments: Some(moments), ..self }
    }
}

pub(crate) fn kernel_of(test: &Test) -> Option<&'static Kernel> {
    KERNELS.iter().chain(counts::KERNELS).chain(pairs::KERNELS).find(|kernel| kernel.name == test.name)
}

/// Whether `run` and `test` can compute this entry.
pub fn has_kernel(test: &Test) -> bool {
    kernel_of(test).is_some()
}

static KERNELS: &[Kernel] = &[
    kernel("ttest_1samp", |_, r, x| means(r, t_one_sample(x[0], r.shift()?)?))
        .or_from(|x, mean| x[0].t_one_sample(mean)),
    kernel("ttest_ind", |_, r, x| means(r, t_student(x[0], second(x)?, r.shift()?)?))
        .or_from(|x, shift| x[0].t_student(x[1], shift)),
    kernel("welch", |_, r, x| means(r, t_welch(x[0], second(x)?, r.shift()?)?))
        .or_from(|x, shift| x[0].t_welch(x[1], shift)),
    kernel("ttest_by_sizes", |_, r, x| means(r, by_sizes(x[0], second(x)?)?)),
    kernel("ttest_rel", |_, r, x| means(r, t_paired(x[0], second(x)?, r.shift()?)?)),
    kernel("ztest_1samp", |_, r, x| means(r, t_one_sample(x[0], r.shift()?)?.as_normal())),
    kernel("ztest_ind", |_, r, x| means(r, t_student(x[0], second(x)?, r.shift()?)?.as_normal())),
    kernel("ztest_unequal", |_, r, x| means(r, t_welch(x[0], second(x)?, r.shift()?)?.as_normal())),
    kernel("f_oneway", |_, _, x| one(anova(x))),
    kernel("welch_anova", |_, _, x| one(welch_anova(x))),
    kernel("alexandergovern", |_, _, x| one(alexander_govern(x))),
    kernel("ftest", |_, r, x| {
        let (a, b) = (x[0].to_vec(), second(x)?.to_vec());
        one(f_test(&a, &b, r.option(&["ratio"]).as_real().unwrap_or(1.0), r.alternative()))?
            .with_interval(r, move |confidence| effect::variance_ratio(&a, &b, confidence))
    })
    .honouring(&["ratio"]),
    kernel("bartlett", |_, _, x| one(bartlett(x))),
    kernel("levene", |_, _, x| one(levene(x, Centre::Median))),
    kernel("levene_mean", |_, _, x| one(levene(x, Centre::Mean))),
    kernel("fligner", |_, r, x| one(fligner(x, centre(r)?))).honouring(&["center"]),
    kernel("mannwhitneyu", |_, r, x| {
        let shift = r.option(&["mu"]).as_real().unwrap_or(0.0);
        one(rank_sum(r, &x[0].iter().map(|value| value - shift).collect::<Vec<_>>(), second(x)?))
    })
    .honouring(&["mu"]),
    kernel("ranksums", |_, r, x| one(rank_sums(x[0], second(x)?, r.alternative()))),
    kernel("brunnermunzel", |_, r, x| one(brunner_munzel(x[0], second(x)?, r.alternative()))),
    kernel("logrank", |_, r, x| survival(r, x)),
    kernel("bws_test", |_, r, x| one(bws(x[0], second(x)?, r.alternative(), Plan { resamples: 9999, seed: 0 }))),
    kernel("wilcoxon", |_, r, x| signed(r, &differences(x[0], second(x)?)?).map(Answer::from))
        .honouring(&["zero_method", "mu"]),
    kernel("wilcoxon_1samp", |_, r, x| signed(r, x[0]).map(Answer::from)).honouring(&["zero_method"]),
    kernel("sign_test", |_, r, x| {
        let centre = r.shift()?;
        let [above, below] =
            [1.0, -1.0].map(|sign| x[0].iter().filter(|&value| sign * (value - centre) > 0.0).count() as u64);
        let result = binomial_test(Proportion::new(above, above + below)?, 0.5, r.alternative())?;
        Ok(TestResult { statistic: (above as f64 - below as f64) / 2.0, ..result }.into())
    }),
    kernel("quantile_test", |_, r, x| one(quantile_test(x[0], r.level, r.shift()?, r.alternative()))),
    kernel("median_test", |_, r, x| {
        let ties = choice(
            r,
            "ties",
            &[("below", MedianTies::Below), ("above", MedianTies::Above), ("ignore", MedianTies::Ignore)],
        )?;
        one(median_test(x, ties, counts::contingency_options(r)?))
    })
    .honouring(&["lambda_"]),
    kernel("kruskal", |_, _, x| one(kruskal_wallis(x))),
    kernel("friedmanchisquare", |_, _, x| one(friedman(x))),
    kernel("pearsonr", correlation),
    kernel("spearmanr", |_, r, x| {
        one(spearman(
            x[0],
            second(x)?,
            r.alternative(),
            rank_correlation(r, CorrelationOptions::SCIPY_SPEARMAN, CorrelationOptions::R_SPEARMAN),
        ))
    }),
    kernel("kendalltau", |_, r, x| kendall_tau(r, x[0], second(x)?)),
    kernel("shapiro", |_, _, x| one(shapiro_wilk(x[0]))),
    kernel("lilliefors", |machine, _, x| {
        machine.ledger.note(|| "Lilliefors' p-value is from a formula, and can differ from statsmodels' table".into());
        one(lilliefors(x[0]))
    }),
    kernel("normaltest", |_, _, x| one(normal_test(x[0]))),
    kernel("skewtest", |_, r, x| one(skew_test(x[0], r.alternative()))),
    kernel("kurtosistest", |_, r, x| one(kurtosis_test(x[0], r.alternative()))),
    kernel("jarque_bera", |_, _, x| one(jarque_bera(x[0]))),
    kernel("anderson", |_, r, x| fit(r, x[0], AndersonFamily::Normal)),
    kernel("anderson_expon", |_, r, x| fit(r, x[0], AndersonFamily::Exponential)),
    kernel("anderson_logistic", |_, r, x| fit(r, x[0], AndersonFamily::Logistic)),
    kernel("anderson_ksamp", |_, r, x| {
        let midrank =
            r.option(&["variant"]).as_text().map_or(r.flag(&["midrank"], true), |variant| variant == "midrank");
        one(anderson_k_sample(x, midrank))
    }),
    kernel("ks_1samp", |machine, r, x| {
        let options = distance(r, KsOptions::SCIPY_ONE_SAMPLE, KsOptions::R_ONE_SAMPLE);
        let cdf = null_distribution(machine, r, x[0])?;
        let test = |alternative| ks_one_sample(x[0], &cdf, alternative, options);
        let mut result = test(r.alternative().reversed())?;
        if r.alternative() == Alternative::TwoSided && r.option(&["method"]).as_text() == Some("approx") {
            result.p_value = (2.0 * test(Alternative::Less)?.p_value.min(test(Alternative::Greater)?.p_value)).min(1.0);
        }
        Ok(result.into())
    }),
    kernel("ks_2samp", |_, r, x| {
        one(ks_two_sample(x[0], second(x)?, r.alternative().reversed(), distance(r, KsOptions::SCIPY, KsOptions::R)))
    }),
    kernel("cramervonmises", |machine, r, x| one(cramer_von_mises(x[0], null_distribution(machine, r, x[0])?))),
    kernel("cramervonmises_2samp", |_, r, x| {
        one(cramer_von_mises_two_sample(x[0], second(x)?, exactness(r, ExactWhen::up_to(20))))
    }),
    kernel("epps_singleton_2samp", |_, r, x| {
        let points =
            r.option(&["t"]).sample().and_then(|points| points.reals()).unwrap_or(EPPS_SINGLETON_POINTS.into());
        one(epps_singleton(x[0], second(x)?, &points))
    })
    .honouring(&["t"]),
];

pub(super) fn one(result: statproof_numerics::Result<TestResult>) -> Eval<Answer> {
    Ok(result?.into())
}

#[inline]
pub(super) fn means(request: &Request, contrast: Contrast) -> Eval<Answer> {
    Ok(Answer { contrast: Some(contrast), ..contrast.test(request.alternative())?.into() })
}

/// A formula can give a test of two samples more than two.
fn second<'x>(samples: &[&'x [f64]]) -> Eval<&'x [f64]> {
    match samples {
        [_, second] => Ok(second),
        _ => Err(Stop::data(format!("it compares 2 groups, but there are {}", samples.len()))),
    }
}

pub(super) fn by_sizes(first: &[f64], second: &[f64]) -> statproof_numerics::Result<Contrast> {
    if first.len() == second.len() { t_student(first, second, 0.0) } else { t_welch(first, second, 0.0) }
}

/// The meaning of an option's word; the first is the default.
pub(super) fn choice<T: Copy>(request: &Request, option: &str, words: &[(&str, T)]) -> Eval<T> {
    let word = request.option(&[option]).as_text().unwrap_or(words[0].0);
    let unknown = || Stop::unsupported(format!("{} with {option}={word:?}", request.test.title));
    words.iter().find(|(known, _)| *known == word).map(|&(_, meaning)| meaning).ok_or_else(unknown)
}

fn centre(request: &Request) -> Eval<Centre> {
    let trimmed = Centre::Trimmed(request.option(&["proportiontocut"]).as_real().unwrap_or(0.05));
    choice(request, "center", &[("median", Centre::Median), ("mean", Centre::Mean), ("trimmed", trimmed)])
}

fn exactness(request: &Request, default: ExactWhen) -> ExactWhen {
    let method = ["method", "mode"]
        .into_iter()
        .filter_map(|name| request.option(&[name]).as_text())
        .find(|word| *word != "auto");
    match (request.option(&["exact"]).real().ok().map(|exact| exact != 0.0), method) {
        (Some(true), _) if default.larger_with_ties == 0 => ExactWhen::untied_up_to(usize::MAX),
        (Some(true), _) => ExactWhen::ALWAYS,
        (_, Some("exact")) => ExactWhen::ALWAYS_IGNORING_TIES,
        (Some(false), _) | (_, Some("asymptotic" | "asymp" | "approx")) => ExactWhen::NEVER,
        _ => default,
    }
}

fn of_library<T>(request: &Request, scipy: T, r: T) -> T {
    if request.library == Library::R { r } else { scipy }
}

pub(super) fn rank_sum(request: &Request, first: &[f64], second: &[f64]) -> statproof_numerics::Result<TestResult> {
    let default = of_library(request, RankSumOptions::SCIPY, RankSumOptions::R);
    let continuity = request.flag(&["use_continuity", "correct"], default.continuity);
    mann_whitney(
        first,
        second,
        request.alternative(),
        RankSumOptions { exact: exactness(request, default.exact), continuity },
    )
}

pub(super) fn signed(request: &Request, differences: &[f64]) -> Eval<TestResult> {
    let default = of_library(request, SignedRankOptions::SCIPY, SignedRankOptions::R);
    let options = SignedRankOptions {
        exact: exactness(request, default.exact),
        continuity: request
            .flag(&["correction", "correct"], default.continuity || request.library == Library::Pingouin),
        zeros: choice(
            request,
            "zero_method",
            &[("wilcox", Zeros::Drop), ("pratt", Zeros::Pratt), ("zsplit", Zeros::Split)],
        )?,
        ..default
    };
    let centre = request.option(&["mu"]).as_real().unwrap_or(0.0);
    Ok(signed_rank(&differences.iter().map(|x| x - centre).collect::<Vec<_>>(), request.alternative(), options)?)
}

fn rank_correlation(request: &Request, scipy: CorrelationOptions, r: CorrelationOptions) -> CorrelationOptions {
    let default = of_library(request, scipy, r);
    CorrelationOptions {
        exact: exactness(request, default.exact),
        continuity: request.flag(&["continuity"], false),
        ..default
    }
}

fn kendall_tau(request: &Request, x: &[f64], y: &[f64]) -> Eval<Answer> {
    let options = rank_correlation(request, CorrelationOptions::SCIPY_KENDALL, CorrelationOptions::R_KENDALL);
    let mut result = kendall(x, y, request.alternative(), options)?;
    // Tau-c has the same p-value, and scales the excess of concordant pairs by the number of distinct values.
    if choice(request, "variant", &[("b", false), ("c", true)])? {
        let n = x.len() as f64;
        let margin = |values: &[f64]| {
            let mut sorted = values.to_vec();
            sorted.sort_by(f64::total_cmp);
            sorted
                .chunk_by(|a, b| a == b)
                .fold((0.0, n * n), |(levels, untied), run| (levels + 1.0, untied - (run.len() as f64).powi(2)))
        };
        let ((rows, x_untied), (columns, y_untied)) = (margin(x), margin(y));
        result.statistic *= (x_untied * y_untied).sqrt() / (n * n * (1.0 - 1.0 / f64::min(rows, columns)));
    }
    Ok(result.into())
}

fn correlation(_: &mut Machine, request: &Request, samples: &[&[f64]]) -> Eval<Answer> {
    let (x, y) = (samples[0], second(samples)?);
    let coefficient = pearson(x, y, request.alternative(), Reported::Coefficient)?;
    let r = coefficient.statistic;
    let mut answer = Answer::from(of_library(
        request,
        Ok(coefficient),
        pearson(x, y, request.alternative(), Reported::TestStatistic),
    )?);
    answer.extras = vec![("estimate", Value::Real(r)), ("r", Value::Real(r))];
    if request.given.path.ends_with("linregress") {
        use crate::library::{mean, variance};
        let unit = (variance(y, 0.0) / variance(x, 0.0)).sqrt();
        let error = unit * ((1.0 - r * r) / (x.len() as f64 - 2.0)).sqrt();
        let line = [("slope", r * unit), ("intercept", mean(y) - r * unit * mean(x)), ("stderr", error)];
        answer.extras = line.map(|(name, value)| (name, Value::Real(value))).into();
    }
    let (x, y) = (x.to_vec(), y.to_vec());
    answer.with_interval(request, move |confidence| effect::correlation(&x, &y, confidence))
}

fn survival(request: &Request, times: &[&[f64]]) -> Eval<Answer> {
    if !request.option(&["event_observed"]).is_nothing()
        || request.option(&["t_0"]).as_real().is_some_and(|end| end >= 0.0)
    {
        return Err(Stop::unsupported("this form of the log-rank test"));
    }
    let group = |times: &[f64], events: &str| -> Eval<Vec<(f64, bool)>> {
        let seen = match request.option(&[events]) {
            Value::Nothing => vec![1.0; times.len()],
            events => events.sample()?.observations()?,
        };
        statproof_numerics::Error::check_same_length("the times and the events", times.len(), seen.len())?;
        Ok(times.iter().zip(seen).map(|(&time, seen)| (time, seen != 0.0)).collect())
    };
    let z = log_rank(
        &group(times[0], "event_observed_A")?,
        &group(second(times)?, "event_observed_B")?,
        // The kernel speaks of hazards, and a greater one means shorter times.
        request.alternative().reversed(),
    )?;
    if request.given.path.starts_with("scipy.") { Ok(z.into()) } else { counts::squared(z) }
}

fn fit(request: &Request, sample: &[f64], family: AndersonFamily) -> Eval<Answer> {
    if request.library == Library::Statsmodels {
        return Err(Stop::unsupported("`normal_ad`, whose p-value is not SciPy's"));
    }
    let (levels, critical): (Vec<f64>, Vec<f64>) = anderson_critical_values(family, sample.len()).into_iter().unzip();
    let percent = levels.into_iter().map(|level| level * 100.0).collect();
    let extras = vec![("critical_values", Value::reals(critical)), ("significance_level", Value::reals(percent))];
    Ok(Answer { extras, ..TestResult { df: Df::None, ..h::anderson(sample, family)? }.into() })
}

fn distance(request: &Request, scipy: KsOptions, r: KsOptions) -> KsOptions {
    let default = of_library(request, scipy, r);
    let method = request.option(&["method"]).as_text().filter(|_| request.samples.len() == 1);
    // One tail of one sample is always exact in SciPy.
    let one_sample_limit = method == Some("asymp") && request.alternative() == Alternative::TwoSided;
    if method.is_some() && !one_sample_limit {
        return default;
    }
    KsOptions { exact: exactness(request, default.exact), finite_sample: default.finite_sample && !one_sample_limit }
}

/// The parameters of one of R's distribution functions in their order, where some are given by name.
fn named_parameters(request: &Request, function: &str) -> Eval<Vec<f64>> {
    let known: &[(&str, Option<f64>)] = match function {
        "pnorm" => &[("mean", Some(0.0)), ("sd", Some(1.0))],
        "plogis" => &[("location", Some(0.0)), ("scale", Some(1.0))],
        "punif" => &[("min", Some(0.0)), ("max", Some(1.0))],
        "pexp" => &[("rate", Some(1.0))],
        "pgamma" => &[("shape", None), ("rate", Some(1.0))],
        "pchisq" | "pt" => &[("df", None)],
        _ => &[],
    };
    let refusal = || Stop::unsupported("`ks.test` with these parameters of the distribution");
    let params: Vec<_> = known.iter().map(|it| (it.0, statproof_core::ParamKind::Either)).collect();
    let arguments = request.given.rest().map(|(name, value)| (name.cloned(), value)).collect();
    let bound = statproof_catalogue::bind(statproof_core::Calls::Loose, &params, arguments).map_err(|_| refusal())?;
    let value = |(bound, param): (statproof_catalogue::Bound<&Value>, &(&str, Option<f64>))| match bound {
        statproof_catalogue::Bound::One(value) => value.real(),
        _ => param.1.ok_or_else(refusal),
    };
    bound.into_iter().zip(known).map(value).collect()
}

/// The null distribution function, at the sample's values.
fn null_distribution(machine: &mut Machine, request: &Request, sample: &[f64]) -> Eval<impl Fn(f64) -> f64 + use<>> {
    let name = match request.null {
        Value::Library(symbol) => symbol.path.trim_end_matches(".cdf").rsplit('.').next(),
        other => other.as_text(),
    };
    let parameters = match request.library == Library::R && request.given.rest().any(|it| it.0.is_some()) {
        true => named_parameters(request, name.unwrap_or_default())?,
        false => request.null_parameters.iter().map(Value::real).collect::<Eval<Vec<f64>>>()?,
    };
    let law = match (request.null, name) {
        (Value::Population(population), _) => Some(Law::of_known(population)?),
        (_, Some(name)) => {
            Some(Law::named(name, &parameters).ok_or_else(|| Stop::unsupported(format!("the distribution `{name}`")))?)
        }
        _ => None,
    };
    let mut at = |x: f64| match &law {
        Some(law) => Ok((x, law.cdf(x))),
        None => Ok((
            x,
            machine.call_value(request.null, &[&[Value::Real(x)], &request.null_parameters[..]].concat())?.real()?,
        )),
    };
    let mut points = sample.iter().map(|&x| at(x)).collect::<Eval<Vec<_>>>()?;
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(move |x: f64| points.get(points.partition_point(|point| point.0 < x)).map_or(1.0, |point| point.1))
}

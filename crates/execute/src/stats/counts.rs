//! The kernels of tests on counts and proportions.

use statproof_core::SequenceKind;
use statproof_numerics::hypothesis::*;
use statproof_numerics::{Df, TestResult, effect};

use super::kernels::{Kernel, kernel, one};
use super::{Answer, Library, Request};
use crate::fault::{Eval, Stop};
use crate::library::by_level;
use crate::value::{Items, Sequence, Table, Value, split};

pub(super) static KERNELS: &[Kernel] = &[
    kernel("binomtest", |_, r, _| {
        let sample = proportion(r, 0)?;
        let result = binomial_test(sample, r.shift()?, r.alternative())?;
        let statistic = if r.library == Library::R { result.statistic } else { sample.value() };
        let extras = vec![("estimate", Value::Real(sample.value())), ("parameter", Value::Real(r.proportions[0].1))];
        Answer { extras, ..TestResult { statistic, ..result }.into() }
            .with_interval(r, move |confidence| Ok(effect::clopper_pearson(sample, confidence)))
    }),
    kernel("proportion_ztest", |_, r, _| {
        one(z_proportion(proportion(r, 0)?, r.shift()?, r.alternative(), ProportionOptions::WALD))
    }),
    kernel("proportion_score", |_, r, _| {
        let (sample, options) = (proportion(r, 0)?, score(r));
        squared(z_proportion(sample, r.shift()?, r.alternative(), options)?)?
            .with_interval(r, move |confidence| Ok(effect::wilson(sample, options.continuity, confidence)))
    }),
    kernel("proportions_ztest", |_, r, _| match r.proportions.len() {
        2 => {
            one(z_two_proportions(proportion(r, 0)?, proportion(r, 1)?, 0.0, r.alternative(), ProportionOptions::SCORE))
        }
        _ => Err(Stop::data("it compares at most 2 proportions")),
    }),
    kernel("proportions_difference", |_, r, _| {
        let added = u64::from(r.option(&["method"]).as_text() != Some("wald"));
        let [first, second] = [0, 1].map(|at| padded(r.proportions[at], added));
        one(z_two_proportions(first?, second?, r.shift()?, r.alternative(), ProportionOptions::WALD))
    }),
    kernel("proportions_chisquare", |_, r, _| {
        if r.library == Library::R && r.proportions.len() == 2 {
            let (a, b, options) = (proportion(r, 0)?, proportion(r, 1)?, score(r));
            return squared(z_two_proportions(a, b, 0.0, r.alternative(), options)?)?
                .with_interval(r, move |it| Ok(effect::difference_of_proportions(a, b, options.continuity, it)));
        }
        let table: Vec<Vec<f64>> =
            r.proportions.iter().map(|&(successes, trials)| vec![successes, trials - successes]).collect();
        one(chi_square_contingency(&rows(&table), ContingencyOptions { yates: false, lambda: 1.0 }))
    }),
    kernel("mcnemar", |_, r, _| {
        let method = match (r.flag(&["exact"], false), r.flag(&["correction", "correct"], true)) {
            (true, _) => McNemarMethod::Exact,
            (_, true) => McNemarMethod::Corrected,
            _ => McNemarMethod::Uncorrected,
        };
        one(mcnemar(two_by_two(&whole(&table(r)?)?).ok_or_else(|| Stop::data("the table is not 2 by 2"))?, method))
    }),
    kernel("chi2_contingency", |_, r, _| {
        let table = table(r)?;
        let result = chi_square_contingency(&rows(&table), contingency_options(r)?)?;
        let total: f64 = table.iter().flatten().sum();
        let share = |column: usize| table.iter().map(|row| row[column]).sum::<f64>() / total;
        let expected =
            |row: &Vec<f64>| Value::reals((0..row.len()).map(|at| row.iter().sum::<f64>() * share(at)).collect());
        let expected = Value::array(table.iter().map(expected).collect());
        Ok(Answer { extras: vec![("expected_freq", expected.clone()), ("expected", expected)], ..result.into() })
    })
    .honouring(&["lambda_"]),
    kernel("fisher_exact", |_, r, _| {
        let table = whole(&table(r)?)?;
        one(two_by_two(&table)
            .map_or_else(|| fisher_exact_table(&rows(&table)), |cells| fisher_exact(cells, r.alternative())))
    }),
    kernel("chisquare", |_, r, x| goodness_of_fit(r, x[0])).honouring(&["ddof"]),
    kernel("power_divergence", |_, r, x| goodness_of_fit(r, x[0])).honouring(&["ddof", "lambda_"]),
];

fn rows<T>(table: &[Vec<T>]) -> Vec<&[T]> {
    table.iter().map(Vec::as_slice).collect()
}

fn count(x: f64) -> Eval<u64> {
    if x >= 0.0 && x.fract() == 0.0 { Ok(x as u64) } else { Err(Stop::data(format!("{x} is not a count"))) }
}

pub(super) fn proportion(request: &Request, at: usize) -> Eval<Proportion> {
    padded(request.proportions[at], 0)
}

/// With so many successes added, and as many failures. Agresti and Caffo add one.
pub(super) fn padded((successes, trials): (f64, f64), added: u64) -> Eval<Proportion> {
    Ok(Proportion::new(count(successes)? + added, count(trials)? + 2 * added)?)
}

fn score(request: &Request) -> ProportionOptions {
    ProportionOptions { continuity: request.flag(&["correct"], true), ..ProportionOptions::R }
}

/// Some libraries report the square of z.
pub(super) fn squared(result: TestResult) -> Eval<Answer> {
    Ok(TestResult { statistic: result.statistic.powi(2), df: Df::One(1.0), ..result }.into())
}

/// The table of counts: given as such, or as two variables.
pub(super) fn table(request: &Request) -> Eval<Vec<Vec<f64>>> {
    refuse_simulation(request)?;
    match &request.samples[..] {
        [first, second] => {
            Ok(tabulate(if request.library == Library::R { by_level } else { split }, &first.values, &second.values)?.2)
        }
        samples => samples[0].values.values().iter().map(|row| row.sample()?.observations()).collect(),
    }
}

fn refuse_simulation(request: &Request) -> Eval<()> {
    if request.flag(&["simulate.p.value"], false) {
        Err(Stop::unsupported("a test with a simulated p-value"))
    } else {
        Ok(())
    }
}

pub(super) fn whole(table: &[Vec<f64>]) -> Eval<Vec<Vec<u64>>> {
    table.iter().map(|row| row.iter().map(|&x| count(x)).collect()).collect()
}

pub(super) fn two_by_two(table: &[Vec<u64>]) -> Option<[[u64; 2]; 2]> {
    let [top, bottom] = table else { return None };
    Some([top[..].try_into().ok()?, bottom[..].try_into().ok()?])
}

/// The levels of the rows and of the columns, and the counts.
type Tabulation = (Vec<Value>, Vec<Value>, Vec<Vec<f64>>);

type Splitter = fn(&Sequence) -> Eval<Vec<(Value, Vec<usize>)>>;

fn tabulate(split: Splitter, rows: &Sequence, columns: &Sequence) -> Eval<Tabulation> {
    if rows.len() != columns.len() {
        return Err(Stop::data(format!("the two variables have {} and {} values", rows.len(), columns.len())));
    }
    let (across, down) = (split(columns)?, split(rows)?);
    if across.len().saturating_mul(down.len()) > 1_000_000 {
        return Err(Stop::data("the table of counts would have over a million cells"));
    }
    let shared =
        |row: &[usize], column: &[usize]| row.iter().filter(|at| column.binary_search(at).is_ok()).count() as f64;
    let counts = down.iter().map(|(_, row)| across.iter().map(|(_, column)| shared(row, column)).collect()).collect();
    let levels = |parts: Vec<(Value, _)>| parts.into_iter().map(|(level, _)| level).collect();
    Ok((levels(down), levels(across), counts))
}

pub(crate) fn cross_tabulate(rows: &Sequence, columns: &Sequence) -> Eval {
    let (down, across, counts) = tabulate(split, rows, columns)?;
    let column = |(at, level): (usize, &Value)| {
        let cells = counts.iter().map(|row| Value::Int(row[at] as i64)).collect();
        (level.show().into(), Sequence::new(SequenceKind::Array, Items::Values(cells)))
    };
    Ok(Table::with_labels(across.iter().enumerate().map(column).collect(), Some(down.into())).into())
}

fn lambda(request: &Request) -> Eval<f64> {
    let given = request.option(&["lambda_"]);
    Ok(match given.as_text() {
        None if given.is_nothing() => 1.0,
        None => given.real()?,
        Some("pearson") => 1.0,
        Some("log-likelihood") => 0.0,
        Some("freeman-tukey") => -0.5,
        Some("mod-log-likelihood") => -1.0,
        Some("neyman") => -2.0,
        Some("cressie-read") => 2.0 / 3.0,
        Some(other) => return Err(Stop::raise("ValueError", format!("{other:?} is not a power divergence"))),
    })
}

pub(super) fn contingency_options(request: &Request) -> Eval<ContingencyOptions> {
    Ok(ContingencyOptions { yates: request.flag(&["correction", "correct"], true), lambda: lambda(request)? })
}

fn goodness_of_fit(request: &Request, observed: &[f64]) -> Eval<Answer> {
    refuse_simulation(request)?;
    let mut expected = if request.null.is_nothing() { None } else { Some(request.null.sample()?.reals()?) };
    // R and StatWhy give probabilities where SciPy gives counts.
    if let Some(expected) = expected.as_mut().filter(|_| !request.given.path.starts_with("scipy.")) {
        let is_off = (expected.iter().sum::<f64>() - 1.0).abs() > f64::EPSILON.sqrt();
        if is_off && request.library == Library::R && !request.flag(&["rescale.p"], false) {
            return Err(Stop::data("the probabilities must sum to 1"));
        }
        let scale = observed.iter().sum::<f64>() / expected.iter().sum::<f64>();
        expected.iter_mut().for_each(|share| *share *= scale);
    }
    let fitted = request.option(&["ddof"]).as_real().map_or(Ok(0), count)?;
    one(power_divergence(observed, expected.as_deref(), fitted as usize, lambda(request)?))
}

//! Runs the catalogue's tests and procedures on the numerics kernels.

mod counts;
mod effect;
mod gather;
mod kernels;
mod outcome;
mod pairs;
mod procedures;
mod r_results;
mod r_warnings;
mod record;
mod studies;

use std::rc::Rc;

use smallvec::SmallVec;
use statproof_catalogue::{Design, Procedure, Slot, Spelling, Tail, Test};
use statproof_numerics::hypothesis::Contrast;
use statproof_numerics::{Alternative, Basis, Confidence, Df, Estimate, TestResult};

pub(crate) use counts::cross_tabulate;
pub use kernels::has_kernel;
pub(crate) use kernels::{FromMoments, kernel_of};
pub(crate) use outcome::Outcome;
pub use studies::solve_power;
pub(crate) use studies::{CONSTANT, Remembered, model_fields};

use crate::fault::{Eval, Stop};
use crate::library::{Given, literal};
use crate::machine::Machine;
use crate::ops::equal;
use crate::value::{Population, Sequence, Value};
use kernels::Kernel;

/// What a test costs beyond reading its data.
const TEST_STEPS: usize = 50;

/// Whose defaults and conventions a call follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Library {
    Scipy,
    Statsmodels,
    Pingouin,
    R,
}

/// One spelling of a test or a procedure, with what can be worked out before any call.
pub(crate) struct Spelled {
    pub spelling: &'static Spelling,
    subject: Called,
    library: Library,
    /// Parameters, each with the values that it must have.
    when: Vec<(usize, Vec<Value>)>,
    /// The parameters that are understood only at their defaults.
    fixed: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Called {
    Test(&'static Test, Option<&'static Kernel>),
    Procedure(&'static Procedure),
}

/// A sample as a test receives it.
#[derive(Clone)]
pub(crate) struct Sample {
    pub values: Rc<Sequence>,
    /// Its position among the call's arguments.
    pub argument: Option<usize>,
    /// Its group, where the test split it from others.
    pub level: Option<Value>,
    /// Where the call itself names it, as StatWhy's do.
    pub population: Option<Rc<Population>>,
}

impl Sample {
    pub fn new(values: Rc<Sequence>, argument: Option<usize>) -> Self {
        Self { values, argument, level: None, population: None }
    }
}

/// A call of a test, whatever its spelling. A control comes last.
pub(crate) struct Request<'a> {
    pub test: &'static Test,
    pub library: Library,
    pub samples: SmallVec<[Sample; 2]>,
    pub null: &'a Value,
    pub null_parameters: Vec<Value>,
    pub level: f64,
    pub tail: Tail,
    /// Successes and trials, in place of samples.
    pub proportions: Vec<(f64, f64)>,
    pub adjust: Option<&'static Procedure>,
    pub given: &'a Given<'a>,
    /// Options that the call gives by position.
    pub options: Vec<(&'static str, Value)>,
}

type Intervals = dyn Fn(f64) -> statproof_numerics::Result<Vec<Estimate>>;

/// What a kernel gives.
#[derive(Clone, Default)]
pub(crate) struct Answer {
    pub results: SmallVec<[TestResult; 1]>,
    /// For a family: the two samples of each result, and their difference.
    pub pairs: Vec<(usize, usize, f64)>,
    pub contrast: Option<Contrast>,
    /// Where no contrast gives the interval: what gives that of each result, at a level.
    pub intervals: Option<Rc<Intervals>>,
    /// The step of the trace that stands for the p-value. No other part of the result may then be used.
    pub traced: Option<u32>,
    /// Further parts of the result, by name.
    pub extras: Vec<(&'static str, Value)>,
}

impl Answer {
    fn with_interval(
        self,
        request: &Request,
        estimate: impl Fn(Confidence) -> statproof_numerics::Result<Estimate> + 'static,
    ) -> Eval<Self> {
        let alternative = request.alternative();
        let intervals = move |level| Ok(vec![estimate(Confidence::new(level, alternative)?)?]);
        Ok(Self { intervals: Some(Rc::new(intervals)), ..self })
    }
}

impl From<TestResult> for Answer {
    #[inline]
    fn from(result: TestResult) -> Self {
        Self { results: SmallVec::from_buf([result]), ..Self::default() }
    }
}

/// What SciPy gives for a sample with a missing value.
const NO_RESULT: TestResult =
    TestResult { statistic: f64::NAN, p_value: f64::NAN, df: Df::None, n: 0, basis: Basis::Continuous };

impl<'a> Request<'a> {
    pub fn new(test: &'static Test, library: Library, given: &'a Given<'a>) -> Self {
        Self {
            test,
            library,
            samples: SmallVec::new(),
            null: &given[usize::MAX],
            null_parameters: Vec::new(),
            level: 0.5,
            tail: Tail::Both,
            proportions: Vec::new(),
            adjust: None,
            given,
            options: Vec::new(),
        }
    }

    pub fn alternative(&self) -> Alternative {
        match self.tail {
            Tail::Both => Alternative::TwoSided,
            Tail::Greater => Alternative::Greater,
            Tail::Less => Alternative::Less,
        }
    }

    /// The first of these options that the call has.
    pub fn option(&self, names: &[&str]) -> &Value {
        let own = self.options.iter().find(|(name, _)| names.contains(name)).map(|(_, value)| value);
        let given = || names.iter().map(|name| self.given.named(name)).find(|value| !value.is_nothing());
        own.or_else(given).unwrap_or(&self.given[usize::MAX])
    }

    pub fn flag(&self, names: &[&str], default: bool) -> bool {
        self.option(names).real().map_or(default, |truth| truth != 0.0)
    }

    /// The null value of a parameter.
    pub fn shift(&self) -> Eval<f64> {
        if self.null.is_nothing() { Ok(0.0) } else { self.null.real() }
    }
}

impl Spelled {
    pub fn test(test: &'static Test, spelling: &'static Spelling) -> Self {
        let kernel = kernel_of(test);
        Self::new(spelling, Called::Test(test, kernel), kernel.map_or(&[], |kernel| kernel.honours))
    }

    pub fn procedure(procedure: &'static Procedure, spelling: &'static Spelling) -> Self {
        Self::new(spelling, Called::Procedure(procedure), &["n", "weights"])
    }

    fn new(spelling: &'static Spelling, subject: Called, honours: &[&str]) -> Self {
        let position = |name| spelling.params.iter().position(|param| param.name == name);
        let when = spelling
            .when
            .iter()
            .filter_map(|&(name, values)| Some((position(name)?, values.iter().copied().map(literal).collect())));
        let is_fixed = |&at: &usize| {
            matches!(spelling.params[at].slot, Slot::Unsupported) && !honours.contains(&spelling.params[at].name)
        };
        let library = match spelling.paths[0].split('.').next() {
            Some("r") => Library::R,
            Some("statsmodels") => Library::Statsmodels,
            Some("pingouin") => Library::Pingouin,
            _ => Library::Scipy,
        };
        Self {
            spelling,
            subject,
            library,
            when: when.collect(),
            fixed: (0..spelling.params.len()).filter(is_fixed).collect(),
        }
    }

    #[inline]
    pub fn takes(&self, given: &Given) -> bool {
        let among = |value: &Value, values: &[Value]| values.iter().any(|it| equal(it, value).unwrap_or(false));
        self.when.iter().all(|(param, values)| among(&given[*param], values))
            && self.fixed.iter().all(|&at| given.is_default(at))
    }
}

impl Machine<'_> {
    /// `None` where the arguments are not those of this spelling.
    pub fn perform(&mut self, spelled: &Spelled, given: &Given) -> Eval<Option<Value>> {
        let (test, kernel) = match spelled.subject {
            Called::Test(test, kernel) => (test, kernel),
            Called::Procedure(procedure) => return self.adjust(procedure, spelled, given).map(Some),
        };
        let mut request = Request::new(test, spelled.library, given);
        if !self.gather(spelled.spelling, &mut request)? {
            return Ok(None);
        }
        self.spend(TEST_STEPS)?;
        let first = self.ledger.history.len();
        let answer = match gather::slices(&request)? {
            Some(slices) => self.answer_each(kernel, &mut request, slices)?,
            None => self.answer(kernel, &mut request)?,
        };
        Ok(Some(Outcome::of_test(&spelled.spelling.result, first, answer, &request).into_value()))
    }

    /// One test for each column, or each row, of matrices.
    fn answer_each(
        &mut self,
        kernel: Option<&Kernel>,
        request: &mut Request,
        slices: Vec<Vec<Sample>>,
    ) -> Eval<Answer> {
        let mut all = Answer::default();
        for samples in slices {
            request.samples = samples.into();
            all.results.extend(self.answer(kernel, request)?.results);
        }
        all.extras.push((outcome::SLICED, Value::Bool(true)));
        Ok(all)
    }

    /// Runs the kernel, and adds its p-values to the history.
    #[inline]
    pub fn answer(&mut self, kernel: Option<&Kernel>, request: &mut Request) -> Eval<Answer> {
        let kernel = kernel.ok_or_else(|| Stop::unsupported(request.test.title))?;
        // A simulated normal sample is at first only its mean and variance, which is all that a t-test needs.
        let summary = |sample: Option<&Sample>| sample?.values.summary();
        if let Some(contrast) = kernel.from_moments
            && let (Some(first), Some(last), 1 | 2) =
                (summary(request.samples.first()), summary(request.samples.last()), request.samples.len())
        {
            let shift = request.shift()?;
            let mut answer = kernels::means(request, contrast([first.moments, last.moments], shift)?)?;
            if let Some(trace) = &mut self.ledger.trace {
                // Welch's test has at most Student's degrees of freedom, so at least its p-value.
                let df = request.samples.iter().map(|sample| sample.values.len() - 1).sum::<usize>() as f64;
                let (seeds, alternative) = ([first.seed, last.seed], request.alternative());
                answer.traced =
                    Some(trace.push(crate::simulate::Step::Test { contrast, seeds, shift, alternative, df }));
            }
            self.record(request, &answer, &[])?;
            return Ok(answer);
        }
        self.answer_from_values(kernel, request)
    }

    fn answer_from_values(&mut self, kernel: &Kernel, request: &mut Request) -> Eval<Answer> {
        let numeric = request.test.design != Design::Table;
        let mut columns = if numeric { self.numbers(request)? } else { Vec::new() };
        self.spend(columns.iter().map(Vec::len).sum::<usize>() / 16)?;
        let missing = columns.iter().flatten().any(|x| x.is_nan()) && !self.leave_out_missing(request, &mut columns)?;
        let samples: SmallVec<[&[f64]; 4]> = columns.iter().map(Vec::as_slice).collect();
        let mut answer = if missing {
            NO_RESULT.into()
        } else {
            (kernel.run)(self, request, &samples).map_err(|stop| stop.during(request.test.title))?
        };
        if request.library == Library::R && !missing {
            if self.catches_warnings {
                r_warnings::warning(request, &samples)?.map_or(Ok(()), |warning| self.warn(warning))?;
            }
            r_results::complete(request, &samples, &mut answer);
        }
        if let Some(procedure) = request.adjust {
            let raw: Vec<f64> = answer.results.iter().map(|result| result.p_value).collect();
            let adjusted = procedures::adjusted(procedure, &raw, raw.len())?;
            answer.results.iter_mut().zip(adjusted).for_each(|(result, p)| result.p_value = p);
            answer.extras.push((outcome::RAW, Value::reals(raw)));
        }
        self.record(request, &answer, &samples)?;
        Ok(answer)
    }
}

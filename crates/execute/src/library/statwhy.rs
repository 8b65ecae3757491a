//! StatWhy's vocabulary and commands. Its distributions and formulas become populations and hypotheses.

use std::rc::Rc;

use statproof_catalogue::statwhy::{Command, Input};
use statproof_catalogue::{Design, Need, Tail};
use statproof_core::{Family, Operator, Statistics, Word};

use super::ml::chain;
use super::{Given, Native, Symbol, native, not_for};
use crate::fault::{Eval, Stop};
use crate::ledger::{Fact, Guarantee};
use crate::machine::Machine;
use crate::ops;
use crate::stats::{self, Library, Request, Sample};
use crate::value::{Feature, Population, Quantity, Statement, Value};

macro_rules! paths {
    ($($name:literal)+) => { &[$(concat!("statwhy.", $name)),+] };
}

pub(super) fn constant(name: &str) -> Option<Value> {
    match name {
        // The history and the world are the verifier's to reason about.
        "st" | "interp" => Some(Value::Unsettled),
        "Two" | "Up" | "Low" | "Norm" | "Expon" | "Logistic" | "Nominal" | "Ordinal" | "Interval" | "Rational"
        | "Unspecified" => Some(Value::construct(name, Vec::new())),
        _ => None,
    }
}

pub(super) static NATIVES: &[Native] = &[
    native(paths!("Param"), "name", |_, given| {
        Ok(Quantity::Parameter { name: given[0].name()?, indexed: false }.into())
    }),
    native(paths!("Const" "const_term" "param_term" "Real" "RealT"), "value", |_, given| {
        given[0].quantity().map(Value::from)
    }),
    native(paths!("DistributionT" "Atom"), "value", |_, given| Ok(given[0].clone())),
    native(paths!("NormalD"), "mean, variance", |_, given| population(Family::Normal, given.all())),
    native(paths!("ExponentialD"), "location, scale", |_, given| population(Family::Exponential, given.all())),
    native(paths!("LogisticD"), "location, scale", |_, given| population(Family::Logistic, given.all())),
    native(paths!("ContUniformD"), "location, scale", |_, given| population(Family::Uniform, given.all())),
    native(paths!("GammaD"), "shape, location, scale", |_, given| population(Family::Gamma, given.all())),
    native(paths!("PoissonD"), "rate, location, scale", |_, given| population(Family::Poisson, &given.all()[..1])),
    native(paths!("BernoulliD"), "probability", |_, given| population(Family::Bernoulli, given.all())),
    native(paths!("CategoricalD"), "probabilities", |machine, given| {
        let probabilities = machine.iterate(&given[0])?;
        population(if probabilities.len() == 1 { Family::Bernoulli } else { Family::Categorical }, &probabilities)
    }),
    native(paths!("UnknownD"), "name", |_, given| Ok(Population::unknown(&given[0].name()?, false).into())),
    native(paths!("mean"), "d", |_, given| feature(given, Feature::Mean)),
    native(paths!("var"), "d", |_, given| feature(given, Feature::Variance)),
    native(paths!("med"), "d", |_, given| feature(given, Feature::Quantile(0.5))),
    native(paths!("skew"), "d", |_, given| feature(given, Feature::Skew)),
    native(paths!("kurtosis"), "d", |_, given| feature(given, Feature::Kurtosis)),
    native(paths!("bernoullip"), "d", |_, given| feature(given, Feature::Proportion(None))),
    native(paths!("quantile"), "d, level", |_, given| feature(given, Feature::Quantile(statwhy_number(&given[1])?))),
    native(
        paths!("$<" "$>" "$<=" "$>=" "$=" "$!=" "$=^" "$!=^" "$<^" "$>^" "$<=^" "$>=^"),
        "a, b",
        |machine, given| atom(machine, given.path.trim_start_matches("statwhy.$"), &given[0], &given[1]),
    ),
    native(paths!("Pred"), "symbol, terms", |machine, given| match &machine.iterate(&given[1])?[..] {
        [a, b] => atom(machine, &given[0].name()?, a, b),
        _ => Err(not_for(&given[1])),
    }),
    native(paths!("Conj" "$&&"), "a, b", |_, given| connect(Operator::Both, given)),
    native(paths!("Disj" "$||"), "a, b", |_, given| connect(Operator::Either, given)),
    native(paths!("Impl"), "a, b", |_, given| connect(Operator::Implies, given)),
    native(paths!("Not"), "formula", |_, given| match &given[0] {
        // What is not possible is known to be false.
        Value::Data(modal) if modal.name == "Possible" => Ok(modal.values()[0].statement()?.negated().into()),
        Value::Hypothesis(hypothesis) => Ok(hypothesis.statement.clone().negated().into()),
        _ => Ok(Value::Unsettled),
    }),
    native(paths!("Possible" "Eq" "Leq"), "value", constructor),
    native(paths!("StatB" "StatTau"), "p, formula", constructor),
    native(paths!("Know"), "formula", |_, given| Ok(given[0].clone())),
    native(paths!("|="), "world, formula", |machine, given| holds(machine, given, &given[1])),
    native(paths!("is_normal"), "d", |_, given| member(Family::Normal, given)),
    native(paths!("is_exponential"), "d", |_, given| member(Family::Exponential, given)),
    native(paths!("is_logistic"), "d", |_, given| member(Family::Logistic, given)),
    native(paths!("is_uniform"), "d", |_, given| member(Family::Uniform, given)),
    native(paths!("is_gamma"), "d", |_, given| member(Family::Gamma, given)),
    native(paths!("is_poisson"), "d", |_, given| member(Family::Poisson, given)),
    native(paths!("is_bernoulli"), "d", |_, given| member(Family::Bernoulli, given)),
    native(paths!("is_categorical"), "d", |_, given| member(Family::Categorical, given)),
    native(paths!("is_continuous"), "d", |_, given| Ok(Statement::Continuous(owned(&given[0])?).into())),
    native(paths!("is_discrete"), "d", |_, given| Ok(Statement::Continuous(owned(&given[0])?).negated().into())),
    native(paths!("independent_dist"), "d, e", |_, given| {
        Ok(Statement::Dependent(owned(&given[0])?, owned(&given[1])?).negated().into())
    }),
    native(paths!("eq_variance"), "d, e", |_, given| {
        Ok(Statement::Compare(
            Operator::Equal,
            owned(&given[0])?.feature(Feature::Variance),
            owned(&given[1])?.feature(Feature::Variance),
        )
        .into())
    }),
    native(paths!("sampled"), "y, d", |machine, given| say(machine, Word::Sampled, given, given.all())),
    native(paths!("paired"), "y, z", |machine, given| say(machine, Word::Paired, given, given.all())),
    native(paths!("independent" "non_paired"), "y, z", |machine, given| {
        say(machine, Word::Independent, given, given.all())
    }),
    native(paths!("independent_list"), "ys", |machine, given| say(machine, Word::Independent, given, given.all())),
    native(paths!("repeated_sample"), "ys", |machine, given| {
        let samples = machine.iterate(&given[0])?;
        say(machine, Word::Paired, given, &samples)
    }),
    native(paths!("pvalue"), "p", |_, given| Ok(Value::Bool((0.0..=1.0).contains(&given[0].real()?)))),
    native(paths!("is_empty" "check_variance" "is_known" "is_matrix" "is_prob_dist_const"), "a", unsettled),
    native(paths!("is_binary_dataset" "large_sample" "expected_counts_suffice"), "y", unsettled),
    native(paths!("World" "compose_pvs" "scale_leq" "is_prob_dist" "Equiv" "eq_mean"), "a, b", unsettled),
    native(paths!("sampled2" "stat_believe"), "a, b, c", unsettled),
    native(paths!("sum"), "items", |machine, given| machine.operate(statproof_catalogue::Operation::Sum, given)),
    native(paths!("cmb"), "items", |machine, given| {
        Ok(chain(pairs(machine, &given[0])?.into_iter().map(Value::tuple).collect()))
    }),
    native(paths!("combinations"), "terms, symbol", |machine, given| {
        pairs(machine, &given[0])?
            .iter()
            .map(|pair| atom(machine, &given[1].name()?, &pair[0], &pair[1]))
            .collect::<Eval<_>>()
            .map(chain)
    }),
    native(paths!("combinations'"), "items, function", |machine, given| {
        pairs(machine, &given[0])?
            .iter()
            .map(|pair| machine.call_value(&given[1], pair))
            .collect::<Eval<_>>()
            .map(chain)
    }),
    native(paths!("enumerate"), "items, start", |machine, given| {
        let numbered = (given[1].whole()?..).zip(machine.iterate(&given[0])?);
        Ok(chain(numbered.map(|(at, item)| Value::tuple(vec![Value::Int(at), item])).collect()))
    }),
];

fn unsettled(_: &mut Machine, _: &Given) -> Eval {
    Ok(Value::Unsettled)
}

/// A formula with a belief or a possibility inside it is left to the verifier.
fn connect(operator: Operator, given: &Given) -> Eval {
    if given.all().iter().any(|part| matches!(part, Value::Data(_))) {
        Ok(Value::Unsettled)
    } else {
        ops::connect(operator, &given[0], &given[1])
    }
}

fn constructor(_: &mut Machine, given: &Given) -> Eval {
    Ok(Value::construct(given.path.trim_start_matches("statwhy."), given.all().to_vec()))
}

fn owned(population: &Value) -> Eval<Population> {
    population.population().map(Rc::unwrap_or_clone)
}

/// A number, bare or under `Const`, `Eq`, `Leq` or `Some`.
fn statwhy_number(value: &Value) -> Eval<f64> {
    match value {
        Value::Quantity(quantity) if let Quantity::Constant(x) = **quantity => Ok(x),
        Value::Data(wrapped) if let [inner] = &wrapped.values()[..] => inner.real(),
        _ => value.real(),
    }
}

/// A distribution is named as it is written, so that equal terms are one population.
fn population(family: Family, arguments: &[Value]) -> Eval {
    let arguments = arguments.iter().map(Value::quantity).collect::<Eval<Vec<_>>>()?;
    let name =
        format!("{}({})", family.name(), arguments.iter().map(Quantity::to_string).collect::<Vec<_>>().join(", "));
    Ok(Population { name: name.into(), family, arguments, indexed: false }.into())
}

fn feature(given: &Given, feature: Feature) -> Eval {
    Ok(given[0].population()?.feature(feature).into())
}

fn member(family: Family, given: &Given) -> Eval {
    Ok(Statement::Member(family, owned(&given[0])?).into())
}

fn pairs(machine: &mut Machine, items: &Value) -> Eval<Vec<Vec<Value>>> {
    let items = machine.iterate(items)?;
    machine.combinations(&items, 2)
}

fn atom(machine: &mut Machine, symbol: &str, a: &Value, b: &Value) -> Eval {
    let operator = match symbol.trim_end_matches('^') {
        "<" => Operator::Less,
        ">" => Operator::Greater,
        "<=" => Operator::LessEqual,
        ">=" => Operator::GreaterEqual,
        "=" | "eq_p" => Operator::Equal,
        "!=" => Operator::NotEqual,
        _ => return Err(Stop::unsupported(format!("the predicate {symbol:?}"))),
    };
    match (a, b) {
        (Value::Population(_), _) if matches!(operator, Operator::Equal | Operator::NotEqual) => {
            machine.binary(operator, a, b)
        }
        // Among the shifted populations that are simulated, the stochastic order is that of the medians.
        (Value::Population(a), Value::Population(b)) => {
            Ok(Statement::Compare(operator, a.feature(Feature::Quantile(0.5)), b.feature(Feature::Quantile(0.5)))
                .into())
        }
        _ => Ok(Statement::Compare(operator, a.quantity()?, b.quantity()?).into()),
    }
}

fn say(machine: &mut Machine, word: Word, given: &Given, arguments: &[Value]) -> Eval {
    let written = |at: usize| {
        given.site.call.and_then(|call| call.arguments.get(at)).map_or("data", |node| node.span.text(machine.source))
    };
    let names: Vec<String> = arguments
        .iter()
        .enumerate()
        .map(|(at, value)| value.word_name().unwrap_or_else(|| written(at).into()))
        .collect();
    machine.say(word, arguments, &names, given.site.span)
}

/// `world |= formula`.
fn holds(machine: &mut Machine, given: &Given, formula: &Value) -> Eval {
    match formula {
        Value::Data(belief) if let [p, hypothesis] = &belief.values()[..] => {
            let p = if let Value::Data(bound) = p { bound.values().pop().unwrap_or(Value::Nothing) } else { p.clone() };
            return machine.claim(Guarantee::Belief, hypothesis, &p, given.site.span);
        }
        Value::Hypothesis(known) => {
            machine.ledger.state(Fact::Known(known.statement.clone()), || format!("known({})", known.statement))
        }
        _ => {}
    }
    Ok(Value::Unsettled)
}

impl Machine<'_> {
    pub(super) fn command(&mut self, command: &'static Command, symbol: &Rc<Symbol>, given: &Given) -> Eval {
        // Old releases pass two datasets as one tuple, and Why3-py's binomial test has no test of success.
        let mut arguments = Vec::new();
        for argument in given.all() {
            match argument {
                Value::Sequence(pair) if pair.kind == statproof_core::SequenceKind::Tuple && pair.len() == 2 => {
                    arguments.extend(pair.values())
                }
                _ => arguments.push(argument.clone()),
            }
        }
        let inputs: Vec<_> = command
            .inputs
            .iter()
            .filter(|input| **input != Input::Success || self.language.statistics != Statistics::StatWhyPy)
            .collect();
        if arguments.len() < inputs.len() {
            return Ok(Value::Partial(Rc::new((Value::Library(symbol.clone()), arguments))));
        }
        let mut request = Request::new(command.test, Library::Scipy, given);
        let (mut populations, mut success) = (Vec::new(), None);
        for (input, value) in inputs.into_iter().zip(&arguments) {
            match input {
                Input::Population => populations.push(value.clone()),
                Input::Populations => populations.extend(self.iterate(value)?),
                Input::Dataset => request.samples.push(Sample::new(value.sample()?, None)),
                Input::Datasets => {
                    for dataset in self.iterate(value)? {
                        request.samples.push(Sample::new(dataset.sample()?, None));
                    }
                }
                Input::Null => request.null = value,
                Input::Level => request.level = statwhy_number(value)?,
                Input::Alternative => {
                    // Against a control, `Up` says that the control is the greater.
                    request.tail = match (&*value.name()?, command.test.design == Design::AgainstControl) {
                        ("Up", false) | ("Low", true) => Tail::Greater,
                        ("Low", false) | ("Up", true) => Tail::Less,
                        _ => Tail::Both,
                    };
                }
                Input::Success => success = Some(value),
                Input::NullFamily => request.test = command.test_for(&value.name()?),
                Input::Lambda => {
                    request.options.extend(statwhy_number(value).ok().map(|power| ("lambda_", Value::Real(power))))
                }
                Input::Yates => request.options.push(("correction", value.clone())),
            }
        }
        for (sample, population) in
            request.samples.iter_mut().zip(&populations).filter(|_| command.test.design != Design::Table)
        {
            sample.population = population.population().ok();
        }
        if command.inputs.contains(&Input::Success) {
            let mut flags = request.samples[0].values.values();
            for flag in &mut flags {
                *flag = success.map_or(Ok(flag.clone()), |test| self.call_value(test, std::slice::from_ref(flag)))?;
            }
            let flags = flags.iter().map(Value::truth).collect::<Eval<Vec<_>>>()?;
            request.proportions.push((flags.iter().filter(|flag| **flag).count() as f64, flags.len() as f64));
            request.samples[0].values = Value::reals(flags.into_iter().map(f64::from).collect()).sample()?;
        }
        if !request.test.design.takes(request.samples.len()) {
            return Err(Stop::data(format!("{} is given {} datasets", request.test.title, request.samples.len())));
        }
        // StatWhy lists Williams's doses from the highest, and the catalogue from the lowest.
        let doses = if request.test.needs.contains(&Need::Monotone) { request.samples.len() - 1 } else { 0 };
        request.samples[..doses].reverse();
        let first = self.ledger.history.len() as u32;
        let answer = self.answer(stats::kernel_of(request.test), &mut request)?;
        let mut pvalues: Vec<Value> =
            (first..).zip(&answer.results).map(|(at, result)| Value::PValue(result.p_value, at)).collect();
        pvalues.get_mut(..doses).unwrap_or_default().reverse();
        Ok(if answer.pairs.is_empty() {
            answer.traced.map_or(pvalues.swap_remove(0), Value::Traced)
        } else {
            Value::array(pvalues)
        })
    }
}

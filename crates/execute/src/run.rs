//! Runs a script or a function once, on real data.

use std::rc::Rc;

use statproof_catalogue::Design;
use statproof_core::{ParamKind, Program, Role, Span, did_you_mean, written_name};

use crate::arguments::{Argument, from_json, name_samples, sequence_kind};
use crate::code::Closure;
use crate::fault::{Cause, ClauseKind, Eval, Fault, Kind, Stop};
use crate::ledger::{Detail, Fact, Guarantee};
use crate::machine::{Machine, with_deep_stack};
use crate::tables::{Files, Tables};
use crate::value::{Datum, Value};

/// What to run, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// `None` for the file as a script.
    pub function: Option<&'a str>,
    pub arguments: &'a [(String, Argument)],
    /// A statement, an operation, and each item that it goes through or makes count as a step. Data earn more.
    pub steps: u64,
}

/// What a run showed, up to where it ended.
#[derive(Clone, Debug)]
pub struct Run {
    /// A script gives `Nothing`.
    pub result: Result<Datum, Fault>,
    pub history: Vec<TestRecord>,
    pub beliefs: Vec<Belief>,
    pub clauses: Vec<CheckedClause>,
    /// What the program printed.
    pub output: Vec<String>,
    /// Such as how many missing values were dropped.
    pub notes: Vec<String>,
}

/// One p-value of the history.
#[derive(Clone, Debug)]
pub struct TestRecord {
    /// The name of its catalogue entry.
    pub test: &'static str,
    pub title: &'static str,
    pub span: Span,
    /// The alternative.
    pub hypothesis: String,
    pub statistic: f64,
    pub pvalue: f64,
    pub df: Vec<f64>,
    /// Of the samples that are compared.
    pub sizes: Vec<usize>,
    pub effects: Vec<Effect>,
    /// All the samples of the call, also where this p-value compares only two.
    pub samples: Vec<SampleRecord>,
    pub role: Option<Role>,
}

#[derive(Clone, Debug)]
pub struct SampleRecord {
    pub label: String,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub name: &'static str,
    pub value: f64,
    /// Two-sided, at 95%, for this comparison alone.
    pub interval: [f64; 2],
}

/// What a contract concludes from these data.
#[derive(Clone, Debug)]
pub struct Belief {
    pub span: Span,
    pub hypothesis: String,
    pub pvalue: f64,
    pub guarantee: Guarantee,
}

#[derive(Clone, Debug)]
pub struct CheckedClause {
    pub kind: ClauseKind,
    pub span: Span,
    pub reason: Option<String>,
    /// How often it was evaluated.
    pub times: usize,
    /// `None` where the data refute no part of it, and cannot settle all.
    pub holds: Option<bool>,
    /// The assumptions in it that data cannot settle.
    pub unsettled: Vec<String>,
}

/// Calls a top-level function, asserting every clause on the way. It reads no file and prints nothing.
///
/// [`Fault::breaks_contract`] tells a counterexample from arguments that are not allowed or code that cannot be run.
pub fn call(program: &Program, function: &str, arguments: &[Datum], steps: u64) -> Result<Datum, Fault> {
    with_deep_stack(|| {
        let mut machine = Machine::new(program, "", Tables::default());
        machine.load();
        let function = machine.function(function).map_err(Stop::into_fault)?;
        if arguments.len() != function.code.params.len() {
            return Err(Fault::new(Cause::Unsupported, "the call does not have one argument for each parameter"));
        }
        machine.call_on(&function, &arguments.iter().cloned().map(Some).collect::<Vec<_>>(), steps)
    })
}

/// Runs the file as a script, or one of its functions on these arguments.
pub fn run(program: &Program, source: &str, request: Request, files: Files) -> Run {
    let Request { function, arguments, steps } = request;
    let attempt = |by_row| {
        let mut machine = Machine::new(program, source, Tables::from_files(Some(files.clone())));
        (machine.ledger.detail, machine.ledger.keeps_facts) = (Detail::Everything, by_row);
        let result = match function {
            Some(name) => machine.run_function(program, name, request, by_row),
            None => {
                machine.allow_steps(steps);
                machine.run_script().map(|()| Value::Nothing)
            }
        };
        let result = result.and_then(|value| match value {
            Value::Opaque(_) => Err(Stop::expected(Kind::Number, &value)),
            _ => Ok(value.to_datum()),
        });
        (machine.needs_rows(), machine.into_run(result.map_err(Stop::into_fault)))
    };
    // A missing value costs its whole row only where the program lines the columns up.
    let columns =
        arguments.iter().filter(|(_, argument)| matches!(argument, Argument::File { column: Some(_), .. })).count();
    with_deep_stack(|| match attempt(columns > 1) {
        (false, run) if columns > 1 && !run.notes.is_empty() => attempt(false).1,
        (_, run) => run,
    })
}

impl Machine<'_> {
    pub fn function(&self, name: &str) -> Eval<Rc<Closure>> {
        let functions = self.functions();
        let names = || functions.iter().map(|function| written_name(&function.code.name));
        let named = |exactly| {
            let is_named =
                |it: &&Rc<Closure>| if exactly { it.code.name == name } else { written_name(&it.code.name) == name };
            functions.iter().rfind(is_named).cloned()
        };
        named(true).or_else(|| named(false)).ok_or_else(|| {
            let help = match did_you_mean(name, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if functions.is_empty() => "it defines none".into(),
                None => format!("it has {}", names().collect::<Vec<_>>().join(", ")),
            };
            Stop::data(format!("the file has no function `{name}`; {help}"))
        })
    }

    /// A parameter that is given `None` takes its default.
    pub fn call_on(&mut self, function: &Rc<Closure>, arguments: &[Option<Datum>], steps: u64) -> Result<Datum, Fault> {
        self.reset();
        self.allow_steps(steps);
        let value =
            |argument: &Option<Datum>| argument.as_ref().map_or(Value::Unset, |it| it.to_value(self.has_lists()));
        let values: Vec<Value> = arguments.iter().map(value).collect();
        self.call_with_parameters(function, &values).map(|result| result.to_datum()).map_err(Stop::into_fault)
    }

    fn run_function(&mut self, program: &Program, name: &str, request: Request, by_row: bool) -> Eval {
        let arguments = request.arguments;
        self.load();
        self.allow_steps(request.steps);
        let function = self.function(name)?;
        let params = &function.code.params;
        let names = || params.iter().map(|param| written_name(&param.name));
        if let Some((stray, _)) = arguments.iter().find(|(given, _)| names().all(|name| name != given)) {
            return Err(Stop::data(format!(
                "`{name}` has no parameter `{stray}`; it has {}",
                names().collect::<Vec<_>>().join(", ")
            )));
        }
        let arrays = ["numpy", "scipy", "pandas", "statsmodels"].iter().any(|library| self.source.contains(library));
        let (mut values, mut columns) = (Vec::new(), Vec::new());
        for (param, own) in params.iter().zip(names()) {
            let annotation = param.annotation.as_ref();
            values.push(match arguments.iter().rfind(|(given, _)| given == own).map(|(_, argument)| argument) {
                Some(Argument::Json(json)) => from_json(program, json, annotation, arrays).to_value(self.has_lists()),
                Some(Argument::File { path, column }) => {
                    columns.extend(column.as_ref().map(|column| (values.len(), path, column)));
                    self.file_argument(path, column.as_deref())?
                }
                None if param.default.is_some() => Value::Unset,
                None if annotation == Some(&statproof_core::Type::Unit) => Value::Nothing,
                None if param.kind == ParamKind::Rest => Value::tuple(Vec::new()),
                None if param.kind == ParamKind::NamedRest => Value::mapping(Vec::new()),
                None => {
                    return Err(Stop::data(format!(
                        "`{name}` needs a value for `{own}`; give it with --arg {own}=VALUE"
                    )));
                }
            });
            name_samples(own, &values[values.len() - 1]);
        }
        let whole = values.clone();
        for &(at, path, column) in &columns {
            let related = columns.iter().filter(|other| other.0 == at || by_row && other.1 == path);
            let related = related.map(|other| whole[other.0].sample()).collect::<Eval<Vec<_>>>()?;
            let (own, complete) = (whole[at].sample()?, |row: &usize| {
                related.iter().all(|it| it.get(*row).is_some_and(|cell| !cell.is_missing()))
            });
            let kept: Vec<usize> = (0..own.len()).filter(complete).collect();
            if kept.len() < own.len() {
                let what =
                    if related.len() > 1 { "missing values in this or a paired column" } else { "missing values" };
                self.ledger.note(|| {
                    format!("{path}:{column}: dropped {} of {} rows for {what}", own.len() - kept.len(), own.len())
                });
            }
            values[at] = self.converted(
                &own.select(&kept).into(),
                sequence_kind(self.language, params[at].annotation.as_ref(), true),
            )?;
        }
        self.call_with_parameters(&function, &values).map_err(|stop| match stop {
            Stop::Fault(mut fault) if fault.cause == Cause::Limit => {
                fault.message += "; the function may not terminate";
                Stop::Fault(fault)
            }
            other => other,
        })
    }

    /// Whether the run may have matched the rows of different columns.
    fn needs_rows(&self) -> bool {
        let separate = |performed: &crate::ledger::Performed| {
            performed.details.as_ref().is_some_and(|details| details.origins.len() == details.samples)
                && performed.test.is_none_or(|test| {
                    !matches!(test.design, Design::Paired | Design::EachPairOfPaired | Design::Table)
                })
        };
        let ledger = &self.ledger;
        ledger.history.is_empty()
            || !ledger.history.iter().all(separate)
            || ledger.facts.iter().any(|it| matches!(it.0, Fact::Paired(_)))
    }

    fn into_run(self, result: Result<Datum, Fault>) -> Run {
        let ledger = self.ledger;
        let belief = |claim: &crate::ledger::Claim| Belief {
            span: claim.span,
            hypothesis: claim.hypothesis.statement.to_string(),
            pvalue: claim.p,
            guarantee: claim.guarantee,
        };
        let beliefs = ledger.claims.iter().map(belief).collect();
        Run {
            result,
            history: ledger.records,
            beliefs,
            clauses: ledger.clauses,
            output: ledger.output,
            notes: [self.tables.notes, ledger.notes].concat(),
        }
    }
}

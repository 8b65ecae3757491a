//! Calls of library functions. Each call site fits its arguments to the catalogue's signatures once.

mod expressions;
mod frames;
mod groups;
mod ml;
mod models;
mod numbers;
mod numpy;
mod operations;
mod python;
mod query;
mod r;
mod sequences;
mod statwhy;
mod text;

use std::rc::Rc;

use statproof_catalogue::statwhy::Command;
use statproof_catalogue::{self as catalogue, Bound, Entry, Literal, Operation, Row, TableOperation, bind};
use statproof_core::{Calls, Language, Name, ParamKind, Span};

pub(crate) use expressions::defer;
pub(crate) use frames::row_keys;
pub(crate) use numbers::{mean, transposed, variance};
pub(crate) use python::Iteration;
pub(crate) use r::{among, by_level, by_order_of_levels, cells, number_text, strata, texts_as_factors};
pub(crate) use text::printf;

use crate::code::Call;
use crate::fault::{Cause, Eval, Stop};
use crate::machine::Machine;
use crate::stats::Spelled;
use crate::value::Value;

/// What a call costs, beside what it goes through and what it makes.
const CALL_STEPS: usize = 6;

/// A function that the catalogue only calls pure or mutating, or does not list, with what it computes.
pub(crate) struct Native {
    paths: &'static [&'static str],
    /// As [`Row::signature`].
    signature: &'static str,
    run: fn(&mut Machine, &Given) -> Eval,
}

const fn native(
    paths: &'static [&'static str],
    signature: &'static str,
    run: fn(&mut Machine, &Given) -> Eval,
) -> Native {
    Native { paths, signature, run }
}

static NATIVES: &[&[Native]] =
    &[python::NATIVES, numpy::NATIVES, frames::NATIVES, ml::NATIVES, models::NATIVES, statwhy::NATIVES];

/// A dotted path, with the functions that it may mean in order of precedence.
pub(crate) struct Symbol {
    pub path: Name,
    pub iteration: Option<Iteration>,
    candidates: Vec<Candidate>,
}

struct Candidate {
    target: Target,
    params: Vec<(&'static str, ParamKind, Option<Value>)>,
}

enum Target {
    Spelled(Spelled),
    Operation(Operation),
    Native(&'static Native),
    Command(&'static Command),
}

/// Where a call stands in the source.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub span: Span,
    pub call: Option<&'a Call>,
}

/// The candidates of a symbol that take one site's arguments.
pub(crate) struct Plan {
    symbol: Rc<Symbol>,
    arguments: usize,
    fits: Vec<(usize, Vec<Supply>)>,
    misfit: Option<String>,
}

/// What one parameter receives.
enum Supply {
    Argument(usize),
    Default(Value),
    Rest(Vec<(Option<Name>, usize)>),
}

/// The arguments of a call, by parameter.
pub(crate) struct Given<'a> {
    pub path: &'a str,
    pub site: Site<'a>,
    arguments: &'a [Value],
    supplies: &'a [Supply],
    params: &'a [(&'static str, ParamKind, Option<Value>)],
    nothing: Value,
}

impl std::ops::Index<usize> for Given<'_> {
    type Output = Value;

    /// `Nothing` past the last parameter; the first of the arguments of a rest parameter.
    #[inline]
    fn index(&self, param: usize) -> &Value {
        match self.supplies.get(param) {
            Some(Supply::Argument(at)) => &self.arguments[*at],
            Some(Supply::Default(value)) => value,
            Some(Supply::Rest(rest)) if !rest.is_empty() => &self.arguments[rest[0].1],
            _ => &self.nothing,
        }
    }
}

impl Given<'_> {
    /// The argument of this name, or `Nothing`.
    pub fn named(&self, name: &str) -> &Value {
        match self.params.iter().position(|param| param.0 == name) {
            Some(param) => &self[param],
            None => self.rest().find(|(given, _)| given.is_some_and(|it| it == name)).map_or(&self.nothing, |it| it.1),
        }
    }

    pub fn flag(&self, name: &str) -> bool {
        self.named(name).truth().unwrap_or(false)
    }

    /// What the rest parameters took, with the names given.
    pub fn rest(&self) -> impl Iterator<Item = (Option<&Name>, &Value)> {
        let taken =
            self.supplies.iter().flat_map(|supply| if let Supply::Rest(rest) = supply { &rest[..] } else { &[] });
        taken.map(|(name, at)| (name.as_ref(), &self.arguments[*at]))
    }

    /// The values of one parameter, each with its position in the call.
    #[inline]
    pub fn values(&self, param: usize) -> impl Iterator<Item = (Option<usize>, &Value)> {
        let (one, many) = match &self.supplies[param] {
            Supply::Argument(at) => (Some((Some(*at), &self.arguments[*at])), &[][..]),
            Supply::Default(value) => (Some((None, value)), &[][..]),
            Supply::Rest(rest) => (None, &rest[..]),
        };
        one.into_iter().chain(many.iter().map(|(_, at)| (Some(*at), &self.arguments[*at])))
    }

    /// All the arguments as they were written.
    pub fn all(&self) -> &[Value] {
        self.arguments
    }

    pub fn is_default(&self, param: usize) -> bool {
        match (&self.supplies[param], &self.params[param].2) {
            (Supply::Argument(at), Some(default)) => crate::ops::equal(&self.arguments[*at], default).unwrap_or(false),
            (Supply::Rest(rest), _) => rest.is_empty(),
            (supply, _) => matches!(supply, Supply::Default(_)),
        }
    }
}

pub(crate) fn literal(literal: Literal) -> Value {
    match literal {
        Literal::Nothing => Value::Nothing,
        Literal::Bool(truth) => Value::Bool(truth),
        Literal::Text(text) => Value::text(text),
        Literal::Number(text) => {
            text.parse().map_or_else(|_| text.parse().map_or(Value::Nothing, Value::Real), Value::Int)
        }
    }
}

fn constant(path: &str) -> Option<Value> {
    use std::f64::consts;
    Some(match path {
        "math.pi" | "numpy.pi" | "r.pi" | "ml.Float.pi" => Value::Real(consts::PI),
        "math.e" | "numpy.e" => Value::Real(consts::E),
        "math.inf" | "numpy.inf" | "r.Inf" | "ml.infinity" => Value::Real(f64::INFINITY),
        "math.nan" | "numpy.nan" | "numpy.NaN" | "pandas.NA" | "r.NA" | "r.NaN" | "ml.nan" => Value::Real(f64::NAN),
        "r.letters" => Value::array(('a'..='z').map(|it| Value::text(it.to_string())).collect()),
        "r.LETTERS" => Value::array(('A'..='Z').map(|it| Value::text(it.to_string())).collect()),
        "r.T" => Value::Bool(true),
        "r.F" => Value::Bool(false),
        _ => return statwhy::constant(path.strip_prefix("statwhy.")?),
    })
}

impl Symbol {
    fn new(path: &str) -> Self {
        let of_row = |target, row: &Row| {
            let params = row.params().iter().map(|&(name, kind, default)| (name, kind, default.map(literal))).collect();
            Candidate { target, params }
        };
        let of_spelling = |spelled: Spelled| {
            let params = spelled.spelling.params.iter().map(|it| (it.name, it.kind, it.default.map(literal))).collect();
            Candidate { target: Target::Spelled(spelled), params }
        };
        let listed = catalogue::lookup(path).into_iter().map(|entry| match entry {
            Entry::Test(test, spelling) => of_spelling(Spelled::test(test, spelling)),
            Entry::Procedure(procedure, spelling) => of_spelling(Spelled::procedure(procedure, spelling)),
            Entry::Function(row) => of_row(Target::Operation(row.operation), row),
        });
        let (vague, mut candidates): (Vec<_>, Vec<_>) = listed.partition(Candidate::is_vague);
        let signed = |signature| Row { paths: &[], signature, operation: Operation::Pure };
        let natives = NATIVES.iter().chain(r::NATIVES).copied().flatten().filter(|native| native.paths.contains(&path));
        candidates.extend(natives.map(|native| of_row(Target::Native(native), &signed(native.signature))));
        let command = path.strip_prefix("statwhy.").and_then(Command::named);
        candidates.extend(command.map(|command| of_row(Target::Command(command), &signed("*arguments"))));
        candidates.extend(vague);
        Self { path: path.into(), iteration: Iteration::of(path), candidates }
    }

    /// A constant, a function or a module.
    pub fn value(path: &str) -> Value {
        constant(path).unwrap_or_else(|| Value::Library(Rc::new(Self::new(path))))
    }

    /// A constant or a function.
    pub fn known(path: &str) -> Option<Value> {
        constant(path).or_else(|| Self::listed(path).map(Value::Library))
    }

    pub fn listed(path: &str) -> Option<Rc<Self>> {
        Some(Self::new(path)).filter(|symbol| !symbol.candidates.is_empty()).map(Rc::new)
    }

    /// As a message names it.
    fn title(&self) -> String {
        if let Some(written) = r::as_written(&self.path) {
            return written.into();
        }
        let short = ["builtins.", "r..", "r.", "ml.", "statwhy."].iter().find_map(|home| self.path.strip_prefix(home));
        match self.path.split_once('.') {
            Some((kind @ ("method" | "attribute"), name)) => format!("the {kind} `{name}`"),
            _ => format!("`{}`", short.unwrap_or(&self.path)),
        }
    }
}

impl Candidate {
    /// Whether the catalogue says only what the function may touch.
    fn is_vague(&self) -> bool {
        use Operation::{Mutate, Pure, Random, Table};
        matches!(self.target, Target::Operation(Pure | Mutate | Random | Table(TableOperation::Reshape)))
    }
}

impl Plan {
    fn new(language: &Language, symbol: &Rc<Symbol>, arguments: usize, names: &[Option<Name>]) -> Self {
        let mut plan = Self { symbol: symbol.clone(), arguments, fits: Vec::new(), misfit: None };
        for (at, candidate) in symbol.candidates.iter().enumerate() {
            let params: Vec<_> = candidate.params.iter().map(|&(name, kind, _)| (name, kind)).collect();
            let positions = (0..arguments).map(|at| (names.get(at).cloned().flatten(), at)).collect();
            let supply = |(bound, (name, _, default)): (Bound<usize>, &(&str, _, Option<Value>))| match bound {
                Bound::One(at) => Ok(Supply::Argument(at)),
                Bound::Many(rest) => Ok(Supply::Rest(rest)),
                Bound::Absent => default.clone().map(Supply::Default).ok_or_else(|| format!("`{name}` is not given")),
            };
            let supplies = bind(language.calls, &params, positions);
            match supplies.and_then(|bound| bound.into_iter().zip(&candidate.params).map(supply).collect()) {
                Ok(supplies) => plan.fits.push((at, supplies)),
                Err(why) => drop(plan.misfit.get_or_insert(why)),
            }
        }
        plan
    }
}

impl Machine<'_> {
    pub fn call_library(
        &mut self,
        symbol: &Rc<Symbol>,
        arguments: &[Value],
        names: &[Option<Name>],
        site: Site,
    ) -> Eval {
        let known = site.call.and_then(|call| call.plan.borrow().clone());
        let plan = known.filter(|plan| Rc::ptr_eq(&plan.symbol, symbol) && plan.arguments == arguments.len());
        let plan = plan.unwrap_or_else(|| {
            let plan = Rc::new(Plan::new(self.language, symbol, arguments.len(), names));
            site.call.map(|call| call.plan.replace(Some(plan.clone())));
            plan
        });
        let mut refusal = None;
        for (at, supplies) in &plan.fits {
            let candidate = &symbol.candidates[*at];
            let (path, params) = (symbol.path.as_str(), &candidate.params[..]);
            let given = Given { path, site, arguments, supplies, params, nothing: Value::Nothing };
            let result = match &candidate.target {
                Target::Spelled(spelled) if !spelled.takes(&given) => continue,
                Target::Spelled(spelled) => match self.perform(spelled, &given)? {
                    Some(result) => return Ok(result),
                    None => continue,
                },
                Target::Command(command) => return self.command(command, symbol, &given),
                Target::Operation(Operation::Pure | Operation::Table(TableOperation::Reshape))
                    if !given.flag("inplace") =>
                {
                    return Ok(unknown_result(symbol, arguments));
                }
                Target::Operation(operation) => self.operate(*operation, &given),
                // Nothing is known of what was not computed, not even that it has no names or is not `NULL`.
                Target::Native(_) if r::inspects(&given) && matches!(given[0], Value::Opaque(_)) => {
                    Ok(given[0].clone())
                }
                Target::Native(native) => (native.run)(self, &given),
            };
            match result {
                // Another row may cover this kind of argument.
                Err(Stop::Fault(fault))
                    if fault.cause == Cause::Unsupported && fault.wanted.is_none() && fault.span == Span::default() =>
                {
                    refusal.get_or_insert(fault);
                }
                Ok(result) => return self.spend(CALL_STEPS).and_then(|()| self.pay_for(result)),
                failure => return failure,
            }
        }
        self.refuse_call(&plan, arguments, refusal.map(|fault| fault.message))
    }

    #[cold]
    fn refuse_call(&mut self, plan: &Plan, arguments: &[Value], refusal: Option<String>) -> Eval {
        let symbol = &plan.symbol;
        let is_curried = self.language.calls == Calls::Curried;
        if is_curried && plan.fits.is_empty() && symbol.candidates.iter().any(|it| it.params.len() > arguments.len()) {
            return Ok(Value::Partial(Rc::new((Value::Library(symbol.clone()), arguments.to_vec()))));
        }
        let changes = |&(at, _): &(usize, _)| {
            use Operation::{Append, Extend, Mutate};
            matches!(symbol.candidates[at].target, Target::Operation(Mutate | Append | Extend) | Target::Spelled(_))
        };
        let opaque = arguments.iter().find(|argument| matches!(argument, Value::Opaque(_)));
        Err(match (opaque, refusal.or(plan.misfit.clone().filter(|_| plan.fits.is_empty()))) {
            (Some(opaque), _) if !plan.fits.is_empty() && !plan.fits.iter().any(changes) => return Ok(opaque.clone()),
            (Some(Value::Opaque(what)), _) if !symbol.candidates.is_empty() => Stop::unsupported(what),
            _ if symbol.candidates.is_empty() => Stop::unsupported(symbol.title()),
            (_, Some(why)) => {
                Stop::unsupported(format!("{}: {}", symbol.title(), why.trim_start_matches("statproof cannot run ")))
            }
            (_, None) => Stop::unsupported(format!("{} with these arguments", symbol.title())),
        })
    }
}

/// The first thing that could not be computed is the one to name.
fn unknown_result(symbol: &Symbol, arguments: &[Value]) -> Value {
    let opaque = arguments.iter().find(|argument| matches!(argument, Value::Opaque(_)));
    opaque.cloned().unwrap_or_else(|| Value::opaque(symbol.title()))
}

/// Says that this candidate does not cover the value.
pub(crate) fn not_for(value: &Value) -> Stop {
    match value {
        Value::Hole(_) => Stop::expected(crate::fault::Kind::Sequence, value),
        _ => Stop::unsupported(format!("it is given {}", value.describe())),
    }
}

//! Tests each unit of a program on generated data.

use statproof_core::{
    self as core, DeclarationKind, Expr, ExprKind, Function, Node, Program, Span, StmtKind, written_name,
};

use crate::excerpt::Excerpts;
use crate::fault::{Fault, Stop};
use crate::ledger::Guarantee;
use crate::machine::{Machine, with_deep_stack};
use crate::reach::Reach;
use crate::simulate::{Unit, simulate, survey};
use crate::tables::Files;
use crate::value::Datum;

const MODULE: &str = "<module>";

#[derive(Clone, Debug)]
pub struct Options {
    /// Only this function, or `<module>`.
    pub function: Option<String>,
    /// For each scenario of a simulation; or the cases of a property.
    pub replications: Option<u64>,
    /// Of each sample, where the contract allows it.
    pub size: Option<usize>,
    pub alpha: f64,
    pub seed: u64,
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { function: None, replications: None, size: None, alpha: 0.05, seed: 0, threads: 1 }
    }
}

/// Hears how a long test is going.
pub trait Progress: Sync {
    fn begin(&self, _unit: &str) {}
    /// Within one scenario.
    fn advance(&self, _done: u64, _total: u64) {}
}

impl Progress for () {}

#[derive(Clone, Debug)]
pub struct UnitTest {
    pub name: String,
    pub span: Span,
    pub outcome: Outcome,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Falsified,
    Skipped,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Falsified => "falsified",
            Self::Skipped => "skipped",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Evidence {
    Rate(ErrorRate),
    /// So many generated cases met the `requires` and broke nothing.
    Cases(u64),
    Counterexample(Counterexample),
    None {
        why: String,
        span: Option<Span>,
    },
}

/// The highest rate of false claims among the scenarios tried.
#[derive(Clone, Debug)]
pub struct ErrorRate {
    /// `None` for the discoveries of plain code.
    pub guarantee: Option<Guarantee>,
    pub rate: f64,
    /// At 95%.
    pub interval: [f64; 2],
    /// What the rate should not pass: the level that the contract states, or else alpha.
    pub level: f64,
    /// The factor by which approximate tests may pass it.
    pub allowance: f64,
    pub scenario: String,
    pub sizes: Vec<usize>,
    /// For plain code that is falsified: its number of tests, and its rate were each p-value multiplied by that.
    pub corrected: Option<(usize, f64)>,
    pub scenarios: usize,
    pub replications: u64,
    /// How often a claim is made where all are true, the weakest by [`crate::POWER_EFFECT`] standard deviations.
    pub power: Option<f64>,
    /// The least p-value of a false claim, in each of the first studies.
    pub pvalues: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub arguments: Vec<(String, Datum)>,
    pub fault: Fault,
    /// How many cases passed before it, and how often it was made smaller.
    pub cases: u64,
    pub shrinks: u64,
}

/// One result for each function with a contract or a test, and for the top-level code if it has either.
pub fn test(
    program: &Program,
    source: &str,
    options: &Options,
    files: Files,
    progress: &dyn Progress,
) -> Result<Vec<UnitTest>, Fault> {
    with_deep_stack(|| {
        let machine = Machine::new(program, source, Default::default());
        let wanted = match options.function.as_deref() {
            Some(MODULE) => Some(None),
            Some(name) => Some(Some(machine.function(name).map_err(Stop::into_fault)?.code.span)),
            None => None,
        };
        let functions = machine.functions();
        let named =
            functions.iter().enumerate().map(|(at, it)| (Some(at), written_name(&it.code.name), Some(it.code.span)));
        let (mut results, reach) = (Vec::new(), std::cell::LazyCell::new(|| Reach::of(program)));
        let excerpts = Excerpts::of(program);
        for (function, name, span) in
            named.chain([(None, MODULE, None)]).filter(|unit| wanted.is_none_or(|span| span == unit.2))
        {
            let definition = span.and_then(|span| excerpts.definition(span));
            let has_contract = definition.map_or_else(
                || states_claims(&program.body),
                |it| it.contract.is_some() || states_claims(it.body.as_deref().unwrap_or_default()),
            );
            if definition.is_some_and(|it| it.body.is_none())
                || wanted.is_none() && function.is_none() && program.language.uses_statwhy() && !has_contract
            {
                continue;
            }
            let body = definition.and_then(|it| it.body.as_deref());
            if wanted.is_none() && !has_contract && body.is_some_and(|body| !reach.includes(body)) {
                continue;
            }
            progress.begin(name);
            let excerpt = span.and_then(|span| excerpts.around(span)).and_then(|excerpt| {
                let functions = Machine::new(&excerpt, source, Default::default()).functions();
                Some((functions.iter().position(|it| Some(it.code.span) == span)?, excerpt))
            });
            let unit = Unit {
                program: excerpt.as_ref().map_or(program, |it| &it.1),
                source,
                files: files.clone(),
                function: excerpt.as_ref().map(|it| it.0).or(function),
                has_contract,
                numbers: numbers(program, definition),
                idle: (if function.is_none() && !has_contract { &program.body[..] } else { &[] })
                    .iter()
                    .filter(|statement| !reach.includes(std::slice::from_ref(statement)))
                    .map(|statement| statement.span)
                    .collect(),
            };
            let tested = test_unit(&unit, options, progress).or_else(|| {
                wanted.map(|_| {
                    (Outcome::Skipped, Evidence::None { why: "it has no contract and runs no test".into(), span: None })
                })
            });
            let span = span.unwrap_or(program.body.first().map_or(Span::default(), |first| first.span));
            results.extend(tested.map(|(outcome, evidence)| UnitTest { name: name.into(), span, outcome, evidence }));
        }
        Ok(results)
    })
}

/// Looks briefly for arguments that break the contract of the top-level function whose name is at `name_span`. It
/// keeps to those that `hint` gives, reads no file, and shrinks what it finds.
pub fn refute(program: &Program, source: &str, name_span: Span, hint: &[Option<Datum>]) -> Option<Evidence> {
    with_deep_stack(|| {
        let functions = Machine::new(program, source, Default::default()).functions();
        let function = functions.iter().position(|it| it.code.span == name_span)?;
        let numbers = numbers(program, definition(program, name_span));
        let unit = Unit {
            program,
            source,
            files: std::sync::Arc::new(|_| Err(std::io::ErrorKind::NotFound.into())),
            function: Some(function),
            has_contract: true,
            numbers,
            idle: Vec::new(),
        };
        let options = Options { replications: Some(if hint.is_empty() { 400 } else { 4 }), ..Options::default() };
        let doubt = crate::property::Doubt { hint, steps: 20_000 };
        let params = &functions[function].code.params;
        let shapes = match params.iter().all(|param| param.annotation.is_some()) {
            true => vec![crate::simulate::Shape::Of(crate::fault::Kind::Number); params.len()],
            false => survey(&unit, None).inputs.shapes,
        };
        Some(crate::property::test(&unit, function, &shapes, &options, Some(doubt)).1)
    })
}

fn test_unit(unit: &Unit, options: &Options, progress: &dyn Progress) -> Option<(Outcome, Evidence)> {
    let survey = survey(unit, options.size);
    match (&survey.fault, unit.function) {
        (_, Some(function)) if unit.has_contract && !survey.is_statistical() => {
            Some(crate::property::test(unit, function, &survey.inputs.shapes, options, None))
        }
        (None, _) if survey.is_statistical() => Some(simulate(unit, &survey, options, progress)),
        (None, _) => unit
            .has_contract
            .then_some((Outcome::Skipped, Evidence::None { why: "it takes no input to generate".into(), span: None })),
        (Some(fault), _) => {
            let why = Evidence::None { why: fault.message.clone(), span: Some(fault.span) };
            (unit.has_contract || survey.is_statistical() || unit.function.is_none() && names_test(unit.program))
                .then_some((Outcome::Skipped, why))
        }
    }
}

fn definition(program: &Program, name_span: Span) -> Option<&Function> {
    let mut found = None;
    for statement in &program.body {
        Node::Stmt(statement).walk(&mut |node| {
            if let Node::Expr(Expr { kind: ExprKind::Function(function), .. }) = node {
                found = found.or((function.name_span == name_span).then_some(&**function));
                return false;
            }
            found.is_none()
        });
    }
    found
}

/// Whether `found` is true of some node of these statements, outside the functions that they define.
fn contains(body: &[core::Stmt], found: impl Fn(&Node) -> bool) -> bool {
    let mut any = false;
    for statement in body {
        Node::Stmt(statement).walk(&mut |node| {
            any |= found(node);
            !any && !matches!(node, Node::Expr(Expr { kind: ExprKind::Function(function), .. }) if !function.name.is_empty())
        });
    }
    any
}

fn states_claims(body: &[core::Stmt]) -> bool {
    contains(body, |node| matches!(node, Node::Stmt(core::Stmt { kind: StmtKind::Claim(_), .. })))
}

/// Whether the top level calls something that is named like a test. One that cannot be run is then worth a word.
fn names_test(program: &Program) -> bool {
    let paths = || statproof_catalogue::tests().flat_map(|test| test.spellings).flat_map(|spelling| spelling.paths);
    contains(&program.body, |node| match node {
        Node::Expr(Expr { kind: ExprKind::Call(callee, _), .. }) => match &callee.kind {
            ExprKind::Var(name) | ExprKind::Field(_, name) | ExprKind::Library(name) => paths().any(|path| {
                path.strip_suffix(name.as_str()).is_some_and(|home| home.is_empty() || home.ends_with('.'))
            }),
            _ => false,
        },
        _ => false,
    })
}

/// Some everyday numbers, then those that the contract and the code mention.
fn numbers(program: &Program, function: Option<&Function>) -> Vec<f64> {
    let mut numbers = vec![0.05, 2.0, 1.0, 0.0, 0.5, 10.0];
    let mut note = |node: &Node| {
        if let Node::Expr(Expr { kind: ExprKind::Int(x) | ExprKind::Real(x), .. }) = node
            && !numbers.contains(&x.to_f64())
            && numbers.len() < 64
        {
            numbers.push(x.to_f64());
        }
        true
    };
    let requires = function
        .iter()
        .flat_map(|function| &function.contract)
        .flat_map(|contract| &contract.requires)
        .map(|clause| &clause.expr);
    let defines = program
        .declarations
        .iter()
        .filter_map(|it| if let DeclarationKind::Define { body, .. } = &it.kind { Some(body) } else { None });
    requires.chain(defines).for_each(|expr| Node::Expr(expr).walk(&mut note));
    function
        .iter()
        .flat_map(|function| function.body.iter().flatten())
        .for_each(|statement| Node::Stmt(statement).walk(&mut note));
    numbers
}

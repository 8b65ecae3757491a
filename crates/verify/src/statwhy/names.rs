//! The names that a file reads without defining: mistyped ones, and those that date it.

use rustc_hash::FxHashSet;
use statproof_catalogue::lookup;
use statproof_catalogue::statwhy::COMMANDS;
use statproof_core::{Expr, ExprKind, InputError, Node, Pattern, Program, SequenceKind, Span, StmtKind};
use statproof_core::{did_you_mean, written_name};

use super::vocabulary;

/// How a file differs from those of StatWhy 1.3.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// It uses a spelling from before datasets had scales.
    pub predates_scales: bool,
    /// It uses the paper's shorthand: a bare number in `StatB`, and no prior beliefs.
    pub omits_priors: bool,
}

impl Style {
    pub fn of(program: &Program) -> Self {
        let (mut is_old, mut is_short, mut has_priors) = (false, false, false);
        each_node(program, &mut |node, _| {
            let Node::Expr(Expr { kind: ExprKind::Call(callee, arguments), .. }) = node else { return };
            let mut values = arguments.iter().map(|argument| &argument.value.kind);
            match name_of(callee).unwrap_or_default() {
                "non_paired" | "ppl" | "PopulationT" | "exec_oneway" => is_old = true,
                "Possible" => has_priors = true,
                "StatB" => is_short |= matches!(values.next(), Some(ExprKind::Var(_))),
                name if name.starts_with("exec_") => {
                    is_old |= values.any(|value| matches!(value, ExprKind::Sequence(SequenceKind::Tuple, _)));
                }
                _ => {}
            }
        });
        Self { predates_scales: is_old, omits_priors: is_short && !has_priors }
    }
}

fn name_of(expr: &Expr) -> Option<&str> {
    if let ExprKind::Var(name) = &expr.kind { Some(name) } else { None }
}

/// Visits all that is verified, with whether it is part of a contract.
fn each_node<'a>(program: &'a Program, visit: &mut dyn FnMut(&Node<'a>, bool)) {
    program.body.iter().for_each(|statement| descend(Node::Stmt(statement), false, visit));
}

fn descend<'a>(node: Node<'a>, in_contract: bool, visit: &mut dyn FnMut(&Node<'a>, bool)) {
    visit(&node, in_contract);
    let (mut clauses, mut measures) = (Vec::new(), &[][..]);
    match node {
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::Driver(_) => return,
            StmtKind::Assume(clause) | StmtKind::Claim(clause) => {
                return descend(Node::Expr(&clause.expr), true, visit);
            }
            StmtKind::Loop(repeat) => {
                clauses.extend(&repeat.contract.invariants);
                measures = &repeat.contract.decreases;
            }
            _ => {}
        },
        Node::Expr(Expr { kind: ExprKind::Function(function), .. }) if let Some(contract) = &function.contract => {
            clauses.extend(contract.requires.iter().chain(&contract.ensures));
            measures = &contract.decreases;
            contract.result.iter().for_each(|pattern| descend(Node::Pattern(pattern), true, visit));
        }
        _ => {}
    }
    for term in clauses.iter().map(|clause| &clause.expr).chain(measures) {
        descend(Node::Expr(term), true, visit);
    }
    node.parts(&mut |part| descend(part, in_contract, visit));
}

/// The names in a StatWhy file that nothing defines. One that a standard module may define is an error only if it is
/// nearly a known name; one that any other module may define is merely not understood.
pub fn unbound_names(program: &Program) -> Vec<InputError> {
    if !program.language.uses_statwhy() {
        return Vec::new();
    }
    let (mut bound, mut opened) = (FxHashSet::from_iter(["result"]), vec!["ml"]);
    let mut reads: Vec<(&str, Span, bool)> = Vec::new();
    each_node(program, &mut |node, in_contract| match *node {
        Node::Pattern(Pattern::Bind(name)) => _ = bound.insert(name),
        Node::Stmt(statement) if let StmtKind::Open(module) = &statement.kind => opened.push(module),
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Var(name) if !vocabulary::knows(name) => reads.push((name, expr.span, in_contract)),
            ExprKind::Library(path) if let Some(name) = path.strip_prefix("statwhy.exec_") => {
                let name = &path[path.len() - name.len() - "exec_".len()..];
                reads.extend((!vocabulary::knows(name)).then_some((name, expr.span, false)));
            }
            ExprKind::Function(function) => bound.extend(function.params.iter().map(|param| param.name.as_str())),
            ExprKind::Quantified(_, variables, _) => bound.extend(variables.iter().map(|(name, _)| name.as_str())),
            _ => {}
        },
        _ => {}
    });
    let is_closed = opened.contains(&"ml.CameleerBHL") && opened[1..].iter().all(|module| is_known_module(module));
    let is_familiar = opened[1..].iter().all(|module| is_familiar_module(module));
    let mut seen = FxHashSet::default();
    let mut errors = Vec::new();
    for (name, span, in_contract) in reads {
        let in_library = |module: &&str| !lookup(&format!("{module}.{name}")).is_empty();
        if bound.contains(name) || !seen.insert(name) || opened.iter().any(in_library) {
            continue;
        }
        let meant = did_you_mean(name, vocabulary::names().chain(bound.iter().map(|name| written_name(name))));
        // Code may call any of its language's many short built-ins.
        let may_be_builtin = !in_contract && !program.language.is_logic;
        let is_slip = is_familiar && meant.is_some() && name.len() > if may_be_builtin { 5 } else { 3 };
        if is_slip || is_closed && (!may_be_builtin || name.starts_with("exec_")) {
            let error = InputError::new(span, format!("`{name}` is not defined"));
            errors.push(error.with_help(match meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "define it before it is used, or declare it with `val`".to_owned(),
            }));
        }
    }
    errors.sort_by_key(|error| error.span);
    errors
}

fn is_basic_module(path: &str) -> bool {
    let basic = [
        "List",
        "Length",
        "Mem",
        "Append",
        "Option",
        "Ref",
        "Refint",
        "Real",
        "ComputerDivision",
        "EuclideanDivision",
        "MinMax",
        "Abs",
    ];
    basic.contains(&path.trim_start_matches("ml."))
}

pub fn is_familiar_module(path: &str) -> bool {
    is_known_module(path) || is_basic_module(path)
}

/// Whether statproof knows all that a StatWhy file takes from this module.
fn is_known_module(path: &str) -> bool {
    let name = path.trim_start_matches("ml.");
    matches!(name, "CameleerBHL" | "Array" | "RealInfix" | "Int" | "Stdlib")
        || COMMANDS.iter().any(|command| command.module.rsplit('.').next() == Some(name))
}

//! Gives each name in a contract its meaning.
//!
//! A called word of the vocabulary always wins, then a called abbreviation. Otherwise the order is: names local to
//! a function or to the clause, declarations, the program's top-level names, parameters of populations, built-ins.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::clause::check_count;
use crate::{
    Argument, Declaration, DeclarationKind, Expr, ExprKind, Function, InputError, Name, Node, NodeMut, Pattern,
    Program, Span, Stmt, StmtKind, Word, did_you_mean,
};

type Names = HashSet<Name>;

#[derive(Clone, Copy)]
enum Shape {
    Population,
    Constant,
    Takes(usize),
}

struct Resolver<'a> {
    declared: HashMap<Name, Shape>,
    parameters: Names,
    /// What the top level binds, and what the program reads without binding it anywhere.
    global: Names,
    /// Whether a library was opened, which may bind any name.
    open: bool,
    locals: Vec<Names>,
    is_builtin: &'a dyn Fn(&str) -> bool,
    errors: Vec<InputError>,
}

pub(super) fn resolve(program: &mut Program, is_builtin: &dyn Fn(&str) -> bool) -> Vec<InputError> {
    let (global, open) = global_names(&program.body);
    let (declared, parameters) = Default::default();
    let mut resolver =
        Resolver { declared, parameters, global, open, locals: Vec::new(), is_builtin, errors: Vec::new() };
    for declaration in &program.declarations {
        resolver.declare(declaration);
    }
    for declaration in &mut program.declarations {
        if let DeclarationKind::Population { index, arguments, .. } = &mut declaration.kind {
            arguments.iter_mut().for_each(|argument| resolver.mark_parameters(argument, index.as_ref()));
        }
    }
    for declaration in &mut program.declarations {
        match &mut declaration.kind {
            DeclarationKind::Population { index, arguments, .. } => resolver.within(index.iter().cloned(), |it| {
                arguments.iter_mut().for_each(|argument| it.formula(argument));
            }),
            DeclarationKind::Define { parameters, body } => {
                resolver.within(parameters.iter().flatten().cloned(), |it| it.formula(body))
            }
        }
    }
    program.body.iter_mut().for_each(|stmt| resolver.code(NodeMut::Stmt(stmt)));
    resolver.errors.extend(circular(&program.declarations));
    resolver.errors
}

/// The names that `node` binds in the scope where it runs.
fn bound_by(node: Node, names: &mut Names) {
    node.walk(&mut |node| {
        match node {
            Node::Pattern(Pattern::Bind(name)) => names.extend([name.clone()]),
            Node::Stmt(Stmt { kind: StmtKind::Try(attempt), .. }) => {
                names.extend(attempt.handlers.iter().filter_map(|handler| handler.name.clone()))
            }
            Node::Expr(Expr { kind: ExprKind::Function(_) | ExprKind::Comprehension(_), .. }) => return false,
            _ => {}
        }
        true
    });
}

fn global_names(body: &[Stmt]) -> (Names, bool) {
    let (mut global, mut read, mut bound, mut open) = (Names::new(), Names::new(), Names::new(), false);
    for stmt in body {
        bound_by(Node::Stmt(stmt), &mut global);
        Node::Stmt(stmt).walk(&mut |node| {
            match node {
                Node::Pattern(Pattern::Outer(name)) => global.extend([name.clone()]),
                Node::Pattern(Pattern::Bind(name)) => bound.extend([name.clone()]),
                Node::Stmt(Stmt { kind: StmtKind::NotAnalysed { names, .. }, .. }) => read.extend(names.clone()),
                Node::Stmt(Stmt { kind: StmtKind::Open(_), .. }) => open = true,
                Node::Expr(Expr { kind: ExprKind::Var(name), .. }) => read.extend([name.clone()]),
                Node::Expr(Expr { kind: ExprKind::Function(function), .. }) => {
                    bound.extend(function.params.iter().map(|param| param.name.clone()))
                }
                _ => {}
            }
            true
        });
    }
    global.extend(read.difference(&bound).cloned());
    (global, open)
}

fn word_named(name: &str) -> Option<Word> {
    Word::ALL.iter().copied().find(|word| word.name() == name)
}

impl Resolver<'_> {
    fn within(&mut self, names: impl IntoIterator<Item = Name>, inside: impl FnOnce(&mut Self)) {
        self.locals.push(names.into_iter().collect());
        inside(self);
        self.locals.pop();
    }

    fn declare(&mut self, Declaration { name, span, kind }: &Declaration) {
        let shape = match kind {
            DeclarationKind::Population { .. } => Shape::Population,
            DeclarationKind::Define { parameters, .. } => {
                parameters.as_ref().map_or(Shape::Constant, |parameters| Shape::Takes(parameters.len()))
            }
        };
        if name == "result" || (matches!(shape, Shape::Takes(_)) && word_named(name).is_some()) {
            self.errors.push(InputError::new(*span, format!("`{name}` already has a meaning in contracts")));
        } else if self.declared.insert(name.clone(), shape).is_some() {
            self.errors.push(InputError::new(*span, format!("`{name}` is declared twice")));
        }
    }

    /// Bare names among a family's arguments are its unknown parameters.
    fn mark_parameters(&mut self, expr: &mut Expr, index: Option<&Name>) {
        match &mut expr.kind {
            ExprKind::Var(name) if Some(&*name) != index && !self.declared.contains_key(name) => {
                self.parameters.insert(name.clone());
                expr.kind = ExprKind::Parameter(name.clone());
            }
            ExprKind::Call(_, arguments) => {
                arguments.iter_mut().for_each(|argument| self.mark_parameters(&mut argument.value, index))
            }
            ExprKind::Field(..) => {}
            _ => NodeMut::Expr(expr).parts(&mut |part| {
                if let NodeMut::Expr(part) = part {
                    self.mark_parameters(part, index)
                }
            }),
        }
    }

    /// Looks for contracts in code.
    fn code(&mut self, mut node: NodeMut) {
        match &mut node {
            NodeMut::Stmt(Stmt { kind: StmtKind::Assume(clause) | StmtKind::Claim(clause), .. }) => {
                self.formula(&mut clause.expr)
            }
            NodeMut::Stmt(Stmt { kind: StmtKind::Loop(repeat), .. }) => {
                let invariants = repeat.contract.invariants.iter_mut().map(|clause| &mut clause.expr);
                invariants.chain(&mut repeat.contract.decreases).for_each(|expr| self.formula(expr));
            }
            NodeMut::Expr(Expr { kind: ExprKind::Function(function), .. }) => {
                return self.function(Arc::make_mut(function));
            }
            _ => {}
        }
        node.parts(&mut |part| self.code(part));
    }

    fn function(&mut self, function: &mut Function) {
        let mut names: Names = function.params.iter().map(|param| param.name.clone()).collect();
        if let Some(contract) = &mut function.contract {
            self.within(names.clone(), |it| {
                let requires = contract.requires.iter_mut().map(|clause| &mut clause.expr);
                requires.chain(&mut contract.decreases).for_each(|expr| it.formula(expr));
                it.within([Name::from("result")], |it| {
                    contract.ensures.iter_mut().for_each(|clause| it.formula(&mut clause.expr))
                });
            });
        }
        function.body.iter().flatten().for_each(|stmt| bound_by(Node::Stmt(stmt), &mut names));
        self.within(names, |it| function.body.iter_mut().flatten().for_each(|stmt| it.code(NodeMut::Stmt(stmt))));
    }

    fn formula(&mut self, expr: &mut Expr) {
        let span = expr.span;
        let mut binds = Names::new();
        match &mut expr.kind {
            ExprKind::Var(name) => {
                match self.meaning(name, span) {
                    Ok(kind) => expr.kind = kind,
                    Err(error) => self.errors.push(error),
                }
                return;
            }
            ExprKind::Call(callee, arguments) => {
                match self.callee(callee, arguments, span) {
                    Ok(Some(kind)) => callee.kind = kind,
                    Ok(None) => self.formula(callee),
                    Err(error) => self.errors.push(error),
                }
                return arguments.iter_mut().for_each(|argument| self.formula(&mut argument.value));
            }
            // Their names are columns.
            ExprKind::Formula(..) => return,
            ExprKind::Within(table, _) => return self.formula(table),
            ExprKind::Comprehension(built) => {
                built.generators.iter().for_each(|generator| bound_by(Node::Pattern(&generator.pattern), &mut binds))
            }
            ExprKind::Function(function) => {
                binds.extend(function.params.iter().map(|param| param.name.clone()));
                function.body.iter().flatten().for_each(|stmt| bound_by(Node::Stmt(stmt), &mut binds));
            }
            ExprKind::Block(body, _) => body.iter().for_each(|stmt| bound_by(Node::Stmt(stmt), &mut binds)),
            _ => {}
        }
        self.within(binds, |it| it.formulas_in(NodeMut::Expr(expr)));
    }

    fn formulas_in(&mut self, node: NodeMut) {
        node.parts(&mut |part| match part {
            NodeMut::Expr(expr) => self.formula(expr),
            other => self.formulas_in(other),
        });
    }

    /// The word or abbreviation that is called, if it is one.
    fn callee(&self, callee: &Expr, arguments: &[Argument], call: Span) -> Result<Option<ExprKind>, InputError> {
        let ExprKind::Var(name) = &callee.kind else { return Ok(None) };
        let word = word_named(name);
        let (kind, arity) = match (word, self.declared.get(name)) {
            (Some(word), _) => (ExprKind::Word(word), word.arity()),
            (None, Some(&Shape::Takes(count))) => (ExprKind::Declared(name.clone()), count..=count),
            (None, Some(_)) if !self.is_local(name) => {
                return Err(InputError::new(call, format!("`{name}` takes no arguments"))
                    .with_help(format!("write `{name}` without parentheses")));
            }
            _ => return Ok(None),
        };
        for argument in arguments {
            if let Some(label) = argument.name.as_ref().filter(|it| (word, it.as_str()) != (Some(Word::Sampled), "by"))
            {
                return Err(InputError::new(argument.value.span, format!("`{name}` has no argument named `{label}`"))
                    .with_help("arguments go by position, except for `by` in `sampled`"));
            }
        }
        if !arguments.iter().any(|argument| matches!(argument.value.kind, ExprKind::Spread(_))) {
            check_count(name, arity, arguments.len(), call)?;
        }
        Ok(Some(kind))
    }

    fn is_local(&self, name: &str) -> bool {
        self.locals.iter().any(|scope| scope.contains(name))
    }

    fn meaning(&self, name: &Name, span: Span) -> Result<ExprKind, InputError> {
        let variable = ExprKind::Var(name.clone());
        if self.is_local(name) {
            return Ok(variable);
        }
        match self.declared.get(name) {
            Some(&Shape::Takes(count @ 1..)) => check_count(name, count..=count, 0, span).map(|()| variable),
            Some(Shape::Takes(0)) => Err(InputError::new(span, format!("`{name}` must be called: write `{name}()`"))),
            Some(_) => Ok(ExprKind::Declared(name.clone())),
            None if self.global.contains(name) => Ok(variable),
            None if self.parameters.contains(name) => Ok(ExprKind::Parameter(name.clone())),
            None if (self.is_builtin)(name) => Ok(variable),
            None => self.unknown(name, span).map_or(Ok(variable), Err),
        }
    }

    fn unknown(&self, name: &str, span: Span) -> Option<InputError> {
        let error = InputError::new(span, format!("unknown name `{name}` in a contract"));
        if name == "result" {
            return Some(error.with_help("only `ensures` can speak of `result`"));
        }
        if word_named(name).is_some() {
            return Some(error.with_help(format!("the word `{name}` takes arguments: write `{name}(...)`")));
        }
        let own = self.locals.iter().flatten().chain(self.declared.keys()).chain(&self.parameters);
        let own = own.map(Name::as_str).chain(Word::ALL.iter().map(|word| word.name()));
        if self.open && did_you_mean(name, own.clone()).is_none() {
            return None;
        }
        let help = "a contract can name the function's parameters, the program's variables, and what `population` \
                    and `define` declare";
        Some(error.with_help(help).suggesting(name, own.chain(self.global.iter().map(Name::as_str))))
    }
}

/// A declaration that depends on itself, if there is one.
fn circular(declarations: &[Declaration]) -> Option<InputError> {
    let position: HashMap<&Name, usize> = declarations.iter().enumerate().map(|(at, it)| (&it.name, at)).collect();
    let uses = |at: usize| {
        let formulas = match &declarations[at].kind {
            DeclarationKind::Population { arguments, .. } => arguments.as_slice(),
            DeclarationKind::Define { body, .. } => std::slice::from_ref(body),
        };
        let mut used = Vec::new();
        for formula in formulas {
            Node::Expr(formula).walk(&mut |node| {
                if let Node::Expr(Expr { kind: ExprKind::Declared(name), .. }) = node {
                    used.extend(position.get(name).copied());
                }
                true
            });
        }
        used
    };
    let (mut entered, mut left) = (vec![false; declarations.len()], vec![false; declarations.len()]);
    for root in 0..declarations.len() {
        entered[root] = true;
        let mut path = vec![(root, uses(root))];
        while let Some((at, unvisited)) = path.last_mut() {
            match unvisited.pop() {
                None => {
                    left[*at] = true;
                    path.pop();
                }
                Some(next) if left[next] => {}
                Some(next) if entered[next] => {
                    let Declaration { name, span, .. } = &declarations[next];
                    let cycle = path.iter().skip_while(|(at, _)| *at != next).take(8);
                    let steps: Vec<_> = cycle.map(|(at, _)| declarations[*at].name.as_str()).collect();
                    let message = format!("`{name}` is circular: {} -> {name}", steps.join(" -> "));
                    return Some(InputError::new(*span, message));
                }
                Some(next) => {
                    entered[next] = true;
                    path.push((next, uses(next)));
                }
            }
        }
    }
    None
}

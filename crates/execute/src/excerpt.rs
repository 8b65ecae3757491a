//! The part of a program that one of its functions needs. Each is loaded many times over, so a file of many functions
//! would otherwise cost the square of their number.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{DeclarationKind, Expr, ExprKind, Function, Node, Pattern, Program, Span, Stmt, StmtKind};

pub(crate) struct Excerpts<'a> {
    program: &'a Program,
    /// The functions outside all others, by the place of their names; each with the position of its statement.
    functions: FxHashMap<Span, (usize, &'a Function)>,
    /// The statements that do nothing but define this name. For a population, the first to name each of its levels,
    /// which made-up data must have.
    definitions: FxHashMap<&'a str, Vec<usize>>,
    declarations: FxHashMap<&'a str, usize>,
    /// The statements that may change what others have defined.
    effects: Vec<usize>,
}

impl<'a> Excerpts<'a> {
    pub fn of(program: &'a Program) -> Self {
        let (mut functions, mut bound) = (FxHashMap::default(), FxHashSet::default());
        for (at, statement) in program.body.iter().enumerate() {
            Node::Stmt(statement).walk(&mut |node| {
                match *node {
                    Node::Expr(Expr { kind: ExprKind::Function(function), .. }) => {
                        functions.entry(function.name_span).or_insert((at, &**function));
                        return false;
                    }
                    Node::Pattern(Pattern::Bind(name)) => _ = bound.insert(name.as_str()),
                    _ => {}
                }
                true
            });
        }
        let is_inert = |value: &'a Expr| {
            let mut is_inert = true;
            let mut note = |name| is_inert &= !bound.contains(name);
            match &value.kind {
                ExprKind::Function(function) => {
                    function.params.iter().flat_map(|it| &it.default).for_each(|it| mentions(Node::Expr(it), &mut note))
                }
                _ => mentions(Node::Expr(value), &mut note),
            }
            is_inert
        };
        let (mut definitions, mut effects) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        let mut levels = FxHashSet::default();
        for (at, statement) in program.body.iter().enumerate() {
            walk_with_contracts(Node::Stmt(statement), &mut |node| {
                if let Some((population, _)) = named_level(node).filter(|level| levels.insert(level.clone())) {
                    definitions.entry(population).or_default().push(at);
                }
            });
            match &statement.kind {
                StmtKind::Assign(Pattern::Bind(name), value) if is_inert(value) => {
                    definitions.entry(name.as_str()).or_default().push(at)
                }
                // Loading does not run these.
                StmtKind::Driver(_) => {}
                _ => effects.push(at),
            }
        }
        let declarations = program.declarations.iter().enumerate().map(|(at, it)| (it.name.as_str(), at)).collect();
        Self { program, functions, definitions, declarations, effects }
    }

    pub fn definition(&self, name_span: Span) -> Option<&'a Function> {
        self.functions.get(&name_span).map(|found| found.1)
    }

    /// A program that has this function, and gives it the same meaning.
    pub fn around(&self, name_span: Span) -> Option<Program> {
        let program = self.program;
        let (mut statements, mut declarations) = (BTreeSet::new(), BTreeSet::new());
        let (mut pending, mut names, mut seen) = (self.effects.clone(), Vec::new(), FxHashSet::default());
        pending.push(self.functions.get(&name_span)?.0);
        while let Some(at) = pending.pop() {
            if statements.insert(at) {
                mentions(Node::Stmt(&program.body[at]), &mut |name| names.push(name));
            }
            while let Some(name) = names.pop() {
                if !seen.insert(name) {
                    continue;
                }
                pending.extend(self.definitions.get(name).into_iter().flatten());
                let Some(&declared) = self.declarations.get(name) else { continue };
                declarations.insert(declared);
                if let DeclarationKind::Define { body, .. } = &program.declarations[declared].kind {
                    mentions(Node::Expr(body), &mut |name| names.push(name));
                }
            }
        }
        Some(Program {
            declarations: declarations.into_iter().map(|at| program.declarations[at].clone()).collect(),
            data_types: program.data_types.clone(),
            ..Program::new(program.language, statements.into_iter().map(|at| program.body[at].clone()).collect())
        })
    }
}

/// The population and the constant of `Population["level"]`.
fn named_level<'a>(node: &Node<'a>) -> Option<(&'a str, String)> {
    let Node::Expr(Expr { kind: ExprKind::Index(_, base, keys), .. }) = *node else { return None };
    let (ExprKind::Declared(population), [level]) = (&base.kind, &keys[..]) else { return None };
    let level = match &level.kind {
        ExprKind::Text(text) | ExprKind::Declared(text) => format!("{text:?}"),
        ExprKind::Int(number) | ExprKind::Real(number) => number.to_string(),
        ExprKind::Bool(truth) => truth.to_string(),
        _ => return None,
    };
    Some((population, level))
}

/// Every name that the code or its contracts read or bind.
fn mentions<'a>(root: Node<'a>, note: &mut dyn FnMut(&'a str)) {
    walk_with_contracts(root, &mut |node| match *node {
        Node::Pattern(Pattern::Bind(name) | Pattern::Outer(name))
        | Node::Expr(Expr { kind: ExprKind::Var(name) | ExprKind::Declared(name), .. }) => note(name),
        // A query of pandas reads the variable after each `@`.
        Node::Expr(Expr { kind: ExprKind::Text(text), .. }) => {
            let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
            text.split('@').skip(1).filter_map(|rest| rest.split(is_apart).next()).for_each(&mut *note)
        }
        _ => {}
    });
}

fn walk_with_contracts<'a>(root: Node<'a>, visit: &mut dyn FnMut(&Node<'a>)) {
    root.walk(&mut |node| {
        visit(node);
        let mut beside: Vec<&Expr> = Vec::new();
        match *node {
            Node::Expr(Expr { kind: ExprKind::Function(function), .. }) if let Some(contract) = &function.contract => {
                beside.extend(contract.requires.iter().chain(&contract.ensures).map(|clause| &clause.expr));
                beside.extend(&contract.decreases);
            }
            Node::Expr(Expr { kind: ExprKind::Class(class), .. }) => beside.extend(&class.constructor),
            Node::Stmt(Stmt { kind: StmtKind::Assume(clause) | StmtKind::Claim(clause), .. }) => {
                beside.push(&clause.expr)
            }
            Node::Stmt(Stmt { kind: StmtKind::Loop(repeat), .. }) => {
                beside.extend(repeat.contract.invariants.iter().map(|clause| &clause.expr));
                beside.extend(&repeat.contract.decreases);
            }
            _ => {}
        }
        beside.into_iter().for_each(|expr| walk_with_contracts(Node::Expr(expr), visit));
        true
    });
}

//! Which functions can come to a test. Trying the others on generated data would show nothing, at a cost for each.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::{Entry, Operation, entries, statwhy::Command};
use statproof_core::{Expr, ExprKind, Node, Pattern, Program, Stmt, StmtKind, written_name};

/// Stands for an `assume`, which is statistics under any name.
const ASSUME: &str = "#@ assume";

/// The names of tests, corrections and models, and of all that the top level defines from them.
pub(crate) struct Reach<'a>(FxHashSet<&'a str>);

impl<'a> Reach<'a> {
    pub fn of(program: &'a Program) -> Self {
        let is_statistical = |entry: &Entry| match entry {
            Entry::Function(row) => matches!(row.operation, Operation::Study(_)),
            _ => true,
        };
        let paths = entries().filter(|(_, entry)| is_statistical(entry)).flat_map(|(paths, _)| paths);
        let mut pending: Vec<&str> = paths.map(|path| last_part(path)).chain([ASSUME]).collect();
        let mut users = FxHashMap::<&str, Vec<usize>>::default();
        for (at, statement) in program.body.iter().enumerate() {
            mentions(statement, &mut |name| users.entry(name).or_default().push(at));
        }
        pending.extend(users.keys().filter(|name| Command::named(name).is_some()));
        let (mut reached, mut followed) = (FxHashSet::default(), FxHashSet::default());
        while let Some(name) = pending.pop() {
            reached.insert(name);
            for at in users.remove(name).into_iter().flatten().filter(|&at| followed.insert(at)) {
                bindings(&program.body[at], &mut pending);
            }
        }
        Self(reached)
    }

    pub fn includes(&self, body: &[Stmt]) -> bool {
        let mut found = false;
        body.iter().for_each(|statement| mentions(statement, &mut |name| found |= self.0.contains(name)));
        found
    }
}

fn last_part(path: &str) -> &str {
    written_name(path).rsplit('.').next().unwrap_or(path)
}

fn mentions<'a>(statement: &'a Stmt, note: &mut dyn FnMut(&'a str)) {
    Node::Stmt(statement).walk(&mut |node| {
        match *node {
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Var(name) | ExprKind::Library(name) | ExprKind::Field(_, name) | ExprKind::Text(name) => {
                    note(last_part(name));
                }
                ExprKind::Function(function) if function.contract.is_some() => note(ASSUME),
                _ => {}
            },
            Node::Stmt(Stmt { kind: StmtKind::Assume(_) | StmtKind::Claim(_), .. }) => note(ASSUME),
            _ => {}
        }
        true
    });
}

/// The names that a top-level statement gives a value to.
fn bindings<'a>(statement: &'a Stmt, names: &mut Vec<&'a str>) {
    Node::Stmt(statement).walk(&mut |node| {
        match *node {
            Node::Pattern(Pattern::Bind(name)) => names.push(last_part(name)),
            Node::Pattern(Pattern::Place(place)) => Node::Expr(place).walk(&mut |part| {
                if let Node::Expr(Expr { kind: ExprKind::Var(name), .. }) = *part {
                    names.push(last_part(name));
                }
                true
            }),
            _ => {}
        }
        !matches!(node, Node::Expr(Expr { kind: ExprKind::Function(_), .. }))
    });
}

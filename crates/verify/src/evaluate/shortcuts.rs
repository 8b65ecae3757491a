//! Work that plain code is spared, since nothing is proved of it.

use rustc_hash::FxHashMap;
use statproof_catalogue::{Entry, Operation, lookup, member};
use statproof_core::{Expr, ExprKind, Function, Node, Pattern, Span, Stmt, StmtKind};
use statproof_logic::term::{Contents, Head, Term};

use super::Evaluator;
use super::state::Cell;
use crate::test_names::{is_test_or_fitter, speaks_of_a_test};

/// Methods that change the list, set or mapping that they are called on.
const COLLECTING: [&str; 5] = ["append", "extend", "add", "insert", "update"];

impl Evaluator<'_> {
    /// Guesses what a loop of unknown length changes. A right guess saves the trial round that would find out, which
    /// doubles the work at each level of nesting.
    pub(super) fn expect_changes(&mut self, items: &[Term], pattern: &Pattern, body: &[Stmt]) {
        if !self.lenient || items.first().is_none_or(|&first| *self.t.head(first) != Head::Each) {
            return;
        }
        let mut cells = Vec::new();
        for node in body.iter().map(Node::Stmt).chain([Node::Pattern(pattern)]) {
            node.walk(&mut |node| {
                // `+=` changes a list in place, and leaves its name as it is.
                if let Node::Stmt(Stmt { kind: StmtKind::Update(Pattern::Bind(name), ..), .. }) = node
                    && let Some(Head::Reference(object)) = self.find(name).map(|value| self.t.head(value))
                {
                    cells.push(*object);
                    return false;
                }
                cells.extend(match node {
                    Node::Pattern(Pattern::Bind(name)) => Some(self.cell_in(self.frame, name)),
                    Node::Pattern(Pattern::Place(place)) => self.object_holding(place),
                    Node::Stmt(Stmt { kind: StmtKind::Expr(Expr { kind: ExprKind::Call(callee, _), .. }), .. })
                        if matches!(&callee.kind, ExprKind::Field(_, name) if COLLECTING.contains(&name.as_str()) && self.methods_named(name).next().is_none()) =>
                    {
                        self.object_holding(callee)
                    }
                    _ => None,
                });
                !matches!(node, Node::Expr(_))
            });
        }
        cells.sort_unstable();
        cells.dedup();
        self.cells.expected_changes = cells;
    }

    /// The object `x` of `x[i]` or `x.name`.
    fn object_holding(&self, part: &Expr) -> Option<Cell> {
        let (ExprKind::Field(whole, _) | ExprKind::Index(_, whole, _)) = &part.kind else { return None };
        let ExprKind::Var(name) = &whole.kind else { return None };
        if let Head::Reference(cell) = self.t.head(self.find(name)?) { Some(*cell) } else { None }
    }

    /// Whether a statement only prints or plots something that no test has a part in.
    pub(super) fn is_idle(&self, expr: &Expr) -> bool {
        let t = self.t;
        let uses_scipy = self.program.language.uses_scipy();
        if !self.lenient || !uses_scipy || self.state.path.iter().any(|&condition| t.has(condition, Contents::TEST)) {
            return false;
        }
        let ExprKind::Call(callee, _) = &expr.kind else { return false };
        let path = match &callee.kind {
            ExprKind::Var(name) if self.bound_value(name).is_none() => member("builtins", name),
            ExprKind::Field(whole, name) => match &whole.kind {
                ExprKind::Var(module)
                    if let Some(Head::Library(path)) = self.bound_value(module).map(|x| t.head(x)) =>
                {
                    member(path, name)
                }
                _ => member("method", name),
            },
            _ => return false,
        };
        let mut is_idle = matches!(lookup(&path)[..], [Entry::Function(row)] if row.operation == Operation::Output);
        let is_inert = |value: Term| match t.head(value) {
            // A power may be computed from the tested data.
            Head::Library(path) => {
                !is_test_or_fitter(path) && !path.contains("power") && self.program.modules.is_empty()
            }
            Head::Closure(_) | Head::Partial | Head::Record { .. } | Head::If | Head::Study(_) => false,
            _ => !t.has(value, Contents::TEST | Contents::REFERENCE),
        };
        Node::Expr(expr).walk(&mut |node| {
            is_idle = is_idle
                && !speaks_of_a_test(self.program, node)
                && match node {
                    Node::Expr(Expr { kind: ExprKind::Var(name), .. }) => {
                        self.bound_value(name).is_none_or(|value| is_inert(self.load(value)))
                    }
                    Node::Expr(Expr { kind: ExprKind::Field(_, name), .. }) => {
                        self.methods_named(name).next().is_none()
                    }
                    // How a table is grouped by its subjects tells what its rows are.
                    Node::Expr(Expr { kind: ExprKind::Text(text), .. }) => {
                        text.len() > 20 || !crate::plain::names_unit(text)
                    }
                    Node::Expr(_) => true,
                    Node::Stmt(_) | Node::Pattern(_) => false,
                };
            is_idle
        });
        is_idle
    }

    /// The methods of the program's classes that have this name.
    fn methods_named(&self, name: &str) -> impl Iterator<Item = &Function> {
        let functions = self.closures.iter().map(|closure| &*closure.function);
        functions.filter(move |function| function.name.strip_suffix(name).is_some_and(|class| class.ends_with('.')))
    }

    /// Whether a function may run a test, by the names in it and what the top-level code has bound them to. One that
    /// cannot is no unit. `known` holds the answers so far.
    pub(super) fn may_test(&self, function: &Function, known: &mut FxHashMap<Span, bool>) -> bool {
        if let Some(&answer) = known.get(&function.span) {
            return answer;
        }
        // Within a recursion the answer is not known yet, and yes is the safe one.
        known.insert(function.span, true);
        let defaults = function.params.iter().flat_map(|param| &param.default).map(Node::Expr);
        let mut found = false;
        for node in function.body.iter().flatten().map(Node::Stmt).chain(defaults) {
            node.walk(&mut |node| {
                found = found || speaks_of_a_test(self.program, node) || self.leads_to_test(node, known);
                !found
            });
        }
        known.insert(function.span, found);
        found
    }

    fn leads_to_test(&self, node: &Node, known: &mut FxHashMap<Span, bool>) -> bool {
        let t = self.t;
        match node {
            Node::Expr(Expr { kind: ExprKind::Var(name), .. }) => {
                let global = self.frames[0].names.get(name).and_then(|&cell| self.state.get(cell));
                let mut found = false;
                t.walk(global.map(|value| self.resolve(value)).as_slice(), |part| {
                    found |= match t.head(part) {
                        Head::Library(path) => is_test_or_fitter(path),
                        Head::Closure(at) => self.may_test(&self.closures[*at as usize].function, known),
                        _ => false,
                    };
                    !found
                });
                found
            }
            Node::Expr(Expr { kind: ExprKind::Field(_, name), .. }) => {
                self.methods_named(name).any(|method| self.may_test(method, known))
            }
            Node::Stmt(Stmt { kind: StmtKind::NotAnalysed { .. }, .. }) => true,
            _ => false,
        }
    }
}

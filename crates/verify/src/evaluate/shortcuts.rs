//! Work that plain code is spared, since nothing is proved of it.

use rustc_hash::FxHashMap;
use statproof_core::{Expr, ExprKind, Function, Node, Pattern, Span, Stmt, StmtKind};
use statproof_logic::term::{Head, Term};

use super::Evaluator;
use super::state::Cell;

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
                cells.extend(match node {
                    Node::Pattern(Pattern::Bind(name)) => Some(self.cell_in(self.frame, name)),
                    Node::Pattern(Pattern::Place(place)) => self.object_holding(place),
                    Node::Stmt(Stmt { kind: StmtKind::Expr(Expr { kind: ExprKind::Call(callee, _), .. }), .. })
                        if matches!(&callee.kind, ExprKind::Field(_, name) if COLLECTING.contains(&name.as_str())) =>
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
                found =
                    found || crate::test_names::speaks_of_a_test(self.program, node) || self.leads_to_test(node, known);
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
                        Head::Library(path) => crate::test_names::is_test_or_fitter(path),
                        Head::Closure(at) => self.may_test(&self.closures[*at as usize].function, known),
                        _ => false,
                    };
                    !found
                });
                found
            }
            Node::Expr(Expr { kind: ExprKind::Field(_, name), .. }) => self.closures.iter().any(|closure| {
                let class = closure.function.name.strip_suffix(name.as_str());
                class.is_some_and(|class| class.ends_with('.')) && self.may_test(&closure.function, known)
            }),
            Node::Stmt(Stmt { kind: StmtKind::NotAnalysed { .. }, .. }) => true,
            _ => false,
        }
    }
}

//! Assignments, including those through replacement functions such as `names(x)[2] <- "b"`.

use compact_str::format_compact;
use statproof_core::{Contract, Expr, Pattern, Span, Stmt, StmtKind};

use super::Lowerer;
use super::statements::Sink;
use crate::syntax::{Arg, Kind, Node};

/// What is left of a target without its indices and fields.
fn root(target: &Node) -> &Node {
    match &*target.kind {
        Kind::Subset(base, _) | Kind::Extract(base, _) | Kind::Field(base, _) => root(base),
        _ => target,
    }
}

fn with_root(target: &Node, new: &Node) -> Node {
    let kind = match &*target.kind {
        Kind::Subset(base, positions) => Kind::Subset(with_root(base, new), positions.clone()),
        Kind::Extract(base, positions) => Kind::Extract(with_root(base, new), positions.clone()),
        Kind::Field(base, name) => Kind::Field(with_root(base, new), name.clone()),
        _ => return new.clone(),
    };
    Node::new(target.span, kind)
}

impl Lowerer {
    pub(super) fn assigned_value(&mut self, target: &Node, value: &Node, contract: Option<Contract>) -> Expr {
        let Some(name) = target.as_name() else { return self.expression(value) };
        let known = self.sugar.what_is_known_of(value);
        let lowered = match &*value.kind {
            Kind::Function(params, body) => {
                let span = target.span.to(value.span);
                Expr::new(value.span, self.function(name.clone(), target.span, span, params, body, contract))
            }
            _ => self.expression(value),
        };
        self.sugar.note_assignment(name, known);
        lowered
    }

    pub(super) fn assignment(
        &mut self,
        span: Span,
        target: &Node,
        value: Expr,
        outer: bool,
        sink: Sink,
        into: &mut Vec<Stmt>,
    ) {
        if !sink.uses_value() {
            return self.store(span, target, value, outer, into);
        }
        let kept = self.keep(value, into);
        let kept = self.expression(&kept);
        self.store(span, target, kept.clone(), outer, into);
        sink.receive(kept, into);
    }

    fn keep(&mut self, value: Expr, into: &mut Vec<Stmt>) -> Node {
        let (span, name) = (value.span, self.sugar.fresh("value"));
        Sink::Bind(&name).receive(value, into);
        Node::symbol(span, name)
    }

    fn store(&mut self, span: Span, target: &Node, value: Expr, outer: bool, into: &mut Vec<Stmt>) {
        let root = root(target);
        let pattern = match (&*target.kind, root.as_name()) {
            (Kind::Symbol(name) | Kind::Text(name), _) if outer => Pattern::Outer(name.clone()),
            (Kind::Symbol(name) | Kind::Text(name), _) => {
                self.shadow(name);
                Pattern::Bind(name.clone())
            }
            (Kind::Subset(..) | Kind::Extract(..) | Kind::Field(..), Some(name)) if !outer => {
                self.shadow(name);
                Pattern::Place(Box::new(self.plain_expression(target)))
            }
            // Change a copy of the root, then store the copy.
            (Kind::Subset(..) | Kind::Extract(..) | Kind::Field(..), _) => {
                let value = self.keep(value, into);
                let current = self.expression(root);
                let copy = self.keep(current, into);
                let (value, changed) = (self.expression(&value), self.expression(&copy));
                self.store(span, &with_root(target, &copy), value, false, into);
                return self.store(span, root, changed, outer, into);
            }
            _ => match target.as_call() {
                Some((name, arguments @ [object, ..])) => {
                    let value = Arg { name: Some("value".into()), value: self.keep(value, into) };
                    let callee = Node::symbol(target.span, format_compact!("{name}<-"));
                    let changed = self.expression(&Node::new(span, Kind::Call(callee, [arguments, &[value]].concat())));
                    return self.store(span, &object.value, changed, outer, into);
                }
                _ => {
                    let why = "R cannot assign to this".into();
                    Sink::Discard.receive(value, into);
                    return into.push(Stmt { span, kind: StmtKind::NotAnalysed { why, names: Vec::new() } });
                }
            },
        };
        into.push(Stmt { span, kind: StmtKind::Assign(pattern, value) });
    }
}

//! Statements. Everything in R is an expression, so each is lowered for what becomes of its value.

use statproof_core::{
    Above, Expr, ExprKind, Handler, Loop, LoopHead, Name, Pattern, Span, Stmt, StmtKind, Subject, Try,
};

use super::Lowerer;
use crate::sugar::Primitive;
use crate::syntax::{Arg, Kind, Node};

/// What becomes of a statement's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sink<'a> {
    Discard,
    /// Printed, as at the top level.
    Show,
    Return,
    Bind(&'a Name),
}

impl Sink<'_> {
    pub fn receive(self, value: Expr, into: &mut Vec<Stmt>) {
        let span = value.span;
        let kind = match self {
            Self::Discard | Self::Show if matches!(value.kind, ExprKind::Nothing) => return,
            Self::Discard => StmtKind::Expr(value),
            Self::Show => StmtKind::Show(value),
            Self::Return => StmtKind::Return(value),
            Self::Bind(name) => StmtKind::Assign(Pattern::Bind(name.clone()), value),
        };
        into.push(Stmt { span, kind });
    }

    fn receive_null(self, span: Span, into: &mut Vec<Stmt>) {
        self.receive(Expr::new(span, ExprKind::Nothing), into);
    }

    pub fn uses_value(self) -> bool {
        matches!(self, Self::Return | Self::Bind(_))
    }
}

fn subject(node: &Node) -> Subject {
    match &*node.kind {
        Kind::For(..) | Kind::While(..) => Subject::Loop,
        Kind::Binary(arrow, target, value) if arrow == "<-" && target.as_name().is_some() => {
            if matches!(*value.kind, Kind::Function(..)) { Subject::Function } else { Subject::Other }
        }
        _ => Subject::Other,
    }
}

impl Lowerer {
    /// A statement as its author wrote it, under the clauses above it.
    pub(super) fn annotated(&mut self, node: &Node, sink: Sink, into: &mut Vec<Stmt>) {
        let mut above = self.contracts.above(node.span, subject(node));
        let mut lowered = Vec::new();
        self.descend(node, |this, node| this.plain_statement(node, &mut above, sink, &mut lowered));
        above.wrap(node.span, lowered, into);
        self.contracts.refuse_before(node.span.end);
    }

    fn statement(&mut self, node: &Node, sink: Sink, into: &mut Vec<Stmt>) {
        self.descend(node, |this, node| this.plain_statement(node, &mut Above::default(), sink, into));
    }

    pub(super) fn block(&mut self, node: &Node, sink: Sink) -> Vec<Stmt> {
        let mut block = Vec::new();
        self.statement(node, sink, &mut block);
        block
    }

    /// A form that is a statement in the core, where a value is wanted.
    pub(super) fn statement_value(&mut self, node: &Node) -> ExprKind {
        let (name, mut block) = (self.sugar.fresh("value"), Vec::new());
        self.plain_statement(node, &mut Above::default(), Sink::Bind(&name), &mut block);
        let binds = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Assign(Pattern::Bind(bound), _) if *bound == name);
        let nests = |stmt: &Stmt| matches!(stmt.kind, StmtKind::If(..) | StmtKind::Try(_) | StmtKind::Role(..));
        let value = match block.pop_if(|last| binds(last)) {
            Some(Stmt { kind: StmtKind::Assign(_, value), .. }) => value,
            _ if block.iter().any(|stmt| binds(stmt) || nests(stmt)) => Expr::new(node.span, ExprKind::Var(name)),
            _ => Expr::new(node.span, ExprKind::Nothing),
        };
        if block.is_empty() { value.kind } else { ExprKind::Block(block, Box::new(value)) }
    }

    fn plain_statement(&mut self, node: &Node, above: &mut Above, sink: Sink, into: &mut Vec<Stmt>) {
        let span = node.span;
        let mut repetition = |this: &mut Self, head, body| {
            let (body, contract) = (this.block(body, Sink::Discard), std::mem::take(&mut above.loop_contract));
            let kind = StmtKind::Loop(Box::new(Loop { head, body, otherwise: Vec::new(), contract }));
            into.push(Stmt { span, kind });
            sink.receive_null(span, into);
        };
        let kind = match &*node.kind {
            Kind::For(variable, over, body) => {
                let variable = variable.as_symbol().cloned().unwrap_or_default();
                self.shadow(&variable);
                let head = LoopHead::For(Pattern::Bind(variable), self.expression(over));
                return repetition(self, head, body);
            }
            Kind::While(condition, body) => {
                let head = LoopHead::While(self.expression(condition));
                return repetition(self, head, body);
            }
            Kind::Braces(items) => return self.braces(span, items, sink, into),
            Kind::Steps(items) => {
                for (at, item) in items.iter().enumerate() {
                    self.statement(item, if at + 1 == items.len() { sink } else { Sink::Discard }, into);
                }
                return;
            }
            _ if let Some((arrow, target, value)) = node.as_assignment() => {
                let value = self.assigned_value(target, value, above.contract.take());
                return self.assignment(span, target, value, arrow == "<<-", sink, into);
            }
            Kind::If(condition, then, otherwise) => {
                let otherwise = otherwise.clone().unwrap_or_else(|| Node::new(span, Kind::Null));
                StmtKind::If(self.expression(condition), self.block(then, sink), self.block(&otherwise, sink))
            }
            Kind::Break => StmtKind::Break,
            Kind::Next => StmtKind::Continue,
            _ => match Primitive::of(node) {
                Some((Primitive::Return, [value])) => return self.statement(&value.value, Sink::Return, into),
                Some((Primitive::Invisible, [value])) => {
                    return self.statement(&value.value, if sink == Sink::Show { Sink::Discard } else { sink }, into);
                }
                Some((Primitive::Raise, [message])) => StmtKind::Raise(Some(self.expression(&message.value))),
                Some((Primitive::Try, [body, rest @ ..])) => self.attempt(&body.value, rest, sink),
                Some((Primitive::Assert, conditions)) => {
                    for Arg { value, .. } in conditions {
                        let holds = self.expression(&Node::library_call(value.span, "all", [value.clone()]));
                        into.push(Stmt { span: value.span, kind: StmtKind::Assert(holds) });
                    }
                    return sink.receive_null(span, into);
                }
                _ => return sink.receive(self.plain_expression(node), into),
            },
        };
        into.push(Stmt { span, kind });
    }

    fn braces(&mut self, span: Span, items: &[Node], sink: Sink, into: &mut Vec<Stmt>) {
        let Some((last, before)) = items.split_last() else {
            into.extend(self.contracts.closing(span.end, 0));
            return sink.receive_null(span, into);
        };
        before.iter().for_each(|item| self.annotated(item, Sink::Discard, into));
        // A claim after the last expression runs before the function returns.
        let next_comment = self.comments.get(self.comments.partition_point(|comment| comment.start < last.span.end));
        if sink == Sink::Return && next_comment.is_some_and(|comment| span.contains(*comment)) {
            let name = self.sugar.fresh("value");
            self.annotated(last, Sink::Bind(&name), into);
            into.extend(self.contracts.closing(span.end, 0));
            return sink.receive(Expr::new(last.span, ExprKind::Var(name)), into);
        }
        self.annotated(last, sink, into);
        into.extend(self.contracts.closing(span.end, 0));
    }

    /// `tryCatch(body, class = handler, finally = cleanup)`.
    fn attempt(&mut self, body: &Node, rest: &[Arg], sink: Sink) -> StmtKind {
        let mut attempt = Try { body: self.block(body, sink), handlers: vec![], otherwise: vec![], finally: vec![] };
        for Arg { name: class, value } in rest {
            let Some(class) = class else { continue };
            if class == "finally" {
                attempt.finally = self.block(value, Sink::Discard);
                continue;
            }
            let name = self.sugar.fresh("condition");
            let condition = Arg::positional(Node::symbol(value.span, name.clone()));
            let body = self.block(&Node::new(value.span, Kind::Call(value.clone(), vec![condition])), sink);
            let catches = (!matches!(class.as_str(), "error" | "condition"))
                .then(|| Expr::new(value.span, ExprKind::Text(class.clone())));
            attempt.handlers.push(Handler { catches, name: Some(name), body });
        }
        StmtKind::Try(Box::new(attempt))
    }
}

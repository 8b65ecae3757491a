//! Writes the types that were found into the program.

use rustc_hash::FxHashMap;
use statproof_core::{Expr, ExprKind, Function, NodeMut, Span, Stmt, StmtKind, Type};

pub(super) fn fill(mut node: NodeMut, found: &FxHashMap<Span, Vec<Option<Type>>>) {
    let complete = |span: Span, slots: Vec<&mut Option<Type>>| {
        for (slot, inferred) in slots.into_iter().zip(found.get(&span).into_iter().flatten()) {
            // A stated variable may turn out to be a definite type; a type that is stated in full stays.
            *slot = inferred.clone().or(slot.take());
        }
    };
    let mut clauses: Vec<&mut Expr> = Vec::new();
    match &mut node {
        NodeMut::Expr(Expr { span, kind: ExprKind::Quantified(_, variables, _) }) => {
            complete(*span, variables.iter_mut().map(|variable| &mut variable.1).collect());
        }
        NodeMut::Expr(Expr { kind: ExprKind::Function(function), .. }) => {
            let Function { name_span, params, returns, contract, .. } = std::sync::Arc::make_mut(function);
            complete(*name_span, params.iter_mut().map(|param| &mut param.annotation).chain([returns]).collect());
            if let Some(contract) = contract {
                clauses.extend(contract.requires.iter_mut().chain(&mut contract.ensures).map(|x| &mut x.expr));
            }
        }
        NodeMut::Stmt(Stmt { kind: StmtKind::Claim(clause) | StmtKind::Assume(clause), .. }) => {
            clauses.push(&mut clause.expr)
        }
        NodeMut::Stmt(Stmt { kind: StmtKind::Loop(repeat), .. }) => {
            clauses.extend(repeat.contract.invariants.iter_mut().map(|clause| &mut clause.expr));
        }
        _ => {}
    }
    clauses.into_iter().for_each(|clause| fill(NodeMut::Expr(clause), found));
    node.parts(&mut |part| fill(part, found));
}

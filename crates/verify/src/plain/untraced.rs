//! Thresholds on p-values that were saved and read again, typed in, or passed through code that is not followed.

use rustc_hash::FxHashSet;
use statproof_core::{Expr, ExprKind, Node, Number, Operator, Span};
use statproof_report::{Finding, Rule};

use super::phrases::{has, name_words};
use super::wording;
use crate::context::File;

/// A family of tests on whose p-values no decision was seen.
pub struct Unjudged {
    pub tests: Span,
    pub description: String,
    pub harm: String,
    pub fix: String,
}

/// In a file that corrects nothing, a threshold on what is called a p-value is taken to be one on that family.
/// `traced` holds the comparisons whose p-values are known.
pub fn threshold_on(file: &File, family: Unjudged, traced: &FxHashSet<Span>) -> Option<Finding> {
    let (mut found, mut corrects, mut masked) = (None, false, Span::default());
    let mut visit = |Expr { kind, span }: &Expr| match kind {
        ExprKind::Within(..) => masked = *span,
        ExprKind::Binary(Operator::Less | Operator::LessEqual | Operator::Greater | Operator::GreaterEqual, a, b) => {
            // A variable of that name is more likely to hold the p-value of some other call.
            let is_column =
                |side: &Expr| is_p_value(side) && (masked.contains(*span) || !matches!(side.kind, ExprKind::Var(_)));
            if (is_column(a) && is_level(b) || is_column(b) && is_level(a))
                && !traced.contains(span)
                && !wording::names_assumption(line_of(file.source, *span))
            {
                found.get_or_insert(*span);
            }
        }
        ExprKind::Var(name) | ExprKind::Library(name) | ExprKind::Field(_, name) | ExprKind::Text(name) => {
            corrects |= has(&name_words(name), CORRECTS)
        }
        _ => {}
    };
    for statement in &file.program.body {
        Node::Stmt(statement).walk(&mut |node| {
            if let Node::Expr(expr) = node {
                visit(expr);
            }
            true
        });
    }
    let span = found.filter(|_| !corrects)?;
    let message = format!("{} not corrected, and `{}` seems to judge them", family.description, span.text(file.source));
    Some(
        Finding::warning(Rule::Multiplicity, span, message)
            .related(family.tests, "tested here")
            .note(family.harm)
            .fix(family.fix),
    )
}

const CORRECTS: &str = "bonf| holm|sidak| fdr| bh |benjamini|hochberg| padj| adj | p adjust| adjusted\
    | adjust p| multipletests| qvalue| corrected";

fn line_of(source: &str, span: Span) -> &str {
    &source[source[..span.start as usize].rfind('\n').unwrap_or(0)..span.end as usize]
}

fn is_p_value(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Var(name) => wording::p_name(name).is_some(),
        ExprKind::Field(_, name) | ExprKind::Text(name) => wording::p_name(name).is_some(),
        ExprKind::Call(callee, given) => {
            matches!((&callee.kind, &given[..]), (ExprKind::Field(_, name), [column]) if name == "col" && is_p_value(&column.value))
        }
        ExprKind::Index(_, whole, keys) => {
            keys.iter().find(|key| matches!(key.kind, ExprKind::Text(_))).map_or_else(|| is_p_value(whole), is_p_value)
        }
        _ => false,
    }
}

fn is_level(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Real(level) => [20, 100].iter().any(|&over| *level == Number::ratio(1, over)),
        ExprKind::Var(name) => name.eq_ignore_ascii_case("alpha"),
        _ => false,
    }
}

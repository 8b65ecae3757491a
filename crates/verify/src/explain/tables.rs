//! Findings about samples that are rows of a table.

use std::mem::discriminant;

use statproof_core::{Span, Statistics};
use statproof_logic::term::{Rows, Tabular, Term};
use statproof_logic::theory::{Ground, Requirement, Scope};

use statproof_report::{Finding, Rule};

use crate::context::Context;

impl Context<'_> {
    /// For a sample that is one level of a column of labels: the values of all levels, and those labels.
    pub fn split_by_level(&self, sample: Term) -> Option<[Term; 2]> {
        let t = self.t;
        let placed = t.placement(sample);
        let conditions = t.conjuncts(placed.rows.condition);
        let pinned = |&condition: &Term| {
            let is_pinned = |&x: &Term| t.as_tabular(Tabular::Column, x).is_some() && t.pinned(condition, x).is_some();
            Some((condition, t.itemwise_leaves(condition).into_iter().find(is_pinned)?))
        };
        // The condition that a test's samples do not share is the one that tells them apart.
        let others = self.theory.trace.history.iter().flat_map(|event| t.tests_in(&[crate::context::carrier(event)]));
        let siblings = others.map(|test| t.samples(test)).find(|all| all.contains(&sample)).unwrap_or_default();
        let is_shared = |condition: Term| {
            siblings.len() > 1
                && siblings.iter().all(|&x| t.conjuncts(t.placement(x).rows.condition).contains(&condition))
        };
        let (_, labels) = conditions.iter().filter_map(pinned).find(|&(condition, _)| !is_shared(condition))?;
        let rest: Vec<Term> = conditions.into_iter().filter(|&x| !t.itemwise_leaves(x).contains(&labels)).collect();
        let rows = Rows { condition: t.and(&rest), order: Term::NOTHING };
        Some([placed.values, labels].map(|whole| t.at_rows(whole, rows)))
    }
}

pub(super) fn pseudoreplication(context: &Context, callee: &str, span: Span, sample: Term, id: Term) -> Finding {
    let t = context.t;
    let name_of = |vector: Term| {
        let column = t.as_tabular(Tabular::Column, t.placement(vector).values)?;
        t.as_text(column[1])
    };
    let unit = t.as_text(id).unwrap_or_default();
    let table = t.table_of(sample).map_or_else(String::new, |table| context.show(table));
    let outcome = name_of(sample).unwrap_or("y");
    let keys = std::iter::once(unit).chain(context.split_by_level(sample).and_then(|[_, labels]| name_of(labels)));
    let keys: Vec<&str> = keys.collect();
    let averaged = match context.language().statistics {
        Statistics::RStats => format!("aggregate({outcome} ~ {}, {table}, mean)", keys.join(" + ")),
        _ => format!("{table}.groupby({keys:?}, as_index=False)[{outcome:?}].mean()"),
    };
    let message = format!("{callee} counts each row as an observation, but rows with the same `{unit}` are dependent");
    Finding::error(Rule::Pseudoreplication, span, message)
        .note("repeated measurements of one unit overstate the size of the sample, so the p-value is too small")
        .fix(format!("test one value for each `{unit}`, and state `sampled` of that table: {averaged}"))
}

pub(super) fn doubted_unit(context: &Context, callee: &str, span: Span, id: Term) -> Finding {
    let unit = context.t.as_text(id).unwrap_or_default();
    let message = format!("{callee} is given values that are not seen to be one for each `{unit}`");
    Finding::warning(Rule::Unsupported, span, message)
        .note(format!("a step that is not followed may make them from rows that share a `{unit}`"))
        .fix(format!(
            "average by `{unit}`; or, if no two share one, state it of the table or vector: #@ assume one_per_unit(...)"
        ))
}

/// Whether the finding about an earlier sample of the same column gives the cause: one `sampled` mends them all.
pub(super) fn is_told_already(scope: &Scope, test: Term, requirement: &Requirement) -> bool {
    let t = scope.theory.terms;
    let samples = t.samples(test);
    let &[first, _, ..] = samples else { return false };
    let (Some(own), Err(cause)) = (t.table_of(first).map(|_| t.placement(first)), scope.source(first)) else {
        return false;
    };
    let is_alike = |&sample: &Term| {
        let other = t.placement(sample);
        let fails_alike = scope.source(sample).is_err_and(|other| discriminant(&other) == discriminant(&cause));
        other.values == own.values && fails_alike && scope.exclude_each_other(own.rows, other.rows)
    };
    let is_later = requirement.ground == Ground::Design
        || requirement.ground == Ground::Sampled && requirement.sample != Some(first);
    is_later && samples[1..].iter().all(is_alike)
}

//! A unit's claims, assumptions, findings and derivations.

use maud::{Markup, html};

use super::listing::link;
use super::{prose, table};
use crate::proof::{ASSUMPTION_COLUMNS, CLAIM_COLUMNS, NO_REASON, OBLIGATION_COLUMNS};
use crate::{Finding, Source, Step, Unit};

/// Deeper steps start folded, and so do those with more premises.
const OPEN_DEPTH: usize = 3;
const OPEN_PREMISES: usize = 12;

pub fn summary(source: &Source, unit: &Unit) -> Markup {
    let claims = unit.claims.iter().map(|claim| {
        let [text, tests, family, adjustment, status] = claim.row(unit.verdict);
        let status = html! { (status) br; (link(source, claim.span)) };
        [html! { code { (text) } }, html! { (tests) }, html! { (family) }, html! { (adjustment) }, status]
    });
    let assumptions = unit.assumptions.iter().map(|assumption| {
        let reason =
            html! { @if let Some(reason) = &assumption.reason { (reason) } @else { span.quiet { (NO_REASON) } } };
        [html! { code { (assumption.text) } }, reason, link(source, assumption.span)]
    });
    html! {
        section.unit {
            h2 { code { (unit.name) } " " span.verdict.(unit.verdict.name()) { (unit.verdict.name()) } }
            (table("claims", CLAIM_COLUMNS, claims))
            (table("obligations", OBLIGATION_COLUMNS, unit.obligation_rows(source).map(|row| row.map(|cell| html! { (cell) }))))
            (table("assumptions", ASSUMPTION_COLUMNS, assumptions))
            @for each in &unit.findings { (finding(source, each)) }
        }
    }
}

fn finding(source: &Source, finding: &Finding) -> Markup {
    html! {
        .finding.(finding.severity.name()) {
            p {
                strong { (finding.severity.name()) ", " (finding.rule.name()) ": " }
                (prose(&finding.message)) " " (link(source, finding.span))
            }
            @for note in &finding.notes { p { (prose(note)) } }
            @if let Some(fix) = &finding.fix { p { strong { "Fix: " } (prose(fix)) } }
        }
    }
}

pub fn derivations(source: &Source, unit: &Unit) -> Markup {
    html! {
        @if !unit.claims.is_empty() { h3 { code { (unit.name) } } }
        @for claim in &unit.claims {
            @match &claim.derivation {
                Some(root) => (step(source, root, 0)),
                None => .step { span.rule.refuted { "not proved" } code { (claim.claim) } " " (link(source, claim.span)) },
            }
        }
    }
}

fn step(source: &Source, node: &Step, depth: usize) -> Markup {
    let line = html! {
        span.rule { (node.rule) } code { (node.conclusion) }
        @if let Some(span) = node.span { " " (link(source, span)) }
    };
    html! {
        @if node.premises.is_empty() {
            .step { (line) }
        } @else {
            details open[depth < OPEN_DEPTH && node.premises.len() <= OPEN_PREMISES] {
                summary.step { (line) }
                .premises { @for premise in &node.premises { (step(source, premise, depth + 1)) } }
            }
        }
    }
}

//! A unit's claims, assumptions, findings and derivations.

use maud::{Markup, html};

use super::listing::link;
use super::{prose, table, unit_name};
use crate::proof::{ASSUMPTION_COLUMNS, CLAIM_COLUMNS, abridged};
use crate::{Finding, Source, Step, Unit};

/// Deeper steps start folded, and so do those with more premises.
const OPEN_DEPTH: usize = 3;
const OPEN_PREMISES: usize = 12;

pub fn summary(source: &Source, unit: &Unit) -> Markup {
    let claims = unit.claims.iter().map(|claim| {
        let [text, tests, family, adjustment, status] = claim.row(source, unit.verdict);
        let status = html! { (status) br; (link(source, claim.span)) };
        [html! { code { (text) } }, html! { (tests) }, html! { (family) }, html! { (adjustment) }, status]
    });
    let assumptions = unit.assumptions.iter().map(|assumption| {
        let reason = html! {
            @if let Some(reason) = &assumption.reason { (reason) } @else { span.quiet { (assumption.in_place_of_reason()) } }
        };
        let text = match assumption.in_words() {
            Some((subject, words)) => html! { code { (subject) } ": " (words) },
            None => html! { code { (assumption.text) } },
        };
        [text, reason, link(source, assumption.span)]
    });
    // Times would make the page differ from run to run.
    let obligations = unit
        .obligations
        .iter()
        .map(|row| [html! { (row.kind) }, html! { (row.status.name()) }, html! { (row.by) }, link(source, row.span)]);
    html! {
        section.unit {
            h2 { (unit_name(&unit.name)) " " span.verdict.(unit.verdict.name()) { (unit.verdict.name()) } }
            (table("claims", CLAIM_COLUMNS, claims))
            (table("obligations", ["Obligation", "Status", "By", "Place"], obligations))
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
        @if !unit.claims.is_empty() { h3 { (unit_name(&unit.name)) } }
        @for claim in &unit.claims {
            @match &claim.derivation {
                Some(root) => (step(source, root, 0)),
                None => .step { span.rule.refuted { "not proved" } code { (claim.headline(source)) } " " (link(source, claim.span)) },
            }
        }
    }
}

fn step(source: &Source, node: &Step, depth: usize) -> Markup {
    let short = abridged(&node.conclusion);
    let line = html! {
        span.rule { (node.rule) } code title=[short.is_some().then_some(&node.conclusion)] { (short.as_ref().unwrap_or(&node.conclusion)) }
        @if let Some(span) = node.span { " " (link(source, span)) }
    };
    html! {
        @if node.premises.is_empty() {
            .step { (line) }
        } @else {
            details open[depth < OPEN_DEPTH && node.premises.len() <= OPEN_PREMISES] {
                summary.step { (line) }
                .premises {
                    @if short.is_some() { details { summary.step.quiet { "in full" } .step { code { (node.conclusion) } } } }
                    @for premise in &node.premises { (step(source, premise, depth + 1)) }
                }
            }
        }
    }
}

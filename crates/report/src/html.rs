//! One self-contained page for a paper's appendix. It holds no script, and loads nothing.

mod charts;
mod evidence;
mod glossary;
mod listing;
mod units;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{FileReport, PUBLISHED_RULES};
pub use evidence::*;

/// The claims and proofs of a file, and what running it showed.
pub fn page(file: &FileReport, evidence: Option<&Evidence>) -> String {
    let source = &file.source;
    let has_proofs = file.units.iter().any(|unit| !unit.claims.is_empty());
    let subject = if has_proofs || file.units.iter().all(|unit| unit.obligations.is_empty()) {
        "Statistical claims of "
    } else {
        "Contracts of "
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (subject) (source.path) }
                style { (PreEscaped(include_str!("html/style.css"))) }
            }
            body {
                (heading(subject, file))
                @for unit in &file.units { (units::summary(source, unit)) }
                @if let Some(evidence) = evidence { (evidence.section(source)) }
                section {
                    h2 { @if has_proofs { "Proofs and source" } @else { "Source" } }
                    .beside[has_proofs] {
                        .proofs { @for unit in &file.units { (units::derivations(source, unit)) } }
                        (listing::listing(file))
                    }
                }
                (glossary::glossary(file))
            }
        }
    };
    page.into_string() + "\n"
}

fn heading(subject: &str, file: &FileReport) -> Markup {
    html! {
        header {
            h1 { (subject) code { (file.source.path) } }
            p.quiet {
                "statproof " (env!("CARGO_PKG_VERSION")) ", " (file.calculus()) " calculus. "
                "A proof shows that the claims follow from the listed assumptions, not that the assumptions are true."
            }
            @if file.published_rules { p.finding.warning { "This file was " (PUBLISHED_RULES) "." } }
            @if file.units.is_empty() { p { "No hypothesis tests or contracts were found." } }
        }
    }
}

fn unit_name(name: &str) -> Markup {
    html! { @if name == "<module>" { "Top-level code" } @else { code { (name) } } }
}

/// Messages set code between backticks.
fn prose(text: &str) -> Markup {
    html! {
        @for (index, piece) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

/// Nothing where there are no rows.
fn table<const N: usize>(class: &str, headings: [&str; N], rows: impl Iterator<Item = [Markup; N]>) -> Markup {
    let mut rows = rows.peekable();
    html! {
        @if rows.peek().is_some() {
            .scrolls { table class=(class) {
                thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
                tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
            } }
        }
    }
}

//! Proofs for the terminal: the table of claims, then their derivations.

use std::fmt::Write;

use anstyle::Style;

use crate::text::Text;
use crate::{Assumption, ClaimReport, FileReport, Source, Step, Unit, Verdict};

pub const ASSUMPTION_COLUMNS: [&str; 3] = ["Assumption", "Reason", "Place"];

pub const CLAIM_COLUMNS: [&str; 5] = ["Claim", "Test", "Family", "Adjustment", "Status"];

const OBLIGATION_COLUMNS: [&str; 6] = ["Function", "Obligation", "Place", "Status", "By", "Time"];

/// A longer formula is a wall of text.
const READABLE_LETTERS: usize = 160;
/// Wrapping a cell takes time with the square of its longest word.
const MAX_CELL_LETTERS: usize = 4_000;

/// The start of a formula that is too long to read.
pub fn abridged(formula: &str) -> Option<String> {
    formula.char_indices().nth(READABLE_LETTERS).map(|(end, _)| format!("{} ...", &formula[..end]))
}

impl Assumption {
    /// The subject and the rest, where it is `subject: words` rather than a formula.
    pub(crate) fn in_words(&self) -> Option<(&str, &str)> {
        self.text
            .split_once(": ")
            .filter(|(subject, _)| subject.chars().all(|it| it.is_alphanumeric() || "_. ".contains(it)))
    }

    pub(crate) fn in_place_of_reason(&self) -> &'static str {
        if self.in_words().is_some() && !self.text.starts_with("role ") { "needed by the method" } else { "none given" }
    }
}

impl Unit {
    /// The rows under [`OBLIGATION_COLUMNS`].
    fn obligation_rows(&self, source: &Source) -> impl Iterator<Item = [String; 6]> {
        self.obligations.iter().map(|row| {
            let (place, time) = (source.place(row.span.start), format!("{:.1} ms", row.time.as_secs_f64() * 1e3));
            [self.name.clone(), row.kind.clone(), place.to_string(), row.status.name().into(), row.by.clone(), time]
        })
    }
}

impl ClaimReport {
    /// The claim with its values filled in, or as it is written where that would be too long to read.
    pub(crate) fn headline(&self, source: &Source) -> String {
        let written = source.text[source.range(self.span)].replace("#@", " ");
        let written = written.split_whitespace().collect::<Vec<_>>().join(" ");
        match abridged(&self.claim) {
            Some(short) if written.is_empty() || written.len() > self.claim.len() => short,
            Some(_) if self.claim.starts_with("familywise(") && !written.contains("familywise(") => {
                format!("{written}, as one family with every other such decision")
            }
            Some(_) => written,
            None => self.claim.clone(),
        }
    }

    /// The claim's row of the table, under [`CLAIM_COLUMNS`].
    pub(crate) fn row(&self, source: &Source, verdict: Verdict) -> [String; 5] {
        let status = match self.derivation {
            None => "not proved",
            Some(_) if verdict == Verdict::Conditional => "conditional",
            Some(_) => "proved",
        };
        [self.headline(source), self.tests.join("\n"), self.family.clone(), self.adjustment.clone(), status.into()]
    }
}

impl Text {
    pub fn proofs(self, file: &FileReport) -> String {
        file.units.iter().map(|unit| self.proof(&file.source, unit)).collect::<Vec<_>>().join("\n")
    }

    fn proof(self, source: &Source, unit: &Unit) -> String {
        let mut out = self.verdict(source, unit);
        out += &self.table(CLAIM_COLUMNS, unit.claims.iter().map(|claim| claim.row(source, unit.verdict)));
        out += &self.table(OBLIGATION_COLUMNS, unit.obligation_rows(source));
        let assumptions = unit.assumptions.iter().map(|assumption| {
            let reason = assumption.reason.as_deref().unwrap_or(assumption.in_place_of_reason());
            [assumption.text.clone(), reason.into(), source.place(assumption.span.start).to_string()]
        });
        out += &self.table(ASSUMPTION_COLUMNS, assumptions);
        for root in unit.claims.iter().filter_map(|claim| claim.derivation.as_ref()) {
            let _ = write!(out, "\n{}", self.tree(source, root));
        }
        if !unit.findings.is_empty() {
            out += "\n";
        }
        out + &self.findings(source, unit)
    }

    /// Nothing where there are no rows.
    pub fn table<const N: usize>(self, headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
        let cut = |cell: String| match cell.char_indices().nth(MAX_CELL_LETTERS) {
            Some((end, _)) => format!("{} ...", &cell[..end]),
            None => cell,
        };
        let mut table = comfy_table::Table::new();
        table
            .load_preset(comfy_table::presets::UTF8_HORIZONTAL_ONLY)
            .set_header(headings)
            .add_rows(rows.map(|row| row.map(cut)));
        table.set_content_arrangement(comfy_table::ContentArrangement::Dynamic).set_width(120);
        if table.is_empty() { String::new() } else { format!("\n{}\n", table.trim_fmt()) }
    }

    fn tree(self, source: &Source, step: &Step) -> termtree::Tree<String> {
        let (bold, dim) = (self.style(Style::new().bold()), self.style(Style::new().dimmed()));
        let place = step.span.map(|span| format!(" {dim}({}){dim:#}", source.place(span.start))).unwrap_or_default();
        termtree::Tree::new(format!("{bold}{}{bold:#}: {}{place}", step.rule, step.conclusion))
            .with_multiline(true)
            .with_leaves(step.premises.iter().map(|premise| self.tree(source, premise)))
    }
}

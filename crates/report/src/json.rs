//! Results as JSON. Fields may be added within a version; none is removed or changes its meaning.

use serde::Serialize;
use statproof_core::Span;

use crate::{Assumption, ClaimReport, FileError, FileReport, Finding, Source, Step, Unit};

/// The document that `check` and `proof` print.
pub fn document(files: &[FileReport]) -> String {
    let document = Document { version: 1, files: files.iter().map(file).collect() };
    serde_json::to_string(&document).expect("the document has only text keys") + "\n"
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    files: Vec<JsonFile<'a>>,
}

#[derive(Serialize)]
struct JsonFile<'a> {
    path: &'a str,
    calculus: &'a str,
    units: Vec<JsonUnit<'a>>,
    errors: Vec<JsonError<'a>>,
}

/// All `null` where the whole file is meant.
#[derive(Default, Serialize)]
struct Region {
    cell: Option<usize>,
    line: Option<u32>,
    column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
}

#[derive(Serialize)]
struct JsonError<'a> {
    #[serde(flatten)]
    region: Region,
    message: &'a str,
    help: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonUnit<'a> {
    name: &'a str,
    cell: Option<usize>,
    line: u32,
    verdict: &'a str,
    has_contract: bool,
    assumptions: Vec<JsonAssumption<'a>>,
    findings: Vec<JsonFinding<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    claims: Vec<JsonClaim<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    obligations: Vec<JsonObligation<'a>>,
}

#[derive(Serialize)]
struct JsonObligation<'a> {
    kind: &'a str,
    #[serde(flatten)]
    region: Region,
    status: &'a str,
    by: &'a str,
    seconds: f64,
}

#[derive(Serialize)]
struct JsonAssumption<'a> {
    text: &'a str,
    reason: Option<&'a str>,
    #[serde(flatten)]
    region: Region,
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    rule: &'a str,
    severity: &'a str,
    #[serde(flatten)]
    region: Region,
    message: &'a str,
    notes: &'a [String],
    related: Vec<PlacedText<'a>>,
    fix: Option<&'a str>,
    edits: Vec<PlacedText<'a>>,
}

#[derive(Serialize)]
struct PlacedText<'a> {
    #[serde(flatten)]
    region: Region,
    text: &'a str,
}

#[derive(Serialize)]
struct JsonClaim<'a> {
    claim: &'a str,
    #[serde(flatten)]
    region: Region,
    proved: bool,
    tests: &'a [String],
    family: &'a str,
    adjustment: &'a str,
    derivation: Option<JsonStep<'a>>,
}

#[derive(Serialize)]
struct JsonStep<'a> {
    rule: &'a str,
    conclusion: &'a str,
    cell: Option<usize>,
    line: Option<u32>,
    premises: Vec<JsonStep<'a>>,
}

fn region(source: &Source, span: Span) -> Region {
    let (start, end) = (source.place(span.start), source.place(span.end));
    Region {
        cell: start.cell,
        line: Some(start.line),
        column: Some(start.column),
        end_line: Some(end.line),
        end_column: Some(end.column),
    }
}

fn file(file: &FileReport) -> JsonFile<'_> {
    let source = &file.source;
    JsonFile {
        path: &source.path,
        calculus: file.calculus(),
        units: file.units.iter().map(|each| unit(source, each)).collect(),
        errors: file.errors.iter().map(|each| error(source, each)).collect(),
    }
}

fn error<'a>(source: &Source, error: &'a FileError) -> JsonError<'a> {
    let region = error.span.map(|span| region(source, span)).unwrap_or_default();
    JsonError { region, message: &error.message, help: error.help.as_deref() }
}

fn unit<'a>(source: &Source, unit: &'a Unit) -> JsonUnit<'a> {
    let place = source.place(unit.span.start);
    JsonUnit {
        name: &unit.name,
        cell: place.cell,
        line: place.line,
        verdict: unit.verdict.name(),
        has_contract: unit.has_contract,
        assumptions: unit.assumptions.iter().map(|each| assumption(source, each)).collect(),
        findings: unit.findings.iter().map(|each| finding(source, each)).collect(),
        claims: unit.claims.iter().map(|each| claim(source, each)).collect(),
        obligations: unit.obligations.iter().map(|each| obligation(source, each)).collect(),
    }
}

fn obligation<'a>(source: &Source, row: &'a crate::ObligationReport) -> JsonObligation<'a> {
    let (region, seconds) = (region(source, row.span), row.time.as_secs_f64());
    JsonObligation { kind: &row.kind, region, status: row.status.name(), by: &row.by, seconds }
}

fn assumption<'a>(source: &Source, Assumption { text, reason, span }: &'a Assumption) -> JsonAssumption<'a> {
    JsonAssumption { text, reason: reason.as_deref(), region: region(source, *span) }
}

fn finding<'a>(source: &Source, finding: &'a Finding) -> JsonFinding<'a> {
    let placed = |span: Span, text: &'a str| PlacedText { region: region(source, span), text };
    JsonFinding {
        rule: finding.rule.name(),
        severity: finding.severity.name(),
        region: region(source, finding.span),
        message: &finding.message,
        notes: &finding.notes,
        related: finding.related.iter().map(|(span, label)| placed(*span, label)).collect(),
        fix: finding.fix.as_deref(),
        edits: finding.edits.iter().map(|edit| placed(edit.span, &edit.text)).collect(),
    }
}

fn claim<'a>(source: &Source, claim: &'a ClaimReport) -> JsonClaim<'a> {
    JsonClaim {
        claim: &claim.claim,
        region: region(source, claim.span),
        proved: claim.derivation.is_some(),
        tests: &claim.tests,
        family: &claim.family,
        adjustment: &claim.adjustment,
        derivation: claim.derivation.as_ref().map(|root| step(source, root)),
    }
}

fn step<'a>(source: &Source, node: &'a Step) -> JsonStep<'a> {
    let place = node.span.map(|span| source.place(span.start));
    JsonStep {
        rule: &node.rule,
        conclusion: &node.conclusion,
        cell: place.and_then(|place| place.cell),
        line: place.map(|place| place.line),
        premises: node.premises.iter().map(|premise| step(source, premise)).collect(),
    }
}

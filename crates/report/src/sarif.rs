//! Findings as SARIF 2.1.0, for code scanning services.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use statproof_core::Span;

use crate::{FileError, FileReport, Finding, Rule, Source};

const NOT_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn log(files: &[FileReport]) -> String {
    let results: Vec<_> =
        files.iter().flat_map(|file| file.findings().map(|finding| result(&file.source, finding))).collect();
    let notifications: Vec<_> =
        files.iter().flat_map(|file| file.errors.iter().map(|error| notification(&file.source, error))).collect();
    let rules: Vec<_> = Rule::ALL.iter().map(|&each| rule(each)).collect();
    let calculus = files.iter().max_by_key(|file| file.published_rules).map(FileReport::calculus);
    let log = json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "statproof", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "invocations": [{
                "executionSuccessful": notifications.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "unicodeCodePoints",
            "properties": {"calculus": calculus},
            "results": results,
        }],
    });
    format!("{log}\n")
}

fn rule(rule: Rule) -> Value {
    json!({
        "id": rule.name(),
        "shortDescription": {"text": rule.summary()},
        "help": {"text": rule.manual(), "markdown": rule.manual()},
    })
}

fn result(source: &Source, finding: &Finding) -> Value {
    let related = finding.related.iter().enumerate().map(|(id, (span, label))| {
        json!({"id": id, "physicalLocation": location(source, Some(*span)), "message": {"text": label}})
    });
    let mut result = json!({
        "ruleId": finding.rule.name(),
        "level": finding.severity.name(),
        "message": message(source, Some(finding.span), &finding.in_full()),
        "locations": [{"physicalLocation": location(source, Some(finding.span))}],
        "relatedLocations": related.collect::<Vec<_>>(),
    });
    if !finding.edits.is_empty() && source.cells.is_empty() {
        let replacements = finding
            .edits
            .iter()
            .map(|edit| json!({"deletedRegion": region(source, edit.span), "insertedContent": {"text": edit.text}}));
        result["fixes"] = json!([{
            "description": {"text": finding.fix.as_ref().unwrap_or(&finding.message)},
            "artifactChanges": [{"artifactLocation": artifact(source), "replacements": replacements.collect::<Vec<_>>()}],
        }]);
    }
    result
}

fn notification(source: &Source, error: &FileError) -> Value {
    json!({
        "level": "error",
        "message": message(source, error.span, &error.in_full()),
        "locations": [{"physicalLocation": location(source, error.span)}],
    })
}

/// SARIF has no cells, so a notebook's places go into the message.
fn message(source: &Source, span: Option<Span>, text: &str) -> Value {
    match span.map(|span| source.place(span.start)).filter(|place| place.cell.is_some()) {
        Some(place) => json!({"text": format!("{place}: {text}")}),
        None => json!({"text": text}),
    }
}

fn location(source: &Source, span: Option<Span>) -> Value {
    let region = span.filter(|_| source.cells.is_empty()).map_or(json!({"startLine": 1}), |span| region(source, span));
    json!({"artifactLocation": artifact(source), "region": region})
}

fn artifact(source: &Source) -> Value {
    let path = source.path.replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    json!({"uri": format!("{scheme}{}", utf8_percent_encode(&path, NOT_IN_PATHS))})
}

fn region(source: &Source, span: Span) -> Value {
    let (start, end) = (source.place(span.start), source.place(span.end));
    json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column})
}

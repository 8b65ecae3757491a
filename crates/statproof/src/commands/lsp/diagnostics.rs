//! Findings in the protocol's terms.

use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString};
use lsp_types::{PublishDiagnosticsParams, Uri};
use statproof_core::Span;
use statproof_report::{Finding, Severity};

use super::document::Document;

/// One list for every part, so that an empty one clears what was shown.
pub fn of_parts(document: &Document) -> Vec<PublishDiagnosticsParams> {
    let report = &document.analysis().report;
    let errors = report
        .errors
        .iter()
        .map(|error| placed(document, error.span.unwrap_or_default(), DiagnosticSeverity::ERROR, error.in_full()));
    let all: Vec<_> = errors.chain(report.findings().map(|finding| of_finding(document, finding))).flatten().collect();
    let list = |uri: &Uri| all.iter().filter(|(part, _)| part == uri).map(|(_, found)| found.clone()).collect();
    let items = document.parts().iter().map(|part| &part.item);
    items.map(|item| PublishDiagnosticsParams::new(item.uri.clone(), list(&item.uri), Some(item.version))).collect()
}

pub fn of_finding(document: &Document, finding: &Finding) -> Option<(Uri, Diagnostic)> {
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    };
    let related = finding.related.iter().filter_map(|(span, label)| {
        Some(DiagnosticRelatedInformation { location: document.location(*span)?, message: label.clone() })
    });
    let (uri, diagnostic) = placed(document, finding.span, severity, finding.in_full())?;
    let code = Some(NumberOrString::String(finding.rule.name().into()));
    Some((uri, Diagnostic { code, related_information: Some(related.collect()), ..diagnostic }))
}

fn placed(document: &Document, span: Span, severity: DiagnosticSeverity, message: String) -> Option<(Uri, Diagnostic)> {
    let location = document.location(span)?;
    let source = Some("statproof".into());
    Some((location.uri, Diagnostic::new(location.range, Some(severity), None, source, message, None, None)))
}

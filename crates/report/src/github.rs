//! Findings as workflow commands, which GitHub Actions shows beside the changed lines.

use statproof_core::Span;

use crate::{FileReport, Severity, Source};

pub fn annotations(file: &FileReport) -> String {
    let source = &file.source;
    let errors = file.errors.iter().map(|error| command("error", "statproof", source, error.span, &error.in_full()));
    let findings = file.findings().map(|finding| {
        let level = if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
        command(level, &format!("statproof ({})", finding.rule.name()), source, Some(finding.span), &finding.in_full())
    });
    errors.chain(findings).collect()
}

fn command(level: &str, title: &str, source: &Source, span: Option<Span>, message: &str) -> String {
    let (region, prefix) = match span.map(|span| (source.place(span.start), source.place(span.end))) {
        None => Default::default(),
        // A cell's lines are not the lines of the JSON file that GitHub shows.
        Some((start, _)) if start.cell.is_some() => (String::new(), format!("{start}: ")),
        // GitHub takes columns only within one line.
        Some((start, end)) if start.line != end.line => {
            (format!(",line={},endLine={}", start.line, end.line), String::new())
        }
        Some((start, end)) => {
            (format!(",line={},col={},endColumn={}", start.line, start.column, end.column), String::new())
        }
    };
    let path = escaped(&source.path).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} title={title},file={path}{region}::{prefix}{}\n", escaped(message))
}

fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

//! A finding's own edits, and in plain code the comment that silences it.

use std::collections::HashMap;

use lsp_types::{CodeAction, CodeActionKind, CodeActionOrCommand, Range, TextEdit, Uri, WorkspaceEdit};
use statproof_report::{Edit, Finding};

use super::diagnostics;
use super::document::Document;
use crate::placement::{Gap, TopLevel};

pub fn within(document: &Document, uri: &Uri, range: Range) -> Vec<CodeActionOrCommand> {
    let analysis = document.analysis();
    let top_level = std::cell::LazyCell::new(|| TopLevel::of(&analysis.programs));
    let mut actions = Vec::new();
    for unit in &analysis.report.units {
        for finding in &unit.findings {
            let Some((part, diagnostic)) = diagnostics::of_finding(document, finding) else { continue };
            if part != *uri
                || diagnostic.range.end.line < range.start.line
                || range.end.line < diagnostic.range.start.line
            {
                continue;
            }
            let action = |title: String, edits: &[Edit], preferred| CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic.clone()]),
                edit: Some(workspace_edit(document, edits)),
                is_preferred: Some(preferred),
                ..CodeAction::default()
            };
            if !finding.edits.is_empty() {
                actions.push(action(title(finding), &finding.edits, true));
            }
            if !unit.has_contract
                && let Some(gap) = Gap::above(&top_level, &analysis.report.source, finding.span)
            {
                let rule = finding.rule.name();
                let comment = gap.insert(&format!("allow {rule} because \"TODO\""));
                actions.push(action(format!("Allow {rule} here, with a reason"), &[comment], false));
            }
        }
    }
    actions.into_iter().map(Into::into).collect()
}

fn title(finding: &Finding) -> String {
    finding.fix.as_deref().and_then(|fix| fix.lines().next()).unwrap_or(finding.rule.name()).into()
}

#[expect(clippy::mutable_key_type, reason = "the protocol's types key edits by `Uri`, whose hash never changes")]
fn workspace_edit(document: &Document, edits: &[Edit]) -> WorkspaceEdit {
    let mut changes = HashMap::<Uri, Vec<TextEdit>>::new();
    for edit in edits {
        if let Some(location) = document.location(edit.span) {
            changes.entry(location.uri).or_default().push(TextEdit::new(location.range, edit.text.clone()));
        }
    }
    WorkspaceEdit::new(changes)
}

//! `allow RULE because "..."`, and the `allow` setting: both silence findings in plain code only.

use statproof_core::{Allowance, Span};
use statproof_report::{Assumption, FileError, Finding, Rule, Severity, Unit, Verdict};

use crate::suggestion::guess_or;

pub fn rule(name: &str) -> Result<Rule, FileError> {
    Rule::named(name).ok_or_else(|| {
        let guess = guess_or(name, Rule::ALL.iter().map(|rule| rule.name()), "`statproof explain` lists the rules");
        FileError::new(format!("there is no rule `{name}`")).with_help(guess)
    })
}

/// An error for each allowance that names no rule.
pub fn unknown_rules(allowances: &[Allowance]) -> Vec<FileError> {
    let error =
        |allowance: &Allowance| Some(FileError { span: Some(allowance.rule_span), ..rule(&allowance.rule).err()? });
    allowances.iter().filter_map(error).collect()
}

pub fn apply(unit: &mut Unit, allowances: &[Allowance], everywhere: &[Rule]) {
    let allowance_for = |finding: &Finding| allowances.iter().find(|allowance| covers(allowance, finding));
    if unit.has_contract {
        for finding in unit.findings.iter_mut().filter(|finding| allowance_for(finding).is_some()) {
            finding.notes.push("`allow` silences findings in plain code only, and this code has a contract".into());
        }
        return;
    }
    let reported = unit.findings.len();
    unit.findings.retain(|finding| {
        let (reason, span) = match allowance_for(finding) {
            Some(allowance) => (allowance.reason.clone(), allowance.rule_span),
            None if everywhere.contains(&finding.rule) => ("the settings allow it".into(), finding.span),
            None => return true,
        };
        // What was waved through stays on the record, among the things that the conclusions rest on.
        let entry = Assumption { text: format!("allow {}", finding.rule.name()), reason: Some(reason), span };
        if !unit.assumptions.iter().any(|other| other.text == entry.text && other.reason == entry.reason) {
            unit.assumptions.push(entry);
        }
        false
    });
    let still_refuted = unit.findings.iter().any(|finding| finding.severity == Severity::Error);
    if unit.verdict == Verdict::Refuted && unit.findings.len() < reported && !still_refuted {
        let in_the_dark = |finding: &Finding| finding.rule == Rule::Unsupported && finding.severity > Severity::Note;
        unit.verdict = if unit.findings.iter().any(in_the_dark) { Verdict::Unknown } else { Verdict::Conditional };
    }
}

/// An allowance may stand above any statement that the finding points at.
fn covers(allowance: &Allowance, finding: &Finding) -> bool {
    let within = |span: Span| allowance.covers.contains(span);
    allowance.rule == finding.rule.name()
        && (within(finding.span) || finding.related.iter().any(|(span, _)| within(*span)))
}

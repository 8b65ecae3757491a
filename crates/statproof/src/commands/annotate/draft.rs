//! Turns what the verifier assumed and claimed for plain code into `#@` clauses.

use std::collections::HashSet;

use statproof_core::Span;

use crate::analysis::Analysis;
use crate::placement::Gap;

/// One line to put into the source.
pub struct Comment {
    pub offset: u32,
    pub line: String,
    /// The assumption or claim, as the verifier put it.
    pub about: String,
}

/// In the order of the source.
pub fn comments(analysis: &Analysis) -> Vec<Comment> {
    let source = &analysis.report.source;
    let comment = |gap: Gap, clause: &str, about: &str| Comment {
        offset: gap.offset,
        line: gap.insert(clause).text,
        about: about.into(),
    };
    let above = |span: Span| Gap::above(&analysis.programs, source, span);
    let at_top_level = |span: Span| {
        let statements = analysis.programs.iter().flat_map(|program| &program.body);
        statements.filter(|top| top.span.contains(span)).find_map(|top| Gap::opening(source, top.span))
    };
    let mut declared = HashSet::new();
    let (mut populations, mut clauses) = (Vec::new(), Vec::new());
    for unit in analysis.report.units.iter().filter(|unit| !unit.has_contract) {
        for assumption in unit.assumptions.iter().filter(|assumption| assumption.reason.is_none()) {
            let text = &assumption.text;
            if !text.starts_with("population ") {
                let clause = format!("assume {text} because \"TODO\"");
                clauses.extend(above(assumption.span).map(|gap| comment(gap, &clause, text)));
            } else if declared.insert(text) {
                populations.extend(at_top_level(assumption.span).map(|gap| comment(gap, text, text)));
            }
        }
        for claim in &unit.claims {
            clauses.extend(above(claim.span).map(|gap| comment(gap, &format!("claim {}", claim.claim), &claim.claim)));
        }
    }
    let mut seen = HashSet::new();
    let mut comments: Vec<_> = populations.into_iter().chain(clauses).collect();
    comments.retain(|comment| !comment.about.contains('\n') && seen.insert((comment.offset, comment.line.clone())));
    comments.sort_by_key(|comment| comment.offset);
    comments
}

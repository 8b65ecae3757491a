//! Chooses the drafted clauses that can be written, and finds a line for each.

use std::collections::HashSet;

use statproof_core::Span;
use statproof_report::{DraftClause, DraftKind, Severity, Unit, Verdict};

use crate::analysis::Analysis;
use crate::placement::{Gap, TopLevel};

/// One line to put into the source.
#[derive(Clone)]
pub struct Comment {
    pub offset: u32,
    pub line: String,
    pub kind: DraftKind,
    /// The position of the unit that it was drafted for.
    pub unit: usize,
}

/// In the order of the source.
pub fn comments(analysis: &Analysis) -> Vec<Comment> {
    let source = &analysis.report.source;
    let top_level = TopLevel::of(&analysis.programs);
    let at_top_level = |span: Span| {
        top_level.around(span).filter(|top| top.span.contains(span)).find_map(|top| Gap::opening(source, top.span))
    };
    let mut comments = Vec::new();
    for (at, unit) in analysis.report.units.iter().enumerate() {
        // A claim would end the search for faults in plain code, so those are to be mended first.
        let is_sound = faults(unit) == 0 && unit.verdict == Verdict::Conditional;
        for DraftClause { kind, text, above } in
            unit.draft.iter().filter(|clause| source.included_at(clause.above.start).is_none())
        {
            let gap = match kind {
                DraftKind::Population => at_top_level(*above),
                DraftKind::Claim if !is_sound => None,
                _ => Gap::above(&top_level, source, *above),
            };
            comments.extend(gap.map(|gap| Comment {
                offset: gap.offset,
                line: gap.insert(text).text,
                kind: *kind,
                unit: at,
            }));
        }
    }
    comments.sort_by_key(|comment| (comment.offset, comment.kind));
    comments
}

/// Each population is declared once in a file, and each other clause stands once at a place.
pub fn distinct(comments: &[Comment]) -> Vec<Comment> {
    let mut seen = HashSet::new();
    let place = |comment: &Comment| (comment.kind != DraftKind::Population).then_some(comment.offset);
    comments.iter().filter(|comment| seen.insert((place(comment), comment.line.as_str()))).cloned().collect()
}

/// Errors and warnings.
pub fn faults(unit: &Unit) -> usize {
    unit.findings.iter().filter(|finding| finding.severity > Severity::Note).count()
}

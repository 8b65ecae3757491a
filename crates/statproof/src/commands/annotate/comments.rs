//! Finds a line for each drafted clause.

use std::collections::HashSet;

use statproof_report::{DraftClause, DraftKind, GUESS, Side, Source};

use crate::placement::{Gap, TopLevel};

/// One line to put into the source.
pub struct Comment {
    /// The start of the line that it stands beside.
    pub offset: u32,
    pub side: Side,
    pub line: String,
    kind: DraftKind,
    /// The position of the unit that it was drafted for.
    pub unit: usize,
}

pub struct Layout<'a> {
    pub source: &'a Source,
    pub top_level: TopLevel<'a>,
}

impl Layout<'_> {
    pub fn has_room_for(&self, clause: &DraftClause) -> bool {
        self.place(clause).is_some()
    }

    /// The line that a clause stands beside, with the clause's own indent.
    fn place(&self, clause: &DraftClause) -> Option<Gap<'_>> {
        let (source, at) = (self.source, clause.at);
        source.included_at(at.start).is_none().then_some(())?;
        if clause.kind == DraftKind::Population {
            let mut around = self.top_level.around(at).filter(|top| top.span.contains(at));
            return around.find_map(|top| Gap::opening(source, top.span));
        }
        let statement = Gap::statement(&self.top_level, source, at)?.span;
        let gap = Gap::opening(source, statement)?;
        if clause.side == Side::Above {
            return Some(gap);
        }
        let lines = source.whole_lines(statement);
        let rest = source.text.get(source.range(statement).end..lines.end).unwrap_or_default();
        // Another statement that starts on this line may go on, even inside a text.
        let rest = rest.trim_start_matches([' ', '\t', '\r', ';', ')']);
        let last_line = source.text[..lines.end].rfind('\n').map_or(0, |found| found + 1);
        (rest.is_empty() || rest.starts_with('#')).then_some(Gap { offset: last_line as u32, ..gap })
    }

    /// The clauses of each unit, in the order of the source. Each stands once at a place.
    pub fn comments(&self, clauses: &[&[DraftClause]]) -> Vec<Comment> {
        let comment = |unit: usize, clause: &DraftClause| {
            let (DraftClause { kind, text, side, .. }, Gap { offset, indent }) = (clause, self.place(clause)?);
            let because = if *kind == DraftKind::Assumption { format!(" because \"{GUESS}\"") } else { String::new() };
            Some(Comment { offset, side: *side, line: format!("{indent}#@ {text}{because}"), kind: *kind, unit })
        };
        let all = clauses.iter().enumerate().flat_map(|(unit, own)| own.iter().filter_map(move |it| comment(unit, it)));
        let mut comments: Vec<Comment> = all.collect();
        // Below a line, the clauses of an inner statement come first.
        let depth = |it: &Comment| std::cmp::Reverse(it.line.find('#'));
        comments.sort_by_key(|comment| (comment.offset, comment.side, depth(comment), comment.kind));
        let mut seen = HashSet::new();
        let place = |comment: &Comment| (comment.kind != DraftKind::Population).then_some(comment.offset);
        comments.retain(|comment| seen.insert((place(comment), comment.line.clone())));
        comments
    }
}

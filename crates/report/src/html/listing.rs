//! The source, line by line, and links into it.

use std::collections::HashMap;

use maud::{Markup, html};
use statproof_core::Span;

use crate::{FileReport, Severity, Source};

pub fn link(source: &Source, span: Span) -> Markup {
    html! { a.place href={ "#L" (source.line(span.start) + 1) } { (source.place(span.start)) } }
}

pub fn listing(file: &FileReport) -> Markup {
    let source = &file.source;
    let mut marks = HashMap::<u32, Severity>::new();
    for finding in file.findings() {
        let mark = marks.entry(source.line(finding.span.start)).or_insert(finding.severity);
        *mark = finding.severity.max(*mark);
    }
    let lines = source.text.split_inclusive('\n').scan(0, |next, text| {
        let start = std::mem::replace(next, *next + text.len() as u32);
        Some((source.line(start), source.place(start), text.trim_end_matches('\n')))
    });
    html! {
        .source tabindex="0" {
            @for (line, place, text) in lines {
                @if let Some(cell) = place.cell.filter(|_| place.line == 1) { .cell { "Cell " (cell) } }
                @let contract = text.trim_start().starts_with("#@");
                @let mark = marks.get(&line).map_or("", |severity| severity.name());
                .line.(mark).contract[contract] id={ "L" (line + 1) } data-number=(place.line) { code { (text) } }
            }
        }
    }
}

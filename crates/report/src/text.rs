//! Findings and verdicts for the terminal.

use std::fmt::Write;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Patch, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use statproof_core::Span;

use crate::{Assumption, FileError, FileReport, Finding, PUBLISHED_RULES, Severity, Source, Unit, Verdict};

/// Longer lists would bury the findings of a folder.
const MAX_ASSUMPTIONS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Text {
    pub colour: bool,
}

impl Text {
    /// Each unit's findings, then its verdict.
    pub fn units(self, file: &FileReport) -> String {
        let mut out = String::new();
        for unit in &file.units {
            if !unit.findings.is_empty() {
                out += "\n";
            }
            out += &self.findings(&file.source, unit);
            out += &self.verdict(&file.source, unit);
            if unit.verdict == Verdict::Conditional {
                out += &assumed(unit);
            }
        }
        out
    }

    /// Why the file was not checked.
    pub fn errors(self, file: &FileReport) -> String {
        file.errors.iter().map(|error| self.error(&file.source, error)).collect()
    }

    pub fn findings(self, source: &Source, unit: &Unit) -> String {
        unit.findings.iter().map(|finding| self.finding(source, finding) + "\n").collect()
    }

    pub fn verdict(self, source: &Source, unit: &Unit) -> String {
        let style = self.style(unit.verdict.style());
        format!("{style}{}{style:#} {} ({})\n", unit.verdict.name(), unit.name, source.address(unit.span.start))
    }

    pub fn style(self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }

    fn finding(self, source: &Source, finding: &Finding) -> String {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = level.primary_title(&finding.message).id(finding.rule.name());
        let mut groups = vec![
            Group::with_title(title)
                .elements(labelled(source, finding.span, &finding.related))
                .elements(finding.notes.iter().map(|note| Level::NOTE.message(note))),
        ];
        let fix = Level::HELP.with_name("fix");
        match (&finding.fix, patched(source, finding)) {
            (Some(advice), Some(patch)) => groups.push(fix.secondary_title(advice).element(patch)),
            (Some(advice), None) => groups[0] = groups[0].clone().element(fix.message(advice)),
            (None, _) => {}
        }
        self.render(&groups)
    }

    fn error(self, source: &Source, error: &FileError) -> String {
        let title = Level::ERROR.primary_title(&error.message);
        let group = match error.span {
            Some(span) => title.elements(labelled(source, span, &[])),
            None if error.message.contains(&source.path) => Group::with_title(title),
            None => title.element(Origin::path(&source.path)),
        };
        self.render(&[group.elements(error.help.iter().map(|help| Level::HELP.message(help)))]) + "\n"
    }

    fn render(self, groups: &[Group]) -> String {
        let renderer = if self.colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(groups) + "\n"
    }
}

/// Those with a reason are always listed, since someone chose to state or to allow them.
fn assumed(unit: &Unit) -> String {
    let (mut out, mut left_out) = (String::new(), 0);
    for (at, assumption) in unit.assumptions.iter().enumerate() {
        if at < MAX_ASSUMPTIONS || assumption.reason.is_some() {
            let _ = writeln!(out, "    assumes {}", assumption.with_reason());
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        let _ = writeln!(out, "    and {left_out} more, which `statproof proof` lists");
    }
    out
}

/// One snippet for each cell that has a label, the finding's own first.
fn labelled<'a>(source: &'a Source, span: Span, related: &'a [(Span, String)]) -> Vec<Snippet<'a, Annotation<'a>>> {
    let own_label = related.iter().find(|(other, _)| *other == span).map(|(_, label)| label.as_str());
    let mut cells = vec![vec![(AnnotationKind::Primary, span, own_label)]];
    for (other, label) in related.iter().filter(|(other, _)| *other != span) {
        let mark = (AnnotationKind::Context, *other, Some(label.as_str()));
        match cells.iter_mut().find(|marks| source.cell(marks[0].1.start) == source.cell(other.start)) {
            Some(marks) => marks.push(mark),
            None => cells.push(vec![mark]),
        }
    }
    let snippet = |marks: Vec<(AnnotationKind, Span, Option<&'a str>)>| {
        let excerpt = Excerpt::around(source, marks.iter().fold(marks[0].1, |all, mark| all.to(mark.1)));
        let marks = marks.into_iter().map(|(kind, span, label)| kind.span(excerpt.range(span)).label(label));
        excerpt.snippet().annotations(marks)
    };
    cells.into_iter().map(snippet).collect()
}

/// The edits as a patch, where they lie in one cell.
fn patched<'a>(source: &'a Source, finding: &'a Finding) -> Option<Snippet<'a, Patch<'a>>> {
    let all = finding.edits.iter().map(|edit| edit.span).reduce(Span::to)?;
    let excerpt = Excerpt::around(source, all);
    let patches = finding.edits.iter().map(|edit| Patch::new(excerpt.range(edit.span), &edit.text));
    (source.cell(all.start) == source.cell(all.end)).then(|| excerpt.snippet().patches(patches))
}

/// Only the lines that a finding shows, so that its cost does not grow with the file.
struct Excerpt<'a> {
    source: &'a Source,
    lines: std::ops::Range<usize>,
}

impl<'a> Excerpt<'a> {
    fn around(source: &'a Source, span: Span) -> Self {
        Self { source, lines: source.whole_lines(span) }
    }

    fn range(&self, span: Span) -> std::ops::Range<usize> {
        let within = |offset: usize| offset.min(self.lines.end) - self.lines.start;
        let range = self.source.range(span);
        within(range.start)..within(range.end)
    }

    fn snippet<T: Clone>(&self) -> Snippet<'a, T> {
        let place = self.source.place(self.lines.start as u32);
        Snippet::source(&self.source.text[self.lines.clone()])
            .path(&self.source.path)
            .section(place.cell.map(|cell| format!("cell {cell}")))
            .line_start(place.line as usize)
    }
}

/// The last line of a run: `2 files: 3 verified, 1 refuted; 2 errors`.
pub fn summary(files: &[FileReport]) -> String {
    let units = || files.iter().flat_map(|file| &file.units);
    let verdicts = Verdict::ALL.into_iter().filter_map(|verdict| {
        let count = units().filter(|unit| unit.verdict == verdict).count();
        (count > 0).then(|| format!("{count} {}", verdict.name()))
    });
    let findings = [Severity::Error, Severity::Warning].into_iter().filter_map(|severity| {
        let count = files.iter().flat_map(FileReport::findings).filter(|found| found.severity == severity).count();
        (count > 0).then(|| counted(count, severity.name()))
    });
    let unread = files.iter().filter(|file| !file.errors.is_empty()).count();
    let mut parts = vec![verdicts.collect::<Vec<_>>().join(", "), findings.collect::<Vec<_>>().join(", ")];
    parts.extend((unread > 0).then(|| format!("{} not checked", counted(unread, "file"))));
    parts.retain(|part| !part.is_empty());
    let outcome = if parts.is_empty() { "no hypothesis tests or contracts found".into() } else { parts.join("; ") };
    let caveat = files.iter().any(|file| file.published_rules).then(|| format!("note: {PUBLISHED_RULES}\n"));
    format!("\n{}{}: {outcome}\n", caveat.unwrap_or_default(), counted(files.len(), "file"))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Verdict {
    fn style(self) -> Style {
        let colour = match self {
            Self::Verified => AnsiColor::Green,
            Self::Conditional => AnsiColor::Cyan,
            Self::Refuted => AnsiColor::Red,
            Self::Unknown => AnsiColor::Yellow,
        };
        colour.on_default().bold()
    }
}

impl Assumption {
    /// As a contract would write it.
    pub fn with_reason(&self) -> String {
        match &self.reason {
            Some(reason) => format!("{} because \"{reason}\"", self.text),
            None => self.text.clone(),
        }
    }
}

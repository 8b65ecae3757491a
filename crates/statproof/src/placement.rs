//! Where in the source a new `#@` comment can stand.

use statproof_core::{Node, Program, Span, Stmt, StmtKind};
use statproof_report::{Edit, Source};

/// A file's top-level statements, to be found by a place in them.
pub struct TopLevel<'a> {
    /// Each with the span that holds all the statements in it, in the order of the starts of these.
    statements: Vec<(Span, &'a Stmt)>,
    /// For each, the furthest that it or an earlier one reaches.
    ends: Vec<u32>,
}

impl<'a> TopLevel<'a> {
    pub fn of(programs: &'a [Program]) -> Self {
        let with_extent = |top: &'a Stmt| {
            let mut extent = top.span;
            Node::Stmt(top).walk(&mut |node| {
                if let Node::Stmt(Stmt { span, .. }) = node {
                    extent = Span { start: extent.start.min(span.start), end: extent.end.max(span.end) };
                }
                true
            });
            (extent, top)
        };
        let mut statements: Vec<_> = programs.iter().flat_map(|program| &program.body).map(with_extent).collect();
        statements.sort_by_key(|it| it.0.start);
        let furthest = |end: &mut u32, it: &(Span, _)| {
            *end = it.0.end.max(*end);
            Some(*end)
        };
        Self { ends: statements.iter().scan(0, furthest).collect(), statements }
    }

    /// Those that hold the span, or have a statement that may.
    pub fn around(&self, span: Span) -> impl Iterator<Item = &'a Stmt> {
        let first = self.ends.partition_point(|&end| end < span.end);
        let started = self.statements[first..].iter().take_while(move |it| it.0.start <= span.start);
        started.filter(move |it| it.0.contains(span)).map(|it| it.1)
    }
}

/// The start of a line that opens a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap<'a> {
    pub offset: u32,
    pub indent: &'a str,
}

impl<'a> Gap<'a> {
    /// Above the innermost statement that holds the span and opens a line.
    pub fn above(top_level: &TopLevel, source: &'a Source, span: Span) -> Option<Self> {
        Self::opening(source, Self::statement(top_level, source, span)?.span)
    }

    /// The innermost statement that holds the span and opens a line.
    pub fn statement<'p>(top_level: &TopLevel<'p>, source: &Source, span: Span) -> Option<&'p Stmt> {
        let mut innermost = None;
        for top in top_level.around(span) {
            Node::Stmt(top).walk(&mut |node| {
                if let Node::Stmt(statement) = node
                    && statement.span.contains(span)
                    && !matches!(statement.kind, StmtKind::Assume(_) | StmtKind::Claim(_))
                    && Gap::opening(source, statement.span)
                        .is_some_and(|gap| innermost.is_none() || !gap.continues(source))
                {
                    innermost = Some(*statement);
                }
                true
            });
        }
        innermost
    }

    /// Above this statement, if it opens its line.
    pub fn opening(source: &'a Source, statement: Span) -> Option<Self> {
        let line = source.whole_lines(statement).start;
        let (indent, code) = source.text[line..].split_at(source.range(statement).start - line);
        // `elif` is lowered to a statement, but nothing can run between it and its `if`.
        let continues = ["elif ", "elif(", "else "].iter().any(|word| code.starts_with(word));
        let after_backslash = source.text[..line].ends_with("\\\n");
        (indent.trim().is_empty() && !continues && !after_backslash).then_some(Self { offset: line as u32, indent })
    }

    /// Whether the code above is unfinished. A front end may make a statement of an argument.
    fn continues(self, source: &Source) -> bool {
        let mut above = source.text[..self.offset as usize].lines().rev().filter_map(|line| line.split('#').next());
        above
            .find(|code| !code.trim().is_empty())
            .is_some_and(|code| code.trim_end().ends_with(['(', ',', '+', '%', '>', '-']))
    }

    pub fn insert(self, clause: &str) -> Edit {
        Edit { span: Span { start: self.offset, end: self.offset }, text: format!("{}#@ {clause}\n", self.indent) }
    }
}

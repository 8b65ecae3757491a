//! Where in the source a new `#@` comment can stand.

use statproof_core::{Node, Program, Span, StmtKind};
use statproof_report::{Edit, Source};

/// The start of a line that opens a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap<'a> {
    pub offset: u32,
    pub indent: &'a str,
}

impl<'a> Gap<'a> {
    /// Above the innermost statement that holds the span and opens a line.
    pub fn above(programs: &[Program], source: &'a Source, span: Span) -> Option<Self> {
        let mut innermost = None;
        for top in programs.iter().flat_map(|program| &program.body) {
            Node::Stmt(top).walk(&mut |node| {
                if let Node::Stmt(statement) = node
                    && statement.span.contains(span)
                    && !matches!(statement.kind, StmtKind::Assume(_) | StmtKind::Claim(_))
                {
                    innermost = Self::opening(source, statement.span).or(innermost);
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

    pub fn insert(self, clause: &str) -> Edit {
        Edit { span: Span { start: self.offset, end: self.offset }, text: format!("{}#@ {clause}\n", self.indent) }
    }
}

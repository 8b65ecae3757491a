//! Finds what is written for the reader between the code: comments, strings and Markdown.

use statproof_core::Span;

use super::Review;

/// Lines of comment, one string, or a stretch of Markdown.
pub struct Passage {
    pub span: Span,
    /// How many lines of code stand between it and the test.
    pub distance: usize,
    /// Whether it is a comment in a block or beside code, and so may only describe a branch.
    pub is_inner: bool,
    /// Whether it follows the code above it, as against leading in to the code below.
    pub looks_back: bool,
    pub is_markdown: bool,
}

impl Review<'_> {
    /// The end of a function, with the comments that close it.
    pub(super) fn end_of_block(&self, end: usize) -> usize {
        let lines = self.source[end..].split_inclusive('\n').enumerate();
        end + lines
            .take_while(|(at, line)| *at == 0 || line.starts_with([' ', '\t']) && line.trim_start().starts_with('#'))
            .map(|(_, line)| line.len())
            .sum::<usize>()
    }

    /// What is written for the reader between two places. Code that is commented out is left alone.
    pub(super) fn passages(&self, mut at: usize, end: usize) -> Vec<Passage> {
        let (mut passages, mut distance): (Vec<Passage>, usize) = (Vec::new(), 0);
        while at < end {
            let rest = &self.source[at..end];
            let line = rest.split_inclusive('\n').next().unwrap_or(rest);
            let (text, is_whole) = (line.trim_start(), self.source[..at].ends_with('\n'));
            let start = at + line.len() - text.len();
            let markdown = self.prose.get(self.prose.partition_point(|part| part.end as usize <= at + 1));
            let marks = if start == at { self.language.notation.prose_quotes } else { ["\"\"\"", "'''"] };
            let quotes = marks.into_iter().find(|quotes| is_whole && text.starts_with(quotes));
            let (from, to, is_inner) = match (markdown, quotes) {
                (Some(part), _) if (part.start as usize) < at + line.len() => {
                    (at.max(part.start as usize), end.min(part.end as usize), false)
                }
                (_, Some(quotes)) => {
                    let length = self.source[start + quotes.len()..end]
                        .find(quotes)
                        .map_or(end - start, |close| close + 2 * quotes.len());
                    (start, start + length, start > at)
                }
                _ if text.starts_with('#') && is_whole => {
                    let comments = rest.split_inclusive('\n').take_while(|line| line.trim_start().starts_with('#'));
                    (start, at + comments.map(str::len).sum::<usize>(), start > at)
                }
                _ if let Some(words) = printed(line).filter(|_| is_whole) => (at + words, at + line.len(), false),
                _ => {
                    distance += usize::from(is_whole && !text.is_empty());
                    let is_outside_strings =
                        |&mark: &usize| line[..mark].matches(['"', '\'']).count().is_multiple_of(2);
                    (at + line.find('#').filter(is_outside_strings).unwrap_or(line.len()), at + line.len(), true)
                }
            };
            let span = Span::new(from, to);
            let is_markdown = markdown.is_some_and(|part| part.contains(span));
            if from < to && (is_markdown || !is_dead_code(span.text(self.source))) {
                let next_line = self.source[to..].lines().next().unwrap_or_default();
                let looks_back = is_markdown || quotes.is_some() || from > start || next_line.trim().is_empty();
                passages.push(Passage { span, distance, is_inner, looks_back, is_markdown });
            }
            at = to.max(at + line.len().min(1));
        }
        passages
    }
}

/// Where the text starts, in a line that only prints it whatever the test gave.
fn printed(line: &str) -> Option<usize> {
    let call = ["print(", "cat(", "message(", "writeLines("].into_iter().find(|call| line.starts_with(call))?;
    let inside = line[call.len()..].trim_end().strip_suffix(')')?;
    let quote = inside.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    (inside.matches(quote).count() == 2 && inside.ends_with(quote)).then_some(call.len())
}

/// A line or two of code among a comment's words leave it a comment.
fn is_dead_code(comment: &str) -> bool {
    let lines = || comment.lines().filter(|line| line.contains(char::is_alphabetic));
    let code = || lines().filter(|line| is_code(line));
    code().count() * 2 > lines().count()
        || code().any(|line| line.trim_end().ends_with([':', '{']) || line.contains('"'))
}

pub fn is_code(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '#']).trim_end();
    // A result that is pasted in looks like a call.
    if line.contains("statistic=") {
        return false;
    }
    let is_call = line.ends_with(')')
        && line.split('(').next().is_some_and(|head| {
            !head.contains(' ') || head.contains(['=', '<']) && head.ends_with(char::is_alphabetic)
        });
    is_call || line.ends_with(':') && ["if ", "else", "for ", "def "].iter().any(|word| line.starts_with(word))
}

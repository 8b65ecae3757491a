//! Splits text that may be invalid into logical lines.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Line {
    pub indent: usize,
    /// Without the indentation and the last comment.
    pub code: Range<usize>,
}

pub fn split(text: &str) -> Vec<Line> {
    let bytes = text.as_bytes();
    let (mut lines, mut at, mut balanced) = (Vec::new(), 0, true);
    while at < bytes.len() {
        let indent = indent_at(bytes, at);
        let start = at + indent;
        let end = match bytes.get(start) {
            None | Some(b'#' | b'\n' | b'\r') => start,
            // Brackets and quotes mean nothing in a command, but a backslash continues it.
            Some(b'!' | b'%') if !text[start..].starts_with("%time ") => {
                let mut end = line_end(bytes, start);
                while text[..end].ends_with('\\') && end < bytes.len() {
                    end = line_end(bytes, next_line(bytes, end));
                }
                end
            }
            _ => {
                let closed = balanced.then(|| code_end(bytes, start, None)).flatten();
                balanced = closed.is_some();
                closed.or_else(|| code_end(bytes, start, Some(indent))).unwrap_or(bytes.len())
            }
        };
        if end > start {
            lines.push(Line { indent, code: start..end });
        }
        at = next_line(bytes, end);
    }
    lines
}

fn indent_at(bytes: &[u8], at: usize) -> usize {
    bytes[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0c')).count()
}

fn line_end(bytes: &[u8], at: usize) -> usize {
    bytes[at..].iter().position(|byte| matches!(byte, b'\n' | b'\r')).map_or(bytes.len(), |found| at + found)
}

fn next_line(bytes: &[u8], at: usize) -> usize {
    let end = line_end(bytes, at);
    (end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 }).min(bytes.len())
}

/// `None` if a bracket is never closed. With `indent`, a line that is indented no further closes all brackets.
fn code_end(bytes: &[u8], start: usize, indent: Option<usize>) -> Option<usize> {
    let (mut at, mut end, mut depth) = (start, start, 0usize);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'#' => at = line_end(bytes, at),
            b'\n' | b'\r' => {
                at = next_line(bytes, at);
                let next = indent_at(bytes, at);
                let goes_on = matches!(bytes.get(at + next), Some(b')' | b']' | b'}' | b'#' | b'\n' | b'\r'));
                if depth == 0 || indent.is_some_and(|indent| next <= indent && !goes_on) {
                    return Some(end);
                }
            }
            b' ' | b'\t' => at += 1,
            b'\\' if at + 1 == line_end(bytes, at) => at = next_line(bytes, at),
            _ => {
                match byte {
                    b'(' | b'[' | b'{' => depth += 1,
                    b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                    _ => {}
                }
                at = if matches!(byte, b'"' | b'\'') { string_end(bytes, at) } else { at + 1 };
                end = at;
            }
        }
    }
    (depth == 0).then_some(end)
}

/// The end of the string that starts at `start`, or of its line if it is never closed.
pub fn string_end(bytes: &[u8], start: usize) -> usize {
    let triple = [bytes[start]; 3];
    let quote = if bytes[start..].starts_with(&triple) { &triple[..] } else { &triple[..1] };
    let mut at = start + quote.len();
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += if bytes[at + 1..].starts_with(b"\r\n") { 3 } else { 2 },
            b'\n' | b'\r' if quote.len() == 1 => return at,
            _ if bytes[at..].starts_with(quote) => return at + quote.len(),
            _ => at += 1,
        }
    }
    bytes.len()
}

/// The names in `text`, each with whether it is called. With `python`, strings and comments are left out.
pub fn names(text: &str, python: bool) -> Vec<(&str, bool)> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let (mut names, mut at) = (Vec::new(), 0);
    while let Some(c) = text[at..].chars().next() {
        at = match c {
            '#' if python => line_end(text.as_bytes(), at),
            '"' | '\'' if python && !text[..at].ends_with('f') => string_end(text.as_bytes(), at),
            _ if c.is_alphabetic() || c == '_' => {
                let end = text[at..].find(|c| !is_name(c)).map_or(text.len(), |found| at + found);
                names.push((text[at..end].trim_end_matches('.'), text[end..].starts_with('(')));
                end
            }
            _ => at + c.len_utf8(),
        };
    }
    names
}

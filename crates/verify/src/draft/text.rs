//! Pieces of source, fit to stand in a clause.

use statproof_core::Span;

use crate::context::File;

/// The code of a span on one line: without its comments, and with its texts as they are.
pub fn quote(file: &File, span: Span) -> String {
    let (mut out, mut open) = (String::new(), None);
    let mut letters = span.text(file.source).chars();
    while let Some(letter) = letters.next() {
        match (open, letter) {
            (Some(_), '\\') => out.extend([letter].into_iter().chain(letters.next().filter(|next| !next.is_control()))),
            (Some(mark), _) if !matches!(letter, '\n' | '\r') => {
                open = (letter != mark).then_some(mark);
                out.push(letter);
            }
            (None, '"' | '\'' | '`') => {
                open = Some(letter);
                out.push(letter);
            }
            (None, '#') => _ = letters.find(|&next| next == '\n'),
            (None, '\\') if letters.as_str().starts_with(['\n', '\r']) => {}
            // In a clause, these may be the names of populations.
            (None, 'T' | 'F') if is_flag(&out, letters.as_str()) && file.program.language.has_vectors() => {
                out += file.program.language.notation.truths[usize::from(letter == 'T')];
            }
            _ if letter.is_whitespace() => out.extend((!out.ends_with([' ', '(', '['])).then_some(' ')),
            _ => out.push(letter),
        }
    }
    out.trim_end().to_owned()
}

/// Whether one letter between these is the whole value of an argument.
fn is_flag(before: &str, after: &str) -> bool {
    before.trim_end().ends_with('=') && !before.trim_end().ends_with("==") && after.trim_start().starts_with([',', ')'])
}

/// Whether what was written from a term is code. Where no code makes a term, it is only described.
pub fn is_code(shown: &str) -> bool {
    ["for each i", "levels(", "the table", "closure(", "mapping(", "population(", "...", "[i]", "[j]", "[i + 1]", " = "]
        .iter()
        .all(|mark| !shown.contains(mark))
}

/// In brackets, if it has an operator that would bind less tightly than what is put after it.
pub fn operand(code: String) -> String {
    let (mut depth, mut open) = (0, None);
    let is_operator = |letter: char| {
        match (open, letter) {
            (Some(mark), _) => open = (letter != mark).then_some(mark),
            (None, '"' | '\'' | '`') => open = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => return depth == 0 && " +-*/%|&<>=~^".contains(letter),
        }
        false
    };
    if code.chars().any(is_operator) { format!("({code})") } else { code }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// Whether the code holds this name, which in R may have dots.
pub fn says(code: &str, name: &str) -> bool {
    let is_of_a_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    code.match_indices(name)
        .any(|(at, _)| !code[..at].ends_with(is_of_a_name) && !code[at + name.len()..].starts_with(is_of_a_name))
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter))
}

/// A clause for each item of a list.
pub fn for_each(file: &File, clause: &str, item: &str, list: &str) -> String {
    match file.program.language.has_vectors() {
        true => format!("all(sapply({list}, function({item}) {clause}))"),
        false => format!("all({clause} for {item} in {list})"),
    }
}

/// A belief in whatever a p-value is evidence for.
pub fn nameless_belief(file: &File, p: &str) -> String {
    format!("familywise({})", file.program.language.notation.list.join(p))
}

/// The function as the source names it, which the front end may have replaced. In a pipeline it is the last.
pub fn called_name<'a>(file: &File<'a>, call: Span) -> &'a str {
    let (text, mut depth) = (call.text(file.source), 0);
    let opens = |letter: char| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth == 0
    };
    let callee = text.rfind(opens).filter(|_| text.ends_with(')')).map_or(text, |at| &text[..at]);
    let is_dotted = file.program.language.has_vectors();
    callee
        .trim_end()
        .rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_' && (letter != '.' || !is_dotted))
        .next()
        .unwrap_or_default()
}

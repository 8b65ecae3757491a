//! What looks odd in a file, and may not be what its author meant.

use rustc_hash::FxHashMap;

use super::csv::Sheet;
use crate::value::{Items, Value};

const SUMMARIES: [&str; 8] = ["total", "totals", "grand total", "sum", "mean", "average", "median", "all"];

pub(super) fn about(sheet: &Sheet) -> Vec<String> {
    let of_column = |(name, cells): &(_, Items)| {
        let Items::Values(cells) = cells else { return None };
        let labels =
            || similar_labels(cells).map(|[a, b]| format!("holds both {a:?} and {b:?}, which count as different"));
        let text = text_among_numbers(cells)
            .map(|(at, text)| format!("holds numbers, but {text:?} in row {}", sheet.lines[at]));
        text.or_else(labels).map(|doubt| format!("column `{name}` {doubt}"))
    };
    let summary = summary_row(sheet)
        .map(|(line, word)| format!("row {line}, {word:?}, looks like a summary, but counts as data"));
    sheet.columns.iter().filter_map(of_column).chain(summary).collect()
}

fn text_among_numbers(cells: &[Value]) -> Option<(usize, &str)> {
    let has_numbers = cells.iter().any(|cell| matches!(cell, Value::Real(_)));
    cells.iter().enumerate().find_map(|(at, cell)| Some((at, cell.as_text()?))).filter(|_| has_numbers)
}

/// Two labels that differ only in case, spacing, the width of their letters or a closing full stop.
fn similar_labels(cells: &[Value]) -> Option<[&str; 2]> {
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from_u32(letter as u32 - '！' as u32 + '!' as u32).unwrap_or(letter),
        _ => letter,
    };
    let (mut exact, mut alike) = (rustc_hash::FxHashSet::default(), FxHashMap::default());
    cells.iter().filter_map(Value::as_text).filter(|label| exact.insert(*label)).find_map(|label| {
        let letters = label.trim_end_matches('.').chars().filter(|it| !it.is_whitespace() && !it.is_control());
        let key: String = letters.map(narrow).flat_map(char::to_lowercase).collect();
        alike.insert(key, label).map(|first| [first, label])
    })
}

/// A last row that begins with a word like "Total", which no row above it has.
fn summary_row(sheet: &Sheet) -> Option<(u32, &str)> {
    let Items::Values(cells) = &sheet.columns.first()?.1 else { return None };
    let (last, others) = cells.split_last()?;
    let word = last.as_text().filter(|word| SUMMARIES.contains(&word.trim_end_matches(':').to_lowercase().as_str()))?;
    others.iter().all(|cell| cell.as_text() != Some(word)).then_some((*sheet.lines.last()?, word))
}

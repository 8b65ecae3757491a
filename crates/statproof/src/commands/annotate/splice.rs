//! Puts comment lines into a file, and leaves its other bytes as they are.

use std::collections::HashMap;

use anyhow::Result;
use serde::Deserialize;
use serde_json::value::RawValue;
use statproof_report::{Side, Source};

use super::comments::Comment;
use crate::input::{BYTE_ORDER_MARK, Input};

/// `comments` are in the order of the source.
pub fn into(input: &Input, source: &Source, comments: &[Comment]) -> Result<String> {
    let body = input.contents.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&input.contents);
    let mark = &input.contents[..input.contents.len() - body.len()];
    let mut by_cell = HashMap::<_, Vec<_>>::new();
    for comment in comments {
        let place = source.place(comment.offset);
        by_cell.entry(place.cell).or_default().push((place.line, comment.side, comment.line.as_str()));
    }
    let in_cell = |cell: Option<usize>| by_cell.get(&cell).cloned().unwrap_or_default();
    let spliced = match input.front_end.is_notebook {
        true => into_notebook(body, |cell| in_cell(Some(cell)))?,
        false => into_lines(body, &in_cell(None)),
    };
    Ok(format!("{mark}{spliced}"))
}

/// The number of a line, a side of it, and the line to put there.
type Addition<'a> = (u32, Side, &'a str);

/// Each addition ends as the text's first line does. A text that ends without a line break still does.
fn into_lines(text: &str, additions: &[Addition]) -> String {
    let ending = if text.split('\n').next().is_some_and(|first| first.ends_with('\r')) { "\r\n" } else { "\n" };
    let mut additions = additions.iter().peekable();
    let mut out = String::new();
    for (number, line) in (1..).zip(lines(text)) {
        while let Some((.., addition)) = additions.next_if(|it| (it.0, it.1) == (number, Side::Above)) {
            out.extend([addition, ending]);
        }
        out += line;
        while let Some((.., addition)) = additions.next_if(|it| it.0 == number) {
            out.extend(if line.ends_with(['\n', '\r']) { [addition, ending] } else { [ending, addition] });
        }
    }
    out
}

/// Each with its ending, which may be a carriage return alone.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at).filter(|&at| !text[at..].starts_with("\r\n"));
    let ends = ends.map(|at| at + 1).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end])).filter(|line| !line.is_empty())
}

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
}

#[derive(Deserialize)]
struct Cell<'a> {
    /// One text, or a list of texts.
    #[serde(borrow)]
    source: &'a RawValue,
}

/// Rewrites only the `source` of the cells that change, in the layout that it had.
fn into_notebook<'a>(json: &str, additions: impl Fn(usize) -> Vec<Addition<'a>>) -> Result<String> {
    let mut out = String::new();
    let mut copied = 0;
    for (number, cell) in (1..).zip(serde_json::from_str::<Notebook>(json)?.cells) {
        let (old, additions) = (cell.source.get(), additions(number));
        if additions.is_empty() {
            continue;
        }
        let start = old.as_ptr().addr() - json.as_ptr().addr();
        out += &json[copied..start];
        copied = start + old.len();
        out += &match old.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            None => serde_json::to_string(&into_lines(&serde_json::from_str::<String>(old)?, &additions))?,
            Some(list) => {
                let (before, after) = (&list[..list.len() - list.trim_start().len()], &list[list.trim_end().len()..]);
                let text = into_lines(&serde_json::from_str::<Vec<String>>(old)?.concat(), &additions);
                let lines = text.split_inclusive('\n').map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
                format!("[{before}{}{after}]", lines.join(&format!(",{before}")))
            }
        };
    }
    Ok(out + &json[copied..])
}

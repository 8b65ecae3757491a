//! Writes values into text, for what a program prints. Widths and alignment are not followed.

use crate::value::Value;

/// A value under a format such as `.3f`, `8.2e` or `.1%`.
pub(super) fn formatted(value: &Value, format: &str) -> String {
    let digits = format
        .split_once('.')
        .and_then(|(_, rest)| rest.trim_end_matches(|it: char| !it.is_ascii_digit()).parse().ok());
    let places: usize = digits.unwrap_or(6).min(100);
    match (value.real(), format.chars().last()) {
        (Ok(x), Some('f' | 'F')) => format!("{x:.places$}"),
        (Ok(x), Some('%')) => format!("{:.places$}%", x * 100.0),
        (Ok(x), Some('e' | 'E')) => format!("{x:.places$e}"),
        (Ok(x), Some('d' | 'i')) => format!("{x:.0}"),
        (Ok(x), Some(kind)) if kind == 'g' || digits.is_some() => {
            format!("{x:.*e}", places.saturating_sub(1)).parse().unwrap_or(x).to_string()
        }
        _ => value.show(),
    }
}

/// `template % values`, `sprintf` and `Printf.printf`.
pub(crate) fn printf(template: &str, values: &Value) -> String {
    let mut values = match values {
        Value::Sequence(items) if items.kind == statproof_core::SequenceKind::Tuple => items.values(),
        _ => vec![values.clone()],
    }
    .into_iter();
    let (mut text, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once('%') {
        let end =
            after.find(|it: char| it.is_ascii_alphabetic() || it == '%' || it == '!').map_or(after.len(), |at| at + 1);
        text += before;
        match &after[..end] {
            "%" => text.push('%'),
            "!" => {}
            format => text.extend(values.next().map(|value| formatted(&value, format))),
        }
        rest = &after[end..];
    }
    text + rest
}

/// Python's `str.format`; `field` gives the value of a position or a name.
pub(super) fn braces(template: &str, field: impl Fn(&str) -> Option<Value>) -> String {
    let (mut text, mut rest, mut next) = (String::new(), template, 0..);
    while let Some((before, (inside, after))) =
        rest.split_once('{').and_then(|(before, it)| Some((before, it.split_once('}')?)))
    {
        let (name, format) = inside.split_once(':').unwrap_or((inside, ""));
        let value =
            if name.is_empty() { next.next().and_then(|at: usize| field(&at.to_string())) } else { field(name) };
        text += before;
        text.extend(value.map(|value| formatted(&value, format)));
        rest = after;
    }
    text + rest
}

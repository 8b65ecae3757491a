//! Writes values into text, for what a program prints. Only `printf` follows widths.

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
        (Ok(x), Some('e' | 'E')) => scientific(x, places),
        (Ok(x), Some('d' | 'i')) => format!("{x:.0}"),
        (Ok(x), Some('g')) => general(x, places.max(1)),
        (Ok(x), Some(_)) if digits.is_some() => {
            format!("{x:.*e}", places.saturating_sub(1)).parse().unwrap_or(x).to_string()
        }
        _ => value.show(),
    }
}

/// C's `%e`, whose exponent has a sign and two digits.
pub(super) fn scientific(x: f64, places: usize) -> String {
    let text = format!("{x:.places$e}");
    let Some((mantissa, exponent)) = text.split_once('e') else { return text };
    format!("{mantissa}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

/// C's `%g`.
fn general(x: f64, digits: usize) -> String {
    let text = scientific(x, digits - 1);
    let Some((mantissa, exponent)) = text.split_once('e') else { return text };
    let trimmed =
        |it: &str| if it.contains('.') { it.trim_end_matches('0').trim_end_matches('.') } else { it }.to_owned();
    match exponent.parse::<i32>().unwrap_or(0) {
        power if (-4..digits as i32).contains(&power) => {
            trimmed(&format!("{x:.*}", (digits as i32 - 1 - power) as usize))
        }
        _ => format!("{}e{exponent}", trimmed(mantissa)),
    }
}

/// Applies the flags and the width of a format such as `-8s` or `+06.2f`.
fn padded(mut text: String, format: &str) -> String {
    let (flags, rest) = format.split_at(format.find(|it| !"-+0 #".contains(it)).unwrap_or(format.len()));
    let width =
        rest.split(|it: char| !it.is_ascii_digit()).next().and_then(|it| it.parse().ok()).unwrap_or(0).min(1000);
    if flags.contains('+') && text.starts_with(|it: char| it.is_ascii_digit()) {
        text.insert(0, '+');
    }
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    match () {
        _ if flags.contains('-') => format!("{text:<width$}"),
        _ if flags.contains('0') => format!("{sign}{digits:0>0$}", usize::saturating_sub(width, sign.len())),
        _ => format!("{text:>width$}"),
    }
}

/// `template % values`, `sprintf` and `Printf.printf`.
pub(crate) fn printf(template: &str, values: &Value) -> String {
    printf_by(formatted, template, values)
}

pub(super) fn printf_by(write: fn(&Value, &str) -> String, template: &str, values: &Value) -> String {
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
            format => text.extend(values.next().map(|value| padded(write(&value, format), format))),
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

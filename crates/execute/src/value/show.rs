//! Values as text.

use statproof_core::{Name, SequenceKind};

use super::{Datum, Value};

/// Longer tables are shown cut short.
const SHOWN_ROWS: usize = 30;

impl Value {
    /// As `print` shows it.
    pub fn show(&self) -> String {
        self.to_datum().plain()
    }

    /// As a program would write it.
    pub fn literal(&self) -> String {
        self.to_datum().to_string()
    }

    /// What kind of value this is, for a message.
    pub fn describe(&self) -> String {
        let kind = match self {
            Self::Text(text) => return format!("the text {text:?}"),
            Self::Library(symbol) => return format!("`{}`", symbol.path),
            Self::Opaque(what) => return what.to_string(),
            Self::Unset | Self::Nothing | Self::Cell(_) => "nothing",
            Self::Bool(_) => "a truth value",
            Self::Int(_) | Self::Big(_) | Self::Real(_) | Self::PValue(..) | Self::Traced(_) => "a number",
            Self::Unsettled => "a statement that data cannot settle",
            Self::Hole(_) => "an argument of unknown type",
            Self::Sequence(sequence) => match sequence.kind {
                SequenceKind::Tuple => "a tuple",
                SequenceKind::Array => "an array",
                SequenceKind::Set => "a set",
                _ => "a list",
            },
            Self::Mapping(_) => "a mapping",
            Self::Data(_) => "a record",
            Self::Slice(_) => "a slice",
            Self::Table(_) | Self::Locator(_) => "a table",
            Self::Groups(_) => "a grouped table",
            Self::Deferred(_) => "an expression on columns",
            Self::Formula(_) => "a formula",
            Self::Function(_) | Self::Partial(_) => "a function",
            Self::Outcome(_) => "the result of a test",
            Self::Population(_) => "a population",
            Self::Quantity(_) => "a feature of a population",
            Self::Hypothesis(_) => "a hypothesis",
        };
        kind.into()
    }
}

/// A number to four significant digits.
pub fn brief(x: f64) -> String {
    match x.abs() {
        size if size == 0.0 || !size.is_finite() => x.to_string(),
        size if !(1e-4..1e9).contains(&size) => format!("{x:.3e}"),
        size => {
            let text = format!("{x:.*}", (3 - size.log10().floor() as i32).max(0) as usize);
            if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
        }
    }
}

pub(crate) fn show_table(columns: &[(Name, Vec<Datum>)]) -> String {
    let rows = columns.first().map_or(0, |(_, items)| items.len());
    let cell = |item: &Datum| if let Datum::Real(x) = item { brief(*x) } else { item.plain() };
    let mut lines = vec![String::new(); rows.min(SHOWN_ROWS) + 1];
    for (name, items) in columns {
        let cells: Vec<String> =
            [name.to_string()].into_iter().chain(items.iter().take(SHOWN_ROWS).map(cell)).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            line.push_str(&format!("{cell:>width$}  "));
        }
    }
    if rows > SHOWN_ROWS {
        lines.push(format!("... {rows} rows in all"));
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

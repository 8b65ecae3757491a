//! Reads CSV and TSV as people and spreadsheets save them.

use statproof_core::Name;

use super::numerals::{Notation, PLAIN};
use crate::value::{Items, Value};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Cells that mean a missing value, in any case.
const MISSING: [&str; 11] = ["", "na", "n/a", "nan", "null", "#n/a", "<na>", "-nan", "#na", ".", "-"];
/// How many rows are looked at to find the separator and the header.
const PREVIEW: usize = 200;
/// A table within both fits in 4 GB.
const MAX_ROWS: usize = 10_000_000;
const MAX_CELLS: usize = 30_000_000;

#[derive(Default)]
pub(super) struct Dialect {
    /// Found from the text where not given.
    pub separator: Option<u8>,
    pub decimal_comma: bool,
    pub thousands: Option<u8>,
    pub comment: Option<u8>,
    pub skipped_lines: usize,
    pub headless: bool,
    pub missing: Vec<String>,
    /// Where a library takes the cells of a column of texts as they stand, and keeps rows of empty cells.
    pub labels: Option<Labels>,
}

pub(super) struct Labels {
    pub missing: Vec<String>,
    pub keep_spaces: bool,
}

pub(crate) struct Sheet {
    pub columns: Vec<(Name, Items)>,
    /// The line of the file on which each row starts.
    pub lines: Vec<u32>,
}

struct Row {
    line: u32,
    cells: Vec<Name>,
    /// The cells that had spaces around them, by position.
    spaced: Vec<(usize, Name)>,
}

impl Row {
    fn label(&self, at: usize, labels: &Labels) -> Value {
        let spaced = self.spaced.iter().find(|it| labels.keep_spaces && it.0 == at).map(|it| &it.1);
        let cell = spaced.or(self.cells.get(at)).map_or("", Name::as_str);
        if labels.missing.iter().any(|word| word == cell) { Value::Nothing } else { Value::text(cell) }
    }

    /// Up to the last cell that is not empty.
    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

fn rows(text: &str, separator: u8, dialect: &Dialect, limit: usize) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).comment(dialect.comment);
    // A record's position is that of the empty lines before it.
    let line = |at: &csv::Position| {
        at.line() as usize + text.bytes().skip(at.byte() as usize).take_while(|&it| it == b'\n').count()
    };
    let row = |record: csv::StringRecord| Row {
        line: record.position().map_or(0, line) as u32,
        cells: record.iter().map(|cell| unquoted(cell.trim()).into()).collect(),
        spaced: (0..).zip(&record).filter(|it| it.1 != it.1.trim()).map(|(at, cell)| (at, cell.into())).collect(),
    };
    // The text is valid UTF-8 and rows may differ in length, so no record is an error.
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten().map(row);
    let is_kept = |row: &Row| row.width() > 0 || dialect.labels.is_some() && row.cells.len() > 1;
    rows.filter(|row| row.line as usize > dialect.skipped_lines && is_kept(row)).take(limit).collect()
}

/// A quote after a space is not one to the CSV reader.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

/// The number of cells that most rows have, and how many have it.
fn usual_length(rows: &[Row]) -> (usize, usize) {
    let count = |length| rows.iter().take(PREVIEW).filter(|row| row.cells.len() == length).count();
    rows.iter()
        .take(PREVIEW)
        .map(|row| (count(row.cells.len()), row.cells.len()))
        .max()
        .map_or((0, 0), |(count, length)| (length, count))
}

/// The one that splits the most rows alike. Commas lose a tie, since they may be decimal marks.
fn find_separator(text: &str, dialect: &Dialect) -> u8 {
    let score = |separator: &u8| match usual_length(&rows(text, *separator, dialect, PREVIEW)) {
        (0 | 1, _) => (0, *separator == b','),
        (_, count) => (count, *separator != b','),
    };
    SEPARATORS.into_iter().max_by_key(score).unwrap_or(b',')
}

pub(super) fn read(bytes: &[u8], dialect: &Dialect) -> Result<Sheet, String> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) = text.find(|it| it == '\0' || damaged && it == char::REPLACEMENT_CHARACTER) {
        return Err(format!(
            "line {} is not UTF-8 text; save the file as \"CSV UTF-8\"",
            text[..at].split('\n').count()
        ));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let announced = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let separator = dialect.separator.or(announced).unwrap_or_else(|| find_separator(&text, dialect));
    let count = |wanted: u8| text.bytes().filter(|&byte| byte == wanted).count();
    if count(b'\n') > MAX_ROWS || count(b'\n') + count(separator) > MAX_CELLS {
        return Err(format!("it is past the limit of {MAX_ROWS} rows or {MAX_CELLS} cells"));
    }
    let mut rows = rows(&text, separator, dialect, usize::MAX);
    rows.drain(..usize::from(announced.is_some()).min(rows.len()));
    // A title above the header fills one cell, where the table has several.
    let is_wide = rows.iter().take(PREVIEW).filter(|row| row.width() > 1).count() * 2 > rows.len().min(PREVIEW);
    let is_title = |row: &Row| {
        is_wide && row.width() <= 1 && PLAIN.number(&row.cells[0]).is_none() || row.cells[0].starts_with("# ")
    };
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    rows.drain(..titles);
    // So does a footnote below it, which has no separators either.
    while rows.pop_if(|row| is_wide && row.cells.len() == 1 && row.cells[0].contains([' ', '`'])).is_some() {}
    let header = match rows.first() {
        None => return Err("it has no rows".into()),
        Some(first) if dialect.headless => (0..first.cells.len()).map(|at| at.to_string().into()).collect(),
        Some(_) => rows.remove(0).cells,
    };
    if rows.is_empty() {
        return Err("it has a header, but no rows".into());
    }
    if let Some(long) = rows.iter().find(|row| row.width() > header.len()) {
        let (line, found) = (long.line, long.width());
        return Err(format!(
            "line {line} has {found} cells, but the header has {}; quote cells that hold the separator",
            header.len()
        ));
    }
    if rows.len().saturating_mul(header.len()) > MAX_CELLS {
        return Err(format!("with its short rows filled up, it is past the limit of {MAX_CELLS} cells"));
    }
    let (mut columns, mut taken) = (Vec::new(), rustc_hash::FxHashSet::default());
    for (at, name) in header.iter().enumerate() {
        let cells: Vec<Option<&str>> = rows
            .iter()
            .map(|row| row.cells.get(at).map(Name::as_str).filter(|cell| !is_missing(cell, dialect)))
            .collect();
        if name.is_empty() && cells.iter().all(Option::is_none) {
            continue;
        }
        let base = if name.is_empty() { format!("Unnamed: {at}") } else { name.to_string() };
        let mut names = [base.clone()].into_iter().chain((1..).map(|copy| format!("{base}.{copy}")));
        let name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
        let notation = match (dialect.decimal_comma, dialect.thousands.map(char::from)) {
            (false, None) => Notation::of_column(&cells, separator),
            (comma, grouping) => Notation { decimal: if comma { ',' } else { '.' }, grouping },
        };
        let mut items = column(&cells, notation);
        if let Some(labels) = &dialect.labels
            && items.iter().all(|item| matches!(item, Value::Text(_) | Value::Nothing))
        {
            let truth = |cell: &Option<&str>| match cell {
                Some(letter @ ("T" | "F")) => Some(Value::Bool(*letter == "T")),
                other => other.is_none().then_some(Value::Nothing),
            };
            let texts = || rows.iter().map(|row| row.label(at, labels)).collect();
            items = Items::Values(cells.iter().map(truth).collect::<Option<_>>().unwrap_or_else(texts));
        }
        columns.push((name.into(), items));
    }
    Ok(Sheet { columns, lines: rows.iter().map(|row| row.line).collect() })
}

fn is_missing(cell: &str, dialect: &Dialect) -> bool {
    MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word)) || dialect.missing.iter().any(|word| word == cell)
}

/// A column that is mostly numbers keeps its other cells as text, so that a test can say where they are.
fn column(cells: &[Option<&str>], notation: Notation) -> Items {
    let numbers: Vec<Option<f64>> =
        cells.iter().map(|cell| cell.map_or(Some(f64::NAN), |cell| notation.number(cell))).collect();
    let odd = numbers.iter().filter(|number| number.is_none()).count();
    let truth = |cell: &str| {
        ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)).map(|at| Value::Bool(at == 1))
    };
    let whole = |cell: &Option<&str>| cell.and_then(|cell| notation.plain(cell)?.parse().ok()).map(Value::Int);
    if let Some(integers) = cells.iter().map(whole).collect() {
        return Items::Values(integers);
    }
    if odd == 0 {
        return Items::Reals(numbers.into_iter().flatten().collect());
    }
    if let Some(truths) = cells.iter().map(|cell| cell.map_or(Some(Value::Nothing), truth)).collect() {
        return Items::Values(truths);
    }
    let mostly_numbers = odd * 2 <= cells.iter().flatten().count();
    let value = |(cell, number): (&Option<&str>, Option<f64>)| match (cell, number.filter(|_| mostly_numbers)) {
        (_, Some(x)) => Value::Real(x),
        (cell, None) => cell.map_or(Value::Nothing, Value::text),
    };
    Items::Values(cells.iter().zip(numbers).map(value).collect())
}

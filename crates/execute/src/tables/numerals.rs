//! The ways in which a column may write its numbers.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Notation {
    pub decimal: char,
    /// What may stand between thousands.
    pub grouping: Option<char>,
}

pub(super) const PLAIN: Notation = Notation { decimal: '.', grouping: None };

const GROUPED: [(char, char); 6] = [('.', ','), (',', '.'), ('.', ' '), (',', ' '), ('.', '\''), (',', '\'')];

impl Notation {
    /// The cell as Rust parses numbers, if it keeps to this notation.
    pub fn plain(self, cell: &str) -> Option<Cow<'_, str>> {
        if self == PLAIN && cell.is_ascii() {
            return Some(cell.into());
        }
        let cell = cell.replace('−', "-").replace(['\u{a0}', '\u{202f}'], " ").replace('’', "'");
        let (whole, fraction) =
            cell.split_once(self.decimal).map_or((&*cell, None), |(whole, rest)| (whole, Some(rest)));
        let mut groups = whole.split(|it| Some(it) == self.grouping);
        let mut plain = groups.next()?.to_owned();
        let leading = plain.trim_start_matches(['-', '+']);
        let may_lead = (1..=3).contains(&leading.len()) && !leading.starts_with('0');
        for group in groups {
            plain += Some(group).filter(|group| may_lead && group.len() == 3)?;
        }
        (!plain.contains('.')).then(|| fraction.map_or(plain.clone(), |fraction| format!("{plain}.{fraction}")).into())
    }

    pub fn number(self, cell: &str) -> Option<f64> {
        self.plain(cell)?.parse().ok()
    }

    /// The one that reads the most cells. Where two do so differently, as they do `1,234`, those cells stay text.
    ///
    /// Between commas, a quoted `1,2` is more often a list of answers than a number.
    pub fn of_column(cells: &[Option<&str>], separator: u8) -> Self {
        let cells = || cells.iter().flatten().filter(|cell| cell.ends_with(|it: char| it.is_ascii_digit()));
        let is_numeral = |cell: &&&str| !cell.contains(char::is_alphabetic);
        if cells().filter(is_numeral).all(|cell| PLAIN.number(cell).is_some()) {
            return PLAIN;
        }
        let grouped = GROUPED.into_iter().map(|(decimal, grouping)| Self { decimal, grouping: Some(grouping) });
        let readings: Vec<(Self, Vec<Option<f64>>)> = (std::iter::once(PLAIN).chain(grouped))
            .map(|notation| (notation, cells().map(|cell| notation.number(cell)).collect()))
            .collect();
        let count = |numbers: &[Option<f64>]| numbers.iter().flatten().count();
        let most = readings.iter().map(|(_, numbers)| count(numbers)).max();
        let mut best = readings.iter().filter(|(_, numbers)| Some(count(numbers)) == most);
        match best.next() {
            Some((notation, numbers)) if best.all(|(_, other)| other == numbers) => {
                let may_be_lists = separator == b',' && notation.decimal == ',' && !cells().any(|it| it.contains('.'));
                if may_be_lists { PLAIN } else { *notation }
            }
            _ => PLAIN,
        }
    }
}

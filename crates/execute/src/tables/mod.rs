//! The tables that a program reads: from files, or made up where `test` finds none.

mod csv;
mod doubts;
mod numerals;
mod r_readers;
mod sketch;

use std::rc::Rc;
use std::sync::Arc;

use statproof_core::Name;

pub(crate) use sketch::{Sketch, require_labels};

use crate::fault::{Eval, Stop};
use crate::library::Given;
use crate::machine::Machine;
use crate::value::{File, Table, Value};
use csv::Dialect;

/// Gives the contents of a file that a program names.
pub type Files = Arc<dyn Fn(&str) -> std::io::Result<Vec<u8>> + Send + Sync>;

/// Options that make no difference to the values.
const HARMLESS: &[&str] = &[
    "encoding",
    "low_memory",
    "engine",
    "stringsAsFactors",
    "check.names",
    "fileEncoding",
    "show_col_types",
    "skipinitialspace",
    "strip.white",
    "as.is",
    "skip_blank_lines",
];

#[derive(Default)]
pub(crate) struct Tables {
    pub files: Option<Files>,
    /// What to make up in place of a file that does not exist, with the rows for each group.
    pub sketch: Option<(Sketch, usize)>,
    /// Each table read so far, by its path. A simulation replaces these with its own draws.
    pub known: Vec<(Name, Rc<Table>)>,
    /// How each file was first read. With other options it gives another table.
    pub first_options: Vec<(Name, String)>,
    pub invented: bool,
    /// What looked odd in the files.
    pub notes: Vec<String>,
}

impl Tables {
    pub fn from_files(files: Option<Files>) -> Self {
        Self { files, ..Self::default() }
    }

    /// Whether this is a made-up table that has only the columns named so far.
    pub fn lacks_columns(&self, table: &Table) -> bool {
        let is_invented =
            table.columns.borrow().iter().all(|(_, column)| column.origin().is_some_and(|it| it.source.invented));
        self.invented && is_invented && self.sketch.as_ref().is_some_and(|(sketch, _)| !sketch.many_columns)
    }

    /// A table for a simulation to draw, where the program reads none.
    pub fn made_up(&mut self, key: Name, indexed: bool) -> Option<Table> {
        if self.known.iter().all(|(known, _)| *known != key) {
            let (sketch, size) = self.sketch.as_ref()?;
            self.known.push((key.clone(), Rc::new(sketch.table(*size, indexed))));
            self.invented = true;
        }
        self.known.iter().find(|(known, _)| *known == key).map(|(_, table)| Table::clone(table))
    }

    fn key(&mut self, path: &Name, given: &Given) -> Name {
        let option = |(name, value): (Option<&Name>, &Value)| format!(" {name:?} {}", value.literal());
        let options = given.rest().skip(1).map(option).fold(given.path.to_owned(), |all, it| all + &it);
        match self.first_options.iter().find(|it| it.0 == *path) {
            Some((_, first)) if *first != options => return format!("{path} {options}").into(),
            Some(_) => {}
            None => self.first_options.push((path.clone(), options)),
        }
        path.clone()
    }

    /// A file with a header, in whichever dialect it has.
    pub fn read_plain(&mut self, path: &str, indexed: bool) -> Eval<Table> {
        self.read(path, Ok(Dialect::default()), indexed)
    }

    /// A table that is made up needs no dialect.
    fn read(&mut self, path: &str, dialect: Eval<Dialect>, indexed: bool) -> Eval<Table> {
        let files = self.files.as_ref().ok_or_else(|| Stop::unsupported("a program that reads files here"))?;
        let sheet = match (files(path), &self.sketch) {
            (Ok(bytes), _) => csv::read(&bytes, &dialect?),
            (Err(error), Some((sketch, size))) if error.kind() == std::io::ErrorKind::NotFound => {
                self.invented = true;
                return Ok(sketch.table(*size, indexed));
            }
            (Err(error), _) => Err(error.to_string()),
        };
        let sheet = sheet.map_err(|why| Stop::data(format!("cannot read {path}: {why}")))?;
        self.notes.extend(doubts::about(&sheet).iter().map(|doubt| format!("{path}: {doubt}")));
        Ok(Table::observed(sheet.columns, Some(File { path: path.into(), lines: sheet.lines }), indexed, false))
    }
}

impl Machine<'_> {
    pub fn read_table(&mut self, given: &Given) -> Eval {
        let path = given[0].name()?;
        let key = self.tables.key(&path, given);
        let table = match self.tables.known.iter().find(|(known, _)| *known == key) {
            Some((_, table)) => table.clone(),
            None => {
                let mut table = self.tables.read(&path, dialect(given), self.has_lists())?;
                self.earn_steps(table.rows() * table.names().len());
                if self.language.uses_r_stats() {
                    r_readers::name_columns(&mut table, given, dialect(given).is_ok_and(|it| it.headless));
                }
                self.tables.known.push((key, Rc::new(table)));
                self.tables.known[self.tables.known.len() - 1].1.clone()
            }
        };
        self.arranged(Table::clone(&table), given)
    }

    /// Applies the options that name, pick and index columns.
    fn arranged(&mut self, mut table: Table, given: &Given) -> Eval {
        if !given.named("names").is_nothing() {
            for ((name, _), new) in table.columns.get_mut().iter_mut().zip(self.iterate(given.named("names"))?) {
                *name = new.name()?;
            }
        }
        let indexing = statproof_core::Indexing::Wrapping;
        if !given.named("usecols").is_nothing() {
            let used = table.pick_columns(indexing, given.named("usecols"))?.0;
            table = table
                .select_columns(&table.names().into_iter().filter(|name| used.contains(name)).collect::<Vec<_>>())?;
        }
        if !matches!(given.named("index_col"), Value::Nothing | Value::Bool(false)) && !self.tables.invented {
            table = table.indexed_by(&table.pick_columns(indexing, given.named("index_col"))?.0[0], true)?;
        }
        if self.language.uses_r_stats() && !self.tables.invented {
            table = r_readers::arranged(table, given)?;
        }
        Ok(table.into())
    }
}

fn dialect(given: &Given) -> Eval<Dialect> {
    let function = given.path.split_once('.').map_or(given.path, |(_, function)| function);
    if !["csv", "tsv", "table", "delim", "fread"].iter().any(|format| function.contains(format)) {
        return Err(Stop::unsupported("it reads only CSV and TSV files"));
    }
    let byte = |value: &Value| match value.name()?.as_bytes() {
        &[byte] => Ok(byte),
        b"\\t" => Ok(b'\t'),
        _ => Err(Stop::unsupported(format!("it is given the separator {}", value.literal()))),
    };
    let mut dialect =
        Dialect { decimal_comma: function.ends_with("csv2"), headless: function == "read.table", ..Dialect::default() };
    dialect.headless |= !given.named("names").is_nothing();
    for (name, value) in given.rest().skip(1) {
        match name.map_or(if r_readers::is_base(given) { "header" } else { "sep" }, Name::as_str) {
            "sep" | "delimiter" | "separator" | "delim" => dialect.separator = Some(byte(value)?),
            "decimal" | "dec" => dialect.decimal_comma = byte(value)? == b',',
            "thousands" => dialect.thousands = Some(byte(value)?),
            "comment" | "comment.char" => dialect.comment = Some(byte(value)?),
            "skiprows" | "skip" | "skip_rows" => dialect.skipped_lines += value.whole()?.max(0) as usize,
            "header" | "has_header" | "col_names" => {
                dialect.headless = matches!(value, Value::Nothing | Value::Bool(false));
                dialect.skipped_lines += if let Value::Int(line) = value { (*line).max(0) as usize } else { 0 };
            }
            "na_values" | "na.strings" | "na" | "null_values" => {
                dialect.missing = value
                    .sample()
                    .map_or(vec![value.clone()], |words| words.values())
                    .iter()
                    .map(Value::show)
                    .collect();
            }
            "names" | "usecols" | "index_col" | "row.names" => {}
            option if HARMLESS.contains(&option) => {}
            option => return Err(Stop::unsupported(format!("it is given the option `{option}`"))),
        }
    }
    dialect.labels = r_readers::labels(given, &dialect.missing);
    Ok(dialect)
}

//! The arguments of a function, as a user gives them: JSON, or a column of a file.

use std::rc::Rc;

use serde_json::Value as Json;
use statproof_core::{Language, Name, Number, Program, SequenceKind, Type, Values, written_name};

use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::value::{Datum, Origin, Sequence, Source, Value};

/// What `run` gives to one parameter.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Json(Json),
    /// A file, and one of its columns or the whole table.
    File {
        path: String,
        column: Option<String>,
    },
}

impl Argument {
    /// Reads `3`, `[1, 2]`, `weights.csv:column`, `trial.csv` or bare text.
    pub fn parse(text: &str) -> Result<Self, String> {
        let lower = text.to_ascii_lowercase();
        let file_end = [".csv", ".tsv", ".txt", ".tab"].iter().filter_map(|ending| {
            lower.find(&format!("{ending}:")).or(lower.strip_suffix(ending).map(str::len)).map(|at| at + ending.len())
        });
        Ok(match (serde_json::from_str(text), file_end.min(), text) {
            (Ok(json), ..) => Self::Json(json),
            (_, Some(end), _) => Self::File { path: text[..end].into(), column: text.get(end + 1..).map(String::from) },
            (Err(error), ..) if text.starts_with(['[', '{']) => return Err(format!("it is not valid JSON: {error}")),
            _ if text.contains(',') && text.split(',').all(|part| part.trim().parse::<f64>().is_ok()) => {
                return Err(format!("write a list as [{text}], and a number with a decimal point"));
            }
            _ if [".xlsx", ".xls", ".parquet", ".rds", ".sav", ".dta"]
                .iter()
                .any(|it| lower.split(':').any(|part| part.ends_with(it))) =>
            {
                return Err("only CSV and TSV files are read; save it as one".into());
            }
            (.., "True" | "TRUE") => Self::Json(true.into()),
            (.., "False" | "FALSE") => Self::Json(false.into()),
            (.., "None" | "NULL") => Self::Json(Json::Null),
            _ => Self::Json(text.parse::<f64>().ok().filter(|x| x.is_finite()).map_or_else(|| text.into(), Json::from)),
        })
    }
}

/// The kind of sequence that a parameter of this type holds.
pub(crate) fn sequence_kind(language: &Language, annotation: Option<&Type>, of_numbers: bool) -> SequenceKind {
    match (annotation, language.values) {
        (Some(Type::Sequence(kind, _)), _) => *kind,
        (Some(Type::Tuple(_)), _) => SequenceKind::Tuple,
        (_, Values::Algebraic) => SequenceKind::Chain,
        _ if of_numbers => SequenceKind::Array,
        _ => SequenceKind::List,
    }
}

/// With `arrays`, a list of numbers that has no stated type is an array.
pub(crate) fn from_json(program: &Program, json: &Json, annotation: Option<&Type>, arrays: bool) -> Datum {
    let inner = |json, annotation| from_json(program, json, annotation, arrays);
    let constructor = |name: &str| {
        program.data_types.iter().flat_map(|it| &it.constructors).find(|it| written_name(&it.name) == name)
    };
    match json {
        Json::Null => Datum::Nothing,
        Json::Bool(truth) => Datum::Bool(*truth),
        Json::Number(number) => {
            match (number.is_f64() || annotation == Some(&Type::Real), Number::parse(&number.to_string())) {
                (false, Some(whole)) => Datum::Int(whole),
                _ => Datum::Real(number.as_f64().unwrap_or(f64::NAN)),
            }
        }
        Json::String(name) if let Some(known) = constructor(name).filter(|_| annotation != Some(&Type::Text)) => {
            Datum::Construct(known.name.clone(), Vec::new())
        }
        Json::String(text) => Datum::Text(text.clone()),
        Json::Array(items) => {
            let item_type = |at: usize| match annotation {
                Some(Type::Sequence(_, item)) => Some(&**item),
                Some(Type::Tuple(items)) => items.get(at),
                _ => None,
            };
            let flat = items.iter().all(|item| !item.is_array() && !item.is_object());
            let kind = sequence_kind(program.language, annotation, flat && (arrays || program.language.has_vectors()));
            Datum::Sequence(kind, items.iter().enumerate().map(|(at, item)| inner(item, item_type(at))).collect())
        }
        Json::Object(fields) => match fields
            .iter()
            .next()
            .filter(|_| fields.len() == 1)
            .map(|(name, items)| (constructor(name), items))
        {
            Some((Some(known), Json::Array(items))) => Datum::Construct(
                known.name.clone(),
                items.iter().zip(&known.fields).map(|(item, field)| inner(item, Some(&field.1))).collect(),
            ),
            _ if program.language.uses_statwhy() => {
                Datum::Record(fields.iter().map(|(name, field)| (name.into(), inner(field, None))).collect())
            }
            _ if arrays
                && !fields.is_empty()
                && fields.values().all(|column| {
                    column.as_array().map(Vec::len) == fields.values().next().and_then(Json::as_array).map(Vec::len)
                        && column.is_array()
                })
                && matches!(annotation, Some(Type::Named(name, _)) if name.ends_with("DataFrame")) =>
            {
                let cells = |column: &Json| {
                    column.as_array().into_iter().flatten().map(|cell| from_json(program, cell, None, arrays)).collect()
                };
                Datum::Table(fields.iter().map(|(name, column)| (name.into(), cells(column))).collect())
            }
            _ => Datum::Mapping(
                fields.iter().map(|(name, field)| (Datum::Text(name.clone()), inner(field, None))).collect(),
            ),
        },
    }
}

/// Lets reports call a sample by its parameter.
pub(crate) fn name_samples(name: &str, value: &Value) {
    let Ok(sequence) = value.sample() else { return };
    match sequence.get(0) {
        Some(Value::Sequence(_)) => {
            sequence.values().iter().enumerate().for_each(|(at, item)| name_samples(&format!("{name}[{at}]"), item))
        }
        _ => drop(sequence.origin.set(Origin::whole(Rc::new(Source::alone(name, sequence.len()))))),
    }
}

impl Machine<'_> {
    /// The whole table, or one column with its missing values.
    pub fn file_argument(&mut self, path: &str, column: Option<&str>) -> Eval {
        if self.tables.known.iter().all(|(known, _)| known != path) {
            let table = self.tables.read_plain(path, self.has_lists())?;
            self.earn_steps(table.rows() * table.names().len());
            self.tables.known.push((Name::from(path), Rc::new(table)));
        }
        let table = self
            .tables
            .known
            .iter()
            .find(|(known, _)| known == path)
            .map_or(Value::Nothing, |it| Value::Table(it.1.clone()));
        let Some(column) = column else { return Ok(table.snapshot()) };
        let values = table
            .table()?
            .column(column)
            .map_err(|stop| Stop::data(format!("{path}: {}", stop.into_fault().message)))?;
        // A column of labels is an argument too, but one that is mostly numbers is meant to be all numbers.
        if !values.positions(|cell| matches!(cell, Value::Real(_))).is_empty() {
            values.observations()?;
        }
        Ok(Sequence::clone(&values).labelled(None).into())
    }
}

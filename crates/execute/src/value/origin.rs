//! Where the data of a sequence came from.

use std::cell::RefCell;
use std::rc::Rc;

use statproof_core::Name;

use super::{Items, Population, Sequence, Value};
use crate::fault::{Eval, Kind, Stop};
use crate::ops::equal;

/// In a wide table, the columns that name groups come before the measurements.
const MAX_LABELLING_COLUMNS: usize = 200;

/// Which observations a sequence holds.
#[derive(Clone)]
pub(crate) struct Origin {
    pub source: Rc<Source>,
    /// `None` for all rows, in order.
    pub rows: Option<Rc<[u32]>>,
}

/// A column of a file, or a sample given as an argument.
pub(crate) struct Source {
    pub name: Name,
    pub length: usize,
    /// The columns of the same file, by which a selection of rows can be described. Shared by its sources.
    pub neighbours: Rc<[(Name, Items)]>,
    pub file: Option<Rc<File>>,
    /// Of each row, as far as `sampled` has said; empty until it says anything.
    pub populations: RefCell<Vec<Option<Rc<Population>>>>,
    /// Whether this column was made up, so that it may still turn out to hold labels.
    pub invented: bool,
}

pub(crate) struct File {
    pub path: Name,
    /// Of each row.
    pub lines: Vec<u32>,
}

impl Source {
    pub fn alone(name: impl Into<Name>, length: usize) -> Self {
        Self {
            name: name.into(),
            length,
            neighbours: Rc::new([]),
            file: None,
            populations: RefCell::default(),
            invented: false,
        }
    }
}

impl Origin {
    pub fn whole(source: Rc<Source>) -> Self {
        Self { source, rows: None }
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> + '_ {
        let count = self.rows.as_ref().map_or(self.source.length, |rows| rows.len());
        (0..count).map(|at| self.rows.as_ref().map_or(at, |rows| rows[at] as usize))
    }

    pub fn select(&self, positions: &[usize]) -> Self {
        let row = |&at: &usize| self.rows.as_ref().map_or(at as u32, |rows| rows[at]);
        Self { source: self.source.clone(), rows: Some(positions.iter().map(row).collect()) }
    }

    /// Whether no row is left out, but for missing values.
    pub fn is_whole(&self) -> bool {
        let column = self.source.neighbours.iter().find(|(name, _)| *name == self.source.name);
        let present =
            column.map_or(self.source.length, |(_, items)| items.iter().filter(|cell| !cell.is_missing()).count());
        self.rows().count() >= present
    }

    /// The column's name, with the labels that all these rows share and others lack: `weight[diet=fed]`.
    pub fn label(&self) -> String {
        let shared = |(name, items): &(Name, Items)| {
            let level = items
                .get(self.rows().next()?)
                .filter(|level| matches!(level, Value::Text(_) | Value::Int(_) | Value::Bool(_)))?;
            let has_level = |row| items.get(row).is_some_and(|other| equal(&other, &level).unwrap_or(false));
            (self.rows().all(has_level) && !(0..items.len()).all(has_level)).then(|| format!("{name}={}", level.show()))
        };
        let others =
            self.source.neighbours.iter().take(MAX_LABELLING_COLUMNS).filter(|(name, _)| *name != self.source.name);
        match others.filter_map(shared).take(3).collect::<Vec<_>>() {
            labels if labels.is_empty() => self.source.name.to_string(),
            labels => format!("{}[{}]", self.source.name, labels.join(", ")),
        }
    }

    /// The population of all these rows, if they have one and the same.
    pub fn population(&self) -> Option<Rc<Population>> {
        let populations = self.source.populations.borrow();
        let mut each = self.rows().map(|row| populations.get(row).and_then(Option::as_ref));
        let first = each.next()??;
        each.all(|other| other.is_some_and(|other| Rc::ptr_eq(other, first) || other.name == first.name))
            .then(|| first.clone())
    }
}

impl Sequence {
    /// The items as numbers. A cell that is none is named by its place in its file.
    pub fn observations(&self) -> Eval<Vec<f64>> {
        let place = |at: &usize| {
            let (origin, cell) = (self.origin()?, self.get(*at)?.literal());
            let (file, row) = (origin.source.file.as_ref()?, origin.rows().nth(*at)?);
            let (path, line, column) = (&file.path, file.lines.get(row)?, &origin.source.name);
            let help = "write numbers as 1234.5, and leave a missing value empty";
            Some(Stop::data(format!("{path}, row {line}, column `{column}`: {cell} is not a number; {help}")))
        };
        let values = self.reals().map_err(|stop| {
            let odd = self.positions(|cell| matches!(cell, Value::Text(_)));
            let worst = odd.iter().find(|&&at| self.get(at).is_some_and(|cell| cell.show().parse::<f64>().is_err()));
            worst.or(odd.first()).and_then(place).unwrap_or(stop)
        })?;
        values.iter().position(|x| x.is_infinite()).as_ref().and_then(place).map_or(Ok(values), Err)
    }
}

impl Value {
    /// A sequence, or the data of a StatWhy dataset.
    pub fn sample(&self) -> Eval<Rc<Sequence>> {
        match self {
            Self::Sequence(sequence) => match sequence.summary().is_none().then(|| sequence.get(0)).flatten() {
                // A list of placeholders is itself the sample; its number is the one before theirs.
                Some(Self::Hole(input)) if input > 0 => Err(Stop::expected(Kind::Sample, &Self::Hole(input - 1))),
                _ => Ok(sequence.clone()),
            },
            Self::Data(record) if let Some(data) = record.field("data") => data.sample(),
            _ => Err(Stop::expected(Kind::Sample, self)),
        }
    }

    /// What an assumption calls this value, where that is plainer than the text that stands for it.
    pub fn word_name(&self) -> Option<String> {
        match self {
            Self::Hypothesis(hypothesis) => Some(hypothesis.statement.to_string()),
            Self::Population(population) => Some(population.name.to_string()),
            _ => self.sample().ok()?.origin().map(Origin::label),
        }
    }
}

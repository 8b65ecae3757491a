//! Tables, and their rows split into groups.

use std::cell::RefCell;
use std::rc::Rc;

use statproof_core::{Name, SequenceKind, did_you_mean};

use super::columns::Columns;
use super::{Entries, File, Items, Labels, Origin, Sequence, Source, Value, select_labels};
use crate::fault::{Eval, Stop, Wanted};
use crate::ops::sorting;

#[derive(Clone)]
pub(crate) struct Table {
    /// A column is replaced, never changed, so tables may share them.
    pub columns: RefCell<Columns>,
    /// The index of a pandas table, which its columns carry too.
    labels: RefCell<Option<Labels>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Locate {
    ByLabel,
    ByPosition,
}

/// A computation on the columns of whichever table it is given to.
pub(crate) enum Deferred {
    Column(Name),
    Binary(statproof_core::Operator, Value, Value),
}

/// A table or a column with the positions of each group's rows, in the order of the keys.
#[derive(Clone)]
pub(crate) struct Groups {
    pub whole: Value,
    pub by: Vec<Name>,
    /// What a summary is called, where `whole` is one column.
    pub column: Name,
    /// Whether a summary has the keys as columns, rather than as row labels.
    pub keys_as_columns: bool,
    pub parts: Rc<[(Value, Vec<usize>)]>,
}

impl Table {
    /// With `indexed`, rows are labelled from 0 as pandas labels them.
    pub fn new(columns: Vec<(Name, Sequence)>, indexed: bool) -> Self {
        let rows = columns.first().map_or(0, |(_, column)| column.len());
        Self::with_labels(columns, indexed.then(|| (0..rows).map(Value::count).collect()))
    }

    pub fn with_labels(columns: Vec<(Name, Sequence)>, labels: Option<Labels>) -> Self {
        let column = |(name, mut column): (Name, Sequence)| {
            column.kind = SequenceKind::Array;
            (name, Rc::new(column.labelled(labels.clone())))
        };
        Self { columns: RefCell::new(columns.into_iter().map(column).collect()), labels: labels.into() }
    }

    /// A table of observations: each column is a source of its own.
    pub fn observed(columns: Vec<(Name, Items)>, file: Option<File>, indexed: bool, invented: bool) -> Self {
        let file = file.map(Rc::new);
        let neighbours: Rc<[(Name, Items)]> = columns.into();
        let column = |(name, items): &(Name, Items)| {
            let source = Source {
                neighbours: neighbours.clone(),
                file: file.clone(),
                invented,
                ..Source::alone(name.clone(), items.len())
            };
            let origin = Origin::whole(Rc::new(source));
            (name.clone(), Sequence::new(SequenceKind::Array, items.clone()).observed_at(origin))
        };
        Self::new(neighbours.iter().map(column).collect(), indexed)
    }

    pub fn labels(&self) -> Option<Labels> {
        self.labels.borrow().clone()
    }

    /// Takes on the contents of another table.
    pub fn replace(&self, other: &Self) {
        let other = other.clone();
        self.columns.swap(&other.columns);
        self.labels.swap(&other.labels);
    }

    /// The same table with a column as its row labels.
    pub fn indexed_by(&self, name: &str, drop: bool) -> Eval<Self> {
        let labels = self.column(name)?.values().into();
        let kept = self
            .columns
            .borrow()
            .iter()
            .filter(|it| it.0 != name || !drop)
            .map(|it| (it.0.clone(), (*it.1).clone()))
            .collect();
        Ok(Self::with_labels(kept, Some(labels)))
    }

    pub fn rows(&self) -> usize {
        let labelled = || self.labels.borrow().as_ref().map_or(0, |labels| labels.len());
        self.columns.borrow().first().map_or_else(labelled, |(_, column)| column.len())
    }

    pub fn names(&self) -> Vec<Name> {
        self.columns.borrow().iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn find(&self, name: &str) -> Option<Rc<Sequence>> {
        let columns = self.columns.borrow();
        columns.position(name).map(|at| columns[at].1.clone())
    }

    pub fn column(&self, name: &str) -> Eval<Rc<Sequence>> {
        self.find(name).ok_or_else(|| {
            let names = self.names();
            let help = did_you_mean(name, names.iter().map(Name::as_str))
                .map_or_else(|| format!("it has {}", names.join(", ")), |meant| format!("did you mean `{meant}`?"));
            let message = format!("the table has no column `{name}`; {help}");
            Stop::data(message).wanting(Wanted::Column(name.into()))
        })
    }

    pub fn select_rows(&self, positions: &[usize]) -> Self {
        let labels = self.labels().map(|labels| select_labels(&labels, positions));
        let columns = self.columns.borrow().map(|column| Rc::new(column.select_with(positions, labels.clone())));
        Self { columns: columns.into(), labels: labels.into() }
    }

    pub fn select_columns(&self, names: &[Name]) -> Eval<Self> {
        let columns = names.iter().map(|name| Ok((name.clone(), self.column(name)?))).collect::<Eval<_>>()?;
        Ok(Self { columns: RefCell::new(columns), labels: self.labels.clone() })
    }

    pub fn row(&self, at: usize) -> Sequence {
        let columns = self.columns.borrow();
        let items = columns.iter().filter_map(|(_, column)| column.get(at)).collect();
        let labels = columns.iter().map(|(name, _)| Value::text(name.clone())).collect();
        Sequence::new(SequenceKind::Array, Items::Values(items)).labelled(Some(labels))
    }

    /// Adds or replaces a column; a single value fills it.
    pub fn set(&self, name: Name, value: &Value) -> Eval<()> {
        let (rows, empty) = (self.rows(), self.columns.borrow().is_empty());
        let mut column = match value {
            Value::Sequence(column) if column.len() == rows || empty => Sequence::clone(column),
            Value::Sequence(column) if column.len() != 1 => {
                return Err(Stop::data(format!(
                    "a column of {} values is put in a table of {rows} rows",
                    column.len()
                )));
            }
            Value::Opaque(what) => return Err(Stop::unsupported(what)),
            _ => {
                let item = value.sole_item().unwrap_or_else(|| value.clone());
                Sequence::new(SequenceKind::Array, Items::Values(vec![item; rows]))
            }
        };
        // A table with nothing in it takes its rows from its first column.
        if empty && rows == 0 && self.labels().is_some() {
            let numbered = || (0..column.len()).map(Value::count).collect();
            self.labels.replace(Some(column.labels().cloned().unwrap_or_else(numbered)));
        }
        crate::ops::require_aligned(column.labels(), self.labels().as_ref())?;
        column.kind = SequenceKind::Array;
        let column = Rc::new(column.labelled(self.labels()));
        self.columns.borrow_mut().set(name, column);
        Ok(())
    }
}

impl Groups {
    pub fn part(&self, positions: &[usize]) -> Value {
        match &self.whole {
            Value::Table(table) => table.select_rows(positions).into(),
            Value::Sequence(column) => column.select(positions).into(),
            other => other.clone(),
        }
    }
}

/// The distinct labels in sorted order, each with its positions. Missing labels belong to no group.
pub(crate) fn split(labels: &Sequence) -> Eval<Vec<(Value, Vec<usize>)>> {
    if let Some(source) = labels.origin().map(|origin| &origin.source)
        && source.invented
        && matches!(*labels.items(), Items::Reals(_))
    {
        return Err(Stop::data("the groups are not known").wanting(Wanted::Labels(source.name.clone(), None)));
    }
    let (mut keys, mut rows) = (Entries::default(), Vec::<Vec<usize>>::new());
    for (at, label) in labels.items().iter().enumerate().filter(|(_, label)| !label.is_missing()) {
        match keys.position(&label) {
            Some(part) => rows[part].push(at),
            None => {
                keys.put(None, label, Value::Nothing);
                rows.push(vec![at]);
            }
        }
    }
    let keys: Vec<Value> = keys.iter().map(|(key, _)| key.clone()).collect();
    Ok(sorting(&keys, false)?.into_iter().map(|part| (keys[part].clone(), std::mem::take(&mut rows[part]))).collect())
}

//! A made-up table, whose columns are learnt from how the program uses them.

use statproof_core::Name;
use statproof_numerics::random::Stream;

use crate::fault::{Eval, Stop, Wanted};
use crate::ops::contains;
use crate::simulate::standard_normal;
use crate::value::{Datum, Items, Table, Value};

/// How many measurements a table has where the program goes through all of them.
const MANY_COLUMNS: usize = 20;
const ROWS_OF_A_UNIT: usize = 5;
const MAX_ROWS: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sketch {
    labels: Vec<(Name, Vec<Datum>)>,
    measurements: Vec<Name>,
    units: Option<Name>,
    pub many_columns: bool,
}

impl Sketch {
    /// Gives the program what it wanted, and says whether that is new.
    pub fn learn(&mut self, wanted: &Wanted) -> bool {
        let before = self.clone();
        match wanted {
            Wanted::Column(name) if !self.measurements.contains(name) && self.labels.iter().all(|it| it.0 != *name) => {
                self.measurements.push(name.clone());
            }
            Wanted::Labels(name, level) => {
                self.measurements.retain(|known| known != name);
                if self.labels.iter().all(|(known, _)| known != name) {
                    self.labels.push((name.clone(), Vec::new()));
                }
                for (_, levels) in self.labels.iter_mut().filter(|(known, _)| known == name) {
                    levels.extend(level.clone().filter(|level| !levels.contains(level)));
                }
            }
            Wanted::Units(name) => {
                self.measurements.retain(|known| known != name);
                self.units = Some(name.clone());
            }
            Wanted::ManyColumns => self.many_columns = true,
            _ => {}
        }
        *self != before
    }

    /// Every combination of labels has `size` rows.
    pub fn table(&self, size: usize, indexed: bool) -> Table {
        let levels = |named: &[Datum]| {
            let other = |at: usize| match named.first() {
                Some(Datum::Int(level)) => Value::Int(i64::from(level.is_zero())),
                _ => Value::text(format!("other {}", at + 1)),
            };
            named.iter().map(|level| level.to_value(false)).chain((named.len()..2).map(other)).collect::<Vec<_>>()
        };
        let factors: Vec<Vec<Value>> = self.labels.iter().map(|(_, named)| levels(named)).collect();
        let rows = factors.iter().fold(size, |rows, levels| rows.saturating_mul(levels.len())).min(MAX_ROWS.max(size));
        let mut period = 1;
        let mut columns = Vec::new();
        for ((name, _), levels) in self.labels.iter().zip(&factors) {
            columns.push((
                name.clone(),
                Items::Values((0..rows).map(|row| levels[row / period % levels.len()].clone()).collect()),
            ));
            period = (period * levels.len()).min(rows.max(1));
        }
        let unit = |row: usize| Value::count(row % period + period * (row / period / ROWS_OF_A_UNIT));
        columns.extend(self.units.clone().map(|name| (name, Items::Values((0..rows).map(unit).collect()))));
        let unnamed = (self.measurements.len()..if self.many_columns { MANY_COLUMNS } else { 0 })
            .map(|at| format!("x{}", at + 1).into());
        for (at, name) in self.measurements.iter().cloned().chain(unnamed).enumerate() {
            let mut values = vec![0.0; rows];
            standard_normal().fill(&mut Stream::new(at as u64), &mut values);
            columns.push((name, Items::Reals(values)));
        }
        Table::observed(columns, None, indexed, true)
    }

    pub fn describe(&self) -> String {
        let measurements = self.measurements.len().max(if self.many_columns { MANY_COLUMNS } else { 0 });
        let groups =
            self.labels.iter().map(|(name, levels)| format!(" and {} levels of `{name}`", levels.len().max(2)));
        let plural = if measurements == 1 { "" } else { "s" };
        format!("a made-up table with {measurements} measurement{plural}{}", groups.collect::<String>())
    }
}

/// A made-up column that is compared with a label has to hold that label.
pub(crate) fn require_labels(column: &Value, label: &Value) -> Eval<()> {
    let (Value::Sequence(values), Value::Text(_) | Value::Int(_)) = (column, label) else { return Ok(()) };
    match values.origin().map(|origin| &origin.source).filter(|source| source.invented) {
        Some(source) if !contains(column, label)? => {
            let whole = source
                .neighbours
                .iter()
                .find(|(name, _)| *name == source.name)
                .map(|(_, items)| items.iter().collect());
            if contains(&Value::list(whole.unwrap_or_default()), label)? {
                return Ok(());
            }
            Err(Stop::data("the groups are not known")
                .wanting(Wanted::Labels(source.name.clone(), Some(label.to_datum()))))
        }
        _ => Ok(()),
    }
}

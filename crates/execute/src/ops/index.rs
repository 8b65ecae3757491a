//! Reads from containers by position, label, slice or mask.

use statproof_core::{Indexing, Name, SequenceKind};

use super::equal;
use crate::fault::{Eval, Kind, Stop};
use crate::library::cells;
use crate::value::{Entries, Groups, Labels, Locate, Sequence, Table, Value};

/// The positions that a key picks.
pub(crate) enum Picked {
    One(usize),
    Many(Vec<usize>),
}

impl Picked {
    pub fn all(self) -> Vec<usize> {
        match self {
            Self::One(at) => vec![at],
            Self::Many(positions) => positions,
        }
    }
}

/// One dimension of a container.
pub(crate) struct Axis {
    pub indexing: Indexing,
    pub length: usize,
    pub labels: Option<Labels>,
    /// Whether a number is a label too, as in a pandas index.
    pub numbers_are_labels: bool,
}

impl Axis {
    fn counts_from_one(&self) -> bool {
        matches!(self.indexing, Indexing::Subset | Indexing::Extract)
    }

    /// In R a missing cell is `NA`, and not `NULL`.
    fn cell(&self, column: &Sequence, at: usize) -> Value {
        match column.get(at).unwrap_or(Value::Nothing) {
            Value::Nothing if self.counts_from_one() => Value::Real(f64::NAN),
            cell => cell,
        }
    }

    fn position(&self, key: &Value) -> Eval<usize> {
        if let Some(labels) = self.labels.as_ref().filter(|_| self.numbers_are_labels || key.as_text().is_some()) {
            let found = labels.iter().position(|label| equal(label, key).unwrap_or(false));
            return found.ok_or_else(|| Stop::raise("KeyError", format!("there is no label {}", key.literal())));
        }
        let given = key.whole()?;
        let at = match self.indexing {
            Indexing::Wrapping if given < 0 => given + self.length as i64,
            _ => given.saturating_sub(i64::from(self.counts_from_one())),
        };
        let outside = || Stop::raise("IndexError", format!("index {given} is out of range for {} items", self.length));
        usize::try_from(at).ok().filter(|&at| at < self.length).ok_or_else(outside)
    }

    fn positions<'v>(&self, keys: impl Iterator<Item = &'v Value>) -> Eval<Vec<usize>> {
        let labels = std::cell::LazyCell::new(|| Entries::of_keys(self.labels.iter().flat_map(|it| it.to_vec())));
        let by_label =
            |key: &Value| (self.numbers_are_labels || key.as_text().is_some()).then(|| labels.position(key))?;
        keys.map(|key| by_label(key).map_or_else(|| self.position(key), Ok)).collect()
    }

    pub fn pick(&self, key: &Value) -> Eval<Picked> {
        let keys = match key {
            Value::Slice(bounds) => return self.slice(bounds).map(Picked::Many),
            Value::Sequence(keys) if keys.kind != SequenceKind::Tuple || self.labels.is_none() => keys.values(),
            Value::Nothing if self.counts_from_one() => Vec::new(),
            _ if self.indexing == Indexing::Subset
                && key.as_text().is_none()
                && (matches!(key, Value::Bool(_)) || key.real()? <= 0.0) =>
            {
                vec![key.clone()]
            }
            _ => return self.position(key).map(Picked::One),
        };
        if keys.iter().any(|key| matches!(key, Value::Bool(_)))
            || !keys.is_empty() && keys.iter().all(Value::is_missing)
        {
            return self.mask(key, &keys).map(Picked::Many);
        }
        if self.indexing == Indexing::Subset
            && keys.iter().all(|key| key.as_real().is_some_and(|at| at <= 0.0))
            && keys.iter().any(|key| key.as_real() != Some(0.0))
        {
            let dropped = Entries::of_keys(keys);
            let kept = |at: &usize| dropped.position(&Value::Int(-1 - *at as i64)).is_none();
            return Ok(Picked::Many((0..self.length).filter(kept).collect()));
        }
        let wanted = keys.iter().filter(|key| !(self.counts_from_one() && key.as_real() == Some(0.0)));
        self.positions(wanted).map(Picked::Many)
    }

    fn mask(&self, key: &Value, flags: &[Value]) -> Eval<Vec<usize>> {
        let is_set = |flag: &Value| matches!(flag, Value::Bool(true));
        // pandas looks a mask up by label, so one made from a whole table also serves for a part of it.
        if let (Value::Sequence(mask), Some(labels), Indexing::Wrapping) = (key, &self.labels, self.indexing)
            && let Some(own) = mask
                .labels()
                .filter(|own| super::require_aligned(Some(own), Some(labels)).is_err() || own.len() != self.length)
        {
            let by_label = Axis { labels: Some(own.clone()), length: flags.len(), numbers_are_labels: true, ..*self };
            let found = by_label.positions(labels.iter())?;
            return Ok((0..self.length).filter(|&at| is_set(&flags[found[at]])).collect());
        }
        if flags.len() != self.length && !self.counts_from_one() {
            return Err(Stop::raise(
                "IndexError",
                format!("a mask of {} is used on {} items", flags.len(), self.length),
            ));
        }
        Ok((0..self.length).zip(flags.iter().cycle()).filter(|(_, flag)| is_set(flag)).map(|(at, _)| at).collect())
    }

    fn slice(&self, [start, stop, step]: &[Value; 3]) -> Eval<Vec<usize>> {
        let length = self.length as i64;
        let step = if step.is_nothing() { 1 } else { step.whole()? };
        let (low, high) = match step {
            0 => return Err(Stop::raise("ValueError", "a slice cannot have a step of 0")),
            1.. => (0, length),
            _ => (-1, length - 1),
        };
        let bound = |bound: &Value, absent: i64, inclusive: i64| -> Eval<i64> {
            Ok(match bound {
                Value::Nothing => absent,
                Value::Text(_) => self.position(bound)? as i64 + inclusive,
                _ => match bound.whole()? {
                    at if at < 0 => at.saturating_add(length).max(low),
                    at => at.min(high),
                },
            })
        };
        let size = step.unsigned_abs() as usize;
        Ok(if step > 0 {
            (bound(start, low, 0)?..bound(stop, high, 1)?).step_by(size).map(|at| at as usize).collect()
        } else {
            (bound(stop, low, -1)? + 1..=bound(start, high, 0)?).rev().step_by(size).map(|at| at as usize).collect()
        })
    }
}

impl Sequence {
    pub fn axis(&self, indexing: Indexing, locate: Option<Locate>) -> Axis {
        let labels = self.labels().filter(|_| locate != Some(Locate::ByPosition));
        let numbered = labels.is_some_and(|labels| labels.first().is_some_and(|label| label.as_real().is_some()));
        Axis {
            indexing,
            length: self.len(),
            labels: labels.cloned(),
            numbers_are_labels: indexing == Indexing::Wrapping && numbered,
        }
    }
}

impl Table {
    pub fn row_axis(&self, indexing: Indexing, locate: Option<Locate>) -> Axis {
        let labels = self.labels().filter(|_| locate != Some(Locate::ByPosition));
        Axis { indexing, length: self.rows(), labels, numbers_are_labels: locate == Some(Locate::ByLabel) }
    }

    /// The names of the columns that a key picks, and whether it picks one alone.
    pub fn pick_columns(&self, indexing: Indexing, key: &Value) -> Eval<(Vec<Name>, bool)> {
        match key {
            Value::Text(name) => Ok((vec![Name::clone(name)], true)),
            Value::Sequence(keys) if keys.get(0).is_some_and(|key| key.as_text().is_some()) => {
                Ok((keys.values().iter().map(Value::name).collect::<Eval<_>>()?, false))
            }
            _ => {
                let columns = self.columns.borrow();
                let labels = key.as_real().is_none().then(|| self.names().into_iter().map(Value::text).collect());
                let picked = Axis { indexing, length: columns.len(), labels, numbers_are_labels: false }.pick(key)?;
                let alone = matches!(picked, Picked::One(_));
                Ok((picked.all().into_iter().map(|at| columns[at].0.clone()).collect(), alone))
            }
        }
    }

    fn pick(&self, indexing: Indexing, key: &Value) -> Eval {
        match self.pick_columns(indexing, key)? {
            (names, true) => self.column(&names[0]).map(Value::Sequence),
            (names, false) => self.select_columns(&names).map(Value::from),
        }
    }
}

pub(crate) fn index(indexing: Indexing, base: &Value, keys: &[Value]) -> Eval {
    if let Some(opaque) = std::iter::once(base).chain(keys).find(|value| matches!(value, Value::Opaque(_))) {
        return Ok(opaque.clone());
    }
    match (base, keys) {
        (Value::Sequence(_), [key])
            if matches!(indexing, Indexing::Subset | Indexing::Extract)
                && let Some(all) = cells(base) =>
        {
            index(indexing, &all.into(), &[cells(key).map_or(key.clone(), Value::from)])
        }
        (Value::Sequence(_), [mask]) | (Value::Table(_), [mask, _, ..])
            if indexing == Indexing::Subset
                && let Some(gapped) = with_gaps(base, mask, &keys[1..]) =>
        {
            gapped
        }
        (Value::Outcome(_), [rows, column]) => {
            index(indexing, &index(Indexing::Extract, base, std::slice::from_ref(column))?, std::slice::from_ref(rows))
        }
        (Value::Sequence(sequence), [key, rest @ ..]) => {
            index_sequence(sequence, sequence.axis(indexing, None), key, rest)
        }
        (Value::Mapping(entries), _) => {
            let key = if let [key] = keys { key.clone() } else { Value::tuple(keys.to_vec()) };
            let entries = entries.borrow();
            let missing = || Stop::raise("KeyError", format!("there is no key {}", key.literal()));
            entries.find(&key).ok_or_else(missing)
        }
        (Value::Locator(locator), [key, rest @ ..]) => match &locator.0 {
            Value::Table(table) => index_table(table, table.row_axis(indexing, Some(locator.1)), key, rest.first()),
            Value::Sequence(column) => index_sequence(column, column.axis(indexing, Some(locator.1)), key, rest),
            other => Err(Stop::expected(Kind::Table, other)),
        },
        (Value::Table(table), [rows, columns, ..]) => {
            index_table(table, table.row_axis(indexing, None), rows, Some(columns))
        }
        (Value::Table(table), [key]) => match (indexing, key) {
            (Indexing::Subset, _) => table.select_columns(&table.pick_columns(indexing, key)?.0).map(Value::from),
            (Indexing::Wrapping, _) if picks_rows(key) => index_table(table, table.row_axis(indexing, None), key, None),
            _ => table.pick(indexing, key),
        },
        (Value::Groups(groups), [_]) => {
            let whole = index(indexing, &groups.whole, keys)?;
            Ok(Groups { whole, column: keys[0].name().unwrap_or_default(), ..Groups::clone(groups) }.into())
        }
        (Value::Outcome(outcome), [Value::Text(name)]) => Ok(outcome.named(name)),
        (Value::Outcome(outcome), [_]) => index(
            if indexing == Indexing::Subset { Indexing::Extract } else { indexing },
            &Value::tuple(outcome.items()),
            keys,
        ),
        (Value::Population(population), _) if population.indexed => {
            Ok(population.at(&Value::tuple(keys.to_vec())).into())
        }
        (Value::Data(record), [Value::Text(name)]) if let Some(value) = record.field(name) => Ok(value),
        (Value::Text(text), [key]) if indexing == Indexing::Wrapping => {
            let letters: Vec<char> = text.chars().collect();
            let axis = Axis { indexing, length: letters.len(), labels: None, numbers_are_labels: false };
            Ok(Value::text(axis.pick(key)?.all().into_iter().map(|at| letters[at]).collect::<String>()))
        }
        (Value::Hole(_), [key, ..]) => {
            Err(Stop::expected(if key.as_text().is_some() { Kind::Table } else { Kind::Sequence }, base))
        }
        (Value::Nothing, _) if indexing != Indexing::Wrapping => Ok(Value::Nothing),
        // In R a scalar is a vector of one.
        (_, [_]) if matches!(indexing, Indexing::Subset | Indexing::Extract) => {
            index(indexing, &Value::array(vec![base.clone()]), keys)
        }
        _ => Err(Stop::expected(Kind::Sequence, base)),
    }
}

/// Where R's mask has a missing value, the result has one too. `None` for any other key.
fn with_gaps(base: &Value, mask: &Value, columns: &[Value]) -> Option<Eval> {
    let Value::Sequence(mask) = mask else { return None };
    let is_mask = mask.items().iter().all(|it| it.is_missing() || matches!(it, Value::Bool(_)));
    if !is_mask || !mask.items().iter().any(|it| it.is_missing()) {
        return None;
    }
    let length = if let Value::Table(table) = base { table.rows() } else { base.sample().ok()?.len() };
    let flags = mask.values();
    let kept = (0..length).zip(flags.iter().cycle()).filter(|it| !matches!(it.1, Value::Bool(false)));
    let kept: Vec<(usize, bool)> = kept.map(|(at, flag)| (at, flag.is_missing())).collect();
    // A gap is no observation, so it borrows the origin of a chosen row and not that of its own.
    let chosen = kept.iter().find(|it| !it.1).map(|it| it.0);
    let position = |&(at, is_gap): &(usize, bool)| Value::count(chosen.filter(|_| is_gap).unwrap_or(at) + 1);
    let positions = Value::array(kept.iter().map(position).collect());
    let blanked = |items: &Sequence| {
        let copy = items.clone();
        copy.values_mut().iter_mut().zip(&kept).filter(|it| it.1.1).for_each(|it| *it.0 = Value::Real(f64::NAN));
        copy
    };
    Some(index(Indexing::Subset, base, &[&[positions], columns].concat()).map(|picked| match &picked {
        Value::Sequence(items) => blanked(items).into(),
        Value::Table(table) => {
            let columns = table.columns.borrow().iter().map(|it| (it.0.clone(), blanked(&it.1))).collect();
            Table::with_labels(columns, table.labels()).into()
        }
        _ => picked,
    }))
}

pub(super) fn picks_rows(key: &Value) -> bool {
    match key {
        Value::Sequence(mask) => mask.get(0).map_or(mask.is_array(), |flag| matches!(flag, Value::Bool(_))),
        _ => matches!(key, Value::Slice(_)),
    }
}

fn index_sequence(sequence: &Sequence, axis: Axis, key: &Value, rest: &[Value]) -> Eval {
    if let (Indexing::Extract, Some(name), false) = (axis.indexing, key.as_text(), sequence.is_array()) {
        return Ok(labelled(sequence, |label| label == name).unwrap_or(Value::Nothing));
    }
    let inner = |item: Value| if rest.is_empty() { Ok(item) } else { index(axis.indexing, &item, rest) };
    match axis.pick(key)? {
        Picked::One(at) if axis.indexing != Indexing::Subset || sequence.is_array() => inner(if sequence.is_array() {
            axis.cell(sequence, at)
        } else {
            sequence.get(at).unwrap_or(Value::Nothing)
        }),
        picked if rest.is_empty() => Ok(sequence.select(&picked.all()).into()),
        picked => {
            let rows = sequence.select(&picked.all()).values();
            // numpy pairs two lists of positions, where R crosses them.
            if let (Value::Sequence(_), [Value::Sequence(columns)], Indexing::Wrapping, false) =
                (key, rest, axis.indexing, picks_rows(key))
            {
                let cell = |(row, column): (&Value, Value)| index(axis.indexing, row, &[column]);
                return rows.iter().zip(columns.values()).map(cell).collect::<Eval<_>>().map(Value::array);
            }
            rows.into_iter().map(inner).collect::<Eval<_>>().map(Value::array)
        }
    }
}

fn index_table(table: &Table, rows: Axis, key: &Value, columns: Option<&Value>) -> Eval {
    if let (true, Value::Slice(bounds)) = (rows.numbers_are_labels, key)
        && bounds.iter().any(|bound| !bound.is_nothing())
    {
        return Err(Stop::unsupported("`loc` with a range of row labels"));
    }
    let narrowed = columns.map_or_else(|| Ok(Table::clone(table).into()), |key| table.pick(rows.indexing, key))?;
    Ok(match (narrowed, rows.pick(key)?) {
        (Value::Sequence(column), Picked::One(at)) => rows.cell(&column, at),
        (Value::Sequence(column), picked) => column.select(&picked.all()).into(),
        (Value::Table(table), Picked::One(at)) if rows.indexing == Indexing::Wrapping => table.row(at).into(),
        (Value::Table(table), picked) => table.select_rows(&picked.all()).into(),
        (other, _) => other,
    })
}

fn labelled(sequence: &Sequence, wanted: impl Fn(&str) -> bool) -> Option<Value> {
    sequence.get(sequence.labels()?.iter().position(|label| label.as_text().is_some_and(&wanted))?)
}

/// A column, a named item or a field.
pub(crate) fn member(base: &Value, name: &str) -> Option<Value> {
    match base {
        Value::Table(table) => table.find(name).map(Value::Sequence),
        Value::Sequence(sequence) => labelled(sequence, |label| label == name),
        Value::Data(record) => record.field(name),
        Value::Outcome(outcome) => Some(outcome.named(name)),
        Value::Groups(_) => index(Indexing::Wrapping, base, &[Value::text(name)]).ok(),
        Value::Mapping(_) => index(Indexing::Wrapping, base, &[Value::text(name)]).ok(),
        _ => None,
    }
}

/// R's `$` accepts the start of a name.
pub(crate) fn member_by_prefix(base: &Value, prefix: &str) -> Option<Value> {
    if let Value::Sequence(sequence) = base { labelled(sequence, |label| label.starts_with(prefix)) } else { None }
}

//! Sequences of every kind.

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;

use statproof_core::SequenceKind;

use super::{Origin, Value};
use crate::fault::{Eval, Kind, Stop};
use crate::simulate::NormalSummary;

/// R's names, or the index of a pandas column.
pub(crate) type Labels = Rc<[Value]>;

pub(crate) struct Sequence {
    pub kind: SequenceKind,
    items: RefCell<Items>,
    /// Stands for the items of a simulated sample until something needs more than its mean and variance.
    summary: Cell<Option<NormalSummary>>,
    pub labels: Option<Labels>,
    /// The levels of an R factor, in their order.
    pub levels: Option<Labels>,
    pub origin: OnceCell<Origin>,
    /// Of a summary by group: the names of the keys, then its own.
    pub headings: Option<Rc<[statproof_core::Name]>>,
}

#[derive(Clone)]
pub(crate) enum Items {
    Reals(Vec<f64>),
    Values(Vec<Value>),
}

/// A copy has values of its own, so a summary is written out first.
impl Clone for Sequence {
    fn clone(&self) -> Self {
        Self { levels: self.levels.clone(), ..self.with_items(self.items().clone()) }
    }
}

impl Items {
    pub fn len(&self) -> usize {
        match self {
            Self::Reals(values) => values.len(),
            Self::Values(values) => values.len(),
        }
    }

    pub fn get(&self, at: usize) -> Option<Value> {
        match self {
            Self::Reals(values) => values.get(at).copied().map(Value::Real),
            Self::Values(values) => values.get(at).cloned(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> + '_ {
        (0..self.len()).filter_map(|at| self.get(at))
    }

    pub fn select(&self, positions: &[usize]) -> Self {
        match self {
            Self::Reals(values) => Self::Reals(positions.iter().map(|&at| values[at]).collect()),
            Self::Values(values) => Self::Values(positions.iter().map(|&at| values[at].clone()).collect()),
        }
    }
}

impl Sequence {
    pub fn new(kind: SequenceKind, items: Items) -> Self {
        Self {
            kind,
            items: RefCell::new(items),
            summary: Cell::new(None),
            labels: None,
            headings: None,
            levels: None,
            origin: OnceCell::new(),
        }
    }

    pub fn summarised(kind: SequenceKind, summary: NormalSummary) -> Self {
        Self { summary: Cell::new(Some(summary)), ..Self::new(kind, Items::Reals(Vec::new())) }
    }

    pub fn labelled(self, labels: Option<Labels>) -> Self {
        Self { labels, ..self }
    }

    pub fn with_levels(self, levels: Option<Labels>) -> Self {
        Self { levels, ..self }
    }

    pub fn observed_at(self, origin: Origin) -> Self {
        Self { origin: OnceCell::from(origin), ..self }
    }

    /// The same observations in another form.
    pub fn with_items(&self, items: Items) -> Self {
        Self { labels: self.labels.clone(), origin: self.origin.clone(), ..Self::new(self.kind, items) }
    }

    pub fn is_array(&self) -> bool {
        self.kind == SequenceKind::Array
    }

    pub fn summary(&self) -> Option<NormalSummary> {
        self.summary.get()
    }

    /// Makes this another sample of the same size.
    #[inline]
    pub fn summarise(&self, summary: NormalSummary) {
        self.summary.set(Some(summary));
    }

    pub fn items(&self) -> Ref<'_, Items> {
        if let Some(summary) = self.summary.take() {
            *self.items.borrow_mut() = Items::Reals(summary.expand());
        }
        self.items.borrow()
    }

    pub fn values_mut(&self) -> RefMut<'_, Vec<Value>> {
        if matches!(*self.items(), Items::Reals(_)) {
            let values = self.values();
            *self.items.borrow_mut() = Items::Values(values);
        }
        RefMut::map(self.items.borrow_mut(), |items| match items {
            Items::Values(values) => values,
            Items::Reals(_) => unreachable!("converted above"),
        })
    }

    pub fn len(&self) -> usize {
        self.summary.get().map_or_else(|| self.items.borrow().len(), |summary| summary.moments.count)
    }

    pub fn get(&self, at: usize) -> Option<Value> {
        self.items().get(at)
    }

    pub fn values(&self) -> Vec<Value> {
        match &*self.items() {
            Items::Values(values) => values.clone(),
            reals => reals.iter().collect(),
        }
    }

    /// The items as numbers; a missing one is NaN.
    pub fn reals(&self) -> Eval<Vec<f64>> {
        let number = |value: &Value| match value {
            Value::Nothing => Ok(f64::NAN),
            _ => value.real().map_err(|_| Stop::expected(Kind::Number, value)),
        };
        match &*self.items() {
            Items::Reals(values) => Ok(values.clone()),
            Items::Values(values) => values.iter().map(number).collect(),
        }
    }

    /// The origin, unless items have been added or removed since.
    pub fn origin(&self) -> Option<&Origin> {
        let length = |origin: &Origin| origin.rows.as_ref().map_or(origin.source.length, |rows| rows.len());
        self.origin.get().filter(|origin| length(origin) == self.len())
    }

    pub fn labels(&self) -> Option<&Labels> {
        self.labels.as_ref().filter(|labels| labels.len() == self.len())
    }

    /// The items at these positions, all of which are in range.
    pub fn select(&self, positions: &[usize]) -> Self {
        let labels = self.labels().map(|labels| select_labels(labels, positions));
        self.select_with(positions, labels)
    }

    pub fn select_with(&self, positions: &[usize], labels: Option<Labels>) -> Self {
        let origin = self.origin().map(|origin| origin.select(positions)).map_or_else(OnceCell::new, OnceCell::from);
        Self { labels, origin, levels: self.levels.clone(), ..Self::new(self.kind, self.items().select(positions)) }
    }

    /// The positions of the items that satisfy `keep`.
    pub fn positions(&self, keep: impl Fn(&Value) -> bool) -> Vec<usize> {
        self.items().iter().enumerate().filter(|(_, item)| keep(item)).map(|(at, _)| at).collect()
    }
}

pub(crate) fn select_labels(labels: &Labels, positions: &[usize]) -> Labels {
    positions.iter().map(|&at| labels[at].clone()).collect()
}

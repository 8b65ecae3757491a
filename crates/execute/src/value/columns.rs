//! The columns of a table, in order, with an index of their names.

use std::cell::OnceCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use statproof_core::Name;

use super::Sequence;

/// So few columns are searched faster than they are indexed.
const MAX_SEARCHED: usize = 16;

type Column = (Name, Rc<Sequence>);

#[derive(Clone)]
pub(crate) struct Columns {
    all: Vec<Column>,
    /// The first position of each name. Tables with the same names share it.
    index: Rc<OnceCell<FxHashMap<Name, usize>>>,
}

impl Columns {
    pub fn position(&self, name: &str) -> Option<usize> {
        if self.all.len() <= MAX_SEARCHED {
            return self.all.iter().position(|column| column.0 == name);
        }
        let positions = || self.all.iter().enumerate().rev().map(|(at, column)| (column.0.clone(), at)).collect();
        self.index.get_or_init(positions).get(name).copied()
    }

    /// Other values under the same names.
    pub fn map(&self, mut change: impl FnMut(&Rc<Sequence>) -> Rc<Sequence>) -> Self {
        Self {
            all: self.all.iter().map(|(name, column)| (name.clone(), change(column))).collect(),
            index: self.index.clone(),
        }
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Rc<Sequence>> {
        self.all.iter_mut().map(|column| &mut column.1)
    }

    pub fn set(&mut self, name: Name, column: Rc<Sequence>) {
        if let Some(at) = self.position(&name) {
            self.all[at].1 = column;
            return;
        }
        if let Some(index) = Rc::make_mut(&mut self.index).get_mut() {
            index.insert(name.clone(), self.all.len());
        }
        self.all.push((name, column));
    }
}

impl FromIterator<Column> for Columns {
    fn from_iter<I: IntoIterator<Item = Column>>(columns: I) -> Self {
        Self { all: columns.into_iter().collect(), index: Rc::default() }
    }
}

impl Deref for Columns {
    type Target = Vec<Column>;

    fn deref(&self) -> &Self::Target {
        &self.all
    }
}

/// The names may change, so the index is dropped.
impl DerefMut for Columns {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.index = Rc::default();
        &mut self.all
    }
}

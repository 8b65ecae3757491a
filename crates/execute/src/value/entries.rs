//! The entries of a mapping: in the order of insertion, and found by hashing.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;
use statproof_core::SequenceKind;

use super::Value;
use crate::ops::equal;

/// So few are searched one by one.
const FEW: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Entries {
    pairs: Vec<(Value, Value)>,
    /// The positions of the first `indexed` keys, by their hashes. A search brings it up to date.
    positions: RefCell<FxHashMap<u64, SmallVec<[u32; 2]>>>,
    indexed: Cell<usize>,
}

impl std::ops::Deref for Entries {
    type Target = [(Value, Value)];

    fn deref(&self) -> &Self::Target {
        &self.pairs
    }
}

impl From<Vec<(Value, Value)>> for Entries {
    fn from(pairs: Vec<(Value, Value)>) -> Self {
        Self { pairs, ..Self::default() }
    }
}

/// Later entries replace earlier ones of the same key.
impl FromIterator<(Value, Value)> for Entries {
    fn from_iter<I: IntoIterator<Item = (Value, Value)>>(pairs: I) -> Self {
        let mut entries = Self::default();
        pairs.into_iter().for_each(|(key, value)| _ = entries.insert(key, value));
        entries
    }
}

impl Entries {
    /// For finding many things among these items: the [`Self::position`] of one is that of its first occurrence.
    pub fn of_keys(keys: impl IntoIterator<Item = Value>) -> Self {
        keys.into_iter().map(|key| (key, Value::Nothing)).collect::<Vec<_>>().into()
    }

    pub fn position(&self, key: &Value) -> Option<usize> {
        let is_at = |at: &usize| equal(&self.pairs[*at].0, key).unwrap_or(false);
        if self.pairs.len() <= FEW {
            return (0..self.pairs.len()).find(is_at);
        }
        for at in self.indexed.replace(self.pairs.len())..self.pairs.len() {
            self.positions.borrow_mut().entry(hash(&self.pairs[at].0, 2)).or_default().push(at as u32);
        }
        self.positions.borrow().get(&hash(key, 2))?.iter().map(|&at| at as usize).find(is_at)
    }

    pub fn find(&self, key: &Value) -> Option<Value> {
        self.position(key).map(|at| self.pairs[at].1.clone())
    }

    /// Whether the key is new.
    pub fn insert(&mut self, key: Value, value: Value) -> bool {
        let known = self.position(&key);
        self.put(known, key, value);
        known.is_none()
    }

    /// At the key's [`Self::position`]. Finding that reads the key, which may hold this very mapping.
    pub fn put(&mut self, position: Option<usize>, key: Value, value: Value) {
        match position {
            Some(at) => self.pairs[at].1 = value,
            None => self.pairs.push((key, value)),
        }
    }

    pub fn remove(&mut self, position: usize) {
        self.pairs.remove(position);
        *self = std::mem::take(&mut self.pairs).into();
    }
}

/// The same for values that are `equal`.
fn hash(value: &Value, depth: usize) -> u64 {
    let mut hasher = FxHasher::default();
    match value {
        // Adding 0 turns -0 into 0.
        _ if let Some(x) = value.as_real() => (x + 0.0).to_bits().hash(&mut hasher),
        Value::Text(text) => text.hash(&mut hasher),
        Value::Sequence(items) if depth > 0 && items.kind != SequenceKind::Set => {
            items.items().iter().take(FEW).for_each(|item| hash(&item, depth - 1).hash(&mut hasher));
        }
        _ => {}
    }
    hasher.finish()
}

//! K-fold and leave-one-out splits.

use crate::random::{IndexSource, shuffle};
use crate::{Error, Result};

/// A partition of `0..length` into folds whose sizes differ by at most one, the larger first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folds {
    order: Vec<usize>,
    count: usize,
}

/// One fold held out from the rest.
#[derive(Clone, Copy, Debug)]
pub struct Split<'a> {
    /// The indices held out.
    pub test: &'a [usize],
    others: [&'a [usize]; 2],
}

impl<'a> Split<'a> {
    /// The indices of all other folds.
    pub fn train(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.others.into_iter().flatten().copied()
    }
}

impl Folds {
    /// `count` folds of consecutive indices.
    pub fn consecutive(length: usize, count: usize) -> Result<Self> {
        Error::check_length("the data", length, count.max(2))?;
        Error::check_range("the number of folds", count as f64, count >= 2, "at least 2")?;
        Error::check_limit("the length of the data", length, 1 << 30)?;
        Ok(Self { order: (0..length).collect(), count })
    }

    /// `count` folds of randomly chosen indices.
    pub fn shuffled(length: usize, count: usize, source: &mut impl IndexSource) -> Result<Self> {
        let mut folds = Self::consecutive(length, count)?;
        shuffle(&mut folds.order, source);
        Ok(folds)
    }

    /// A fold for each index.
    pub fn leave_one_out(length: usize) -> Result<Self> {
        Self::consecutive(length, length)
    }

    /// Each fold in turn, held out.
    pub fn splits(&self) -> impl ExactSizeIterator<Item = Split<'_>> {
        let (size, larger) = (self.order.len() / self.count, self.order.len() % self.count);
        (0..self.count).map(move |fold| {
            let [start, end] = [fold, fold + 1].map(|fold| fold * size + fold.min(larger));
            Split { test: &self.order[start..end], others: [&self.order[..start], &self.order[end..]] }
        })
    }
}

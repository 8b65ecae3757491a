//! Jain and Chlamtac's P² estimate of a running quantile.

use crate::arithmetic::{Ordered, Real, Word};
use crate::{Error, Result};

/// Five markers on the empirical distribution: the extremes, the quantile, and one halfway to each extreme.
#[derive(Clone, Copy, Debug)]
pub struct Markers<R: Real> {
    /// Their values, which never decrease from one to the next.
    pub heights: [R; 5],
    /// Their ranks, which strictly increase.
    pub ranks: [R::Word; 5],
}

impl<R: Real> Markers<R> {
    /// Counts a value: it may be a new extreme, and it raises the rank of each marker above it.
    #[inline]
    pub fn count(&mut self, value: R) {
        let one = R::Word::constant(1);
        for marker in 1..4 {
            let rank = self.ranks[marker];
            self.ranks[marker] = rank.replace_if(value.below(self.heights[marker]), || rank + one);
        }
        self.ranks[4] = self.ranks[4] + one;
        self.heights[0] = value.lowered_to(self.heights[0]);
        self.heights[4] = value.raised_to(self.heights[4]);
    }

    /// Moves an inner marker (1, 2 or 3) one rank towards `target`, if it is a rank or more away and has room.
    #[inline]
    pub fn adjust(&mut self, marker: usize, target: R) {
        let one = R::Word::constant(1);
        let (rank, height) = (self.ranks[marker], self.heights[marker]);
        let lag = target - R::from_word(rank);
        let up = R::constant(1.0).at_most(lag) & (rank + one).below(self.ranks[marker + 1]);
        let down = lag.at_most(R::constant(-1.0)) & (self.ranks[marker - 1] + one).below(rank);
        self.heights[marker] = height.replace_if(up | down, || self.moved_height(marker, up));
        self.ranks[marker] = rank.replace_if(up, || rank + one).replace_if(down, || rank - one);
    }

    fn moved_height(&self, marker: usize, up: R::Truth) -> R {
        let [low, height, high] = [marker - 1, marker, marker + 1].map(|index| self.heights[index]);
        let [left, right] = [marker - 1, marker].map(|index| R::from_word(self.ranks[index + 1] - self.ranks[index]));
        let (left_slope, right_slope) = ((height - low) / left, (high - height) / right);
        let step = R::constant(-1.0).replace_if(up, || R::constant(1.0));
        let parabolic = height + step / (left + right) * ((left + step) * right_slope + (right - step) * left_slope);
        let linear = height + step * left_slope.replace_if(up, || right_slope);
        // The bounds keep the order whatever the arithmetic above rounds to.
        linear.replace_if(low.below(parabolic) & parabolic.below(high), || parabolic).raised_to(low).lowered_to(high)
    }
}

/// An estimate of one quantile of a stream. It is exact, by linear interpolation, up to five values.
#[derive(Clone, Copy, Debug)]
pub struct Quantile {
    probability: f64,
    count: u64,
    markers: Markers<f64>,
}

impl Quantile {
    /// Starts to track the quantile at `probability`.
    pub fn new(probability: f64) -> Result<Self> {
        Error::check_level("the probability", probability)?;
        Ok(Self { probability, count: 0, markers: Markers { heights: [f64::INFINITY; 5], ranks: [1, 2, 3, 4, 5] } })
    }

    /// Adds a value. After an error the summary is as it was.
    pub fn push(&mut self, value: f64) -> Result<()> {
        super::check_observation(value, self.count)?;
        let heights = &mut self.markers.heights;
        if self.count > 0 && !(value.max(heights[self.count.min(5) as usize - 1]) - value.min(heights[0])).is_finite() {
            return Err(Error::Overflow { what: "the range of the stream" });
        }
        if self.count < 5 {
            heights[4] = value;
            heights.sort_unstable_by(f64::total_cmp);
        } else {
            self.markers.count(value);
            let p = self.probability;
            for (marker, share) in [(1, p / 2.0), (2, p), (3, (1.0 + p) / 2.0)] {
                self.markers.adjust(marker, 1.0 + share * self.count as f64);
            }
        }
        self.count += 1;
        Ok(())
    }

    /// The current estimate.
    pub fn estimate(&self) -> Result<f64> {
        match self.count {
            0 => Err(Error::Empty { what: "the stream" }),
            count @ 1..=5 => Ok(interpolate(&self.markers.heights[..count as usize], self.probability)),
            _ => Ok(self.markers.heights[2]),
        }
    }

    /// The markers, once there are five values.
    pub fn markers(&self) -> Option<&Markers<f64>> {
        (self.count >= 5).then_some(&self.markers)
    }
}

/// The quantile of sorted values, as numpy and R define it by default.
pub(crate) fn interpolate(sorted: &[f64], probability: f64) -> f64 {
    let position = probability * (sorted.len() - 1) as f64;
    let (low, high) = (sorted[position as usize], sorted[position.ceil() as usize]);
    low + position.fract() * (high - low)
}

//! The generator, its seeding and its uniform draws.

use std::convert::Infallible;

use rand::{Rng, SeedableRng, TryRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::arithmetic::{Real, power_of_two};

/// A xoshiro256++ stream. Its words, uniform draws, indices and normal draws are the same on every platform.
///
/// It implements [`rand::Rng`], so any distribution of that library can draw from it. It is not cryptographic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream of a seed: its substream 0.
    pub fn new(seed: u64) -> Self {
        Self::substream(seed, 0)
    }

    /// One of the 2^64 streams of a seed. Each pair of arguments starts at its own hashed point of a cycle of
    /// 2^256 - 1 words. Starting costs a few nanoseconds, so every replication of a study can have its own.
    #[inline]
    pub fn substream(seed: u64, index: u64) -> Self {
        // A Feistel network: every word depends on both arguments, and no two pairs share a state.
        let mut left = SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64() ^ index);
        let first = left.next_u64();
        let mut right = SplitMix64::seed_from_u64(first ^ seed);
        let state = [first, left.next_u64(), right.next_u64(), right.next_u64()].map(u64::to_le_bytes);
        let mut bytes = [0; 32];
        bytes.copy_from_slice(state.as_flattened());
        Self(Xoshiro256PlusPlus::from_seed(bytes))
    }

    /// The next 64 random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform draw from the multiples of 2^-53 in [0, 1).
    #[inline(always)]
    pub fn uniform(&mut self) -> f64 {
        unit_interval(self.word())
    }

    /// A uniform draw from the odd multiples of 2^-53 in (0, 1), which is symmetric about a half.
    #[inline(always)]
    pub(super) fn open_uniform(&mut self) -> f64 {
        unit_interval(self.word() | 1 << 11)
    }

    /// Sets each value to a draw.
    #[inline(always)]
    pub(super) fn fill_with(&mut self, values: &mut [f64], mut draw: impl FnMut(&mut Self) -> f64) {
        // A local copy of the state stays in registers.
        let mut local = self.clone();
        for value in values {
            *value = draw(&mut local);
        }
        *self = local;
    }
}

/// Maps a word to [0, 1) by its upper 53 bits.
#[inline(always)]
pub fn unit_interval<R: Real>(word: R::Word) -> R {
    R::from_word(word >> 11) * R::constant(power_of_two(-53))
}

impl TryRng for Stream {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline(always)]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

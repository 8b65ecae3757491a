//! Seeded random streams and the distributions drawn from them.
//!
//! ```
//! use statproof_numerics::random::{Distribution, Stream};
//!
//! let population = Distribution::normal(10.0, 2.0)?;
//! let mut sample = [0.0; 30];
//! for replication in 0..100 {
//!     // A substream depends on the seed and its index alone, so any thread may run any replication.
//!     population.fill(&mut Stream::substream(7, replication), &mut sample);
//! }
//! # Ok::<(), statproof_numerics::Error>(())
//! ```

mod density;
mod distribution;
mod gamma;
mod indices;
mod stream;
mod ziggurat;

pub use density::normal_density;
pub use distribution::Distribution;
pub(crate) use indices::sum_with_replacement;
pub use indices::{IndexSource, partial_shuffle, permutation, sample_with_replacement, shuffle};
pub use stream::Stream;

/// The steps that the proofs run on symbolic or narrow values; see [`crate::arithmetic`].
pub mod steps {
    pub use super::density::density;
    pub use super::indices::{split_word, unbiased_indices};
    pub use super::stream::unit_interval;
    pub use super::ziggurat::{TABLE_LENGTH, table_rows};
}

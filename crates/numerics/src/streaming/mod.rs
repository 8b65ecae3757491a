//! Summaries that see each value once and keep a fixed amount of state.

mod moments;
mod quantile;

pub use moments::Moments;
pub use quantile::Quantile;
pub(crate) use quantile::interpolate;

/// The steps that the proofs run on symbolic values; see [`crate::arithmetic`].
pub mod steps {
    pub use super::moments::Welford;
    pub use super::quantile::Markers;
}

fn check_observation(value: f64, index: u64) -> crate::Result<()> {
    let index = index as usize;
    if value.is_finite() { Ok(()) } else { Err(crate::Error::NotFinite { what: "the stream", index, value }) }
}

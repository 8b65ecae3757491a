//! Why a kernel gives no answer.

/// The result of a kernel.
pub type Result<T> = std::result::Result<T, Error>;

/// Input on which a kernel has no meaningful answer. `what` names the argument, such as `"the first sample"`.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    /// There are no values.
    #[error("{what} is empty")]
    Empty { what: &'static str },
    /// There are too few values or groups.
    #[error("{what} has length {found}, but at least {needed} is needed")]
    TooShort { what: &'static str, needed: usize, found: usize },
    /// A value is NaN or infinite.
    #[error("{what} holds {value} at index {index}")]
    NotFinite { what: &'static str, index: usize, value: f64 },
    /// The statistic would divide by a spread of zero.
    #[error("{what} is constant")]
    Constant { what: &'static str },
    /// Two inputs that must line up do not.
    #[error("{what} have different lengths: {left} and {right}")]
    LengthMismatch { what: &'static str, left: usize, right: usize },
    /// A parameter or value lies outside its domain.
    #[error("{what} is {value}, but must be {expected}")]
    OutOfRange { what: &'static str, value: f64, expected: &'static str },
    /// The request is past a stated limit of size or work.
    #[error("{what} is {found}, past the limit of {limit}")]
    TooLarge { what: &'static str, limit: usize, found: usize },
    /// Finite input drives an intermediate result out of the range of `f64`.
    #[error("{what} is beyond the range of floating point; rescale the data")]
    Overflow { what: &'static str },
    /// The statistic is undefined for another reason.
    #[error("{reason}")]
    Undefined { reason: &'static str },
}

impl Error {
    /// Requires at least `needed` elements where there are `found`.
    pub fn check_length(what: &'static str, found: usize, needed: usize) -> Result<()> {
        match found {
            _ if found >= needed => Ok(()),
            0 => Err(Self::Empty { what }),
            _ => Err(Self::TooShort { what, needed, found }),
        }
    }

    /// Requires at least `needed` values, all finite.
    pub fn check_sample(what: &'static str, values: &[f64], needed: usize) -> Result<()> {
        Self::check_length(what, values.len(), needed)?;
        // Without an early exit the scan vectorises.
        if values.iter().fold(true, |finite, value| finite & value.is_finite()) {
            return Ok(());
        }
        let index = values.iter().take_while(|value| value.is_finite()).count();
        Err(Self::NotFinite { what, index, value: values[index] })
    }

    /// Requires `holds`, a condition on `value` that `expected` describes.
    pub fn check_range(what: &'static str, value: f64, holds: bool, expected: &'static str) -> Result<()> {
        if holds { Ok(()) } else { Err(Self::OutOfRange { what, value, expected }) }
    }

    /// Requires a probability strictly between 0 and 1.
    pub fn check_level(what: &'static str, value: f64) -> Result<()> {
        Self::check_range(what, value, value > 0.0 && value < 1.0, "strictly between 0 and 1")
    }

    /// Requires two equal lengths.
    pub fn check_same_length(what: &'static str, left: usize, right: usize) -> Result<()> {
        if left == right { Ok(()) } else { Err(Self::LengthMismatch { what, left, right }) }
    }

    /// Requires a size of at most `limit`.
    pub fn check_limit(what: &'static str, found: usize, limit: usize) -> Result<()> {
        if found <= limit { Ok(()) } else { Err(Self::TooLarge { what, limit, found }) }
    }
}

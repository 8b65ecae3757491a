//! The arithmetic in which the proved steps are written.
//!
//! A function that is generic over these traits runs on `f64` and `u64` in the kernels. The proofs run the same
//! function on symbolic values, which record its operations for an SMT solver. Such a function cannot branch on a
//! value, so one run covers all of its paths.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Not, Shr, Sub};

/// Values that can be compared and chosen between.
pub trait Ordered: Copy {
    /// The outcome of a comparison.
    type Truth: Copy + BitAnd<Output = Self::Truth> + BitOr<Output = Self::Truth> + Not<Output = Self::Truth>;
    /// `self < other`; false if either is NaN.
    fn below(self, other: Self) -> Self::Truth;
    /// `self <= other`; false if either is NaN.
    fn at_most(self, other: Self) -> Self::Truth;
    /// `other()` if `condition` holds, else `self`.
    fn replace_if(self, condition: Self::Truth, other: impl FnOnce() -> Self) -> Self;

    /// `floor`, unless `self` is at least that. NaN gives `floor`.
    #[inline]
    fn raised_to(self, floor: Self) -> Self {
        floor.replace_if(floor.below(self), || self)
    }

    /// `ceiling`, unless `self` is at most that. NaN gives `ceiling`.
    #[inline]
    fn lowered_to(self, ceiling: Self) -> Self {
        ceiling.replace_if(self.below(ceiling), || self)
    }
}

/// An unsigned 64-bit integer.
pub trait Word:
    Ordered + Add<Output = Self> + Sub<Output = Self> + BitAnd<Output = Self> + Shr<u32, Output = Self>
{
    /// A literal.
    fn constant(value: u64) -> Self;
}

/// An IEEE 754 double, rounded to nearest.
pub trait Real: Ordered + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    /// The integers that go with this type.
    type Word: Word<Truth = Self::Truth>;
    /// A literal.
    fn constant(value: f64) -> Self;
    /// The nearest value to an integer.
    fn from_word(word: Self::Word) -> Self;
    /// The absolute value.
    fn abs(self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// The exponential function.
    fn exp(self) -> Self;

    /// Neither NaN nor infinite.
    #[inline]
    fn finite(self) -> Self::Truth {
        self.abs().at_most(Self::constant(f64::MAX))
    }
}

/// An unsigned integer with a double-width product.
pub trait WideProduct: Copy {
    /// The high and the low half of `self * other`.
    fn wide_product(self, other: Self) -> (Self, Self);
}

/// An unsigned integer of `WIDTH` bits. Streams use 64; narrow widths can be enumerated.
#[derive(Clone, Copy, Debug)]
pub struct Bits<const WIDTH: u32>(pub u64);

impl<const WIDTH: u32> WideProduct for Bits<WIDTH> {
    #[inline(always)]
    fn wide_product(self, other: Self) -> (Self, Self) {
        let product = u128::from(self.0) * u128::from(other.0);
        (Self((product >> WIDTH) as u64), Self(product as u64 & (u64::MAX >> (64 - WIDTH))))
    }
}

macro_rules! ordered {
    ($($native:ty),*) => {$(
        impl Ordered for $native {
            type Truth = bool;
            #[inline]
            fn below(self, other: Self) -> bool {
                self < other
            }
            #[inline]
            fn at_most(self, other: Self) -> bool {
                self <= other
            }
            #[inline]
            fn replace_if(self, condition: bool, other: impl FnOnce() -> Self) -> Self {
                if condition { other() } else { self }
            }
        }
    )*};
}
ordered!(u64, f64);

impl Word for u64 {
    #[inline]
    fn constant(value: u64) -> Self {
        value
    }
}

impl Real for f64 {
    type Word = u64;
    #[inline]
    fn constant(value: f64) -> Self {
        value
    }
    #[inline]
    fn from_word(word: u64) -> Self {
        word as f64
    }
    #[inline]
    fn abs(self) -> Self {
        f64::abs(self)
    }
    #[inline]
    fn sqrt(self) -> Self {
        f64::sqrt(self)
    }
    #[inline]
    fn exp(self) -> Self {
        libm::exp(self)
    }
}

/// Exactly 2 to the power `exponent`, for exponents from -1022 to 1023.
pub(crate) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

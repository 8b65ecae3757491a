//! Exact rational numbers: `0.05` is one twentieth.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// Larger powers are not computed: no analysis needs them, and they could fill the memory.
const MAX_BITS: usize = 1 << 14;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Number(RBig);

impl Number {
    pub const ZERO: Self = Self(RBig::ZERO);
    pub const ONE: Self = Self(RBig::ONE);

    /// Reads a decimal literal such as `12`, `-0.05`, `.5`, `1_000` or `1e-8`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace('_', "");
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: IBig = format!("{whole}{fraction}").parse().ok()?;
        let shift = exponent.parse::<i64>().ok()?.checked_sub(fraction.len() as i64)?;
        Some(&Self(digits.into()) * &Self::from(10).pow(shift)?)
    }

    pub fn ratio(numerator: i64, denominator: u64) -> Self {
        Self(RBig::from_parts(numerator.into(), denominator.into()))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub fn is_one(&self) -> bool {
        self.0.is_one()
    }

    pub fn is_negative(&self) -> bool {
        *self.0.numerator() < IBig::ZERO
    }

    pub fn is_positive(&self) -> bool {
        *self.0.numerator() > IBig::ZERO
    }

    pub fn is_integer(&self) -> bool {
        self.0.denominator().is_one()
    }

    /// Whether further arithmetic on this number would be too costly.
    pub fn is_huge(&self) -> bool {
        self.bits() > MAX_BITS
    }

    pub fn to_i64(&self) -> Option<i64> {
        self.is_integer().then(|| i64::try_from(self.0.numerator()).ok())?
    }

    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    pub fn numerator(&self) -> Self {
        Self(self.0.numerator().clone().into())
    }

    pub fn denominator(&self) -> Self {
        Self(self.0.denominator().clone().into())
    }

    pub fn floor(&self) -> Self {
        Self(self.0.floor().into())
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn inverse(&self) -> Option<Self> {
        (!self.is_zero()).then(|| Self(RBig::ONE / &self.0))
    }

    /// `None` for a negative power of zero, and for a result too large to hold.
    pub fn pow(&self, exponent: i64) -> Option<Self> {
        let times = usize::try_from(exponent.unsigned_abs()).ok()?;
        if self.bits().checked_mul(times)? > MAX_BITS {
            return None;
        }
        let power = Self(self.0.pow(times));
        if exponent < 0 { power.inverse() } else { Some(power) }
    }

    fn bits(&self) -> usize {
        use dashu_int::ops::BitTest;
        self.0.numerator().bit_len().max(self.0.denominator().bit_len())
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(value.into())
    }
}

impl Add for &Number {
    type Output = Number;
    fn add(self, other: Self) -> Number {
        Number(&self.0 + &other.0)
    }
}

impl Sub for &Number {
    type Output = Number;
    fn sub(self, other: Self) -> Number {
        Number(&self.0 - &other.0)
    }
}

impl Mul for &Number {
    type Output = Number;
    fn mul(self, other: Self) -> Number {
        Number(&self.0 * &other.0)
    }
}

impl Neg for &Number {
    type Output = Number;
    fn neg(self) -> Number {
        Number(-&self.0)
    }
}

/// As a decimal where a short one is exact, else as a fraction.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ten = UBig::from(10u8);
        let Some(places) = (0..=24).find(|&places| (ten.pow(places) % self.0.denominator()).is_zero()) else {
            return write!(f, "{}/{}", self.0.numerator(), self.0.denominator());
        };
        let scaled = (&self.abs().0 * RBig::from(ten.pow(places))).floor().to_string();
        let digits = format!("{scaled:0>width$}", width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let sign = if self.is_negative() { "-" } else { "" };
        write!(f, "{sign}{whole}{}{fraction}", if places == 0 { "" } else { "." })
    }
}

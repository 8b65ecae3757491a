//! Exact rational numbers: `0.05` is one twentieth.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// Larger powers are not computed: no analysis needs them, and they could fill the memory.
const MAX_BITS: usize = 1 << 14;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number(Repr);

/// Each value has one form: in lowest terms, and `Small` if it fits. Nearly all do, and cost a few instructions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64, u32),
    Big(Box<RBig>),
}

impl Number {
    pub const ZERO: Self = Self(Repr::Small(0, 1));
    pub const ONE: Self = Self(Repr::Small(1, 1));

    /// Reads a decimal literal such as `12`, `-0.05`, `.5`, `1_000` or `1e-8`.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(whole) = text.parse::<i64>() {
            return Some(whole.into());
        }
        let text = text.replace('_', "");
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: IBig = [whole, fraction].concat().parse().ok()?;
        let shift = exponent.parse::<i64>().ok()?.checked_sub(fraction.len() as i64)?;
        Some(&Self::of_big(digits.into()) * &Self::from(10).pow(shift)?)
    }

    pub fn ratio(numerator: i64, denominator: u64) -> Self {
        assert!(denominator != 0, "a ratio has a denominator");
        Self::reduced(numerator.into(), denominator)
    }

    fn reduced(numerator: i128, denominator: u64) -> Self {
        if let Ok(small) = i64::try_from(numerator) {
            if denominator == 1 {
                return small.into();
            }
            let common = small.unsigned_abs().gcd(denominator);
            if let (Ok(divisor), Ok(below)) = (i64::try_from(common), u32::try_from(denominator / common)) {
                return Self(Repr::Small(small / divisor, below));
            }
        }
        Self::of_big(RBig::from_parts(numerator.into(), denominator.into()))
    }

    fn of_big(value: RBig) -> Self {
        match (i64::try_from(value.numerator()), u32::try_from(value.denominator())) {
            (Ok(numerator), Ok(denominator)) => Self(Repr::Small(numerator, denominator)),
            _ => Self(Repr::Big(Box::new(value))),
        }
    }

    fn big(&self) -> Cow<'_, RBig> {
        match self.0 {
            Repr::Small(numerator, denominator) => Cow::Owned(RBig::from_parts(numerator.into(), denominator.into())),
            Repr::Big(ref value) => Cow::Borrowed(value),
        }
    }

    /// Both numerators over one denominator, if both numbers are small.
    fn over_common(&self, other: &Self) -> Option<(i128, i128, u64)> {
        let (&Repr::Small(a, b), &Repr::Small(c, d)) = (&self.0, &other.0) else { return None };
        Some((i128::from(a) * i128::from(d), i128::from(c) * i128::from(b), u64::from(b) * u64::from(d)))
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0, _))
    }

    pub fn is_one(&self) -> bool {
        matches!(self.0, Repr::Small(1, 1))
    }

    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(numerator, _) => *numerator < 0,
            Repr::Big(value) => *value.numerator() < IBig::ZERO,
        }
    }

    pub fn is_positive(&self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(_, denominator) => *denominator == 1,
            Repr::Big(value) => value.denominator().is_one(),
        }
    }

    /// Whether further arithmetic on this number would be too costly.
    pub fn is_huge(&self) -> bool {
        matches!(&self.0, Repr::Big(value) if bits(value) > MAX_BITS)
    }

    pub fn to_i64(&self) -> Option<i64> {
        if let Repr::Small(whole, 1) = self.0 { Some(whole) } else { None }
    }

    pub fn to_f64(&self) -> f64 {
        match self.0 {
            // Both are floats exactly, so the quotient is rounded once.
            Repr::Small(above, below) if above.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => {
                above as f64 / f64::from(below)
            }
            _ => self.big().to_f64().value(),
        }
    }

    pub fn numerator(&self) -> Self {
        self * &self.denominator()
    }

    pub fn denominator(&self) -> Self {
        match &self.0 {
            Repr::Small(_, denominator) => i64::from(*denominator).into(),
            Repr::Big(value) => Self::of_big(value.denominator().clone().into()),
        }
    }

    pub fn floor(&self) -> Self {
        match &self.0 {
            Repr::Small(numerator, denominator) => numerator.div_euclid((*denominator).into()).into(),
            Repr::Big(value) => Self::of_big(value.floor().into()),
        }
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn inverse(&self) -> Option<Self> {
        match &self.0 {
            Repr::Small(0, _) => None,
            Repr::Small(above, below) => Some(Self::ratio(above.signum() * i64::from(*below), above.unsigned_abs())),
            Repr::Big(value) => Some(Self::of_big(RBig::ONE / &**value)),
        }
    }

    /// `None` for a negative power of zero, and for a result too large to hold.
    pub fn pow(&self, exponent: i64) -> Option<Self> {
        let (times, base) = (usize::try_from(exponent.unsigned_abs()).ok()?, self.big());
        if bits(&base).checked_mul(times)? > MAX_BITS {
            return None;
        }
        let power = Self::of_big(base.pow(times));
        if exponent < 0 { power.inverse() } else { Some(power) }
    }
}

fn bits(value: &RBig) -> usize {
    value.numerator().bit_len().max(value.denominator().bit_len())
}

impl Default for Number {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(Repr::Small(value, 1))
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.over_common(other).map_or_else(|| self.big().cmp(&other.big()), |(a, b, _)| a.cmp(&b))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Number {
    type Output = Number;
    fn add(self, other: Self) -> Number {
        match self.over_common(other) {
            Some((a, b, denominator)) => Number::reduced(a + b, denominator),
            None => Number::of_big(&*self.big() + &*other.big()),
        }
    }
}

impl Sub for &Number {
    type Output = Number;
    fn sub(self, other: Self) -> Number {
        self.add(&other.neg())
    }
}

impl Mul for &Number {
    type Output = Number;
    fn mul(self, other: Self) -> Number {
        match (&self.0, &other.0) {
            (&Repr::Small(a, b), &Repr::Small(c, d)) => {
                Number::reduced(i128::from(a) * i128::from(c), u64::from(b) * u64::from(d))
            }
            _ => Number::of_big(&*self.big() * &*other.big()),
        }
    }
}

impl Neg for &Number {
    type Output = Number;
    fn neg(self) -> Number {
        match self.0 {
            Repr::Small(numerator, denominator) if let Some(opposite) = numerator.checked_neg() => {
                Number(Repr::Small(opposite, denominator))
            }
            _ => Number::of_big(-&*self.big()),
        }
    }
}

/// As a decimal where a short one is exact, else as a fraction.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Repr::Small(whole, 1) = self.0 {
            return write!(f, "{whole}");
        }
        let value = self.big();
        let ten = UBig::from(10u8);
        let Some(places) = (0..=24).find(|&places| (ten.pow(places) % value.denominator()).is_zero()) else {
            return write!(f, "{}/{}", value.numerator(), value.denominator());
        };
        let scaled = (self.abs().big().into_owned() * RBig::from(ten.pow(places))).floor().to_string();
        let digits = format!("{scaled:0>width$}", width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let sign = if self.is_negative() { "-" } else { "" };
        write!(f, "{sign}{whole}{}{fraction}", if places == 0 { "" } else { "." })
    }
}

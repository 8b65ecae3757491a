//! Symbolic values: each operation of the kernels' arithmetic, as the SMT-LIB operation of the same meaning.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Not, Shr, Sub};

use statproof_numerics::arithmetic::{Ordered, Real, WideProduct, Word};

use super::script;

macro_rules! sorts {
    ($($(#[$doc:meta])* $name:ident = $sort:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(usize);

        impl $name {
            fn apply(operator: &str, operands: &[usize]) -> Self {
                Self(script::push($sort, operator, operands))
            }
        }
    )*};
}

sorts! {
    /// A `bool`.
    Truth = "Bool";
    /// An `f64`, with its subnormals, infinities and NaN.
    Float = "Float64";
    /// A `u64`, which wraps.
    Integer = "(_ BitVec 64)";
    /// A `u64` as a mathematical integer. Solvers decide products of these, but not of 64-bit vectors.
    Natural = "Int";
}

macro_rules! operators {
    ($($name:ident: $trait:ident $method:ident $operator:literal;)*) => {$(
        impl $trait for $name {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self::apply($operator, &[self.0, other.0])
            }
        }
    )*};
}

operators! {
    Truth: BitAnd bitand "and";
    Truth: BitOr bitor "or";
    Float: Add add "fp.add RNE";
    Float: Sub sub "fp.sub RNE";
    Float: Mul mul "fp.mul RNE";
    Float: Div div "fp.div RNE";
    Integer: Add add "bvadd";
    Integer: Sub sub "bvsub";
    Integer: BitAnd bitand "bvand";
}

macro_rules! orders {
    ($($name:ident: $below:literal $at_most:literal;)*) => {$(
        impl Ordered for $name {
            type Truth = Truth;
            fn below(self, other: Self) -> Truth {
                Truth::apply($below, &[self.0, other.0])
            }
            fn at_most(self, other: Self) -> Truth {
                Truth::apply($at_most, &[self.0, other.0])
            }
            fn replace_if(self, condition: Truth, other: impl FnOnce() -> Self) -> Self {
                Self::apply("ite", &[condition.0, other().0, self.0])
            }
        }

        impl $name {
            /// An arbitrary value.
            pub fn any() -> Self {
                Self::apply("", &[])
            }
        }
    )*};
}

orders! {
    Float: "fp.lt" "fp.leq";
    Integer: "bvult" "bvule";
    Natural: "<" "<=";
}

impl Not for Truth {
    type Output = Self;
    fn not(self) -> Self {
        Self::apply("not", &[self.0])
    }
}

pub fn assume(premise: Truth) {
    script::assert(premise.0);
}

pub fn all(claims: impl IntoIterator<Item = Truth>) -> Truth {
    claims.into_iter().reduce(BitAnd::bitand).expect("there is a claim")
}

pub fn float_literal(value: f64) -> String {
    format!("((_ to_fp 11 53) {})", word_literal(value.to_bits()))
}

pub fn word_literal(value: u64) -> String {
    format!("#x{value:016x}")
}

pub fn number(value: f64) -> Float {
    Float::constant(value)
}

pub fn power(exponent: i32) -> Float {
    number(libm::ldexp(1.0, exponent))
}

impl Real for Float {
    type Word = Integer;
    fn constant(value: f64) -> Self {
        Self::apply(&float_literal(value), &[])
    }
    fn from_word(word: Integer) -> Self {
        Self::apply("(_ to_fp_unsigned 11 53) RNE", &[word.0])
    }
    fn abs(self) -> Self {
        Self::apply("fp.abs", &[self.0])
    }
    fn sqrt(self) -> Self {
        Self::apply("fp.sqrt RNE", &[self.0])
    }
    /// SMT-LIB has no exponential. All that is assumed of it is that it maps [-inf, 0] into [0, 1].
    fn exp(self) -> Self {
        let result = Self::any();
        assume(!self.at_most(number(0.0)) | result.within(0.0, 1.0));
        result
    }
}

impl Float {
    pub fn several<const COUNT: usize>() -> [Self; COUNT] {
        [(); COUNT].map(|()| Self::any())
    }

    pub fn within(self, low: f64, high: f64) -> Truth {
        number(low).at_most(self) & self.at_most(number(high))
    }

    pub fn is_nan(self) -> Truth {
        Truth::apply("fp.isNaN", &[self.0])
    }

    /// The same value, where NaN equals NaN and the zeros differ.
    pub fn equals(self, other: Self) -> Truth {
        Truth::apply("=", &[self.0, other.0])
    }

    /// The integer is this number: rounding it down and rounding it up both give this.
    pub fn is_exactly(self, integer: Integer) -> Truth {
        let rounded = |mode| Self::apply(&format!("(_ to_fp_unsigned 11 53) {mode}"), &[integer.0]);
        all(["RTN", "RTP"].map(|mode| self.equals(rounded(mode))))
    }
}

impl Word for Integer {
    fn constant(value: u64) -> Self {
        Self::apply(&word_literal(value), &[])
    }
}

impl Shr<u32> for Integer {
    type Output = Self;
    fn shr(self, places: u32) -> Self {
        Self::apply("bvlshr", &[self.0, Self::constant(places.into()).0])
    }
}

impl Integer {
    pub fn equals(self, other: Self) -> Truth {
        Truth::apply("=", &[self.0, other.0])
    }
}

impl Natural {
    pub fn constant(value: u128) -> Self {
        Self::apply(&value.to_string(), &[])
    }

    pub fn is_word(self) -> Truth {
        Self::constant(0).at_most(self) & self.below(Self::constant(1 << 64))
    }

    pub fn any_word() -> Self {
        let word = Self::any();
        assume(word.is_word());
        word
    }
}

impl WideProduct for Natural {
    fn wide_product(self, other: Self) -> (Self, Self) {
        let operands = [Self::apply("*", &[self.0, other.0]).0, Self::constant(1 << 64).0];
        (Self::apply("div", &operands), Self::apply("mod", &operands))
    }
}

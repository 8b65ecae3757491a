//! What a front end declares about its language, where lowering alone cannot say it.
//!
//! Each [`Language`] is a static of its front end. It has neither a name nor an equality, so later passes can ask
//! what a language chooses, and never which one it is.

use crate::Notation;

#[derive(Debug)]
pub struct Language {
    pub values: Values,
    pub sharing: Sharing,
    pub typing: Typing,
    pub positions: Positions,
    pub integers: Integers,
    pub zero_divisor: ZeroDivisor,
    pub calls: Calls,
    pub scopes: Scopes,
    /// Whether it is a prover's own language: its reals are exact, its functions are pure, its data are finite, and
    /// it has no built-in that the catalogue lacks. A proof in any other lists what it assumes of these.
    pub is_logic: bool,
    pub statistics: Statistics,
    /// The library paths under which a name that the program never binds is looked up, in order.
    pub preludes: &'static [&'static str],
    pub notation: Notation,
}

/// The value model. Each has its meaning in both evaluators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// Scalars, lists and mappings, with methods. Operators go item by item on arrays alone. A table's rows have labels.
    Lists,
    /// Every value is a vector, which may have names, levels and missing items. Operators go item by item, and
    /// recycle the shorter side. Formulas are values.
    Vectors,
    /// Scalars, constructors and linked lists. No operator goes item by item.
    Algebraic,
}

/// What a change through one name does to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// Nothing: it changes a copy.
    Copies,
    /// A container changes under all its names, but a call that changes one may not be given it twice.
    Containers,
    /// Containers, instances and generators are references, and any two arguments may be one. `A.f` is a method.
    Objects,
}

/// What becomes of an operand of the wrong type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    /// It is converted.
    Coerced,
    /// It raises, as do a missing attribute, an unbound local and a root of a negative number. A proof rules these out.
    Checked,
    /// There is none: declared types hold, and never change.
    Static,
}

/// How the library counts items. An index in the program carries its own [`crate::Indexing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Positions {
    FromZero,
    /// From 0, and backwards from -1.
    FromEitherEnd,
    FromOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integers {
    Unbounded,
    /// Unbounded, and `~` inverts their bits.
    TwosComplement,
    /// Evaluated as unbounded. Each proof assumes that none overflows what this names, such as "64 bits".
    Bounded(&'static str),
}

/// What a division by zero does when a program is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZeroDivisor {
    Raises,
    /// A quotient or a remainder raises; a real division gives an infinity or NaN.
    RaisesIfWhole,
    NeverRaises,
}

/// How arguments meet parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calls {
    /// By position, then by whole name. Each parameter with no default must be given.
    Exact,
    /// By name or the start of one, then by position. The rest keep their names, and one that is missing matters only
    /// where it is read.
    Loose,
    /// As `Exact`, but a library function that is given too few waits for the others.
    Curried,
}

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scopes {
    /// A name that a function binds is its own throughout.
    Functions,
    /// A name keeps its outer meaning until it is bound, and a call passes over what is no function.
    Environments,
    /// The nearest binding above, which opening a module may hide.
    Lexical,
}

/// The library of the catalogue whose conventions hold where no function's path tells: how models order and name
/// their terms, what arrays and tables do, and which calls a fix suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistics {
    /// With NumPy, pandas and statsmodels.
    SciPy,
    /// R's `stats`, and the packages built on it.
    RStats,
    /// Its commands, and its vocabulary for contracts.
    StatWhy,
    /// The same, with the commands' signatures of Why3-py.
    StatWhyPy,
}

impl Language {
    pub fn has_vectors(&self) -> bool {
        self.values == Values::Vectors
    }

    pub fn has_objects(&self) -> bool {
        self.sharing == Sharing::Objects
    }

    /// Whether changing a container through one name changes it under all its names.
    pub fn shares_mutation(&self) -> bool {
        self.sharing != Sharing::Copies
    }

    pub fn first_position(&self) -> u8 {
        (self.positions == Positions::FromOne).into()
    }

    pub fn uses_scipy(&self) -> bool {
        self.statistics == Statistics::SciPy
    }

    pub fn uses_r_stats(&self) -> bool {
        self.statistics == Statistics::RStats
    }

    pub fn uses_statwhy(&self) -> bool {
        matches!(self.statistics, Statistics::StatWhy | Statistics::StatWhyPy)
    }
}

//! What Python chooses.

use statproof_core::{
    Calls, Integers, Language, Notation, Positions, Scopes, Sharing, Statistics, Typing, Values, ZeroDivisor,
};

pub static PYTHON: Language = Language {
    values: Values::Lists,
    sharing: Sharing::Objects,
    typing: Typing::Checked,
    positions: Positions::FromEitherEnd,
    integers: Integers::TwosComplement,
    zero_divisor: ZeroDivisor::Raises,
    calls: Calls::Exact,
    scopes: Scopes::Functions,
    is_logic: false,
    statistics: Statistics::SciPy,
    preludes: &["builtins"],
    notation: Notation::USUAL,
};

/// Python whose contracts are WhyML terms over StatWhy's library.
pub static WHY3_PYTHON: Language = Language {
    sharing: Sharing::Containers,
    typing: Typing::Static,
    positions: Positions::FromZero,
    integers: Integers::Unbounded,
    statistics: Statistics::StatWhyPy,
    preludes: &["statwhy", "builtins", "ml"],
    ..PYTHON
};

//! What R chooses.

use statproof_core::{
    Calls, Integers, Language, Notation, Positions, Scopes, Sharing, Statistics, Typing, Values, ZeroDivisor,
};

pub static R: Language = Language {
    values: Values::Vectors,
    sharing: Sharing::Copies,
    typing: Typing::Coerced,
    positions: Positions::FromOne,
    integers: Integers::Bounded("R's 32 bits"),
    zero_divisor: ZeroDivisor::NeverRaises,
    calls: Calls::Loose,
    scopes: Scopes::Environments,
    is_logic: false,
    statistics: Statistics::RStats,
    preludes: &["r"],
    notation: Notation {
        nothing: "NULL",
        truths: ["FALSE", "TRUE"],
        not: "!",
        and: " && ",
        or: " || ",
        power: "^",
        member: "$",
        length: "length",
        list: ["c(", ")"],
        tuple: ["list(", ")"],
        prose_quotes: ["\"", "'"],
        ..Notation::USUAL
    },
};

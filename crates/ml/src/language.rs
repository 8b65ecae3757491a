//! What OCaml and WhyML choose.

use statproof_core::{
    Calls, Integers, Language, Notation, Positions, Scopes, Sharing, Statistics, Typing, Values, ZeroDivisor,
};

pub static OCAML: Language = Language {
    values: Values::Algebraic,
    sharing: Sharing::Containers,
    typing: Typing::Static,
    positions: Positions::FromZero,
    integers: Integers::Bounded("OCaml's 63 bits"),
    zero_divisor: ZeroDivisor::RaisesIfWhole,
    calls: Calls::Curried,
    scopes: Scopes::Lexical,
    is_logic: false,
    statistics: Statistics::StatWhy,
    preludes: &["statwhy", "ml"],
    notation: Notation {
        requires: ["requires ", ""],
        assume: ["requires ", ""],
        invariant: "invariant",
        decreases: "variant",
        ..Notation::USUAL
    },
};

pub static WHYML: Language = Language {
    integers: Integers::Unbounded,
    zero_divisor: ZeroDivisor::Raises,
    is_logic: true,
    notation: Notation { requires: ["requires { ", " }"], assume: ["requires { ", " }"], ..OCAML.notation },
    ..OCAML
};

//! The standard libraries of OCaml and Why3.

use statproof_core::{Operator, SequenceKind, UnaryOperator};

use super::{paths, row};
use crate::Operation::*;
use crate::{Math as M, Row};

pub(super) static ROWS: &[Row] = &[
    row(Least, "a, b", &["ml.min", "ml.Float.min", "ml.Int.min"]),
    row(Greatest, "a, b", &["ml.max", "ml.Float.max", "ml.Int.max"]),
    row(Absolute, "x", &["ml.abs", "ml.abs_float", "ml.Float.abs", "ml.Int.abs"]),
    row(Unary(UnaryOperator::Not), "b", &["ml.not"]),
    row(ToReal, "n", &["ml.float", "ml.float_of_int", "ml.from_int", "ml.Float.of_int"]),
    row(Truncate, "x", &["ml.truncate", "ml.int_of_float", "ml.Float.to_int"]),
    row(ToText, "x", &["ml.string_of_int", "ml.string_of_float", "ml.string_of_bool"]),
    row(Math(M::Sqrt), "x", &["ml.sqrt", "ml.Float.sqrt"]),
    row(Math(M::Exp), "x", &["ml.exp", "ml.Float.exp"]),
    row(Math(M::Log), "x", &["ml.log", "ml.Float.log"]),
    row(Math(M::Log10), "x", &["ml.log10", "ml.Float.log10"]),
    row(Length, "items", &["ml.length", "ml.Length.length", "ml.List.length", "ml.Array.length"]),
    row(Binary(Operator::In), "item, items", &["ml.mem", "ml.List.mem", "ml.Array.mem"]),
    row(Binary(Operator::Concatenate), "a, b", &["ml.List.append"]),
    row(Map, "function, items", &["ml.map", "ml.List.map", "ml.Array.map"]),
    row(Filter, "function, items", &["ml.List.filter"]),
    row(Zip, "a, b", &["ml.combine", "ml.List.combine"]),
    row(Reversed, "items", &["ml.reverse", "ml.List.rev"]),
    row(Collect(SequenceKind::Array), "items", &["ml.Array.of_list"]),
    row(Collect(SequenceKind::Chain), "items", &["ml.Array.to_list"]),
    row(Copy, "items", &["ml.Array.copy"]),
    row(Exit, "status", &["ml.exit"]),
    row(Pure, "x", &["ml.ignore"]),
    row(
        Output,
        "*arguments",
        paths!(
            "ml": print_string print_endline print_int print_float print_newline prerr_endline,
            "ml.Printf": printf eprintf,
            "ml.Format": printf
        ),
    ),
];

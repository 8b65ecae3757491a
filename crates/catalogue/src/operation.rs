//! The core operations that library functions map to.

use statproof_core::{Operator, SequenceKind, UnaryOperator};

/// What a library function does. Its arguments arrive in the order of its row's parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Binary(Operator),
    Unary(UnaryOperator),
    /// Of several arguments, or of the items of one.
    Least,
    Greatest,
    /// Of two arguments, item by item.
    LeastOfEach,
    GreatestOfEach,
    /// Value, lower bound, upper bound; a bound may be `Nothing`.
    Clip,
    /// Condition, then, otherwise, item by item.
    Where,
    Sum,
    Product,
    Any,
    All,
    Length,
    Absolute,
    /// Value and digits.
    Round,
    Floor,
    Ceiling,
    Truncate,
    ToReal,
    ToBool,
    ToText,
    Math(Math),
    Summary(Summary),
    IsMissing,
    DropMissing,
    /// A new sequence of this kind with the same items.
    Collect(SequenceKind),
    /// A new container of the same kind.
    Copy,
    /// The same items as an array, which may share its memory with the argument.
    View,
    /// A mapping from named arguments, pairs or another mapping.
    MakeMapping,
    /// One array from a sequence of sequences.
    Join,
    /// Stop; or start and stop; or start, stop and step.
    Range,
    /// Items and the first number.
    Enumerate,
    Zip,
    /// Items and how many to choose.
    Combinations,
    CartesianProduct,
    /// Function, then sequences.
    Map,
    /// Function and sequence.
    Filter,
    /// Items, key function, whether reversed.
    Sorted,
    ArgSort,
    ArgLeast,
    ArgGreatest,
    Reversed,
    Keys,
    Values,
    Items,
    /// Mapping, key, default.
    Get,
    /// These change their first argument.
    Append,
    Extend,
    Mutate,
    /// Shows its arguments to the reader and changes nothing.
    Output,
    /// Changes nothing; the result depends on the arguments in a way that is not modelled.
    Pure,
    /// Draws random numbers and changes nothing else.
    Random,
    /// Ends the program.
    Exit,
}

/// A function of one number, applied item by item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Math {
    Sqrt,
    Exp,
    Log,
    Log10,
    Log2,
    Log1p,
}

/// A number computed from a sample. Variances carry their `ddof`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Summary {
    Mean,
    Median,
    Variance(u8),
    StandardDeviation(u8),
}

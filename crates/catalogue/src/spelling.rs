//! How a library spells a function: its parameters, its defaults and the shape of its result.

use crate::{Procedure, Tail};

/// A constant in a signature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Nothing,
    Bool(bool),
    /// A decimal literal.
    Number(&'static str),
    /// Also a constructor without arguments, such as StatWhy's `Two`.
    Text(&'static str),
}

/// One way to call a test or a procedure.
///
/// Several spellings may share a path. A call is the first whose parameters take its arguments, whose `when` holds,
/// and whose design takes that many samples.
#[derive(Debug)]
pub struct Spelling {
    /// Dotted paths; the first is the one shown.
    pub paths: &'static [&'static str],
    pub params: &'static [Param],
    /// The values of named parameters for which the call is this entry, as `equal_var=False` makes it Welch's.
    pub when: &'static [(&'static str, &'static [Literal])],
    pub result: Shape,
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: &'static str,
    pub kind: statproof_core::ParamKind,
    pub slot: Slot,
    pub default: Option<Literal>,
}

/// What an argument means to a test or a procedure.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    /// A sample, counts or a table; left out where it is `Nothing`. A `Rest` parameter gives several. Beside
    /// [`Slot::Data`] it may be a column's name. A single number is no sample.
    Sample,
    /// R's `response ~ groups`, and nothing else.
    Formula,
    /// A list of samples.
    Samples,
    Control,
    /// The labels that split the one sample into groups, in sorted order.
    Groups,
    /// The labels that say which values of the one sample belong to the same row.
    Blocks,
    /// Further observations of the samples' rows, such as whether each time was censored.
    Companion,
    /// The table in which a formula or a column's name is looked up.
    Data,
    /// The value, difference, expected counts or distribution under the null hypothesis. A test of a parameter
    /// takes one number, never a sequence.
    Null,
    /// The parameters of the distribution in [`Slot::Null`]. Fitted to the sample, they void the p-value.
    NullParameters,
    /// The level of a quantile.
    Level,
    /// A number of successes (or a list of them), and of trials.
    Successes,
    Trials,
    /// The number of successes and that of failures, as one vector.
    Outcomes,
    /// The alternative, with this library's words for it.
    Tail(&'static [(&'static str, Tail)]),
    /// The p-values given to a procedure, and the threshold for its decisions.
    PValues,
    Alpha,
    /// One positive constant for each p-value.
    Weights,
    /// The procedure that the call applies to its own p-values, by this library's words for it. `Nothing`, and a
    /// word that maps to `None`, leave them raw.
    Adjust(&'static [(&'static str, Option<&'static Procedure>)]),
    /// The level of the interval that the result holds.
    Confidence,
    /// The axis along which a matrix is tested.
    Axis,
    /// Changes the p-value but leaves it valid, or selects the entry through [`Spelling::when`].
    Option,
    /// Understood only at its default.
    Unsupported,
    /// Has no bearing on the p-value.
    Ignored,
}

/// What a call returns.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The parts reached by position or by unpacking. With one part and no fields, the result is that part.
    pub items: &'static [Part],
    /// The parts reached by name.
    pub fields: &'static [(&'static str, Part)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The p-value; an array of them where the entry gives several.
    PValue,
    /// The p-values of all pairs, as a symmetric matrix.
    PValueMatrix,
    /// The p-values of all pairs, in a table whose rows and columns are labelled by group, in no stated order.
    PValueTable,
    /// A column of a result table, with a row for each p-value even where there is only one.
    PValueColumn,
    /// The same, before [`Slot::Adjust`].
    RawPValueColumn,
    Statistic,
    DegreesOfFreedom,
    /// Whether each p-value is at most [`Slot::Alpha`].
    Reject,
    /// Something else that depends on the data.
    Other,
}

/// The spellings of one procedure.
#[derive(Debug)]
pub struct ProcedureEntry {
    pub procedure: Procedure,
    pub spellings: &'static [Spelling],
}

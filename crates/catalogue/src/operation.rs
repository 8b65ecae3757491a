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
    /// For each item, the greatest up to it.
    RunningGreatest,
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
    Table(TableOperation),
    Study(StudyOperation),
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

/// An operation on models or on plans. Its arguments are known by the names of its row's parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StudyOperation {
    /// These specify a model, which `fit` then fits.
    Linear,
    Logistic,
    Generalised,
    RepeatedMeasures,
    AnovaTable,
    /// Tables of counts, one for each stratum.
    Stratified,
    /// Two one-sided t-tests.
    Equivalence,
    /// An object whose methods are the rows under its own path.
    PowerSolver,
    /// The power of a test, or the size that reaches one, whichever is not given.
    Power,
    /// Cohen's h of two proportions.
    EffectSize,
    /// A confidence interval that comes with no p-value, for one proportion or for the difference of two.
    ProportionInterval,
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

/// An operation on tables and their columns. The first argument is the table, unless the operation makes one. Where
/// a row has a parameter `inplace` and it is true, the result replaces that argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableOperation {
    /// Path, then the library's options.
    Read,
    /// A mapping of columns or a sequence of rows, the names of the columns, and the labels of the rows.
    Make,
    /// From named arguments, one for each column.
    MakeFromColumns,
    /// Items or a mapping, and the labels of the rows.
    MakeColumn,
    /// The rows of a sequence of tables, one table after another.
    Stack,
    /// The names of the columns.
    Names,
    /// Table and name.
    Column,
    /// Table and names: a table of those columns.
    Select,
    /// Table and named columns to add or replace.
    Assign,
    /// Stands for the column of this name in whichever table it is given to: polars' `col`.
    ColumnReference,
    /// Table and conditions: the rows where all hold.
    Keep,
    /// Table and a condition written as text.
    Query,
    /// Table and the names of the columns that may not be missing; all of them for `Nothing`.
    KeepComplete,
    /// Table and the names of the columns in which no two rows may agree.
    KeepDistinct,
    /// Table and a number of rows, from the start.
    Head,
    /// What is indexed by rows and columns: by label, and by position.
    ByLabel,
    ByPosition,
    /// Table, the names of the keys, and whether ascending.
    Sort,
    /// The same rows and columns under new row labels.
    Relabel,
    /// Table and keys, which are names or vectors.
    GroupBy,
    /// Groups and one key.
    Group,
    /// Groups, then how to reduce each to one row.
    Aggregate,
    /// Table, then the columns that give the rows, the columns and the values of a wide table.
    Pivot,
    /// Table and anything else: a new table that is not followed row by row.
    Reshape,
    /// Table, function and axis. Over a column it maps the items; over groups, the groups.
    Apply,
    /// Each row with its label, and each row alone.
    LabelledRows,
    Rows,
    /// The distinct values of a column.
    Levels,
    /// How often each value of a column occurs, or each pair of values of two.
    Counts,
    IsPresent,
    /// Column and a sequence of values.
    IsIn,
    /// Column, least and greatest value.
    IsBetween,
    /// Value and type.
    Convert,
    /// Values, and what to do with one that is no number.
    ToNumbers,
}

//! Why a program stopped.

use statproof_core::{Name, Span};

use crate::value::{Datum, Value};

/// A run that gave no result.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub cause: Cause,
    pub span: Span,
    pub message: String,
    pub(crate) wanted: Option<Box<Wanted>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A clause is false; the span is the clause.
    Clause(ClauseKind),
    /// The program raised this exception: a failed index, division, match or assertion, or one of its own.
    Raised(Name),
    /// A test or a file was given data that it cannot use.
    Data,
    /// The interpreter does not cover this construct, or a value is of the wrong kind for it.
    Unsupported,
    /// The limit of steps or of nested calls was reached.
    Limit,
    /// The program ended itself.
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    /// Of the function that was asked for: the arguments are at fault.
    Requires,
    /// Of a function that the program called.
    CalleeRequires,
    Ensures,
    Invariant,
    Decreases,
    Assume,
    Claim,
}

impl ClauseKind {
    /// Whether it is for the data to meet, rather than for the program.
    pub fn is_assumed(self) -> bool {
        matches!(self, Self::Requires | Self::Assume)
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Requires | Self::CalleeRequires => "requires",
            Self::Ensures => "ensures",
            Self::Invariant => "invariant",
            Self::Decreases => "decreases",
            Self::Assume => "assume",
            Self::Claim => "claim",
        }
    }
}

impl Fault {
    pub(crate) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, span: Span::default(), message: message.into(), wanted: None }
    }

    /// Whether the program is at fault, rather than its arguments or the interpreter's reach.
    pub fn breaks_contract(&self) -> bool {
        match self.cause {
            Cause::Clause(kind) => !kind.is_assumed(),
            Cause::Raised(_) => true,
            _ => false,
        }
    }
}

/// What would have let the program go on. `test` learns the shape of untyped inputs from it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Wanted {
    Input(u32, Kind),
    Column(Name),
    /// The column should hold labels, this one among them.
    Labels(Name, Option<Datum>),
    /// The column should say which rows are of the same unit.
    Units(Name),
    /// The program goes through all the columns.
    ManyColumns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Truth,
    Number,
    Text,
    Sequence,
    Sample,
    PValue,
    Table,
    Function,
    Population,
    Hypothesis,
}

impl Kind {
    fn describe(self) -> &'static str {
        match self {
            Self::Truth => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Sequence => "a sequence",
            Self::Sample => "a sample of numbers",
            Self::PValue => "a p-value",
            Self::Table => "a table",
            Self::Function => "a function",
            Self::Population => "a population",
            Self::Hypothesis => "a hypothesis",
        }
    }
}

/// Anything that interrupts evaluation. The value of a `Return` waits in the machine.
#[derive(Debug)]
pub(crate) enum Stop {
    Break,
    Continue,
    Return,
    Fault(Box<Fault>),
}

pub(crate) type Eval<T = Value> = Result<T, Stop>;

impl Stop {
    #[cold]
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self::Fault(Box::new(Fault::new(cause, message)))
    }

    pub fn raise(exception: &str, message: impl Into<String>) -> Self {
        Self::new(Cause::Raised(exception.into()), message)
    }

    pub fn data(message: impl Into<String>) -> Self {
        Self::new(Cause::Data, message)
    }

    pub fn unsupported(what: impl std::fmt::Display) -> Self {
        Self::new(Cause::Unsupported, format!("statproof cannot run {what}"))
    }

    #[cold]
    pub fn expected(kind: Kind, found: &Value) -> Self {
        let mismatch = || format!("expected {}, found {}", kind.describe(), found.describe());
        match found {
            Value::Opaque(what) => Self::unsupported(what),
            Value::Hole(input) => Self::new(Cause::Unsupported, mismatch()).wanting(Wanted::Input(*input, kind)),
            _ => Self::new(Cause::Unsupported, mismatch()),
        }
    }

    pub fn wanting(mut self, wanted: Wanted) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.wanted = Some(Box::new(wanted));
        }
        self
    }

    pub fn is_want(&self) -> bool {
        matches!(self, Self::Fault(fault) if fault.wanted.is_some())
    }

    /// Adds to a false `ensures` the result that it was false of.
    pub fn on_result(mut self, result: &Value) -> Self {
        if let Self::Fault(fault) = &mut self
            && fault.cause == Cause::Clause(ClauseKind::Ensures)
        {
            fault.message = format!("{} for the result {}", fault.message, result.to_datum().abridged());
        }
        self
    }

    /// Says which test could not use its data.
    pub fn during(mut self, title: &str) -> Self {
        if let Self::Fault(fault) = &mut self
            && fault.cause == Cause::Data
        {
            fault.message = format!("{title}: {}", fault.message);
        }
        self
    }

    /// Places a fault that has no place yet.
    pub fn at(mut self, span: Span) -> Self {
        if let Self::Fault(fault) = &mut self
            && fault.span == Span::default()
        {
            fault.span = span;
        }
        self
    }

    pub fn into_fault(self) -> Fault {
        match self {
            Self::Fault(fault) => *fault,
            _ => Fault::new(Cause::Unsupported, "a jump leaves no loop or function"),
        }
    }
}

impl From<statproof_numerics::Error> for Stop {
    fn from(error: statproof_numerics::Error) -> Self {
        Self::data(error.to_string())
    }
}

/// How the message begins where a clause raises an error.
pub(crate) const NO_VALUE: &str = "this clause has no value";

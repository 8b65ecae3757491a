//! What evaluating one unit yields: what it assumes, the tests it runs, and what it must show.

use rustc_hash::FxHashMap;
use statproof_catalogue::Tail;
use statproof_core::{Name, Role, Span};

use crate::term::Term;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub facts: Vec<Fact>,
    pub history: Vec<Event>,
    pub obligations: Vec<Obligation>,
    /// The results of calls whose callee tests data of its own, beside its arguments.
    pub self_supplied: Vec<Term>,
    pub let_out: Vec<Outlet>,
    /// The files to which another unit may write rows that share a `unit`, each with the name of that column.
    pub files_with_units: Vec<(Term, Term)>,
    /// The texts by which the program renames levels. Nothing says that no row had one of them before.
    pub new_labels: Vec<Term>,
    /// Places where evaluation lost track of the program. A unit that has one is never verified.
    pub gaps: Vec<Gap>,
    /// In a StatWhy file, what `compose_pvs` gives a hypothesis after so many events. That depends on how the
    /// hypothesis is written, which its term does not show.
    pub composed: FxHashMap<(Term, usize), Term>,
    pub background: Background,
}

/// Values that went to a file, or to code that is not followed.
#[derive(Clone, Copy, Debug)]
pub struct Outlet {
    /// Tells when.
    pub serial: u32,
    pub values: Term,
    /// Such code may also find what it is not given: a global, its caller's variables, or a file.
    pub is_code: bool,
}

/// What a unit may rely on beside its facts.
#[derive(Clone, Debug, Default)]
pub struct Background {
    /// By [`crate::term::Signature::id`]. A unit has none for the functions that call it in turn.
    pub definitions: rustc_hash::FxHashMap<u32, Definition>,
    /// What the calls that the unit makes of itself are equal to. Only its postconditions may rest on these.
    pub unfoldings: Vec<Term>,
    /// Whether an index below 0 counts from the end.
    pub negative_indices: bool,
}

/// What holds of a pure function for all values of its parameters. Both formulas include its preconditions.
#[derive(Clone, Debug)]
pub struct Definition {
    pub parameters: Vec<Term>,
    /// Its postconditions.
    pub promise: Term,
    /// That a call is equal to its body.
    pub equation: Term,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub term: Term,
    pub guard: Term,
    /// Where it is stated: the path, and the loops of unknown length around it.
    pub path: Term,
    pub positions: Vec<Term>,
    pub span: Span,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A `requires` or `assume`, with the analyst's reason.
    Assumed(Option<String>),
    /// What a callee's contract or a loop's invariant gives.
    Derived,
}

/// One test in the history.
#[derive(Clone, Debug)]
pub struct Event {
    pub kind: EventKind,
    /// The condition under which it runs.
    pub path: Term,
    /// The positions of the loops of unknown length around it.
    pub positions: Vec<Term>,
    pub span: Span,
    /// The function as the program calls it.
    pub callee: Name,
    pub role: Option<Role>,
}

#[derive(Clone, Debug)]
pub enum EventKind {
    /// A test from the catalogue, whose requirements are obligations.
    Test { test: Term, tail: Tail },
    /// A test whose requirements are judged elsewhere, as inside a callee. It is no evidence by itself, but may not
    /// be dropped: `carrier` must reach every claim that the hypothesis, or one of a tuple of them, implies.
    Reported { hypothesis: Term, carrier: Term },
}

#[derive(Clone, Debug)]
pub struct Obligation {
    pub goal: Term,
    pub path: Term,
    /// Whether the path only says that the program has not stopped, and so selects nothing.
    pub incidental: bool,
    pub positions: Vec<Term>,
    /// How many facts and events came before it.
    pub facts: usize,
    pub history: usize,
    pub span: Span,
    pub kind: ObligationKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ObligationKind {
    Postcondition,
    Claim,
    /// A clause, at the span given, of the function that is called here.
    Precondition(Name, Span),
    /// A parameter of the function that is called here, which its proof takes as fixed.
    FixedArgument(Name, Name),
    /// An argument of the function that is called here, which it tests as the counts of categories.
    CountsArgument(Name, Term),
    /// What a StatWhy command demands, by its number in the unit.
    Requirement(usize),
    /// The effect of which the power is computed does not come from the data.
    PlannedEffect,
    /// One of the unit's tests has the design, the level and the size whose power is claimed.
    PoweredTest,
    Assertion,
    Raise,
    /// The values are of types that the operation takes.
    Types,
    /// Where the loop starts, and after a round.
    Invariant,
    InvariantKept,
    Termination,
    Index,
    Division,
    /// Columns that R would repeat to make them equally long.
    Recycling,
    Match,
}

#[derive(Clone, Debug)]
pub struct Gap {
    pub span: Span,
    pub why: String,
}

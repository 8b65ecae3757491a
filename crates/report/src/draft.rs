//! The contract that plain code seems to need.

use statproof_core::Span;

/// The reason given for what is only guessed.
pub const GUESS: &str = "TODO";

#[derive(Clone, Debug, Default)]
pub struct Drafts {
    /// Those that claim each test alone, unless the code corrects it.
    pub separate: Versions,
    /// Where the unit runs tests of an uncorrected family: those that claim these together, and so are refuted.
    pub together: Option<Versions>,
    /// The version that has no claim.
    pub assumptions: Vec<DraftClause>,
    /// The tests of whose samples nothing is assumed, each with what shows that a guess would be false.
    pub withheld: Vec<(Span, String)>,
}

/// Ways to write a contract with claims. None has been checked.
#[derive(Clone, Debug, Default)]
pub struct Versions {
    /// From the one that says most to the one that says least.
    pub drafted: Vec<Vec<DraftClause>>,
    /// Whether drafting stopped at the first.
    pub has_more: bool,
    /// Why there is none.
    pub obstacle: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftClause {
    pub kind: DraftKind,
    /// What follows `#@`, without a reason.
    pub text: String,
    /// It belongs beside the statement that holds this.
    pub at: Span,
    pub side: Side,
}

/// In the order in which clauses stand at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DraftKind {
    Population,
    Assumption,
    Claim,
    Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Above,
    Below,
}

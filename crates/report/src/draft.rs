//! The contract that plain code seems to need.

use statproof_core::Span;

/// The reason given for what is only guessed.
pub const GUESS: &str = "TODO";

#[derive(Clone, Debug, Default)]
pub struct Drafts {
    /// From the one that says most to the one that says least. None has been checked.
    pub versions: Vec<Vec<DraftClause>>,
    /// Why no version has a claim.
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

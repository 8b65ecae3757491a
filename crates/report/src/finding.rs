//! What checking a file yields.

use statproof_core::Span;

use crate::{Drafts, Rule};

/// The result for one function, or for the top-level code (`<module>`).
#[derive(Clone, Debug)]
pub struct Unit {
    pub name: String,
    pub span: Span,
    pub has_contract: bool,
    pub verdict: Verdict,
    pub assumptions: Vec<Assumption>,
    pub findings: Vec<Finding>,
    /// Filled only where proofs were asked for.
    pub claims: Vec<ClaimReport>,
    pub obligations: Vec<ObligationReport>,
    /// Whether the limit of work cut the analysis short.
    pub is_past_the_limit: bool,
    /// For plain code, and only where it was asked for.
    pub draft: Drafts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Verified,
    Conditional,
    Refuted,
    Unknown,
}

/// Something that the conclusions rest on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumption {
    /// In the contract language, where it can say it.
    pub text: String,
    pub reason: Option<String>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    pub span: Span,
    /// What is wrong, in the analyst's own names.
    pub message: String,
    /// Other places that take part, each with a few words.
    pub related: Vec<(Span, String)>,
    /// The calls of all the tests of a family, of which `related` shows a few.
    pub tests: Vec<Span>,
    /// Why it matters, and further remarks.
    pub notes: Vec<String>,
    /// What to do, with text to paste.
    pub fix: Option<String>,
    /// The fix as changes to the source, where it can be applied mechanically.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Finding {
    pub fn new(severity: Severity, rule: Rule, span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        let (related, tests, notes, edits) = Default::default();
        Self { rule, severity, span, message, related, tests, notes, fix: None, edits }
    }

    pub fn error(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, rule, span, message)
    }

    pub fn warning(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, rule, span, message)
    }

    pub fn fix(mut self, fix: impl Into<String>) -> Self {
        self.fix = Some(fix.into());
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }
}

/// One row of the table for referees, with its derivation.
#[derive(Clone, Debug)]
pub struct ClaimReport {
    pub claim: String,
    pub span: Span,
    pub tests: Vec<String>,
    /// How many tests share the error rate.
    pub family: String,
    pub adjustment: String,
    /// `None` where the claim is not proved.
    pub derivation: Option<Step>,
    /// SMT-LIB scripts, each unsatisfiable exactly if one arithmetic side condition holds.
    pub side_conditions: Vec<String>,
}

/// A node of a derivation: `conclusion` follows from `premises` by `rule`.
#[derive(Clone, Debug)]
pub struct Step {
    pub rule: String,
    pub conclusion: String,
    pub span: Option<Span>,
    pub premises: Vec<Step>,
}

/// One row of the table of obligations.
#[derive(Clone, Debug)]
pub struct ObligationReport {
    pub kind: String,
    pub span: Span,
    pub status: Proved,
    /// What settled it, or last tried to.
    pub by: String,
    pub time: std::time::Duration,
    /// SMT-LIB scripts. The obligation holds if they are all unsatisfiable.
    pub scripts: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proved {
    Yes,
    No,
    Unknown,
}

impl Proved {
    pub fn name(self) -> &'static str {
        match self {
            Self::Yes => "valid",
            Self::No => "invalid",
            Self::Unknown => "unknown",
        }
    }
}

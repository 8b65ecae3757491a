//! Turns a failed goal into a finding: its rule comes from the goal and from where its values came.

mod beliefs;
mod conditions;
mod forks;
mod remarks;
mod requirements;
mod stating;
mod studies;
mod tables;

pub use beliefs::beliefs;
pub use conditions::{condition, contradiction, gap};
pub use remarks::{caveats, complete_labels, remarks};
pub use requirements::requirement;
use statproof_core::{Span, Statistics};
use statproof_logic::term::Term;
use statproof_report::{Finding, Rule};

use crate::context::Context;

impl Context<'_> {
    /// The warning that something cannot be checked, naming what in these terms is not understood.
    pub fn not_understood(&self, what: &str, terms: &[Term], span: Span) -> Finding {
        let Some(origin) = self.t.first_opaque(terms) else {
            return Finding::warning(
                Rule::Unsupported,
                span,
                format!("{what} cannot be decided by the built-in rules"),
            );
        };
        let message = format!("{what} cannot be checked: it depends on {}", origin.what);
        let finding = match origin.span {
            at if at == Span::default() || at == span => Finding::warning(Rule::Unsupported, span, message),
            at => Finding::warning(Rule::Unsupported, at, message).related(span, "needed here"),
        };
        let means = if self.language().uses_statwhy() { "a contract" } else { "`#@ assume`" };
        finding.fix(format!("define what is not understood in this file, or say what holds of its result with {means}"))
    }
}

/// The call that adjusts the p-values `ps` by Holm's procedure.
pub fn holm_call(language: &statproof_core::Language) -> &'static str {
    match language.statistics {
        Statistics::RStats => "p.adjust(ps, method = \"holm\")",
        _ => "multipletests(ps, method=\"holm\")[1]",
    }
}

//! What `for` leaves in its variable.

use statproof_core::{Pattern, Span};
use statproof_logic::term::Term;

use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// After a `for` over nothing the variable is `NULL`, whatever it held.
    pub(in crate::evaluate) fn clear_if_no_round(&mut self, variable: &Pattern, items: &[Term], span: Span) {
        let t = self.t;
        let (Pattern::Bind(name), true) = (variable, self.has_vectors() && !self.lenient && self.state.is_alive())
        else {
            return;
        };
        if items.is_empty() {
            return self.bind(name, Term::NOTHING);
        }
        if items.iter().any(|&item| t.is_single(item)) {
            return;
        }
        // Not `NULL` itself: `1:length(x)` is taken to be empty where R counts down.
        let cleared = self.opaque("the variable of a loop that may have no round", span, &[]);
        let is_empty = t.equal(t.length(t.tuple(items)), Term::ZERO);
        self.bind(name, t.choose(is_empty, cleared, self.bound_value(name).unwrap_or(cleared)));
    }
}

//! In plain code, models that one loop collects and a later one reads.

use statproof_logic::term::{Head, Term};

use crate::evaluate::{Evaluator, HOLDS, STORES};

impl Evaluator<'_> {
    /// The model under a key of a list or a mapping that has one from each round of a loop. Which round that is
    /// cannot be told, but each key gives another model.
    pub(in crate::evaluate) fn collected_model(&self, all: Term, key: Term) -> Option<Term> {
        let t = self.t;
        let (position, model) = self.lenient.then(|| self.model_of_a_round(all))??;
        let round = t.as_int(key).map(|_| key).or_else(|| t.free_positions(key).last().copied())?;
        Some(t.substitute(model, &[(position, round)]))
    }

    fn model_of_a_round(&self, all: Term) -> Option<(Term, Term)> {
        let t = self.t;
        let (rounds, is_mapping) = match t.view(all) {
            (Head::Sequence(_), _) => (all, false),
            (Head::Opaque(_), &[mark, _, rounds, ..]) if t.as_text(mark) == Some(HOLDS) => (rounds, true),
            _ => return None,
        };
        let (Head::Each, &[position, item]) = t.view(*t.args(rounds).first()?) else { return None };
        let model = match t.view(item) {
            (Head::Sequence(_), &[_, value]) if is_mapping => value,
            (Head::Opaque(_), &[mark, _, value, ..]) if t.as_text(mark) == Some(STORES) => value,
            _ => item,
        };
        let model = self.resolve(model);
        (self.is_fit(self.fit_behind(model)) || self.is_unlisted_model(model)).then_some((position, model))
    }
}

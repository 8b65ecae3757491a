//! `unique` counts a missing label as a level, and `nunique` and groups do not. They agree on the columns of samples and
//! on those that choose their rows, which is only seen once the whole unit has been evaluated.

use rustc_hash::FxHashSet;
use statproof_core::{Span, Word};
use statproof_logic::term::{Contents, Head, Tabular, Term, Terms, WITH_MISSING};

use super::Evaluator;
use crate::context::carrier;
use crate::evaluate::Evaluated;

/// The places where `unique` may meet a missing label.
#[derive(Clone, Default)]
pub struct MissingLabels(FxHashSet<Span>);

impl MissingLabels {
    /// Whether the units show any more.
    pub fn learn(&mut self, t: &Terms, units: &[Evaluated]) -> bool {
        let known = self.0.len();
        for Evaluated { trace, record, .. } in units.iter().filter(|unit| unit.has_contract) {
            let tests = trace.history.iter().map(carrier);
            let stated = trace.facts.iter().map(|fact| fact.term).chain(trace.obligations.iter().map(|it| it.goal));
            let is_sampled = |head: &Head| *head == Head::Statement(Word::Sampled);
            let samples = t.find(&stated.collect::<Vec<_>>(), Contents::STATEMENT, is_sampled);
            let used = t.tuple(&tests.chain(samples).collect::<Vec<_>>());
            let is_used =
                |labels: Term| t.columns_in(&[t.placement(labels).values]).iter().all(|&it| t.mentions(used, it));
            self.0.extend(record.distinct_values.iter().filter(|it| !is_used(it.0)).map(|it| it.1));
        }
        self.0.len() > known
    }
}

impl Evaluator<'_> {
    /// The result of `unique`.
    pub(in crate::evaluate) fn distinct_values(&mut self, labels: Term, order: &str, span: Span) -> Term {
        let levels = self.levels(labels, order);
        if self.lenient || self.t.as_tabular(Tabular::Levels, levels).is_none() || self.t.table_of(labels).is_none() {
            return levels;
        }
        self.record.distinct_values.push((labels, span));
        if self.missing_labels.0.contains(&span) {
            self.levels(labels, &format!("{order}{WITH_MISSING}"))
        } else {
            levels
        }
    }
}

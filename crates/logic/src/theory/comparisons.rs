//! Hypotheses that compare free parameters with a constant, such as `mu_a - mu_b > 2`. Which of these imply one is read
//! off their constants, so many claims about one population need not each be compared with every test.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use statproof_core::Number;

use super::Theory;
use crate::term::{Contents, Head, SymbolKind, Tabular, Term};

pub(super) struct Comparison {
    /// The sum of parameters, with 1 as its first coefficient.
    quantity: Term,
    /// How it lies to the constant. `Equal` stands for either side.
    side: Ordering,
    constant: Number,
}

/// Places in the history, by the quantity and the side, and then by the constant.
#[derive(Default)]
pub(super) struct Comparisons(FxHashMap<(Term, Ordering), BTreeMap<Number, Vec<usize>>>);

impl Comparisons {
    pub(super) fn insert(&mut self, tested: Comparison, event: usize) {
        self.0.entry((tested.quantity, tested.side)).or_default().entry(tested.constant).or_default().push(event);
    }

    pub(super) fn implying(&self, claimed: &Comparison) -> Vec<usize> {
        let (at, mut events) = (&claimed.constant, Vec::new());
        for side in [Ordering::Less, Ordering::Equal, Ordering::Greater] {
            let may_imply = claimed.side == side || claimed.side == Ordering::Equal;
            let Some(tested) = self.0.get(&(claimed.quantity, side)).filter(|_| may_imply) else { continue };
            let stronger = match side {
                Ordering::Less => tested.range(..=at),
                Ordering::Equal => tested.range(at..=at),
                Ordering::Greater => tested.range(at..),
            };
            events.extend(stronger.flat_map(|it| it.1));
        }
        events
    }
}

impl Theory<'_> {
    /// `None` for any other hypothesis, and where a fact or one of these conditions may restrict its parameters.
    pub(super) fn as_comparison(&self, hypothesis: Term, conditions: &[Term]) -> Option<Comparison> {
        let t = self.terms;
        let (difference, is_one_sided) = match (t.view(hypothesis), t.view(t.not(hypothesis))) {
            ((Head::Positive, &[difference]), _) => (difference, true),
            (_, (Head::Zero, &[difference])) => (difference, false),
            _ => return None,
        };
        let is_free = |atom: Term| {
            let (parameter, is_named) = match t.as_tabular(Tabular::Parameter, atom) {
                Some(&[parameter, level]) => (parameter, t.as_text(level).is_some() || t.as_number(level).is_some()),
                _ => (atom, true),
            };
            is_named
                && matches!(t.head(parameter), Head::Symbol(symbol) if symbol.kind == SymbolKind::Parameter)
                && !self.plain_by_leaf.contains_key(&parameter)
        };
        let linear = t.linear(difference);
        let is_restricted = conditions.iter().any(|&condition| t.has(condition, Contents::POPULATION));
        (!is_restricted && linear.addends.iter().all(|addend| is_free(addend.0))).then_some(())?;
        let factor = linear.addends.first()?.1.inverse()?;
        let constant = -&(&linear.constant * &factor);
        let side = if is_one_sided { factor.cmp(&Number::ZERO) } else { Ordering::Equal };
        Some(Comparison { quantity: t.add(t.scale(difference, &factor), t.number(constant.clone())), side, constant })
    }
}

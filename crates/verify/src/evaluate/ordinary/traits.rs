//! What callers must know about an ordinary function beside its contract, and how that is learnt.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{Function, Name, Span, Type};
use statproof_logic::term::{Contents, Head, Sort, Term, Terms, join, untyped};

use super::Ordinary;
use crate::evaluate::Evaluated;

#[derive(Clone, Debug, PartialEq)]
pub struct Traits {
    /// Its result depends on its arguments alone, and it changes nothing.
    pub is_pure: bool,
    pub is_recursive: bool,
    /// It changes something that its contract cannot speak of, so its calls are inlined.
    pub has_other_effects: bool,
    /// Its result may be, or hold, a list that it did not make.
    pub shares: bool,
    /// Its result may be, or hold, a float whose value is whole.
    pub gives_floats: bool,
    /// What it does to each of its inputs; nothing to those past the end.
    pub changes: Vec<Change>,
    pub returns: Type,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    #[default]
    Nothing,
    Items,
    Length,
}

/// A name of an enclosing function that an inner one uses. A value counts as one more input.
#[derive(Clone)]
pub enum Captured {
    Value(Name, Type),
    Function(Name, Arc<Function>),
}

#[derive(Clone, Default)]
pub struct Known {
    /// By the function's span; the top-level code has the empty one.
    pub traits: FxHashMap<Span, Traits>,
    pub(super) captures: FxHashMap<Span, Vec<Captured>>,
    passes: usize,
}

/// Types that grow with each pass, as those of polymorphic recursion do, are given up after this many.
const MAX_PASSES: usize = 12;

impl Traits {
    pub fn changes_any(&self) -> bool {
        self.changes.iter().any(|&change| change != Change::Nothing)
    }

    pub fn change(&self, input: usize) -> Change {
        self.changes.get(input).copied().unwrap_or_default()
    }
}

impl Known {
    /// Takes in what one evaluation has shown. True if the file must be evaluated again.
    pub fn learn(&mut self, t: &Terms, units: &[Evaluated], seen: &Ordinary) -> bool {
        self.passes += 1;
        let before = (self.traits.clone(), self.captures.len());
        for (span, captured) in &seen.captures {
            self.captures.entry(*span).or_insert_with(|| captured.clone());
        }
        if self.passes == 1 && units.iter().any(|unit| unit.has_contract) {
            let statistical = statistical(t, units);
            for unit in units.iter().filter(|unit| !statistical.contains(&unit.span())) {
                let is_recursive = seen.recursive.contains(&unit.span());
                if unit.has_contract || is_recursive {
                    self.traits.insert(unit.span(), hoped_for(t, unit, is_recursive));
                }
            }
        } else {
            for unit in units {
                let (Some(known), Some(outline)) = (self.traits.get_mut(&unit.span()), &unit.record.outline) else {
                    continue;
                };
                let shown = &outline.traits;
                known.is_pure &= shown.is_pure;
                known.is_recursive |= seen.recursive.contains(&unit.span());
                known.has_other_effects |= shown.has_other_effects;
                known.gives_floats |= shown.gives_floats;
                known.shares |= shown.shares;
                known.changes = (0..shown.changes.len()).map(|at| known.change(at).max(shown.change(at))).collect();
                if !known.changes_any() {
                    known.changes.clear();
                }
                let wider = join(&known.returns, &shown.returns);
                known.returns =
                    wider.filter(|x| *x == known.returns || self.passes < MAX_PASSES).unwrap_or_else(untyped);
            }
        }
        !self.traits.is_empty() && before != (self.traits.clone(), self.captures.len())
    }
}

impl Evaluated {
    pub fn span(&self) -> Span {
        self.function.as_ref().map_or(Span::default(), |function| function.span)
    }
}

fn hoped_for(t: &Terms, unit: &Evaluated, is_recursive: bool) -> Traits {
    let mut leaves = Vec::new();
    t.walk(&[unit.result], |part| {
        leaves.push(part);
        false
    });
    while let Some(at) = leaves.iter().position(|&leaf| *t.head(leaf) == Head::If).filter(|_| leaves.len() < 64) {
        let choice = leaves.remove(at);
        leaves.extend(&t.args(choice)[1..]);
    }
    let is_clear = |&leaf: &Term| t.sort(leaf) == Sort::Bool || !t.has(leaf, Contents::OPAQUE | Contents::RETURNED);
    let guess = || leaves.into_iter().find(is_clear).map_or(Type::Int, |leaf| t.type_of(leaf));
    let returns = unit.function.as_ref().and_then(|function| function.returns.clone()).unwrap_or_else(guess);
    let is_pure = unit.function.as_ref().is_some_and(|function| function.body.is_some());
    Traits {
        is_pure,
        is_recursive,
        has_other_effects: false,
        shares: false,
        gives_floats: false,
        changes: Vec::new(),
        returns,
    }
}

/// The units that run a test or speak of one, or call a function that does.
fn statistical(t: &Terms, units: &[Evaluated]) -> FxHashSet<Span> {
    let speaks = |unit: &&Evaluated| {
        let terms = unit.trace.facts.iter().map(|fact| fact.term).chain(unit.trace.obligations.iter().map(|x| x.goal));
        unit.trace.history.len() > unit.record.calls.len()
            || terms.chain([unit.result]).any(|x| t.has(x, Contents::STATEMENT | Contents::POPULATION | Contents::TEST))
    };
    let mut found: FxHashSet<Span> = units.iter().filter(speaks).map(Evaluated::span).collect();
    while let Some(caller) = units.iter().find(|unit| {
        !found.contains(&unit.span()) && unit.record.calls.iter().any(|call| found.contains(&call.function.span))
    }) {
        found.insert(caller.span());
    }
    found
}

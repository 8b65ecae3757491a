//! Vectors that are made by counting or repeating.

use statproof_core::SequenceKind::{self, Array, List};
use statproof_core::{Number, Span};
use statproof_logic::term::{Contents, Head, Sort, Term};
use statproof_logic::trace::ObligationKind;

use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

/// `rep` and `numeric` list no more items than this.
const MAX_REPEATS: i64 = 2_000;

impl Evaluator<'_> {
    /// Both ends count.
    fn range(&mut self, from: Term, to: Term, by: Term, span: Span) -> Option<Term> {
        let t = self.t;
        // Counting up from a whole number ends at one.
        let is_cut =
            by == Term::NOTHING && t.as_int(from).is_some() && t.sort(to) == Sort::Real && t.as_number(to).is_none();
        let to = if is_cut && !self.ordinary.is_unit { t.floor(to) } else { to };
        let distance = t.subtract(to, from);
        let by = match by {
            Term::NOTHING if t.as_number(distance).is_some_and(Number::is_negative) => t.int(-1),
            Term::NOTHING if to == Term::ONE && *t.head(from) == Head::Length && !self.ordinary.is_unit => t.int(-1),
            Term::NOTHING => {
                // `a:b` counts down where `b` is less. Up to a length, that leaves too little to test.
                if self.ordinary.is_unit || t.find(&[to], Contents::VARIABLE, |head| *head == Head::Length).is_empty() {
                    self.require_safe(ObligationKind::Index, t.at_most(from, to), span);
                }
                Term::ONE
            }
            _ => by,
        };
        let step = t.as_number(by).filter(|step| !step.is_zero())?;
        let goes_away = t.as_number(t.multiply(distance, by)).is_some_and(Number::is_negative);
        (!goes_away).then_some(())?;
        if step.is_integer() && t.as_number(distance).is_none_or(Number::is_integer) {
            return Some(t.make(Head::Range, &[from, t.add(to, t.int(if step.is_negative() { -1 } else { 1 })), by]));
        }
        let last = t.as_int(t.floor(t.divide(distance, by))).filter(|&last| last < MAX_REPEATS)?;
        Some(t.sequence(Array, &(0..=last).map(|at| t.add(from, t.multiply(by, t.int(at)))).collect::<Vec<_>>()))
    }

    fn repeated(&self, kind: SequenceKind, items: &[Term], times: Term) -> Term {
        let t = self.t;
        let times = if t.as_number(times).is_some() || self.ordinary.is_unit { t.floor(times) } else { times };
        match t.as_int(times).filter(|times| (0..=MAX_REPEATS / items.len().max(1) as i64).contains(times)) {
            Some(times) => t.sequence(kind, &items.repeat(times as usize)),
            None => t.sequence(kind, &[t.each(self.position_below(self.height(times)), items)]),
        }
    }

    pub(super) fn sequence_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let first_numbers = |count: Term| t.make(Head::Range, &[Term::ONE, t.add(count, Term::ONE), Term::ONE]);
        Some(match (name, &values(arguments)[..]) {
            (":", &[from, to]) => self.range(from, to, Term::NOTHING, span)?,
            ("seq_len", &[count]) => first_numbers(count),
            ("seq" | ".choices", &[one])
                if let Some(&[count]) = t.items(one)
                    && t.sort(count).is_number() =>
            {
                self.sequence_function(name, &[count.into()], span)?
            }
            ("seq", &[last]) if t.sort(last).is_number() => self.range(Term::ONE, last, Term::NOTHING, span)?,
            (".choices", &[count]) if t.sort(count) == Sort::Int => first_numbers(count),
            // One number would be counted up to.
            ("seq", &[along]) if !self.lenient && self.is_item_alone(along) => return None,
            (".positions", lists @ [first, ..]) => {
                let count = self.r_length(*first);
                for &list in &lists[1..] {
                    let (own, is_strict) = (self.r_length(list), !self.lenient);
                    let fits = t.equal(self.height(own), self.height(count));
                    self.require_safe(ObligationKind::Recycling, if is_strict { fits } else { Term::TRUE }, span);
                }
                first_numbers(count)
            }
            (".choices", &[items]) => items,
            ("seq_along" | "seq", &[along]) => first_numbers(self.r_length(along)),
            ("seq", _) => {
                let &[from, to, by] = &self.in_order(arguments, &["from", "to", "by"])?[..] else { return None };
                self.range(from, Some(to).filter(|&to| to != Term::NOTHING)?, by, span)?
            }
            ("rep", _) => {
                let &[x, times, each] = &self.in_order(arguments, &["x", "times", "each"])?[..] else { return None };
                let [times, each] = [times, each].map(|count| if count == Term::NOTHING { Term::ONE } else { count });
                if let (Some(items), Some(counts), Term::ONE) = (t.items(x), t.items(times), each) {
                    let runs = items
                        .iter()
                        .zip(counts)
                        .flat_map(|(&item, &count)| t.args(self.repeated(Array, &[item], count)));
                    return (items.len() == counts.len())
                        .then(|| t.sequence(Array, &runs.copied().collect::<Vec<_>>()));
                }
                (t.pieces(times).is_none()
                    && (self.is_one_item(x) || t.items(x).is_some() || *t.head(x) == Head::Range))
                    .then_some(())?;
                let items = self.concatenated(&[x], span);
                let once: Vec<Term> =
                    items.iter().flat_map(|&item| t.args(self.repeated(Array, &[item], each))).copied().collect();
                self.repeated(Array, &once, times)
            }
            ("numeric" | "integer" | "character" | "logical" | "vector", []) => t.sequence(Array, &[]),
            ("numeric" | "integer", &[length]) => self.repeated(Array, &[Term::ZERO], length),
            ("character", &[length]) => self.repeated(Array, &[t.text("")], length),
            ("logical", &[length]) => self.repeated(Array, &[Term::FALSE], length),
            ("vector", _) => {
                let &[mode, length] = &self.in_order(arguments, &["mode", "length"])?[..] else { return None };
                let length = if length == Term::NOTHING { Term::ZERO } else { length };
                if t.as_text(mode) == Some("list") {
                    self.repeated(List, &[Term::NOTHING], length)
                } else {
                    self.repeated(Array, &[Term::ZERO], length)
                }
            }
            _ => return None,
        })
    }
}

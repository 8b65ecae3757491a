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
        [from, to].into_iter().for_each(|end| self.require_one_number(end, span));
        let distance = t.subtract(to, from);
        let has_step = by != Term::NOTHING;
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
        let goes_away = t.less(t.multiply(distance, by), Term::ZERO);
        (goes_away != Term::TRUE).then_some(())?;
        if has_step {
            self.stops_unless(t.not(goes_away), span);
        }
        if step.is_integer() && t.as_number(distance).is_none_or(Number::is_integer) {
            // It goes in whole steps from its start, and so may stop short of its end.
            let sign = t.int(if step.is_negative() { -1 } else { 1 });
            let last = match t.sort(from) {
                Sort::Int => t.multiply(sign, self.whole(t.multiply(sign, to))),
                _ => t.add(from, t.multiply(sign, self.whole(t.multiply(sign, distance)))),
            };
            return Some(t.make(Head::Range, &[from, t.add(last, sign), by]));
        }
        let last = t.as_int(t.floor(t.divide(distance, by))).filter(|&last| last < MAX_REPEATS)?;
        Some(t.sequence(Array, &(0..=last).map(|at| t.add(from, t.multiply(by, t.int(at)))).collect::<Vec<_>>()))
    }

    /// R drops the fraction of a count. In plain code one that is not followed is taken to have none.
    fn whole(&self, count: Term) -> Term {
        let t = self.t;
        let is_guessed = self.lenient && t.itemwise_leaves(count).iter().any(|&leaf| t.sort(leaf) == Sort::Unknown);
        if is_guessed { count } else { t.floor(count) }
    }

    /// A number of items to make.
    fn count(&mut self, count: Term, span: Span) -> Term {
        self.require_one_number(count, span);
        self.stops_unless(self.t.at_most(Term::ZERO, count), span);
        self.whole(count)
    }

    fn repeated(&mut self, kind: SequenceKind, items: &[Term], times: Term, span: Span) -> Term {
        let (t, times) = (self.t, self.count(times, span));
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
            ("seq_len", &[count]) => first_numbers(self.count(count, span)),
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
                        .flat_map(|(&item, &count)| t.args(self.repeated(Array, &[item], count, span)));
                    return (items.len() == counts.len())
                        .then(|| t.sequence(Array, &runs.copied().collect::<Vec<_>>()));
                }
                (t.pieces(times).is_none()
                    && (self.is_one_item(x) || t.items(x).is_some() || *t.head(x) == Head::Range))
                    .then_some(())?;
                let items = self.concatenated(&[x], span);
                let once: Vec<Term> =
                    items.iter().flat_map(|&item| t.args(self.repeated(Array, &[item], each, span))).copied().collect();
                self.repeated(Array, &once, times, span)
            }
            ("numeric" | "integer" | "character" | "logical" | "vector", []) => t.sequence(Array, &[]),
            ("numeric" | "integer", &[length]) => self.repeated(Array, &[Term::ZERO], length, span),
            ("character", &[length]) => self.repeated(Array, &[t.text("")], length, span),
            ("logical", &[length]) => self.repeated(Array, &[Term::FALSE], length, span),
            ("vector", _) => {
                let &[mode, length] = &self.in_order(arguments, &["mode", "length"])?[..] else { return None };
                let length = if length == Term::NOTHING { Term::ZERO } else { length };
                if t.as_text(mode) == Some("list") {
                    self.repeated(List, &[Term::NOTHING], length, span)
                } else {
                    self.repeated(Array, &[Term::ZERO], length, span)
                }
            }
            _ => return None,
        })
    }
}

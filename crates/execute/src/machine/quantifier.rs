//! Quantifiers. One whose guard bounds its variables is decided; any other is tried on the values at hand.

use statproof_core::{Operator, Quantifier, Type};

use super::Machine;
use crate::code::{Node, Op, Quantified, Slot};
use crate::fault::{Cause, Eval, Stop};
use crate::value::Value;

/// How many values stand in for a variable that nothing bounds.
const MAX_WITNESSES: usize = 40;

/// `lesser <= greater - gap`.
struct Bound<'a> {
    lesser: &'a Node,
    greater: &'a Node,
    gap: i64,
}

impl Machine<'_> {
    pub(super) fn quantify(&mut self, quantified: &Quantified) -> Eval {
        let (mut variables, mut body) = (quantified.variables.iter().collect::<Vec<_>>(), &quantified.body);
        while let Op::Quantified(inner) = &body.op
            && inner.quantifier == quantified.quantifier
        {
            variables.extend(&inner.variables);
            body = &inner.body;
        }
        let mut bounds = Vec::new();
        match quantified.quantifier {
            Quantifier::Exists => gather_bounds(body, &mut bounds),
            Quantifier::ForAll => {
                let mut rest = body;
                while let Op::Implies(sides) = &rest.op {
                    gather_bounds(&sides[0], &mut bounds);
                    rest = &sides[1];
                }
            }
        }
        self.instantiate(quantified.quantifier == Quantifier::Exists, &variables, &bounds, body)
    }

    /// `decisive` is the value of an instance that settles the whole.
    fn instantiate(
        &mut self,
        decisive: bool,
        variables: &[&(Slot, Option<Type>)],
        bounds: &[Bound],
        body: &Node,
    ) -> Eval {
        let Some(((slot, annotation), later)) = variables.split_first() else {
            return match self.eval(body) {
                Err(Stop::Fault(fault)) if matches!(fault.cause, Cause::Raised(_)) => Ok(Value::Unsettled),
                other => other,
            };
        };
        let open: Vec<Slot> = variables.iter().map(|(slot, _)| *slot).collect();
        // A bound that reads one of these then fails, and is passed over.
        open.iter().for_each(|&slot| self.write(slot, Value::opaque("an unbounded variable")));
        let (domain, complete) = match annotation {
            Some(Type::Bool) => (vec![Value::Bool(false), Value::Bool(true)], true),
            None | Some(Type::Int) => {
                match [false, true].map(|upper| self.limit(*slot, upper, &open, bounds, open.len())) {
                    [Some(least), Some(greatest)] => {
                        self.spend(greatest.saturating_sub(least).max(0) as usize)?;
                        ((least..=greatest).map(Value::Int).collect(), true)
                    }
                    _ => (self.witnesses(), false),
                }
            }
            Some(Type::Real | Type::Variable(_)) => (self.witnesses(), false),
            Some(_) => (Vec::new(), false),
        };
        let mut settled = complete;
        for value in domain {
            self.spend(1)?;
            self.write(*slot, value);
            match self.instantiate(decisive, later, bounds, body) {
                Ok(Value::Bool(truth)) if truth == decisive => return Ok(Value::Bool(decisive)),
                Ok(Value::Bool(_)) => {}
                // An integer may be the wrong kind of value for a variable with no stated type.
                Err(Stop::Fault(fault)) if !complete && fault.cause == Cause::Unsupported => {
                    return Ok(Value::Unsettled);
                }
                other => settled = other.map(|_| false)?,
            }
        }
        Ok(if settled { Value::Bool(!decisive) } else { Value::Unsettled })
    }

    /// The tightest integer bound on a variable, following chains such as `i < j < n` for at most `links`.
    fn limit(&mut self, slot: Slot, upper: bool, open: &[Slot], bounds: &[Bound], links: usize) -> Option<i64> {
        let mut found = Vec::new();
        for bound in bounds {
            let (this, other) = if upper { (bound.lesser, bound.greater) } else { (bound.greater, bound.lesser) };
            if !matches!(this.op, Op::Variable(read) if read == slot) {
                continue;
            }
            let limit = match other.op {
                Op::Variable(next) if open.contains(&next) => {
                    links.checked_sub(1).and_then(|links| self.limit(next, upper, open, bounds, links))
                }
                _ => {
                    if let Ok(Value::Int(limit)) = self.eval(other) {
                        Some(limit)
                    } else {
                        None
                    }
                }
            };
            found.extend(limit.map(|limit| limit.saturating_add(if upper { -bound.gap } else { bound.gap })));
        }
        if upper { found.into_iter().min() } else { found.into_iter().max() }
    }

    /// The integers in the running function's variables, and some small ones.
    fn witnesses(&self) -> Vec<Value> {
        let mut found = vec![0, 1, -1];
        let mut waiting = self.stack[self.base..].to_vec();
        for _ in 0..MAX_WITNESSES * 10 {
            match waiting.pop() {
                Some(Value::Int(n)) if !found.contains(&n) => found.push(n),
                Some(Value::Cell(cell)) => waiting.push(cell.borrow().clone()),
                Some(Value::Sequence(sequence)) => {
                    waiting.extend(sequence.values().into_iter().chain([Value::count(sequence.len())]))
                }
                Some(Value::Data(data)) => waiting.extend(data.values()),
                Some(_) => {}
                None => break,
            }
        }
        found.into_iter().take(MAX_WITNESSES).map(Value::Int).collect()
    }
}

fn gather_bounds<'a>(guard: &'a Node, bounds: &mut Vec<Bound<'a>>) {
    match &guard.op {
        Op::And(sides) | Op::Binary(Operator::Both, sides) => sides.iter().for_each(|side| gather_bounds(side, bounds)),
        Op::Binary(operator, sides) => {
            let [left, right] = &**sides;
            match operator {
                Operator::Less => bounds.push(Bound { lesser: left, greater: right, gap: 1 }),
                Operator::LessEqual => bounds.push(Bound { lesser: left, greater: right, gap: 0 }),
                Operator::Greater => bounds.push(Bound { lesser: right, greater: left, gap: 1 }),
                Operator::GreaterEqual => bounds.push(Bound { lesser: right, greater: left, gap: 0 }),
                _ => {}
            }
        }
        _ => {}
    }
}

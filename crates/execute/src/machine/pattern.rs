//! Matches values against patterns, and stores into containers.

use std::rc::Rc;

use statproof_core::{Indexing, SequenceKind};

use super::Machine;
use crate::code::{Node, Op, Pattern};
use crate::fault::{Eval, Stop};
use crate::ops::{equal, store};
use crate::value::{Table, Value};

impl Machine<'_> {
    #[inline]
    pub(super) fn assign(&mut self, target: &Pattern, value: Value) -> Eval<()> {
        match target {
            Pattern::Bind(slot) => self.write(*slot, value),
            _ if self.matches(target, &value)? => {}
            _ => return Err(Stop::raise("ValueError", format!("{} does not fit this pattern", value.describe()))),
        }
        Ok(())
    }

    pub(super) fn matches(&mut self, pattern: &Pattern, value: &Value) -> Eval<bool> {
        match (pattern, value) {
            (Pattern::Ignore, _) => {}
            (Pattern::Bind(slot), _) => self.write(*slot, value.clone()),
            (Pattern::Outer(slot), _) => self.write_outer(*slot, value.clone()),
            (Pattern::Place(place), _) => self.store_at(place, value.clone())?,
            (Pattern::Rest(inner), _) => return self.matches(inner, value),
            (Pattern::Equal(node), _) => return equal(&self.eval(node)?, value),
            (Pattern::All(patterns), _) => return self.match_each(patterns, std::iter::repeat(value)),
            (Pattern::Any(patterns), _) => {
                for pattern in patterns {
                    if self.matches(pattern, value)? {
                        return Ok(true);
                    }
                }
                return Ok(false);
            }
            (Pattern::Sequence(patterns), Value::Opaque(_)) if !patterns.is_empty() => {
                return self.match_each(patterns, std::iter::repeat(value));
            }
            (Pattern::Sequence(patterns), _) => return self.unpack(patterns, value),
            (Pattern::Cons(parts), _) => {
                let mut items = self.iterate(value)?;
                if items.is_empty() {
                    return Ok(false);
                }
                let halves = [items.remove(0), Value::sequence(SequenceKind::Chain, items)];
                return self.match_each(&**parts, halves.iter());
            }
            (Pattern::Construct(name, patterns), Value::Data(data)) => {
                let mut values = data.values();
                if patterns.len() == 1 && values.len() > 1 {
                    values = vec![Value::tuple(values)];
                }
                return Ok(data.name == *name && self.match_each(patterns, values.iter())?);
            }
            (Pattern::Record(fields), Value::Data(data)) => {
                for (name, pattern) in fields {
                    if !self.matches(pattern, &data.field(name).unwrap_or(Value::Nothing))? {
                        return Ok(false);
                    }
                }
            }
            (Pattern::Construct(..), Value::Nothing) => return Ok(false),
            _ => return Err(Stop::unsupported(format!("this pattern on {}", value.describe()))),
        }
        Ok(true)
    }

    fn match_each<'v>(&mut self, patterns: &[Pattern], values: impl Iterator<Item = &'v Value>) -> Eval<bool> {
        for (pattern, value) in patterns.iter().zip(values) {
            if !self.matches(pattern, value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn unpack(&mut self, patterns: &[Pattern], value: &Value) -> Eval<bool> {
        if patterns.is_empty()
            && let Value::Sequence(sequence) = value
        {
            return Ok(sequence.len() == 0);
        }
        let mut items = if value.is_nothing() { Vec::new() } else { self.iterate(value)? };
        if let Some(at) = patterns.iter().position(|pattern| matches!(pattern, Pattern::Rest(_)))
            && let Some(taken) = (items.len() + 1).checked_sub(patterns.len())
        {
            let rest = items.drain(at..at + taken).collect();
            items.insert(at, Value::list(rest));
        }
        Ok(items.len() == patterns.len() && self.match_each(patterns, items.iter())?)
    }

    /// Sets or adds one item of a plain R vector without copying it, if only this variable holds it.
    fn overwrite(&self, base: &Node, container: &Value, keys: &[Value], value: &Value) -> bool {
        let (Op::Variable(slot), Value::Sequence(items), [key @ (Value::Int(_) | Value::Real(_))]) =
            (&base.op, container, keys)
        else {
            return false;
        };
        let is_alone = Rc::strong_count(items) == 2 && matches!(self.stack[self.base + slot], Value::Sequence(_));
        let is_plain = items.labels.is_none() && items.levels.is_none() && items.origin.get().is_none();
        let holds_scalars = value.as_real().is_some() && items.get(0).is_some_and(|first| first.as_real().is_some());
        let position = key.whole().ok().filter(|at| (1..=items.len() as i64 + 1).contains(at));
        let Some(position) = position.filter(|_| is_alone && is_plain && holds_scalars) else { return false };
        let mut values = items.values_mut();
        match values.get_mut(position as usize - 1) {
            Some(place) => *place = value.clone(),
            None => values.push(value.clone()),
        }
        true
    }

    fn store_at(&mut self, place: &Node, value: Value) -> Eval<()> {
        let (base, indexing, keys) = match &place.op {
            Op::Variable(slot) | Op::Masked(slot) => {
                self.write(*slot, value);
                return Ok(());
            }
            Op::Index(indexing, base, positions) => (&**base, *indexing, self.eval_all(positions)?),
            Op::Field(field) => (&field.base, Indexing::Extract, vec![Value::text(field.name.clone())]),
            _ => return Err(Stop::unsupported("an assignment to this target").at(place.span)),
        };
        let container = self.eval(base)?;

        self.changed = true;
        if self.language.shares_mutation() {
            return store(indexing, &container, &keys, &value).map(drop).map_err(|stop| stop.at(place.span));
        }
        if self.language.has_vectors() && self.overwrite(base, &container, &keys, &value) {
            return Ok(());
        }
        let copy = match &container {
            Value::Sequence(sequence) => {
                self.spend(sequence.len())?;
                sequence.as_ref().clone().into()
            }
            Value::Table(table) => Table::clone(table).into(),
            Value::Nothing if indexing == Indexing::Extract => Value::list(Vec::new()),
            Value::Nothing => Value::array(Vec::new()),
            Value::Mapping(_) | Value::Data(_) | Value::Opaque(_) => container.snapshot(),
            _ => Value::array(vec![container]),
        };
        let changed = store(indexing, &copy, &keys, &value).map_err(|stop| stop.at(place.span))?;
        self.store_at(base, changed.unwrap_or(copy))
    }
}

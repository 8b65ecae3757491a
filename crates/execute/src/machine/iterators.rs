//! Goes through items one at a time, as Python's generators, `zip`, `map` and their like do.
//!
//! That needs the iterator to be written where it is consumed. Any other is computed when it is made, which Python
//! would do later or never, so no contract counts as broken by such a run.

use std::rc::Rc;

use statproof_core::{SequenceKind, Span};

use super::{Checks, Machine};
use crate::code::{Call, Comprehension, Node, Op};
use crate::fault::{Cause, Eval, Fault};
use crate::library::{Iteration, Site};
use crate::value::{Sequence, Value};

const KEPT_ITERATOR: &str = "an iterator that is kept for later";

pub(super) enum Cursor<'n> {
    /// A list that may change meanwhile, and the next position.
    Forwards(Rc<Sequence>, usize),
    /// The same, and how many items are left.
    Backwards(Rc<Sequence>, usize),
    /// An iterator that others may take items from too.
    Shared(Rc<Sequence>),
    Items(std::vec::IntoIter<Value>),
    Numbered(Box<Self>, i64),
    Zipped(Vec<Self>),
    Mapped(Value, Vec<Self>),
    Filtered(Value, Box<Self>),
    /// With a cursor for each `for` that has been entered.
    Generated(&'n Comprehension, Vec<Self>),
}

impl Machine<'_> {
    /// The fault, unless it breaks a contract in a run that may have strayed from the program's own.
    pub fn vouched(&self, fault: Fault) -> Fault {
        match self.doubt {
            Some(what) if fault.breaks_contract() => {
                Fault { cause: Cause::Unsupported, message: format!("statproof cannot run {what} exactly"), ..fault }
            }
            _ => fault,
        }
    }

    /// Evaluates what is about to be gone through to its end.
    #[inline]
    pub(super) fn eval_consumed(&mut self, node: &Node) -> Eval {
        self.is_consumed = matches!(node.op, Op::Call(_) | Op::Comprehension(_));
        self.eval(node)
    }

    pub(super) fn note_iterator(&mut self, is_consumed: bool) {
        if !is_consumed && self.clause.is_none() {
            self.doubt = Some(KEPT_ITERATOR);
        }
    }

    /// What a call does with iterators, where its function is a plain name.
    fn iteration_of(&mut self, call: &Call) -> Option<Iteration> {
        let is_named = matches!(call.callee.op, Op::Variable(_) | Op::Constant(_)) && !call.spreads;
        match is_named.then(|| self.eval(&call.callee))? {
            Ok(Value::Library(symbol)) => symbol.iteration,
            _ => None,
        }
    }

    pub(super) fn cursor<'n>(&mut self, node: &'n Node) -> Eval<Cursor<'n>> {
        let lazy = match &node.op {
            Op::Comprehension(built) if built.kind == SequenceKind::Stream => {
                Some(Cursor::Generated(built, self.entered(built)?))
            }
            Op::Call(call) => self.cursor_of_call(call)?,
            _ => None,
        };
        if let Some(cursor) = lazy {
            return Ok(cursor);
        }
        Ok(match self.eval_consumed(node)? {
            Value::Sequence(list) if list.kind != SequenceKind::Stream => Cursor::Forwards(list, 0),
            Value::Sequence(stream) if Rc::strong_count(&stream) > 1 => Cursor::Shared(stream),
            other => Cursor::Items(self.iterate(&other).map_err(|stop| stop.at(node.span))?.into_iter()),
        })
    }

    fn entered<'n>(&mut self, built: &'n Comprehension) -> Eval<Vec<Cursor<'n>>> {
        built.generators.iter().take(1).map(|first| self.cursor(&first.over)).collect()
    }

    fn cursors<'n>(&mut self, nodes: &'n [Node]) -> Eval<Vec<Cursor<'n>>> {
        nodes.iter().map(|node| self.cursor(node)).collect()
    }

    fn cursor_of_call<'n>(&mut self, call: &'n Call) -> Eval<Option<Cursor<'n>>> {
        let Some(iteration) = self.iteration_of(call) else { return Ok(None) };
        let is_plain = call.names.is_empty();
        Ok(Some(match (iteration, &call.arguments[..]) {
            (Iteration::Enumerate, [items]) => Cursor::Numbered(self.cursor(items)?.into(), 0),
            (Iteration::Enumerate, [items, start]) if is_plain || call.names[0].is_none() => {
                Cursor::Numbered(self.cursor(items)?.into(), self.eval(start)?.whole()?)
            }
            (Iteration::Zip, all @ [_, ..]) if is_plain => Cursor::Zipped(self.cursors(all)?),
            (Iteration::Map, [function, all @ ..]) if is_plain && !all.is_empty() => {
                Cursor::Mapped(self.eval(function)?, self.cursors(all)?)
            }
            (Iteration::Filter, [test, items]) if is_plain => {
                Cursor::Filtered(self.eval(test)?, self.cursor(items)?.into())
            }
            (Iteration::Reversed, [items]) => match self.eval(items)? {
                Value::Sequence(list) => Cursor::Backwards(list.clone(), list.len()),
                other => Cursor::Items(self.iterate(&other)?.into_iter().rev().collect::<Vec<_>>().into_iter()),
            },
            _ => return Ok(None),
        }))
    }

    #[inline]
    pub(super) fn next_item(&mut self, cursor: &mut Cursor) -> Eval<Option<Value>> {
        self.spend(1)?;
        match cursor {
            Cursor::Forwards(list, at) => Ok(list.get(std::mem::replace(at, *at + 1))),
            Cursor::Items(items) => Ok(items.next()),
            _ => self.next_computed(cursor),
        }
    }

    fn next_computed(&mut self, cursor: &mut Cursor) -> Eval<Option<Value>> {
        Ok(match cursor {
            Cursor::Forwards(..) | Cursor::Items(_) => return self.next_item(cursor),
            Cursor::Backwards(list, left) => left.checked_sub(1).and_then(|at| {
                *left = at;
                list.get(at)
            }),
            Cursor::Shared(stream) => {
                self.changed = true;
                self.spend(stream.len() / 64)?;
                (stream.len() > 0).then(|| stream.values_mut().remove(0))
            }
            Cursor::Numbered(items, number) => self
                .next_item(items)?
                .map(|item| Value::tuple(vec![Value::Int(std::mem::replace(number, number.wrapping_add(1))), item])),
            Cursor::Zipped(all) => self.next_row(all)?.map(Value::tuple),
            Cursor::Mapped(function, all) => {
                self.next_row(all)?.map(|row| self.call_value(function, &row)).transpose()?
            }
            Cursor::Filtered(test, items) => loop {
                let Some(item) = self.next_item(items)? else { break None };
                let verdict =
                    if test.is_nothing() { item.clone() } else { self.call_value(test, std::slice::from_ref(&item))? };
                if verdict.truth()? {
                    break Some(item);
                }
            },
            Cursor::Generated(built, entered) => {
                self.next_round(built, entered)?.then(|| self.eval(&built.item)).transpose()?
            }
        })
    }

    fn next_row(&mut self, all: &mut [Cursor]) -> Eval<Option<Vec<Value>>> {
        all.iter_mut().map(|cursor| self.next_item(cursor)).collect()
    }

    /// Binds a comprehension's variables for its next item, if it has one.
    fn next_round<'n>(&mut self, built: &'n Comprehension, entered: &mut Vec<Cursor<'n>>) -> Eval<bool> {
        'rounds: while let Some(innermost) = entered.last_mut() {
            let Some(item) = self.next_item(innermost)? else {
                entered.pop();
                continue;
            };
            let generator = &built.generators[entered.len() - 1];
            self.assign(&generator.pattern, item)?;
            for filter in &generator.filters {
                if !self.condition(filter)? {
                    continue 'rounds;
                }
            }
            let Some(inner) = built.generators.get(entered.len()) else { return Ok(true) };
            entered.push(self.cursor(&inner.over)?);
        }
        Ok(false)
    }

    /// All the items of a comprehension, each after its key if it has keys.
    pub(super) fn generate(&mut self, built: &Comprehension) -> Eval<Vec<Value>> {
        let (mut entered, mut items) = (self.entered(built)?, Vec::new());
        while self.next_round(built, &mut entered)? {
            for node in built.key.iter().chain([&built.item]) {
                items.push(self.eval(node)?);
            }
        }
        Ok(items)
    }

    /// `any` or `all` of an iterator, which stop at the first item that decides.
    pub(super) fn search(&mut self, callee: &Value, all: bool, call: &Call, span: Span) -> Eval<Option<Value>> {
        let [node] = &call.arguments[..] else { return Ok(None) };
        let is_lazy = match &node.op {
            Op::Comprehension(built) => built.kind == SequenceKind::Stream,
            Op::Call(inner) => matches!(self.iteration_of(inner), Some(Iteration::Map | Iteration::Filter)),
            _ => false,
        };
        // Surveys and simulations need every assumption, test and decision.
        if !is_lazy || self.checks == Checks::Survey || self.ledger.watches_decisions {
            return Ok(None);
        }
        let (mark, mut cursor, mut open) = (self.ledger.mark(), self.cursor(node)?, Vec::new());
        while let Some(item) = self.next_item(&mut cursor)? {
            let is_plain = !matches!(item, Value::Unsettled | Value::Hypothesis(_) | Value::Opaque(_) | Value::Hole(_));
            let has_claimed = self.clause.is_some() && self.ledger.mark() != mark;
            match is_plain.then(|| item.truth()).transpose()? {
                Some(truth) if truth == all => {}
                Some(truth) if !has_claimed => return Ok(Some(Value::Bool(truth))),
                _ => open.push(item),
            }
        }
        self.apply(callee, &[Value::list(open)], &[], Site { span, call: Some(call) }).map(Some)
    }
}

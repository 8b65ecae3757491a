//! Evaluates expressions.

use std::cell::RefCell;
use std::rc::Rc;

use statproof_core::{Integers, Name, Operator, SequenceKind, Typing, UnaryOperator};

use super::{MAX_EVALUATION_DEPTH, Machine};
use crate::code::{Capture, Case, Closure, Node, Once, Op, Slot};
use crate::fault::{Cause, Eval, Kind, Stop, Wanted};
use crate::ops::{self, index};
use crate::value::{Formula, Term, Value};

impl Machine<'_> {
    #[inline]
    pub(super) fn eval(&mut self, node: &Node) -> Eval {
        match &node.op {
            Op::Constant(value) => Ok(value.clone()),
            Op::Variable(slot) => self.read(*slot).map_err(|stop| stop.at(node.span)),
            _ => self.eval_compound(node),
        }
    }

    fn eval_compound(&mut self, node: &Node) -> Eval {
        // Code repeats only by loops and calls, which notice the debt.
        self.fuel = self.fuel.saturating_sub(1);
        self.nesting += 1;
        let value = match &node.op {
            _ if self.nesting > MAX_EVALUATION_DEPTH => Err(Stop::new(Cause::Limit, "calls are nested too deeply")),
            Op::Call(call) => self.call_node(call, node.span),
            Op::Field(field) => self.field(field, false),
            Op::Binary(operator, sides) => self.eval_binary(*operator, sides),
            Op::Word(word, arguments) => self.word(*word, arguments, node.span),
            Op::Once(once) => self.once(once),
            Op::And(sides) => self.connect(Operator::Both, sides),
            Op::Or(sides) => self.connect(Operator::Either, sides),
            Op::Implies(sides) => self.connect(Operator::Implies, sides),
            Op::If(parts) => self.condition(&parts[0]).and_then(|truth| self.eval(&parts[if truth { 1 } else { 2 }])),
            other => self.eval_other(other),
        };
        self.nesting -= 1;
        value.map_err(|stop| stop.at(node.span))
    }

    fn eval_binary(&mut self, operator: Operator, [left, right]: &[Node; 2]) -> Eval {
        let (left, right) = (self.eval(left)?, self.eval(right)?);
        self.binary(operator, &left, &right)
    }

    #[inline(never)]
    fn eval_other(&mut self, op: &Op) -> Eval {
        Ok(match op {
            Op::Masked(slot) => self.masked(*slot)?,
            Op::Format(parts) => {
                let text: String = self.eval_all(parts)?.iter().map(|part| self.ledger.text_of(part, true)).collect();
                self.spend(8 * parts.len() + text.len())?;
                Value::text(text)
            }
            Op::Sequence(kind, items) => {
                let items = self.eval_all(items)?;
                self.collect(*kind, items)?
            }
            Op::Mapping(entries) => self.eval_mapping(entries)?,
            Op::Data(name, fields) => {
                let field = |(name, node): &(Name, Node)| Ok((name.clone(), self.eval(node)?));
                let fields = fields.iter().map(field).collect::<Eval<_>>()?;
                Value::data(name.clone(), fields)
            }
            Op::Index(indexing, base, positions) => {
                let base = self.eval(base)?;
                let positions = self.eval_all(positions)?;
                let is_list = matches!(&base, Value::Sequence(list) if list.kind == SequenceKind::List);
                self.refuse_none(base.is_nothing() || is_list && positions.iter().any(Value::is_nothing))?;
                let picked = index(*indexing, &base, &positions)?;
                self.pay_for(picked)?
            }
            Op::Slice(bounds) => {
                Value::Slice(Rc::new([self.eval(&bounds[0])?, self.eval(&bounds[1])?, self.eval(&bounds[2])?]))
            }
            Op::Unary(operator, operand) => self.eval_unary(*operator, operand)?,
            Op::Match(subject, cases) => self.eval_match(subject, cases)?,
            Op::Block(steps, value) => {
                self.run_steps(steps)?;
                self.eval(value)?
            }
            Op::Function(child) => self.close(*child),
            Op::Defaults(defaults, function) => {
                defaults.iter().try_for_each(|(slot, node)| self.keep_default(*slot, node))?;
                self.eval(function)?
            }
            Op::Comprehension(built) => {
                let is_consumed = std::mem::take(&mut self.is_consumed);
                self.note_iterator(is_consumed || built.kind != SequenceKind::Stream);
                let items = self.generate(built)?;
                match built.key {
                    Some(_) => ops::mapping_of(items.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())))?,
                    None => self.collect(built.kind, items)?,
                }
            }
            Op::Quantified(quantified) => self.quantify(quantified)?,
            Op::Formula(has_response, parts) => {
                let term = |(text, node): &(Name, Node)| Ok(Term { text: text.clone(), compute: self.eval(node)? });
                let mut terms = parts.iter().map(term).collect::<Eval<Vec<_>>>()?;
                Formula { response: has_response.then(|| terms.remove(0)), terms }.into()
            }
            Op::Within(parts) => {
                let table = self.eval(&parts[0])?;
                self.within(&table, |machine| machine.eval(&parts[1]))?
            }
            Op::Old(kept, inner) => {
                let swap = |machine: &mut Self| {
                    kept.iter().for_each(|&(slot, old)| machine.stack.swap(machine.base + slot, machine.base + old));
                };
                swap(self);
                let value = self.eval(inner);
                swap(self);
                value?
            }
            Op::Opaque(what) => Value::opaque(what.clone()),
            _ => return Err(Stop::unsupported("a spread value here")),
        })
    }

    /// The values of the nodes, with spread ones written out.
    pub(super) fn eval_all(&mut self, nodes: &[Node]) -> Eval<Vec<Value>> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes {
            match &node.op {
                Op::Spread(inner) => {
                    let value = self.eval_consumed(inner)?;
                    values.extend(self.iterate(&value)?);
                }
                _ => values.push(self.eval(node)?),
            }
        }
        Ok(values)
    }

    pub fn collect(&mut self, kind: SequenceKind, items: Vec<Value>) -> Eval {
        Ok(Value::sequence(kind, if kind == SequenceKind::Set { self.distinct(items)? } else { items }))
    }

    fn eval_unary(&mut self, operator: UnaryOperator, operand: &Node) -> Eval {
        let mark = self.ledger.mark();
        let value = self.eval(operand)?;
        // What is negated is neither assumed nor claimed.
        self.ledger.withdraw(mark);
        if let (UnaryOperator::Invert, Integers::TwosComplement, Value::Int(n)) =
            (operator, self.language.integers, &value)
        {
            return Ok(Value::Int(!n));
        }
        ops::unary(operator, &value)
    }

    fn eval_mapping(&mut self, entries: &[(Option<Node>, Node)]) -> Eval {
        let mut pairs = Vec::new();
        for (key, value) in entries {
            match (key.as_ref().map(|key| self.eval(key)).transpose()?, self.eval(value)?) {
                (Some(key), value) => pairs.push((key, value)),
                (None, Value::Mapping(spread)) => pairs.extend(spread.borrow().iter().cloned()),
                (None, other) => return Err(Stop::unsupported(format!("spreading {}", other.describe()))),
            }
        }
        ops::mapping_of(pairs.into_iter())
    }

    fn eval_match(&mut self, subject: &Node, cases: &[Case]) -> Eval {
        let value = self.eval(subject)?;
        for case in cases {
            if self.matches(&case.pattern, &value)? && case.guard.as_ref().map_or(Ok(true), |it| self.condition(it))? {
                return self.eval(&case.body);
            }
        }
        Err(Stop::raise("Match_failure", format!("no case matches {}", value.literal())))
    }

    /// `and`, `or` and implication. They stop early on plain truths, and build statements from hypotheses.
    fn connect(&mut self, operator: Operator, [left, right]: &[Node; 2]) -> Eval {
        let mark = self.ledger.mark();
        let first = self.eval(left)?;
        if !matches!(first, Value::Unsettled | Value::Hypothesis(_)) {
            return match (operator, first.truth().map_err(|stop| stop.at(left.span))?) {
                // A survey needs all that a clause may assume or claim, also where these data do not reach it.
                (Operator::Both | Operator::Implies, false) | (Operator::Either, true) if self.surveying() => {
                    let mark = self.ledger.mark();
                    match self.eval(right) {
                        Err(stop) if stop.is_want() => return Err(stop),
                        _ if operator != Operator::Both => self.ledger.withdraw_facts(mark),
                        _ => {}
                    }
                    Ok(if operator == Operator::Implies { Value::Bool(true) } else { first })
                }
                (Operator::Both, false) | (Operator::Either, true) => Ok(first),
                (Operator::Implies, false) => Ok(Value::Bool(true)),
                _ => self.eval(right),
            };
        }
        let second = self.eval(right)?;
        // Under an open condition, or as one of two open alternatives, a statement is not asserted.
        if operator != Operator::Both && !(operator == Operator::Either && matches!(second, Value::Bool(false))) {
            self.ledger.withdraw(mark);
        }
        ops::connect(operator, &first, &second)
    }

    fn once(&mut self, once: &Once) -> Eval {
        if let Some(value) = once.value.get() {
            return Ok(value.clone());
        }
        let value = self.eval(&once.node)?;
        if once.reads.iter().all(|&slot| matches!(self.read(slot), Ok(Value::Library(_)))) {
            once.value.get_or_init(|| value.clone());
        }
        Ok(value)
    }

    /// Each closure gets a cell of its own, but the top level has only the slot.
    fn keep_default(&mut self, slot: Slot, node: &Node) -> Eval<()> {
        let value = match self.eval(node) {
            Err(Stop::Fault(fault)) if fault.cause == Cause::Unsupported => {
                Value::opaque(fault.message.trim_start_matches("statproof cannot run "))
            }
            other => other?,
        };
        let earlier = std::mem::replace(&mut self.stack[self.base + slot], value);
        if self.depth == 0 && !matches!(earlier, Value::Unset) {
            self.doubt = Some("the defaults of functions that a top-level loop makes");
        }
        Ok(())
    }

    fn close(&mut self, child: usize) -> Value {
        let code = self.closure.code.children[child].clone();
        let cell = |capture: &Capture| match *capture {
            Capture::Captured(at) => self.closure.cells[at].clone(),
            Capture::Local(slot) => {
                let place = &mut self.stack[self.base + slot];
                let cell = match std::mem::take(place) {
                    Value::Cell(cell) => cell,
                    value => Rc::new(RefCell::new(value)),
                };
                *place = Value::Cell(cell.clone());
                cell
            }
        };
        let cells = code.captures.iter().map(cell).collect();
        Value::Function(Rc::new(Closure { code, cells }))
    }

    /// Runs `work` with the columns of `table` in front of the variables.
    pub fn within<T>(&mut self, table: &Value, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        if matches!(table, Value::Hole(_) | Value::Opaque(_)) {
            return Err(Stop::expected(Kind::Table, table));
        }
        self.masks.push(table.clone());
        let value = work(self);
        self.masks.pop();
        value
    }

    pub fn masked_column(&self, name: &str) -> Option<Value> {
        self.masks.iter().rev().find_map(|mask| ops::member(mask, name))
    }

    fn masked(&mut self, slot: Slot) -> Eval {
        let name = self.closure.code.variables[slot].name.clone();
        match self.masked_column(&name) {
            Some(column) => Ok(column),
            None => match self.read(slot) {
                Ok(value) if !value.is_callable() || !self.tables.invented => Ok(value),
                _ => Err(Stop::data(format!("there is no column or variable `{name}`")).wanting(Wanted::Column(name))),
            },
        }
    }

    #[inline]
    pub fn binary(&mut self, operator: Operator, left: &Value, right: &Value) -> Eval {
        if let Some(trace) = &mut self.ledger.trace
            && (matches!(left, Value::Traced(_)) || matches!(right, Value::Traced(_)))
        {
            return trace.binary(operator, left, right);
        }
        if self.ledger.watches_decisions {
            self.ledger.watch(operator, left, right);
        }
        let rules = ops::Rules::of(self.language, self.clause.is_some());
        if let Value::Sequence(searched) = right {
            self.spend(searched.len() / 4)?;
        }
        let result = ops::binary(rules, operator, left, right);
        if result.is_err() {
            self.refuse_none(left.is_nothing() || right.is_nothing())?;
        }
        self.pay_for(result?)
    }

    fn refuse_none(&self, is_none: bool) -> Eval<()> {
        match is_none && self.language.typing == Typing::Checked {
            true => Err(Stop::raise("TypeError", "a value that is needed here is None")),
            false => Ok(()),
        }
    }

    /// The items that a loop over `value` sees.
    pub fn iterate(&mut self, value: &Value) -> Eval<Vec<Value>> {
        let r = self.language.has_vectors();
        let items = match value {
            Value::Sequence(stream) if stream.kind == SequenceKind::Stream => {
                self.changed |= Rc::strong_count(stream) > 1;
                std::mem::take(&mut *stream.values_mut())
            }
            Value::Sequence(sequence) => sequence.values(),
            Value::Mapping(entries) => {
                entries.borrow().iter().map(|(key, value)| if r { value } else { key }.clone()).collect()
            }
            Value::Table(table) if r => table.columns.borrow().iter().map(|it| Value::Sequence(it.1.clone())).collect(),
            Value::Table(table) => self.column_names(table)?,
            Value::Groups(groups) => {
                groups.parts.iter().map(|(key, rows)| Value::tuple(vec![key.clone(), groups.part(rows)])).collect()
            }
            Value::Outcome(outcome) => outcome.items(),
            Value::Nothing if r => Vec::new(),
            Value::Hole(_) | Value::Opaque(_) => return Err(Stop::expected(Kind::Sequence, value)),
            _ if r => vec![value.clone()],
            Value::Text(text) => text.chars().map(|letter| Value::text(letter.to_string())).collect(),
            _ => return Err(Stop::expected(Kind::Sequence, value)),
        };
        self.spend(items.len())?;
        Ok(items)
    }
}

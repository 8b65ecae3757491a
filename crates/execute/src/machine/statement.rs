//! Runs statements.

use statproof_core::{Operator, SequenceKind};

use super::{Checks, Machine};
use crate::code::{Action, Loop, Node, Pattern, Step, Try};
use crate::fault::{Cause, ClauseKind, Eval, Stop};
use crate::value::Value;

const WARNING: &str = "warning";

impl Machine<'_> {
    pub(super) fn run_steps(&mut self, steps: &[Step]) -> Eval<()> {
        steps.iter().try_for_each(|step| self.run_step(step))
    }

    pub(super) fn run_step(&mut self, step: &Step) -> Eval<()> {
        self.fuel = self.fuel.saturating_sub(1);
        self.nesting += 1;
        let ended = self.act(&step.action);
        self.nesting -= 1;
        ended.map_err(|stop| stop.at(step.span))
    }

    fn act(&mut self, action: &Action) -> Eval<()> {
        match action {
            Action::Evaluate(node) => self.eval(node).map(drop),
            Action::Show(node) => {
                let (shown, value) = (self.ledger.shows, self.eval(node)?);
                // R's `print(x)` gives `x` back without showing it again.
                if shown == self.ledger.shows
                    && !matches!(value, Value::Nothing | Value::Opaque(_) | Value::Function(_))
                {
                    self.ledger.show(&[value]);
                }
                Ok(())
            }
            Action::Assign(target @ Pattern::Sequence(_), node) => {
                let value = self.eval_consumed(node)?;
                self.assign(target, value)
            }
            Action::Assign(target, node) => {
                let value = self.eval(node)?;
                self.assign(target, value)
            }
            Action::Update(target, operator, node) => self.update(target, *operator, node),
            Action::Open(path) => {
                self.opened.push(path.clone());
                Ok(())
            }
            Action::If(condition, then, otherwise) => {
                let branch = if self.condition(condition)? { then } else { otherwise };
                self.run_steps(branch)
            }
            Action::Loop(repeat) => self.repeat(repeat),
            Action::Break => Err(Stop::Break),
            Action::Continue => Err(Stop::Continue),
            Action::Return(node) => {
                self.returned = self.eval(node)?;
                Err(Stop::Return)
            }
            Action::Raise(name) => Err(Stop::raise(name, format!("the program raised {name}"))),
            Action::Try(attempt) => self.attempt(attempt),
            Action::Assert(node) => match self.eval(node)? {
                Value::Unsettled => Ok(()),
                value if value.truth()? => Ok(()),
                _ => Err(Stop::raise("AssertionError", "this assertion is false").at(node.span)),
            },
            Action::Assume(clause) => self.check(ClauseKind::Assume, clause),
            Action::Claim(clause) => self.check(ClauseKind::Claim, clause),
            Action::Role(role, body) => {
                let outer = self.role.replace(*role);
                let ended = self.run_steps(body);
                self.role = outer;
                ended
            }
            Action::Driver(body) => self.run_steps(body),
            Action::Unsupported(why, _) => Err(Stop::unsupported(format!("this: {why}"))),
        }
    }

    pub(super) fn condition(&mut self, node: &Node) -> Eval<bool> {
        match self.eval(node)? {
            Value::Bool(truth) => Ok(truth),
            value if self.language.has_vectors() && value.is_missing() => {
                Err(Stop::raise("error", "this condition is missing").at(node.span))
            }
            value => value.truth().map_err(|stop| stop.at(node.span)),
        }
    }

    fn update(&mut self, target: &Pattern, operator: Operator, node: &Node) -> Eval<()> {
        let current = match target {
            Pattern::Bind(slot) | Pattern::Outer(slot) => self.read(*slot)?,
            Pattern::Place(place) => self.eval(place)?,
            _ => return Err(Stop::unsupported("an update of this target")),
        };
        let change = self.eval_consumed(node)?;
        let in_place = match &current {
            Value::Sequence(sequence) if self.language.shares_mutation() => {
                matches!(sequence.kind, SequenceKind::List | SequenceKind::Array | SequenceKind::Set)
                    .then_some(sequence)
            }
            _ => None,
        };
        if in_place.is_some_and(|sequence| sequence.kind == SequenceKind::List) && operator == Operator::Add {
            let items = self.iterate(&change)?;
            return self.extend_list(&current, items);
        }
        let result = self.binary(operator, &current, &change)?;
        match (in_place, &result) {
            // Columns are shared between tables, so they are replaced instead.
            (Some(sequence), Value::Sequence(new)) if sequence.labels.is_none() => {
                self.changed = true;
                *sequence.values_mut() = new.values();
                Ok(())
            }
            _ => self.assign(target, result),
        }
    }

    fn repeat(&mut self, repeat: &Loop) -> Eval<()> {
        let mut items = repeat.target.as_ref().map(|_| self.cursor(&repeat.head)).transpose()?;
        // R sets the variable even where there is no round.
        if let Some(target) = repeat.target.as_ref().filter(|_| self.language.has_vectors()) {
            self.assign(target, Value::Nothing)?;
        }
        let mut measure = None;
        loop {
            if let Some((target, items)) = repeat.target.as_ref().zip(items.as_mut()) {
                let Some(item) = self.next_item(items).map_err(|stop| stop.at(repeat.head.span))? else { break };
                self.assign(target, item)?;
            } else {
                self.spend(1)?;
            }
            repeat.invariants.iter().try_for_each(|clause| self.check(ClauseKind::Invariant, clause))?;
            if repeat.target.is_none() && !self.condition(&repeat.head)? {
                break;
            }
            if self.checks == Checks::All && !repeat.decreases.is_empty() {
                measure = Some(self.measure(&repeat.decreases, measure.as_deref())?);
            }
            match self.run_steps(&repeat.body) {
                Ok(()) | Err(Stop::Continue) => {}
                Err(Stop::Break) => return Ok(()),
                Err(stop) => return Err(stop),
            }
        }
        self.run_steps(&repeat.otherwise)
    }

    /// A warning of R interrupts only code that catches it.
    pub fn warn(&self, message: &str) -> Eval<()> {
        if self.catches_warnings { Err(Stop::raise(WARNING, message)) } else { Ok(()) }
    }

    fn attempt(&mut self, attempt: &Try) -> Eval<()> {
        let outer = self.catches_warnings;
        self.catches_warnings |= attempt.handlers.iter().any(|handler| catches(&handler.catches, WARNING));
        let ended = self.run_steps(&attempt.body);
        self.catches_warnings = outer;
        let ended = match ended {
            Ok(()) => self.run_steps(&attempt.otherwise),
            Err(Stop::Fault(fault)) => {
                let raised = match &fault.cause {
                    Cause::Raised(name) => Some(name.as_str()),
                    Cause::Data if fault.wanted.is_none() => Some("ValueError"),
                    _ => None,
                };
                let handles = |names: &[_]| raised.is_some_and(|raised| catches(names, raised));
                match attempt.handlers.iter().find(|handler| handles(&handler.catches)) {
                    Some(handler) => self
                        .assign(&handler.target, Value::text(fault.message.as_str()))
                        .and_then(|()| self.run_steps(&handler.body)),
                    None => Err(Stop::Fault(fault)),
                }
            }
            jump => jump,
        };
        let returned = std::mem::take(&mut self.returned);
        self.run_steps(&attempt.finally)?;
        self.returned = returned;
        ended
    }
}

fn catches(names: &[statproof_core::Name], raised: &str) -> bool {
    let parent = match raised {
        "IndexError" | "KeyError" => "LookupError",
        "ZeroDivisionError" | "OverflowError" => "ArithmeticError",
        _ => raised,
    };
    if raised == WARNING {
        return names.iter().any(|name| name == WARNING);
    }
    names.is_empty()
        || names
            .iter()
            .any(|name| [raised, parent, "Exception", "BaseException", "simpleError"].contains(&name.as_str()))
}

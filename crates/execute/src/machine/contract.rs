//! Asserts clauses as the program runs.

use smallvec::SmallVec;

use super::{Checks, Machine};
use crate::code::{Clause, Code, Contract, Node};
use crate::fault::{Cause, ClauseKind, Eval, Stop};
use crate::ledger::Fact;
use crate::value::Value;

impl Machine<'_> {
    pub(super) fn run_under_contract(&mut self, code: &Code, contract: &Contract) -> Eval {
        let passed: SmallVec<[Value; 4]> = self.stack[self.base..][..code.params.len()].iter().cloned().collect();
        if self.checks != Checks::Conclusions {
            let kind = if self.depth == self.unit_depth { ClauseKind::Requires } else { ClauseKind::CalleeRequires };
            contract.requires.iter().try_for_each(|clause| self.check(kind, clause))?;
        }
        for &(slot, old) in &contract.remembered {
            self.stack[self.base + old] = self.read(slot).map_or(Value::Unset, |value| value.snapshot());
        }
        let result = if self.checks == Checks::All && !contract.decreases.is_empty() {
            let outer = self.measures.iter().rev().find(|(of, _)| std::ptr::eq(*of, code));
            let measure = self.measure(&contract.decreases, outer.map(|(_, measure)| measure.clone()).as_deref())?;
            self.measures.push((code, measure));
            let result = self.run_body(code);
            self.measures.pop();
            result?
        } else {
            self.run_body(code)?
        };
        for (slot, value) in passed.into_iter().enumerate() {
            self.stack[self.base + slot] = value;
        }
        self.assign(&contract.result, result.clone())?;
        for clause in &contract.ensures {
            self.check(ClauseKind::Ensures, clause).map_err(|stop| stop.on_result(&result))?;
        }
        Ok(result)
    }

    pub(super) fn surveying(&self) -> bool {
        self.checks == Checks::Survey && self.clause.is_some()
    }

    pub(super) fn check(&mut self, kind: ClauseKind, clause: &Clause) -> Eval<()> {
        let own = self.depth == self.unit_depth;
        let assumed = kind.is_assumed();
        let wanted = match self.checks {
            Checks::None => false,
            Checks::Conclusions => own && matches!(kind, ClauseKind::Ensures | ClauseKind::Claim),
            Checks::Survey => own && kind != ClauseKind::Invariant,
            Checks::All => true,
        };
        if !wanted {
            return Ok(());
        }
        let (span, mark) = (clause.node.span, self.ledger.mark());
        let (outer, recorded) = (self.clause.replace(own), self.ledger.records.len());
        let value = self.eval(&clause.node);
        self.clause = outer;
        self.ledger.drop_repeats(recorded);
        let holds = match value {
            Ok(Value::Unsettled) => None,
            Ok(Value::Hypothesis(hypothesis)) => {
                self.ledger.state(Fact::Known(hypothesis.statement.clone()), || hypothesis.statement.to_string());
                None
            }
            Ok(value) => Some(crate::ops::all_true(&value).map_err(|stop| stop.at(span))?),
            // A clause that cannot be computed for these values is not met by them.
            Err(Stop::Fault(fault)) if matches!(fault.cause, Cause::Raised(_)) && assumed => {
                self.ledger.objection = Some(fault.message);
                Some(false)
            }
            Err(Stop::Fault(fault)) if matches!(fault.cause, Cause::Raised(_)) => {
                return Err(
                    Stop::new(Cause::Unsupported, format!("{}: {}", crate::fault::NO_VALUE, fault.message)).at(span)
                );
            }
            Err(stop) => return Err(stop),
        };
        if self.checks != Checks::Conclusions {
            self.ledger.note_clause(kind, clause, holds, mark);
        }
        let objection = self.ledger.objection.take();
        match holds {
            Some(false) if !(assumed && self.checks == Checks::Survey) => {
                let why = objection.map_or(String::new(), |why| format!(": {why}"));
                Err(Stop::new(Cause::Clause(kind), format!("this `{}` is false{why}", kind.keyword())).at(span))
            }
            _ => Ok(()),
        }
    }

    /// Evaluates a termination measure, which must be less than the one before and not negative where it falls.
    pub(super) fn measure(&mut self, nodes: &[Node], before: Option<&[f64]>) -> Eval<Vec<f64>> {
        let outer = self.clause.replace(false);
        let values = self.eval_all(nodes);
        self.clause = outer;
        let measure = values?.iter().map(size).collect::<Eval<Vec<f64>>>()?;
        let falls = |before: &[f64]| {
            before.iter().zip(&measure).find(|(old, new)| old != new).is_some_and(|(old, new)| new < old && *old >= 0.0)
        };
        match before {
            Some(before) if !falls(before) => {
                let message = format!("the measure goes from {before:?} to {measure:?}");
                Err(Stop::new(Cause::Clause(ClauseKind::Decreases), message).at(nodes[0].span))
            }
            _ => Ok(measure),
        }
    }
}

/// A number stands for itself, and a structure for how many nodes it has.
fn size(value: &Value) -> Eval<f64> {
    fn nodes(value: &Value, depth: usize) -> f64 {
        let parts = match value {
            Value::Sequence(sequence) if depth > 0 => sequence.values(),
            Value::Data(data) if depth > 0 => data.values(),
            _ => Vec::new(),
        };
        1.0 + parts.iter().map(|part| nodes(part, depth - 1)).sum::<f64>()
    }
    if matches!(value, Value::Sequence(_) | Value::Data(_)) { Ok(nodes(value, 10_000)) } else { value.real() }
}

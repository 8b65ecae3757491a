//! Runs a plain script for a simulation, around the statements that cannot be run and that come to no test.

use statproof_core::{Span, written_name};

use super::{Machine, bound_by};
use crate::code::{Action, Pattern, Slot};
use crate::fault::{Cause, Eval, Stop};
use crate::value::Value;

/// Functions that draw a normal sample.
const NORMAL_DRAWS: [&str; 4] = ["normal`", "randn`", "norm.rvs`", "rnorm`"];

impl Machine<'_> {
    /// `idle` are the spans of those top-level statements, in order. Gives how many were passed over.
    pub fn improvise_script(&mut self, idle: &[Span]) -> Eval<usize> {
        self.start("__main__");
        self.unit_depth = 0;
        let mut passed_over = 0;
        for step in self.top.clone().body.iter().flatten() {
            let is_idle = || {
                idle[..idle.partition_point(|it| it.start <= step.span.start)]
                    .last()
                    .is_some_and(|it| it.contains(step.span))
            };
            match self.run_step(step) {
                Ok(()) => {}
                Err(Stop::Fault(fault)) if fault.cause == Cause::Exit => break,
                Err(Stop::Fault(fault)) if fault.wanted.is_none() && fault.cause != Cause::Limit && is_idle() => {
                    let unknown = Value::opaque(fault.message.trim_start_matches("statproof cannot run "));
                    bound_by(step).into_iter().for_each(|slot| self.stack[slot] = unknown.clone());
                    passed_over += 1;
                }
                Err(stop) => return Err(stop),
            }
            if let Action::Assign(Pattern::Bind(slot), _) = step.action
                && matches!(self.stack[slot], Value::Opaque(_))
                && is_idle()
            {
                self.make_up(slot, step.span)?;
            }
        }
        Ok(passed_over)
    }

    /// Data that have no effect can stand for any normal sample, and for anything that is read by columns.
    fn make_up(&mut self, slot: Slot, span: Span) -> Eval<()> {
        let name = written_name(&self.top.variables[slot].name).to_owned();
        let is_sample =
            matches!(&self.stack[slot], Value::Opaque(what) if NORMAL_DRAWS.iter().any(|it| what.contains(it)));
        let is_read = |(at, _): (usize, &str)| {
            let (before, after) = (&self.source[..at], &self.source[at + name.len()..]);
            let is_whole = !before.ends_with(|letter: char| letter.is_alphanumeric() || "_.$".contains(letter));
            is_whole && ["[\"", "['", "$", &format!("[{name}")].iter().any(|mark| after.starts_with(mark))
        };
        if is_sample || self.source.match_indices(&name).any(is_read) {
            let indexed = self.has_lists() && !is_sample;
            let Some(table) = self.tables.made_up(format!("the statement at {}", span.start).into(), indexed) else {
                return Ok(());
            };
            self.stack[slot] = if is_sample { Value::Sequence(table.column(&name)?).snapshot() } else { table.into() };
        }
        Ok(())
    }
}

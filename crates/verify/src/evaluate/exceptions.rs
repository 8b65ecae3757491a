//! `try`. Any step of the body may fail, for a reason that may depend on the data.

use rustc_hash::FxHashMap;
use statproof_core::{Span, Stmt, Try};
use statproof_logic::term::Term;

use super::Evaluator;
use super::state::{Cell, Exit};

pub(super) const RAISED: &str = "whether an exception is raised";

impl Evaluator<'_> {
    pub(super) fn run_try(&mut self, attempt: &Try, span: Span) {
        let (first_exit, first_write) = (self.exits.len(), self.cells.writes.len());
        let (cells, frames) = (self.cells.owners.len(), self.frames.len());
        let fails = |this: &Self| this.t.truth(this.observation(RAISED, span, &[]));
        let failed = fails(self);
        let before = self.state.clone();
        self.narrow(self.t.not(failed));
        let outer = self.catching;
        self.catching |= attempt.handlers.iter().any(|handler| handler.catches.is_none());
        let was_trying = std::mem::replace(&mut self.trying, true);
        self.block(&attempt.body);
        self.catching = outer;
        let writes = self.cells.writes[first_write..].to_vec();
        self.block(&attempt.otherwise);
        self.trying = was_trying;
        let completed = std::mem::replace(&mut self.state, before);

        // A handler finds each cell with any of the values that it has had, and the body's objects with theirs.
        self.narrow(failed);
        for cell in cells as Cell..self.cells.owners.len() as Cell {
            if self.cells.owners[cell as usize].is_none() {
                let initial = writes.iter().find(|write| write.cell == cell).and_then(|write| write.old);
                self.state.set(
                    cell,
                    initial.or(completed.get(cell)).or_else(|| Some(self.opaque("a half-built value", span, &[]))),
                );
            }
        }
        let mut held: FxHashMap<Cell, Term> = FxHashMap::default();
        for write in
            writes.iter().filter(|write| self.cells.owners[write.cell as usize].is_none_or(|frame| frame < frames))
        {
            let earlier = held.get(&write.cell).copied().or(self.state.get(write.cell));
            held.insert(
                write.cell,
                earlier.map_or(write.new, |earlier| self.t.choose(fails(self), earlier, write.new)),
            );
        }
        held.into_iter().for_each(|(cell, value)| self.state.set(cell, Some(value)));
        self.handle(attempt, 0, span);
        self.merge(completed, Term::NOTHING, Term::NOTHING);
        self.run_finally(&attempt.finally, first_exit);
    }

    fn handle(&mut self, attempt: &Try, at: usize, span: Span) {
        let Some(handler) = attempt.handlers.get(at) else {
            self.block(&attempt.finally);
            return self.stop();
        };
        let is_last = at + 1 == attempt.handlers.len() && attempt.finally.is_empty();
        let caught = match handler.catches {
            Some(_) if !is_last => self.t.truth(self.observation("which exception is raised", span, &[])),
            _ => Term::TRUE,
        };
        self.depth += 1;
        self.branch(caught, &mut |this, holds| {
            if holds {
                handler.name.iter().for_each(|name| this.bind(name, this.opaque("an exception", span, &[])));
                this.block(&handler.body);
            } else {
                this.handle(attempt, at + 1, span);
            }
            Term::NOTHING
        });
        self.depth -= 1;
    }

    /// Runs the block on the way out of each exit, and then on the way on.
    fn run_finally(&mut self, finally: &[Stmt], first_exit: usize) {
        if finally.is_empty() {
            return;
        }
        let onward = self.state.clone();
        for Exit { kind, state, value } in self.exits.split_off(first_exit) {
            self.state = state;
            self.block(finally);
            self.leave(kind, value);
        }
        self.state = onward;
        self.block(finally);
    }
}

//! What the rounds of a loop change, and what is known of it without an invariant.

use statproof_core::{SequenceKind, Span, Type, Typing};
use statproof_logic::term::{Contents, Head, Term, join, undetermined, untyped};

use super::recurrences::{Recurrence, Solution};
use super::units::is_flat_list;
use crate::evaluate::Evaluator;
use crate::evaluate::r::CARRIED_PARAMETER;
use crate::evaluate::state::{Cell, State};

/// A type that is still growing after so many trials is given up.
const MAX_TRIALS: usize = 12;

pub(super) struct Rounds {
    pub carried: Vec<Carried>,
    /// Whether the loop has no invariant of its own.
    pub infers: bool,
    /// A variable that is one more in each round.
    pub counter: Option<Cell>,
    /// The stated measure at the start of the round.
    pub measure: Vec<Term>,
    /// How many cells and frames there were before the loop.
    cells: Cell,
    frames: usize,
    trials: usize,
}

/// A variable or an object that a round changes.
pub(super) struct Carried {
    pub cell: Cell,
    pub before: Option<Term>,
    /// Its value at the start of a round, if its type is known.
    pub start: Option<Term>,
    of: Type,
    /// For a variable that holds a list, the object that stands for whichever one it is.
    object: Option<Cell>,
    /// Whether no round lowers it, and whether none raises it; for a list, its length.
    trend: [bool; 2],
    /// Whether it may be computed with even if its type is not known.
    passes_for_number: bool,
}

impl Rounds {
    pub fn new(evaluator: &Evaluator, infers: bool) -> Self {
        let (cells, frames) = (evaluator.cells.owners.len() as Cell, evaluator.frames.len());
        Self { carried: Vec::new(), infers, counter: None, measure: Vec::new(), cells, frames, trials: 0 }
    }
}

impl Evaluator<'_> {
    /// The objects that these values hold, not looking inside them.
    pub(super) fn objects_in(&self, values: &[Term]) -> Vec<Cell> {
        let found = self.t.find(values, Contents::REFERENCE, |head| matches!(head, Head::Reference(_)));
        found
            .into_iter()
            .filter_map(|x| if let Head::Reference(cell) = self.t.head(x) { Some(*cell) } else { None })
            .collect()
    }

    /// These objects, and all that may be the same as one of them.
    pub(super) fn linked(&self, mut cells: Vec<Cell>) -> Vec<Cell> {
        while let Some(&[a, b]) = self.cells.views.iter().find(|[a, b]| cells.contains(a) != cells.contains(b)) {
            cells.push(if cells.contains(&a) { b } else { a });
        }
        cells
    }

    /// Whether an object can be reached but through this container, by anything that the state before a loop has.
    fn is_held(&self, object: Cell, container: Cell, before: &State) -> bool {
        let others = (0..self.cells.owners.len() as Cell).filter(|&x| x != container && before.get(x).is_some());
        !self.ordinary.is_unit
            || self.linked(vec![object]).len() > 1
            || !self.objects_in(self.state.get(object).as_slice()).is_empty()
            || others.filter_map(|x| self.state.get(x)).any(|held| self.objects_in(&[held]).contains(&object))
    }

    /// What the trend of a value is about.
    fn extent(&self, value: Term) -> Term {
        if self.t.sort(value).is_number() { value } else { self.t.length(value) }
    }

    /// Gives a cell the value that it has after any number of rounds.
    fn forget_rounds(&mut self, known: &mut Carried, span: Span) {
        let t = self.t;
        known.start = (known.of != untyped())
            .then(|| self.arbitrary("a value that the loop changes", known.of.clone(), span, &[]));
        let what = match known.passes_for_number {
            true => CARRIED_PARAMETER,
            false => "a value that this loop changes, whose type is not known",
        };
        let unknown = || self.opaque(what, span, known.before.as_slice());
        let mut value = known.start.unwrap_or_else(unknown);
        if let Some(unbound) =
            self.unbound().filter(|&unbound| known.before.is_none_or(|before| t.mentions(before, unbound)))
        {
            value = t.choose(t.truth(value), value, unbound);
        }
        self.hold(known, value);
        if let Some((start, before)) = known.start.zip(known.before) {
            let (now, first) = (self.extent(start), self.extent(before));
            match known.trend {
                [true, true] => self.narrow(t.equal(first, now)),
                [true, false] => self.narrow(t.at_most(first, now)),
                [false, true] => self.narrow(t.at_most(now, first)),
                [false, false] => {}
            }
        }
    }

    pub(super) fn begin_round(&mut self, rounds: &mut Rounds, position: Term, span: Span) {
        for known in &mut rounds.carried {
            match known.before.filter(|_| rounds.counter == Some(known.cell)) {
                Some(first) => {
                    known.start = Some(self.t.add(first, position));
                    self.state.set(known.cell, known.start);
                }
                None => self.forget_rounds(known, span),
            }
        }
    }

    /// Weakens what is taken for granted about the rounds to what this one bears out. True if nothing had to give.
    pub(super) fn revise(&mut self, rounds: &mut Rounds, before: &State, first_write: usize, span: Span) -> bool {
        let t = self.t;
        rounds.trials += 1;
        let is_outer =
            |&cell: &Cell| cell < rounds.cells || self.cells.owners[cell as usize].is_some_and(|x| x < rounds.frames);
        let mut changed: Vec<Cell> =
            self.cells.writes[first_write..].iter().map(|write| write.cell).filter(is_outer).collect();
        changed.retain(|&cell| rounds.carried.iter().all(|known| known.cell != cell));
        changed.sort_unstable();
        changed.dedup();
        let mut is_settled = changed.is_empty();
        let end = std::mem::replace(&mut self.state, before.clone());
        rounds.carried.extend(changed.into_iter().map(|cell| self.carried(cell, rounds.infers, span)));
        self.state = end;
        for known in rounds.carried.iter_mut().filter(|_| self.state.is_alive()).collect::<Vec<_>>() {
            let Some(held) = self.state.get(known.cell) else { continue };
            let (end, earlier) = (self.resolve(held), (known.of.clone(), known.trend, self.cells.views.len()));
            let others = self.objects_in(&[held]);
            if known.passes_for_number && !self.passes_for_number(end) {
                (known.passes_for_number, is_settled) = (false, false);
            }
            if known.of != untyped() {
                self.note_influence(end);
            }
            match known.object {
                Some(own) => {
                    // What is made in a round matters only if two variables take it into the next.
                    let is_shared = |other: Cell| {
                        let holders = (0..self.cells.owners.len() as Cell).filter(|&x| {
                            x != known.cell
                                && (x < rounds.cells
                                    || self.cells.owners[x as usize].is_some_and(|frame| frame < rounds.frames))
                        });
                        holders.filter_map(|x| self.state.get(x)).any(|x| self.objects_in(&[x]).contains(&other))
                    };
                    let linked = self.linked(vec![own]);
                    let mut new: Vec<Cell> = self.linked(others).into_iter().filter(|x| !linked.contains(x)).collect();
                    new.retain(|&other| {
                        other < rounds.cells
                            || self.cells.stand_ins.contains(&other)
                            || rounds.trials <= 2 && is_shared(other)
                    });
                    self.cells.views.extend(new.into_iter().map(|other| [own, other]));
                }
                // The next round could reach these lists, and change them, unseen.
                None if known.before.is_some()
                    && others.iter().any(|&other| self.is_held(other, known.cell, before)) =>
                {
                    self.gap(span, "this loop keeps lists inside another value")
                }
                None => {}
            }
            // Types that a program of a typed language cannot change are not lost to a value that is not understood.
            let is_fixed = self.program.language.typing == Typing::Static && t.type_of(end) == untyped();
            let wider = join(&known.of, &t.type_of(end)).filter(|of| *of == known.of || rounds.trials < MAX_TRIALS);
            known.of = if is_fixed { known.of.clone() } else { wider.unwrap_or_else(untyped) };
            if let Some(start) = known.start.or(known.before).filter(|_| known.trend != [false; 2]) {
                let (start, end) = (self.extent(start), self.extent(end));
                let is_array = known.object.is_none()
                    && matches!(known.of, Type::Sequence(SequenceKind::Array, _))
                    && self.program.language.typing == Typing::Static;
                let holds = |at: usize, a, b| known.trend[at] && (is_array || self.follows(t.at_most(a, b)));
                known.trend = [holds(0, start, end), holds(1, end, start)];
                if !rounds.infers && known.trend != [true; 2] {
                    known.trend = [false; 2];
                }
            }
            is_settled &= earlier == (known.of.clone(), known.trend, self.cells.views.len());
        }
        is_settled
    }

    fn carried(&mut self, cell: Cell, infers: bool, span: Span) -> Carried {
        let held = self.state.get(cell);
        let before = held.map(|held| self.resolve(held));
        let of = before.map_or_else(untyped, |before| self.t.type_of(before));
        // `[None] * n` only makes room.
        let of = match of {
            Type::Sequence(kind, item) if *item == Type::Unit && infers && !self.ordinary.is_unit => {
                Type::Sequence(kind, Box::new(undetermined()))
            }
            of => of,
        };
        let objects = self.objects_in(held.as_slice());
        let is_variable = self.cells.owners[cell as usize].is_some();
        let is_list = matches!(of, Type::Sequence(SequenceKind::List | SequenceKind::Array, _));
        let object = (is_variable && is_list && self.program.language.shares_mutation()).then(|| self.new_cell(None));
        match object {
            Some(own) if is_flat_list(&of) => {
                self.cells.stand_ins.push(own);
                self.cells.views.extend(objects.iter().map(|&other| [own, other]));
            }
            None if !objects.iter().any(|&other| self.is_held(other, cell, &self.state)) => {}
            _ => self.gap(span, "this loop keeps lists inside another value"),
        }
        let trend = [is_list || infers && matches!(of, Type::Int | Type::Real); 2];
        let passes_for_number = before.is_some_and(|before| self.passes_for_number(before));
        Carried { cell, before, start: None, of, object, trend, passes_for_number }
    }

    /// Formulas for what the rounds change, given the end of an arbitrary one, which counts only if it `runs`.
    pub(super) fn solutions(
        &mut self,
        rounds: &Rounds,
        position: Term,
        last: &State,
        runs: Term,
    ) -> Vec<(Cell, Solution)> {
        let t = self.t;
        let now = std::mem::replace(&mut self.state, last.clone());
        let recurrence = |known: &Carried| {
            let end = self.resolve(last.get(known.cell).filter(|_| last.is_alive())?);
            let (before, start) = (known.before?, known.start?);
            Some((known.cell, Recurrence { before, start, end: t.choose(runs, end, start), position }))
        };
        let mut open: Vec<(Cell, Recurrence)> = rounds.carried.iter().filter_map(recurrence).collect();
        self.state = now;
        let mut solved = Vec::new();
        while !open.is_empty() {
            let reads =
                |own: &Recurrence| open.iter().any(|x| x.1.start != own.start && t.mentions(own.end, x.1.start));
            let (cell, next) = open.remove(open.iter().position(|x| !reads(&x.1)).unwrap_or(0));
            let solution = match rounds.counter == Some(cell) {
                true => Some(Solution { last: t.add(next.before, t.count(position)), starts: Vec::new() }),
                false => next.solve(t),
            };
            if let Some(solution) = solution {
                open.iter_mut().for_each(|x| x.1.end = t.substitute(x.1.end, &solution.starts));
                solved.push((cell, solution));
            }
        }
        solved
    }

    /// Sets the state after the last round. True if all that was bound before the loop is known exactly.
    pub(super) fn end_rounds(&mut self, rounds: &mut Rounds, solved: &[(Cell, Solution)], span: Span) -> bool {
        let mut is_exact = true;
        for known in &mut rounds.carried {
            match solved.iter().find(|found| found.0 == known.cell) {
                Some((_, solution)) => self.hold(known, solution.last),
                None => {
                    is_exact &= known.before.is_none();
                    self.forget_rounds(known, span);
                }
            }
        }
        is_exact
    }

    fn hold(&mut self, known: &Carried, value: Term) {
        self.state.set(known.object.unwrap_or(known.cell), Some(value));
        if let Some(object) = known.object {
            self.state.set(known.cell, Some(self.t.make(Head::Reference(object), &[])));
        }
    }
}

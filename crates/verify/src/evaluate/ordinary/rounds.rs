//! What the rounds of a loop change, and what is known of it without an invariant.

use statproof_core::{SequenceKind, Span, Type};
use statproof_logic::term::{Contents, Head, Sort, Term, join, untyped};

use super::invariants::Course;
use super::units::is_flat_list;
use crate::evaluate::Evaluator;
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

    /// What the trend of a value is about.
    fn extent(&self, value: Term) -> Term {
        if self.t.sort(value).is_number() { value } else { self.t.length(value) }
    }

    /// Gives a cell the value that it has after any number of rounds.
    fn forget_rounds(&mut self, known: &mut Carried, span: Span) {
        let t = self.t;
        known.start = (known.of != untyped())
            .then(|| self.arbitrary("a value that the loop changes", known.of.clone(), span, &[]));
        let unknown =
            || self.opaque("a value that this loop changes, whose type is not known", span, known.before.as_slice());
        let mut value = known.start.unwrap_or_else(unknown);
        if let Some(unbound) =
            self.unbound().filter(|&unbound| known.before.is_none_or(|before| t.mentions(before, unbound)))
        {
            value = t.choose(t.truth(value), value, unbound);
        }
        self.state.set(known.object.unwrap_or(known.cell), Some(value));
        known
            .object
            .into_iter()
            .for_each(|object| self.state.set(known.cell, Some(t.make(Head::Reference(object), &[]))));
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
                None if known.before.is_some() && !others.is_empty() => {
                    self.gap(span, "this loop keeps lists inside another value")
                }
                None => {}
            }
            // Types that a program of a typed language cannot change are not lost to a value that is not understood.
            let is_fixed = self.program.language.is_statwhy() && t.type_of(end) == untyped();
            let wider = join(&known.of, &t.type_of(end)).filter(|of| *of == known.of || rounds.trials < MAX_TRIALS);
            known.of = if is_fixed { known.of.clone() } else { wider.unwrap_or_else(untyped) };
            if let Some(start) = known.start.or(known.before).filter(|_| known.trend != [false; 2]) {
                let (start, end) = (self.extent(start), self.extent(end));
                let is_array = known.object.is_none()
                    && matches!(known.of, Type::Sequence(SequenceKind::Array, _))
                    && self.program.language.is_statwhy();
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
        let objects = self.objects_in(held.as_slice());
        let is_variable = self.cells.owners[cell as usize].is_some();
        let is_list = matches!(of, Type::Sequence(SequenceKind::List | SequenceKind::Array, _));
        let object = (is_variable && is_list && self.program.language.shares_mutation()).then(|| self.new_cell(None));
        match object {
            Some(own) if is_flat_list(&of) => {
                self.cells.stand_ins.push(own);
                self.cells.views.extend(objects.iter().map(|&other| [own, other]));
            }
            None if objects.is_empty() => {}
            _ => self.gap(span, "this loop keeps lists inside another value"),
        }
        let trend = [is_list || infers && matches!(of, Type::Int | Type::Real); 2];
        Carried { cell, before, start: None, of, object, trend }
    }

    /// Sets the state after the last round, given the end of an arbitrary one where all rounds run to their end.
    /// True if all that was bound before the loop is known exactly.
    pub(super) fn end_rounds(&mut self, rounds: &mut Rounds, course: &Course, last: Option<&State>) -> bool {
        let mut is_exact = true;
        for known in &mut rounds.carried {
            let exact = last.filter(|last| last.is_alive()).and_then(|last| {
                let now = std::mem::replace(&mut self.state, last.clone());
                let end = last.get(known.cell).map(|end| self.resolve(end));
                self.state = now;
                self.summed(known, course.position, end?)
            });
            match exact {
                Some(value) => {
                    self.state.set(known.object.unwrap_or(known.cell), Some(value));
                    known
                        .object
                        .into_iter()
                        .for_each(|x| self.state.set(known.cell, Some(self.t.make(Head::Reference(x), &[]))));
                }
                None => {
                    is_exact &= known.before.is_none();
                    self.forget_rounds(known, course.span);
                }
            }
        }
        is_exact
    }

    /// The value after all rounds, where each appends to it, stores at its own position, or adds to it.
    fn summed(&self, known: &Carried, position: Term, end: Term) -> Option<Term> {
        let t = self.t;
        let (before, start) = (known.before?, known.start?);
        let Type::Sequence(kind, _) = known.of else {
            if t.sort(start) == Sort::Int && end == t.add(start, Term::ONE) {
                return Some(t.add(before, t.count(position)));
            }
            return self.accumulated(before, start, position, end);
        };
        let is_own = |items: &[Term]| !t.mentions(t.tuple(items), start);
        if let Some(appended) = self.appended(start, end).filter(|items| is_own(items)) {
            let run = (!appended.is_empty()).then(|| t.each(position, &appended));
            return Some(t.sequence(kind, &t.runs(before).into_iter().chain(run).collect::<Vec<_>>()));
        }
        let stored = t.item_within(end, position);
        let unchanged =
            [(t.item_within(start, position), t.item_within(before, position)), (t.length(start), t.length(before))];
        let item = t.substitute(stored, &unchanged);
        let fills = t.length(before) == t.count(position) && self.with_store(start, position, stored) == Some(end);
        (fills && is_own(&[item])).then(|| t.sequence(kind, &[t.each(position, &[item])]))
    }

    fn appended(&self, start: Term, end: Term) -> Option<Vec<Term>> {
        let t = self.t;
        match t.view(end) {
            _ if end == start => Some(Vec::new()),
            (Head::If, &[condition, a, b]) => {
                let under =
                    |guard, side| Some(self.appended(start, side)?.into_iter().filter_map(move |x| t.when(guard, x)));
                Some(under(condition, a)?.chain(under(t.not(condition), b)?).collect())
            }
            (Head::Sequence(_), items) => items.strip_prefix(&t.runs(start)[..]).map(<[Term]>::to_vec),
            _ => None,
        }
    }
}

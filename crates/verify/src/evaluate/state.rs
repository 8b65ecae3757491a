//! The store and the path; how they fork at a condition and merge afterwards.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use statproof_logic::term::{Contents, Head, Term};

use super::Evaluator;

const CHUNK: usize = 32;

/// A variable or a mutable object.
pub type Cell = u32;

/// What is known of cells whatever the path.
#[derive(Default)]
pub struct Cells {
    /// The frame of each variable; `None` for an object.
    pub owners: Vec<Option<usize>>,
    /// What a name means on a path where its variable is not bound.
    pub fallbacks: FxHashMap<Cell, Term>,
    /// Arrays that share their memory.
    pub views: Vec<[Cell; 2]>,
    /// Results that are not modelled, each with an object of which it may be a view.
    pub borrowed: Vec<(Cell, Term)>,
    /// The tables and columns whose memory a table or column shares. Each change asks again.
    pub table_sharers: std::cell::RefCell<FxHashMap<Term, Vec<Term>>>,
    /// Mappings that make their missing values, each with the function that does.
    pub factories: Vec<(Term, Term)>,
    /// Arrays with an item for each group, each with the level that is its label.
    pub by_group: Vec<(Term, Term)>,
    /// Arrays of floats, although the numbers in them may be whole.
    pub real_arrays: Vec<Term>,
    /// Generator expressions that have been evaluated, where the program has only made them.
    pub generators: Vec<Cell>,
    /// How many cells the top-level code has made.
    pub globals: Cell,
    /// Objects that stand for whichever list a variable holds in some round of a loop.
    pub stand_ins: Vec<Cell>,
    /// The cells that the next loop of unknown length will probably change.
    pub expected_changes: Vec<Cell>,
    /// Every write so far, with the value that it replaced.
    pub writes: Vec<Write>,
}

#[derive(Clone, Copy)]
pub struct Write {
    pub cell: Cell,
    pub old: Option<Term>,
    pub new: Term,
}

/// Chunks are shared between states until one is written, so that forking and merging cost little.
#[derive(Clone, Default)]
pub struct State {
    chunks: Vec<Option<Rc<[Option<Term>; CHUNK]>>>,
    pub path: Vec<Term>,
}

pub struct Exit {
    pub kind: ExitKind,
    pub state: State,
    pub value: Term,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExitKind {
    Return,
    Break,
    Continue,
}

impl State {
    pub fn is_alive(&self) -> bool {
        self.path.last() != Some(&Term::FALSE)
    }

    pub fn get(&self, cell: Cell) -> Option<Term> {
        self.chunks.get(cell as usize / CHUNK)?.as_ref()?[cell as usize % CHUNK]
    }

    pub fn set(&mut self, cell: Cell, value: Option<Term>) {
        let at = cell as usize / CHUNK;
        if self.chunks.len() <= at {
            self.chunks.resize(at + 1, None);
        }
        Rc::make_mut(self.chunks[at].get_or_insert_with(|| Rc::new([None; CHUNK])))[cell as usize % CHUNK] = value;
    }

    /// The cells whose values differ.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        let pointer = |state: &Self, at: usize| state.chunks.get(at)?.as_ref().map(Rc::as_ptr);
        let unshared =
            (0..self.chunks.len().max(other.chunks.len())).filter(|&at| pointer(self, at) != pointer(other, at));
        let cells = unshared.flat_map(|at| (at * CHUNK) as Cell..((at + 1) * CHUNK) as Cell);
        cells.filter(|&cell| self.get(cell) != other.get(cell)).collect()
    }
}

impl Evaluator<'_> {
    pub(super) fn new_cell(&mut self, owner: Option<usize>) -> Cell {
        self.cells.owners.push(owner);
        self.cells.owners.len() as Cell - 1
    }

    pub(super) fn write(&mut self, cell: Cell, new: Term) {
        self.note_names_held(cell, new);
        let old = self.state.get(cell);
        if old != Some(new) {
            self.cells.writes.push(Write { cell, old, new });
            self.state.set(cell, Some(new));
            if old.is_some_and(|old| !self.is_stream(old)) {
                self.spoil_generators(cell);
            }
        }
    }

    /// Goes on only where the condition holds.
    pub(super) fn narrow(&mut self, condition: Term) {
        if condition != Term::TRUE && self.state.is_alive() {
            self.note_influence(condition);
            self.state.path.push(condition);
        }
    }

    /// Ends the path.
    pub(super) fn stop(&mut self) {
        self.narrow(Term::FALSE);
    }

    pub(super) fn leave(&mut self, kind: ExitKind, value: Term) {
        if self.state.is_alive() {
            self.t.spend((self.state.chunks.len() + self.state.path.len()) / 8);
            self.exits.push(Exit { kind, state: self.state.clone(), value });
            self.stop();
        }
    }

    /// The condition, or its value where the path settles it.
    pub(super) fn settle(&self, condition: Term) -> Term {
        match self.t.not(condition) {
            _ if self.state.path.contains(&condition) => Term::TRUE,
            opposite if self.state.path.contains(&opposite) => Term::FALSE,
            _ => condition,
        }
    }

    /// Runs `arm(true)` where the condition holds and `arm(false)` where it does not, and merges what they leave.
    pub(super) fn branch(&mut self, condition: Term, arm: &mut dyn FnMut(&mut Self, bool) -> Term) -> Term {
        let condition = self.settle(condition);
        if let Head::Bool(holds) = self.t.head(condition) {
            return arm(self, *holds);
        }
        if !self.state.is_alive() || self.t.exhausted() {
            return Term::NOTHING;
        }
        self.t.spend(2 + (self.state.chunks.len() + self.state.path.len()) / 8);
        if !self.lenient || self.t.has(condition, Contents::TABLE) {
            self.single_values.extend(self.t.itemwise_leaves(condition));
        }
        let before = self.state.clone();
        self.depth += 1;
        self.narrow(condition);
        let then = arm(self, true);
        let taken = std::mem::replace(&mut self.state, before);
        self.narrow(self.t.not(condition));
        let otherwise = arm(self, false);
        self.depth -= 1;
        self.merge(taken, then, otherwise)
    }

    /// Runs `arm` on each alternative of a choice.
    pub(super) fn each_alternative(&mut self, value: Term, arm: &mut dyn FnMut(&mut Self, Term) -> Term) -> Term {
        match self.t.view(value) {
            (Head::If, parts) if self.varies_by_row(value) => arm(self, self.apply("ifelse", parts)),
            (Head::If, &[condition, a, b]) => {
                self.branch(condition, &mut |this, holds| this.each_alternative(if holds { a } else { b }, arm))
            }
            _ => arm(self, value),
        }
    }

    /// Whether a choice is one vector with some rows from each side. What has decided a branch is no vector.
    pub(super) fn varies_by_row(&self, choice: Term) -> bool {
        let t = self.t;
        let is_vector = |&leaf: &Term| t.table_of(leaf).is_some() && !self.single_values.contains(&leaf);
        t.is_choice_by_row(choice)
            && !(self.lenient && t.has(choice, Contents::TEST))
            && t.itemwise_leaves(t.args(choice)[0]).iter().any(is_vector)
    }

    /// Whether a value stands for several that a test or a statement must take one by one. Numbers that are chosen row
    /// by row are one vector, like any that is computed from columns.
    pub(super) fn has_alternatives(&self, value: Term) -> bool {
        *self.t.head(value) == Head::If
            && (self.lenient || !self.t.sort(value).is_number() || !self.varies_by_row(value))
    }

    /// Undoes [`Self::as_one_vector`] for a choice by a column.
    pub(super) fn as_choice_by_row(&self, vector: Term) -> Term {
        match self.t.view(vector) {
            (Head::Apply(name), &[condition, a, b]) if name == "ifelse" => {
                Some(self.t.choose(condition, a, b)).filter(|&it| !self.has_alternatives(it)).unwrap_or(vector)
            }
            _ => vector,
        }
    }

    /// A value whose items are about to be counted or combined. If it is a choice between numbers by what may be a
    /// vector, such as a parameter, it has an item for each of that vector's.
    pub(super) fn as_one_vector(&self, value: Term) -> Term {
        let t = self.t;
        let (Head::If, parts @ &[condition, ..]) = t.view(value) else { return value };
        let may_be_vector = |&leaf: &Term| !self.is_scalar(leaf) && !self.single_values.contains(&leaf);
        let is_of_numbers = !self.lenient && t.sort(value).is_number();
        if is_of_numbers && t.itemwise_leaves(condition).iter().any(may_be_vector) {
            self.apply("ifelse", parts)
        } else {
            value
        }
    }

    /// Joins another state, whose path excludes the current one, into it. Gives the choice between their values.
    pub(super) fn merge(&mut self, other: State, theirs: Term, ours: Term) -> Term {
        if !other.is_alive() {
            return ours;
        }
        if !self.state.is_alive() {
            self.state = other;
            return theirs;
        }
        let t = self.t;
        let shared = other.path.iter().zip(&self.state.path).take_while(|(a, b)| a == b).count();
        let (there, here) = (t.and(&other.path[shared..]), t.and(&self.state.path[shared..]));
        // Where the paths part at one condition, that alone tells them apart.
        let selector = match (other.path.get(shared), self.state.path.get(shared)) {
            (Some(&first), Some(&opposite)) if t.not(first) == opposite => first,
            _ => there,
        };
        for cell in other.differences(&self.state) {
            let value = |state: &State| state.get(cell).or_else(|| self.cells.fallbacks.get(&cell).copied());
            let merged = match (value(&other), value(&self.state)) {
                (Some(a), Some(b)) => Some(self.bounded_choice(selector, a, b)),
                (a, b)
                    if self.cells.owners[cell as usize].is_some()
                        && let Some(unbound) = self.unbound() =>
                {
                    Some(t.choose(selector, a.unwrap_or(unbound), b.unwrap_or(unbound)))
                }
                (a, b) => a.or(b),
            };
            self.state.set(cell, merged);
        }
        let either = match (&other.path[shared..], &self.state.path[shared..]) {
            ([first, rest @ ..], [_, more @ ..])
                if selector == *first && selector != there || t.not(*first) == here =>
            {
                t.choose_truth(*first, t.and(rest), t.and(more))
            }
            ([first], [opposite, more @ ..]) if t.not(*first) == *opposite => t.or(&[*first, t.and(more)]),
            _ => t.or(&[there, here]),
        };
        self.state.path.truncate(shared);
        self.narrow(either);
        self.bounded_choice(selector, theirs, ours)
    }

    /// Takes the exits of this kind that were made since `first`, and gives the merged value.
    pub(super) fn collect_exits(&mut self, kind: ExitKind, first: usize, mut value: Term) -> Term {
        let exits: Vec<Exit> = self.exits.extract_if(first.., |exit| exit.kind == kind).collect();
        for exit in exits.into_iter().rev() {
            value = self.merge(exit.state, exit.value, value);
        }
        value
    }
}

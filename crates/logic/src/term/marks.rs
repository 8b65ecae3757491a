//! A set of terms that is emptied in constant time, for the many short walks that share it.

use super::Term;

#[derive(Default)]
pub struct Marks {
    /// A term is in the set if its entry is the current round.
    rounds: Vec<u32>,
    round: u32,
    len: usize,
    /// Room for the terms that a walk has still to visit.
    pub pending: Vec<Term>,
}

impl Marks {
    /// Must come before the first `insert`.
    pub fn clear(&mut self) {
        if self.round == u32::MAX {
            *self = Self::default();
        }
        self.round += 1;
        self.len = 0;
    }

    /// Whether the term is new.
    pub fn insert(&mut self, term: Term) -> bool {
        let at = term.index();
        if at >= self.rounds.len() {
            self.rounds.resize((at + 1).next_power_of_two().max(256), 0);
        }
        let is_new = std::mem::replace(&mut self.rounds[at], self.round) != self.round;
        self.len += usize::from(is_new);
        is_new
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

//! The checker. It turns a trace into goals, replays a proof of each, and alone can make a [`Verified`].

mod belief;
mod cover;
mod evidence;
mod goals;
mod published;
mod ranks;
mod runs;
mod solve;
mod stepwise;

pub use belief::{Proof, Refusal, Use, clauses};
pub use cover::side_condition;
pub use evidence::{Evidence, Member};
pub use goals::{Beliefs, Claim, Goal, Promise};
pub use stepwise::{Correction, STEPS, Steps};

use crate::theory::{Answer, Contradiction, Theory};

/// Witnesses that a unit's assumptions are consistent and that all its goals were proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verified(());

pub struct Checker<'a> {
    theory: &'a Theory<'a>,
    goals: Vec<Goal>,
    proved: std::cell::RefCell<Vec<bool>>,
    contradiction: Option<Contradiction>,
    /// Whether a solver has found the assumptions contradictory.
    undermined: std::cell::Cell<bool>,
}

impl<'a> Checker<'a> {
    pub fn new(theory: &'a Theory<'a>) -> Self {
        let goals = goals::goals(theory);
        Self {
            theory,
            proved: vec![false; goals.len()].into(),
            goals,
            contradiction: theory.contradiction(),
            undermined: false.into(),
        }
    }

    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    pub fn contradiction(&self) -> Option<&Contradiction> {
        self.contradiction.as_ref()
    }

    /// Decides a goal that needs no search: a requirement or a condition.
    pub fn decide(&self, goal: usize) -> Answer {
        let trace = self.theory.trace;
        let answer = match &self.goals[goal] {
            Goal::Requirement { event, requirement } => {
                self.theory.before_data(trace.history[*event].path, trace.facts.len()).establish(requirement.term)
            }
            Goal::Condition { obligation, term, path } => {
                self.theory.at(*path, trace.obligations[*obligation].facts).establish(*term)
            }
            Goal::Beliefs(_) => Answer::Unknown,
        };
        self.proved.borrow_mut()[goal] |= answer == Answer::Yes;
        answer
    }

    /// Replays a proof of beliefs against the rules in force.
    pub fn replay(&self, goal: usize, proof: &Proof) -> Result<(), Refusal> {
        let Goal::Beliefs(beliefs) = &self.goals[goal] else { return Err(Refusal::Invalid) };
        beliefs.check(&beliefs.scope(self.theory), proof)?;
        self.proved.borrow_mut()[goal] = true;
        Ok(())
    }

    pub fn is_proved(&self, goal: usize) -> bool {
        self.proved.borrow()[goal]
    }

    pub fn finish(&self) -> Option<Verified> {
        let complete = self.theory.trace.gaps.is_empty() && !self.theory.terms.exhausted() && !self.undermined.get();
        (complete && self.contradiction.is_none() && self.proved.borrow().iter().all(|&proved| proved))
            .then_some(Verified(()))
    }
}

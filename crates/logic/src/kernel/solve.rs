//! Conditions that our own arithmetic leaves go to a solver.

use statproof_solver::{Effort, Reply, Response, Solver};

use super::{Checker, Goal};
use crate::smt::Script;
use crate::term::{Contents, Term};
use crate::trace::ObligationKind;

impl Checker<'_> {
    /// Assertions that contradict one another if the goal holds. `None` for a goal about statistics.
    pub fn negation(&self, goal: usize, effort: Effort) -> Option<Vec<Term>> {
        let (t, trace) = (self.theory.terms, self.theory.trace);
        let Goal::Condition { obligation, term, path } = self.goals[goal] else { return None };
        let is_plain = |term: Term| !t.has(term, Contents::STATEMENT | Contents::POPULATION);
        let reached = |at: usize, path: Term| {
            let runs = trace.obligations[at].positions.iter().map(|&position| t.less(position, t.count(position)));
            t.and(&runs.chain([path]).collect::<Vec<_>>())
        };
        let mut assertions = self.theory.at(path, trace.obligations[obligation].facts).plain_facts();
        // An earlier claim is a goal of its own, so it may serve as a lemma.
        for (at, earlier) in trace.obligations[..obligation].iter().enumerate() {
            if earlier.kind == ObligationKind::Claim && is_plain(earlier.goal) {
                assertions.push(t.implies(reached(at, earlier.path), earlier.goal));
            }
        }
        if trace.obligations[obligation].kind == ObligationKind::Postcondition && effort == Effort::Thorough {
            assertions.extend(&trace.background.unfoldings);
        }
        assertions.extend([reached(obligation, path), t.not(term)]);
        is_plain(term).then_some(assertions)
    }

    pub fn script(&self, assertions: &[Term], effort: Effort) -> Script<'_> {
        Script::new(self.theory.terms, &self.theory.trace.background, assertions, effort)
    }

    /// Asks the cache, and then the solver, whether a condition holds.
    pub fn solve(&self, goal: usize, solver: Solver, effort: Effort) -> Option<Response> {
        let assertions = self.negation(goal, effort)?;
        let response = match self.script(&assertions, effort).finish() {
            Err(why) => Response { reply: Reply::Failed(why), solver: "", cached: false },
            Ok(text) => solver.recall(&text).unwrap_or_else(|| {
                // What an earlier run proved only at the second try is not tried again.
                let harder = || {
                    solver
                        .recall(&self.script(&self.negation(goal, Effort::Thorough)?, Effort::Thorough).finish().ok()?)
                };
                let earlier = (effort == Effort::Quick && solver.was_left_open(&text)).then(harder).flatten();
                earlier.unwrap_or_else(|| solver.ask(&text, effort))
            }),
        };
        self.proved.borrow_mut()[goal] |= response.reply == Reply::Unsatisfiable;
        Some(response)
    }

    /// Whether the solver finds the facts before this one and this one contradictory. They then prove nothing.
    pub fn finds_contradictory(&self, fact: usize, solver: Solver) -> bool {
        let assertions = self.theory.at(Term::TRUE, fact + 1).plain_facts();
        let found = self.script(&assertions, Effort::Quick).finish().is_ok_and(|text| solver.contradicts(&text));
        self.undermined.set(self.undermined.get() || found);
        found
    }
}

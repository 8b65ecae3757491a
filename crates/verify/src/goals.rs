//! Goes through the goals of one unit: each is proved, or becomes a finding, or without a contract an assumption.

use statproof_catalogue::Need;
use statproof_core::Span;
use statproof_logic::kernel::{Beliefs, Checker, Goal};
use statproof_logic::term::Term;
use statproof_logic::theory::{Answer, Ground, Requirement};
use statproof_logic::trace::ObligationKind;
use statproof_report::{Assumption, Unit};

use crate::context::Context;
use crate::draft::Draft;
use crate::{derivation, explain, programs, search};

pub fn check_goals(context: &Context, checker: &Checker, unit: &mut Unit) {
    let mut pass =
        Pass { context, checker, unit, draft: Draft::new(context), sourceless: Vec::new(), unclear: Vec::new() };
    let (mut in_dialect, mut of_program) = (Vec::new(), Vec::new());
    // Past the limit the unit is `unknown`, whatever the other goals give.
    for (at, goal) in checker.goals().iter().enumerate().take_while(|_| !context.t.exhausted()) {
        match *goal {
            Goal::Requirement { event, ref requirement } => pass.requirement(at, event, requirement),
            Goal::Condition { obligation, term, .. }
                if context.is_dialect_goal(&context.theory.trace.obligations[obligation].kind, term) =>
            {
                in_dialect.extend(pass.dialect_condition(at, obligation).map(|answer| (obligation, term, answer)));
            }
            Goal::Condition { term, .. } if programs::is_ordinary_condition(context, term) => of_program.push(at),
            Goal::Condition { obligation, term, path } => pass.condition(at, obligation, term, path),
            Goal::Beliefs(ref beliefs) => pass.beliefs(at, beliefs),
        }
    }
    let Pass { unit, draft, .. } = pass;
    if context.file.options.drafts && !unit.has_contract {
        unit.draft = draft.finish();
    }
    context.explain_dialect(&in_dialect, &mut unit.findings);
    if unit.has_contract {
        programs::check(context, checker, &of_program, unit);
    }
}

struct Pass<'a> {
    context: &'a Context<'a>,
    checker: &'a Checker<'a>,
    unit: &'a mut Unit,
    draft: Draft<'a>,
    /// The tests with no known source. They fail in other ways too, all for that one cause.
    sourceless: Vec<usize>,
    /// Those of them whose data no assumption would make samples.
    unclear: Vec<usize>,
}

impl Pass<'_> {
    fn assume(&mut self, text: String, span: Span) {
        if self.unit.assumptions.iter().all(|known| known.text != text) {
            self.unit.assumptions.push(Assumption { text, reason: None, span });
        }
    }

    fn assume_requirement(&mut self, event: usize, requirement: &Requirement) {
        if let Some(text) = self.draft.assume(event, requirement) {
            self.assume(text, self.context.theory.trace.history[event].span);
        }
    }

    fn requirement(&mut self, goal: usize, event: usize, requirement: &Requirement) {
        // With nothing assumed, what seems to fail is for the rules of plain code to judge.
        if !self.unit.has_contract && self.context.theory.trace.facts.is_empty() {
            let is_open = || only_the_analyst_knows(requirement) || self.checker.decide(goal) != Answer::Yes;
            if self.draft.has_room_for(event) && is_open() {
                self.assume_requirement(event, requirement);
            }
            return;
        }
        match (self.checker.decide(goal), requirement.ground) {
            (Answer::Yes, _) => {}
            (Answer::Open | Answer::Unknown, _) if !self.unit.has_contract => {
                self.assume_requirement(event, requirement)
            }
            (_, Ground::Need(_) | Ground::Tail) if self.sourceless.contains(&event) => {}
            (_, Ground::Design) if self.unclear.contains(&event) => {}
            (answer, ground) => {
                self.sourceless.extend(matches!(ground, Ground::Sampled | Ground::Fixed).then_some(event));
                self.unclear.extend((ground == Ground::Sampled && answer != Answer::Open).then_some(event));
                self.unit.findings.extend(explain::requirement(self.context, event, requirement, answer));
            }
        }
    }

    /// The answer, where it is a failure to explain.
    fn dialect_condition(&mut self, goal: usize, obligation: usize) -> Option<Answer> {
        let obligation = &self.context.theory.trace.obligations[obligation];
        match self.checker.decide(goal) {
            Answer::Yes => None,
            Answer::Open | Answer::Unknown
                if !self.unit.has_contract
                    && let Some(text) = self.context.demanded(&obligation.kind) =>
            {
                self.assume(text, obligation.span);
                None
            }
            answer => Some(answer),
        }
    }

    fn condition(&mut self, goal: usize, obligation: usize, term: Term, path: Term) {
        let obligation = &self.context.theory.trace.obligations[obligation];
        let is_precondition = matches!(
            obligation.kind,
            ObligationKind::Precondition(..) | ObligationKind::FixedArgument(..) | ObligationKind::PlannedEffect
        );
        if !self.unit.has_contract && !is_precondition {
            return;
        }
        match self.checker.decide(goal) {
            Answer::Yes => {}
            Answer::Open | Answer::Unknown if !self.unit.has_contract => {
                self.assume(self.context.show(term), obligation.span)
            }
            answer => self.unit.findings.push(explain::condition(self.context, obligation, term, path, answer)),
        }
    }

    fn beliefs(&mut self, goal: usize, beliefs: &Beliefs) {
        let context = self.context;
        let found = search::prove(beliefs, &beliefs.scope(context.theory));
        let proof = found.as_ref().ok().filter(|proof| self.checker.replay(goal, proof).is_ok());
        if context.file.options.proofs {
            self.unit.claims.push(derivation::report(context, beliefs, proof));
        }
        if let Err(failure) = &found {
            let events = context.events_in(&beliefs.bounds());
            let follows =
                |&event: &usize| events.iter().any(|x| std::ptr::eq(*x, &context.theory.trace.history[event]));
            self.unit
                .findings
                .extend((!self.sourceless.iter().any(follows)).then(|| explain::beliefs(context, failure)));
        }
    }
}

/// Such a requirement is not worth a search for a proof where nothing is stated.
fn only_the_analyst_knows(requirement: &Requirement) -> bool {
    let is_about_populations = matches!(
        requirement.ground,
        Ground::Sampled
            | Ground::Design
            | Ground::Need(Need::Normal | Need::NormalOrLarge | Need::EqualVariance | Need::Symmetric)
    );
    is_about_populations && requirement.term != Term::TRUE
}

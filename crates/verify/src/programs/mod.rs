//! Conditions with no statistics in them: our own arithmetic first, then a run that breaks them, then a solver.

mod callers;
mod examples;
mod findings;
mod report;

use std::time::{Duration, Instant};

pub use callers::doubt_users;
use statproof_core::Typing;
use statproof_logic::arithmetic::hurried;
use statproof_logic::kernel::{Checker, Goal};
use statproof_logic::term::{Contents, Head, Term, untyped};
use statproof_logic::theory::Answer;
use statproof_logic::trace::{Basis, Obligation, ObligationKind};
use statproof_report::{Finding, Rule, Unit};
use statproof_solver::{Effort, Reply, Response};

use crate::context::Context;

/// A goal with more branches than this gets only the short try.
const MAX_CHOICES: usize = 100;
/// So does every goal of a file on which solvers have spent this long without a proof.
const MAX_IN_VAIN: Duration = Duration::from_secs(60);

/// One goal, and how far its proof has come.
struct Attempt<'a> {
    goal: usize,
    /// The number of its obligation.
    number: usize,
    obligation: &'a Obligation,
    term: Term,
    path: Term,
    answer: Answer,
    response: Option<Response>,
    time: Duration,
}

impl<'a> Attempt<'a> {
    /// Tries our own arithmetic. `None` for a goal that is no condition.
    fn new(context: &Context<'a>, checker: &Checker, goal: usize) -> Option<Self> {
        let Goal::Condition { obligation: number, term, path } = checker.goals()[goal] else { return None };
        let (started, obligation) = (Instant::now(), &context.theory.trace.obligations[number]);
        let is_hurried = context.unit.record.outline.is_some() && context.file.options.solver.is_available();
        let answer = if is_hurried { hurried(context.t, || checker.decide(goal)) } else { checker.decide(goal) };
        Some(Self { goal, number, obligation, term, path, answer, response: None, time: started.elapsed() })
    }

    fn is_proved(&self) -> bool {
        self.answer == Answer::Yes || self.response.as_ref().is_some_and(|x| x.reply == Reply::Unsatisfiable)
    }

    /// Whether arithmetic has shown that the goal can fail, with nothing about the program left out.
    fn fails_exactly(&self, context: &Context) -> bool {
        let (t, facts) = (context.t, &context.theory.trace.facts[..self.obligation.facts]);
        let terms: Vec<Term> = facts.iter().map(|fact| fact.term).chain([self.term, self.path]).collect();
        let is_inexact = |head: &Head| {
            matches!(head, Head::Round | Head::Truth | Head::Apply(_) | Head::Part(..) | Head::Field(_))
                || matches!(
                    head,
                    Head::Returned(..) | Head::Index | Head::Call(_) | Head::Position(_) | Head::Quantified(_)
                )
        };
        let is_exact = match context.unit.record.outline {
            Some(ref outline) => {
                outline.aliases.is_empty()
                    && !context.unit.record.has_unasked_items
                    && context.theory.trace.gaps.is_empty()
                    && context.untyped_input(&terms).is_none()
                    && t.find(&terms, Contents::VARIABLE, is_inexact).is_empty()
            }
            None => !context.has_invariants(),
        };
        matches!(self.answer, Answer::Open | Answer::No)
            && is_exact
            && (self.term != Term::FALSE || self.path == Term::TRUE)
            || self.term == Term::FALSE
                && self.path == Term::TRUE
                && self.obligation.kind == ObligationKind::Termination
    }

    /// Whether no second try is made: the goal is very large, or the file has had its share of time.
    fn is_past_trying(&self, context: &Context) -> bool {
        let mut size = 0;
        context.t.walk(&[self.term, self.path], |part| {
            size += usize::from(*context.t.head(part) == Head::If);
            true
        });
        !self.is_proved() && (size > MAX_CHOICES || context.file.spent_in_vain.get() > MAX_IN_VAIN)
    }

    /// Asks the solver, unless there is nothing left to ask. True if the goal is proved.
    fn solve(&mut self, context: &Context, checker: &Checker, effort: Effort) -> bool {
        if !self.is_proved() && !self.fails_exactly(context) {
            let started = Instant::now();
            self.response = checker.solve(self.goal, context.file.options.solver, effort);
            self.time += started.elapsed();
            if !self.is_proved() {
                context.file.spent_in_vain.update(|spent| spent + started.elapsed());
            }
        }
        self.is_proved()
    }
}

impl Context<'_> {
    /// A parameter with no type in these terms. It may be meant for a whole number, and is taken for any.
    fn untyped_input(&self, terms: &[Term]) -> Option<Term> {
        let inputs = self
            .unit
            .record
            .outline
            .iter()
            .flat_map(|outline| &outline.inputs)
            .filter(|_| self.language().typing == Typing::Checked);
        let numbers =
            self.t.find(terms, Contents::INPUT, |head| matches!(head, Head::Symbol(_) | Head::Length | Head::Study(_)));
        let is_a_number = |input| numbers.contains(&input);
        inputs.copied().find(|&input| self.t.type_of(input) == untyped() && is_a_number(input))
    }

    fn has_invariants(&self) -> bool {
        self.theory
            .trace
            .obligations
            .iter()
            .any(|x| matches!(x.kind, ObligationKind::Invariant | ObligationKind::InvariantKept))
    }
}

/// Whether [`check`] is the one to decide a condition.
pub fn is_ordinary_condition(context: &Context, term: Term) -> bool {
    context.unit.has_contract && !context.t.has(term, Contents::STATEMENT | Contents::POPULATION)
}

/// Decides these goals of a unit, and explains those that fail.
pub fn check(context: &Context, checker: &Checker, goals: &[usize], unit: &mut Unit) {
    let mut attempts: Vec<Attempt> = goals.iter().filter_map(|&goal| Attempt::new(context, checker, goal)).collect();
    let is_complete = context.file.options.proofs;
    let mut run = examples::Search::new(context);
    for attempt in &mut attempts {
        let is_hopeless = context.unit.record.outline.is_none() && context.t.has(attempt.term, Contents::OPAQUE);
        if !is_hopeless && (is_complete || !run.has_refuted()) && !attempt.solve(context, checker, Effort::Quick) {
            run.at_random();
        }
    }
    if !context.theory.trace.gaps.is_empty() {
        run.at_random();
    }
    for attempt in attempts
        .iter()
        .filter(|attempt| !attempt.is_proved() && !attempt.is_past_trying(context))
        .take(examples::MAX_HINTS)
    {
        run.near_model(checker, attempt.goal);
    }
    // One goal that stays open settles the verdict, so no more time goes into the others.
    for attempt in attempts.iter_mut().filter(|attempt| attempt.response.is_some()) {
        if run.has_refuted()
            || run.is_endless() && attempt.obligation.kind == ObligationKind::Termination
            || attempt.is_past_trying(context)
            || !attempt.solve(context, checker, Effort::Thorough)
        {
            break;
        }
    }
    match run.finding() {
        Some(refutation) => unit.findings.push(refutation),
        None => unit
            .findings
            .extend(attempts.iter().filter(|x| !x.is_proved()).map(|x| findings::unproved(context, x, &run))),
    }
    if attempts.iter().any(|attempt| attempt.response.is_some()) && attempts.iter().all(Attempt::is_proved) {
        unit.findings.extend(vacuity(context, checker));
    }
    unit.assumptions.extend(report::assumptions(context));
    if is_complete {
        unit.obligations = report::obligations(context, checker, &attempts, run.broken_at());
    }
}

/// Preconditions that only a solver can see through may rule out every call.
fn vacuity(context: &Context, checker: &Checker) -> Option<Finding> {
    let facts = &context.theory.trace.facts;
    let required = facts.iter().take_while(|fact| fact.basis != Basis::Derived && fact.guard == Term::TRUE).count();
    let is_hard = |head: &Head| {
        matches!(
            head,
            Head::Quantified(_) | Head::Fold(_) | Head::Call(_) | Head::Product | Head::Index | Head::List(_)
        )
    };
    let terms: Vec<Term> = facts[..required].iter().map(|fact| fact.term).collect();
    let is_vacuous = !context.t.find(&terms, Contents::VARIABLE, is_hard).is_empty()
        && checker.finds_contradictory(required - 1, context.file.options.solver);
    is_vacuous.then(|| {
        Finding::error(Rule::VacuousContract, facts[required - 1].span, "no arguments meet these preconditions")
            .note("contradictory preconditions would prove anything")
            .fix("remove or correct the one that is wrong")
    })
}

//! Answers questions from the facts in sight and the conditions of one case.

use rustc_hash::FxHashSet;
use statproof_catalogue::{Dependence, Scale};
use statproof_core::Word;

use super::Theory;
use super::facts::Stated;
use crate::arithmetic::{Satisfiable, satisfiable};
use crate::term::{Contents, Head, Term};

/// Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Yes,
    /// It depends on something that is not understood, or is too hard.
    Unknown,
    /// The assumptions allow it to be false.
    Open,
    /// The assumptions make it false.
    No,
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub theory: &'a Theory<'a>,
    /// The conditions of this case.
    pub assumed: Vec<Term>,
    /// How many facts are in sight. Assumptions about populations and the design always are.
    pub facts: usize,
    /// Whether assumptions about the observed values are in sight. They never are where validity is at stake.
    pub sees_data: bool,
}

impl<'a> Theory<'a> {
    /// Everything that holds at one point of the program.
    pub fn at(&'a self, path: Term, facts: usize) -> Scope<'a> {
        Scope { theory: self, assumed: self.terms.conjuncts(path), facts, sees_data: true }
    }

    /// What holds on a path whatever the data are.
    pub fn before_data(&'a self, path: Term, facts: usize) -> Scope<'a> {
        Scope { theory: self, assumed: self.fixed_part(path), facts, sees_data: false }
    }
}

impl<'a> Scope<'a> {
    pub fn assuming(&self, condition: Term) -> Self {
        Self { assumed: [self.assumed.clone(), self.theory.terms.conjuncts(condition)].concat(), ..*self }
    }

    fn without_data(&self) -> Self {
        self.theory.before_data(self.theory.terms.and(&self.assumed), self.facts)
    }

    /// The assertions with this case's conditions and every fact that bears on them.
    pub fn with_facts(&self, assertions: &[Term]) -> Vec<Term> {
        let theory = self.theory;
        let mut all = [&self.assumed, assertions].concat();
        if theory.plain.is_empty() {
            return all;
        }
        let mut pending = vec![Term::NOTHING];
        all.iter().for_each(|&term| pending.extend(theory.leaves(term).iter()));
        let (mut leaves, mut taken) = (FxHashSet::default(), FxHashSet::default());
        while let Some(leaf) = pending.pop() {
            for &at in theory.plain_by_leaf.get(&leaf).filter(|_| leaves.insert(leaf)).into_iter().flatten() {
                let plain = &theory.plain[at];
                let visible = if theory.is_assumed(plain.fact) {
                    (plain.fact < self.facts || theory.terms.has(plain.term, Contents::POPULATION))
                        && (self.sees_data || theory.is_fixed(plain.term))
                } else {
                    plain.fact < self.facts
                };
                if visible && taken.insert(at) {
                    all.push(plain.term);
                    pending.extend(theory.leaves(plain.term).iter());
                }
            }
        }
        all
    }

    /// Every fact so far that is no statement about the design.
    pub fn plain_facts(&self) -> Vec<Term> {
        self.theory.plain.iter().filter(|plain| plain.fact < self.facts).map(|plain| plain.term).collect()
    }

    pub fn satisfiable(&self, assertions: &[Term]) -> Satisfiable {
        if assertions.contains(&Term::FALSE) {
            return Satisfiable::No;
        }
        let all = self.with_facts(assertions);
        if let Some(&known) = self.theory.answers.borrow().get(&all) {
            return known;
        }
        let (t, abandoned) = (self.theory.terms, self.theory.terms.abandoned.get());
        let answer = satisfiable(t, &all);
        if all.len() > 1 && t.abandoned.get() == abandoned {
            self.theory.answers.borrow_mut().insert(all, answer);
        }
        answer
    }

    pub fn allows(&self, condition: Term) -> bool {
        self.satisfiable(&[condition]) != Satisfiable::No
    }

    pub fn proves(&self, goal: Term) -> bool {
        goal == Term::TRUE || !self.allows(self.theory.terms.not(goal))
    }

    pub fn implies(&self, premise: Term, conclusion: Term) -> bool {
        let t = self.theory.terms;
        premise == conclusion
            || *t.head(conclusion) == Head::Or && t.args(conclusion).binary_search(&premise).is_ok()
            || self.satisfiable(&[premise, t.not(conclusion)]) == Satisfiable::No
    }

    /// The statements about a term that hold in this case.
    pub(super) fn statements(&self, about: Term) -> impl Iterator<Item = Term> {
        self.theory.stated_about(about).filter(|stated| self.admits(stated)).map(|stated| stated.term)
    }

    pub(super) fn admits(&self, stated: &Stated) -> bool {
        (stated.fact < self.facts || self.theory.is_assumed(stated.fact)) && self.proves(stated.guard)
    }

    /// The arguments of each statement with this word that mentions the term.
    pub(super) fn stated(&self, word: Word, about: Term) -> impl Iterator<Item = &'a [Term]> {
        let t = self.theory.terms;
        self.statements(about).filter(move |&x| *t.head(x) == Head::Statement(word)).map(|x| t.args(x))
    }

    /// The facts in which something is stated about this term.
    pub fn facts_about(&self, term: Term) -> impl Iterator<Item = usize> {
        self.theory.stated_about(term).filter(|stated| self.admits(stated)).map(|stated| stated.fact)
    }

    /// Decides any goal but a belief.
    pub fn establish(&self, goal: Term) -> Answer {
        let t = self.theory.terms;
        if !t.has(goal, Contents::STATEMENT) {
            return self.decide(goal);
        }
        let all = |answers: &mut dyn Iterator<Item = Answer>| answers.max().unwrap_or(Answer::Yes);
        if let parts @ [_, _, ..] = &t.conjuncts(goal)[..] {
            return all(&mut parts.iter().map(|&part| self.establish(part)));
        }
        if let Some(parts) = t.guarded_parts(goal) {
            let answer = all(&mut parts.iter().map(|part| self.assuming(part.guard).establish(part.value)));
            return answer.min(Answer::Open);
        }
        let answer = match &t.disjuncts(goal)[..] {
            parts @ [_, _, ..] => parts.iter().map(|&part| self.establish(part)).min().unwrap_or(Answer::No),
            _ if self.sees_data => self.without_data().statement(goal),
            _ => self.statement(goal),
        };
        if answer != Answer::Yes && !self.allows(Term::TRUE) { Answer::Yes } else { answer }
    }

    fn decide(&self, goal: Term) -> Answer {
        let t = self.theory.terms;
        match self.satisfiable(&[t.not(goal)]) {
            Satisfiable::No => Answer::Yes,
            _ if t.has(goal, Contents::OPAQUE) => Answer::Unknown,
            Satisfiable::Perhaps if !t.has(goal, Contents::POPULATION) && goal != Term::FALSE => Answer::Unknown,
            Satisfiable::Perhaps if goal == Term::FALSE && self.sees_data && !self.assumed.is_empty() => {
                Answer::Unknown
            }
            _ if self.allows(goal) => Answer::Open,
            _ => Answer::No,
        }
    }

    fn statement(&self, goal: Term) -> Answer {
        let t = self.theory.terms;
        let sharing = self.units_in_goal(goal);
        if sharing.iter().any(|unit| unit.is_sure) {
            return Answer::No;
        }
        if let (Head::Statement(Word::Model), &[fit]) = t.view(goal) {
            return self.model(fit);
        }
        if self.statements(goal).any(|stated| stated == goal) {
            return if sharing.is_empty() { Answer::Yes } else { Answer::Unknown };
        }
        let unless = |holds: bool, otherwise| if holds { Answer::Yes } else { otherwise };
        match t.view(goal) {
            (Head::Fixed, &[term]) if t.has(term, Contents::OPAQUE) => {
                unless(self.theory.is_fixed(term), Answer::Unknown)
            }
            (Head::Fixed, &[term]) => unless(self.theory.is_fixed(term), Answer::No),
            (Head::Not, &[inner]) => match t.view(inner) {
                (Head::Statement(Word::Known), &[excluded]) => self.possible(t.not(excluded)),
                _ => match self.statement(inner) {
                    Answer::Yes => Answer::No,
                    Answer::No => Answer::Yes,
                    undecided => undecided,
                },
            },
            _ if self.statements(t.not(goal)).next().is_some() && *t.head(goal) != Head::Statement(Word::Known) => {
                Answer::No
            }
            (Head::Statement(word), args) => match (word, args) {
                (Word::Known, &[hypothesis]) => self.establish(hypothesis),
                (Word::Planned, &[hypothesis]) => unless(self.is_planned(hypothesis), Answer::Open),
                (Word::Sampled, &[sample, population]) => self.sampled(sample, population),
                (Word::Independent, _) if args.iter().any(|&p| t.sort(p).is_number() && t.has(p, Contents::TEST)) => {
                    self.dependence(t.tuple(args), Dependence::Independent)
                }
                (Word::Independent, _) => self.independent(args),
                (Word::Paired, _) => self.paired(args),
                (Word::LargeSample, &[sample]) => self.large(sample),
                (Word::Nominal, &[sample]) => self.on_scale(sample, Scale::Nominal),
                (Word::Ordinal, &[sample]) => self.on_scale(sample, Scale::Ordinal),
                (Word::Interval, &[sample]) => self.on_scale(sample, Scale::Interval),
                (Word::Ratio, &[sample]) => self.on_scale(sample, Scale::Ratio),
                (Word::PositiveDependence, _) => self.dependence(t.tuple(args), Dependence::Positive).min(Answer::Open),
                (Word::Unit | Word::OnePerUnit | Word::Sampled | Word::Looks, _) => Answer::Open,
                _ => Answer::Unknown,
            },
            _ => Answer::Unknown,
        }
    }

    fn possible(&self, hypothesis: Term) -> Answer {
        let t = self.theory.terms;
        let follows = |stated: &Stated| {
            t.possibility(stated.term).is_some_and(|g| self.admits(stated) && self.implies(g, hypothesis))
        };
        if !self.allows(hypothesis) {
            Answer::No
        } else if !self.theory.rules.published_reading
            || self.proves(hypothesis)
            || self.theory.stated.iter().any(follows)
        {
            Answer::Yes
        } else {
            Answer::Open
        }
    }

    /// Whether some planned hypothesis points this way: it implies this one, or is the same with a wider margin.
    fn is_planned(&self, hypothesis: Term) -> bool {
        let t = self.theory.terms;
        let plans = self.theory.stated.iter().filter(|x| *t.head(x.term) == Head::Statement(Word::Planned));
        let is_bound = |plan: Term| [plan, t.not(plan)].iter().any(|&atom| *t.head(atom) == Head::Positive);
        let points = |plan: Term| {
            self.implies(plan, hypothesis) && self.allows(plan)
                || is_bound(plan) && self.implies(hypothesis, plan) && !self.proves(plan)
        };
        self.stated(Word::Planned, hypothesis).any(|own| points(own[0]))
            || plans
                .filter(|plan| self.admits(plan))
                .any(|plan| t.disjuncts(t.args(plan.term)[0]).into_iter().any(points))
    }
}

impl crate::term::Terms {
    /// The `h` of `possible(h)`.
    pub fn possibility(&self, term: Term) -> Option<Term> {
        let (Head::Not, &[inner]) = self.view(term) else { return None };
        let (Head::Statement(Word::Known), &[excluded]) = self.view(inner) else { return None };
        Some(self.not(excluded))
    }
}

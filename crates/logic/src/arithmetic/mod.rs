//! Decides conditions in linear arithmetic by splitting cases and eliminating variables.
//!
//! Every term that is no sum is a variable, tied to its parts by [`axioms`]. So "unsatisfiable" is always right,
//! and "satisfiable" is exact only where the axioms met say all there is to say.

mod axioms;
mod data;
mod elimination;
mod smtlib;

pub use axioms::axioms;
use elimination::{Constraint, Relation};
use rustc_hash::{FxHashMap, FxHashSet};
pub use smtlib::smtlib;

use crate::term::{Head, Sort, SymbolKind, Term, Terms};

/// Steps allowed for one question.
const BUDGET: usize = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Satisfiable {
    No,
    Yes,
    /// No contradiction was found, but something was only approximated, or the budget ran out.
    Perhaps,
}

pub fn satisfiable(terms: &Terms, assertions: &[Term]) -> Satisfiable {
    if matches!(*assertions, [only] if only == Term::TRUE || compares_parameters(terms, only)) {
        return Satisfiable::Yes;
    }
    let allowed = if terms.is_hurried.get() { BUDGET / 50 } else { BUDGET };
    let mut budget = if terms.exhausted() { 0 } else { allowed };
    let answer = Branch::default().explore(terms, assertions.to_vec(), &mut budget);
    terms.spend((allowed - budget) / 4);
    if budget == 0 {
        terms.abandoned.set(terms.abandoned.get() + 1);
    }
    answer
}

/// Runs `work` with a small budget for each question, where a solver can take what is left.
pub fn hurried<T>(terms: &Terms, work: impl FnOnce() -> T) -> T {
    let before = terms.is_hurried.replace(true);
    let result = work();
    terms.is_hurried.set(before);
    result
}

/// One comparison of unknown parameters can always hold, and always fail. A family has one for each pair of groups.
fn compares_parameters(terms: &Terms, literal: Term) -> bool {
    let is_parameter =
        |&x: &Term| matches!(terms.head(x), Head::Symbol(symbol) if symbol.kind == SymbolKind::Parameter);
    match terms.view(literal) {
        (Head::Not, &[inner]) => compares_parameters(terms, inner),
        (Head::Positive | Head::Zero, &[sum]) => {
            matches!(terms.view(sum), (Head::Sum(_), parts @ [_, ..]) if parts.iter().all(is_parameter))
        }
        _ => false,
    }
}

#[derive(Clone, Default)]
struct Branch {
    truths: FxHashMap<Term, bool>,
    introduced: FxHashSet<Term>,
    constraints: Vec<Constraint>,
    /// Disjunctions still to be split.
    choices: Vec<Term>,
    approximated: bool,
}

impl Branch {
    fn explore(mut self, terms: &Terms, mut pending: Vec<Term>, budget: &mut usize) -> Satisfiable {
        let options = loop {
            while let Some(assertion) = pending.pop() {
                *budget = if terms.exhausted() { 0 } else { budget.saturating_sub(1) };
                if *budget == 0 {
                    return Satisfiable::Perhaps;
                }
                if !self.assert(terms, assertion, &mut pending) {
                    return Satisfiable::No;
                }
            }
            *budget = budget.saturating_sub(self.choices.len());
            match self.narrowest_choice(terms) {
                Some(options) if options.is_empty() => return Satisfiable::No,
                Some(options) if options.len() == 1 => pending = options,
                options => break options,
            }
        };
        let feasible = elimination::feasible(terms, self.constraints.clone(), budget);
        let Some(options) = options.filter(|_| feasible != Satisfiable::No) else {
            return if self.approximated && feasible == Satisfiable::Yes { Satisfiable::Perhaps } else { feasible };
        };
        for option in options {
            let answer = self.clone().explore(terms, vec![option], budget);
            if answer != Satisfiable::No {
                return answer;
            }
        }
        Satisfiable::No
    }

    fn value(&self, terms: &Terms, literal: Term) -> Option<bool> {
        match terms.view(literal) {
            (Head::Not, &[inner]) => self.value(terms, inner).map(|value| !value),
            _ => self.truths.get(&literal).copied(),
        }
    }

    /// The options left in the open disjunction that has fewest, which is taken off the list.
    fn narrowest_choice(&mut self, terms: &Terms) -> Option<Vec<Term>> {
        let mut choices = std::mem::take(&mut self.choices);
        choices.retain(|&choice| !terms.args(choice).iter().any(|&option| self.value(terms, option) == Some(true)));
        let open = |choice: Term| terms.args(choice).iter().copied().filter(|&x| self.value(terms, x).is_none());
        let at = (0..choices.len()).min_by_key(|&at| open(choices[at]).count());
        let options = at.map(|at| open(choices.remove(at)).collect());
        self.choices = choices;
        options
    }

    /// False where the assertion contradicts an earlier one outright.
    fn assert(&mut self, terms: &Terms, assertion: Term, pending: &mut Vec<Term>) -> bool {
        let (atom, holds) = match terms.view(assertion) {
            (Head::Bool(value), _) => return *value,
            (Head::Not, &[inner]) => (inner, false),
            _ => (assertion, true),
        };
        if let Some(earlier) = self.truths.insert(atom, holds) {
            return earlier == holds;
        }
        let signed = |term: Term| if holds { term } else { terms.not(term) };
        match (terms.view(atom), holds) {
            ((Head::And, parts), true) | ((Head::Or, parts), false) => pending.extend(parts.iter().map(|&x| signed(x))),
            ((Head::Or, _), true) => self.choices.push(atom),
            ((Head::And, parts), false) => {
                self.choices.push(terms.make(Head::Or, &parts.iter().map(|&x| signed(x)).collect::<Vec<_>>()));
            }
            ((Head::If, &[condition, a, b]), _) => pending.push(terms.choose_truth(condition, signed(a), signed(b))),
            ((Head::Positive, &[x]), true) => self.constrain(terms, x, Relation::Positive, pending),
            ((Head::Positive, &[x]), false) => self.constrain(terms, terms.negate(x), Relation::NonNegative, pending),
            ((Head::Zero, &[x]), _) => {
                self.introduce(terms, atom, pending);
                if holds {
                    self.constrain(terms, x, Relation::Zero, pending);
                } else {
                    pending.push(terms.or(&[terms.less(x, Term::ZERO), terms.less(Term::ZERO, x)]));
                }
            }
            _ => self.introduce(terms, atom, pending),
        }
        true
    }

    fn constrain(&mut self, terms: &Terms, term: Term, relation: Relation, pending: &mut Vec<Term>) {
        let linear = terms.linear(term);
        for &(variable, _) in &linear.addends {
            self.approximated |= terms.sort(variable) == Sort::Other;
            self.introduce(terms, variable, pending);
        }
        self.constraints.push(Constraint::new(terms, linear, relation));
    }

    fn introduce(&mut self, terms: &Terms, atom: Term, pending: &mut Vec<Term>) {
        if self.introduced.insert(atom) {
            self.approximated |= !axioms(terms, atom, pending);
        }
    }
}

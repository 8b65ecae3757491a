//! Ordinary code: functions whose contracts say nothing about statistics.
//!
//! A first evaluation of the file shows which functions these are. The file is then evaluated again with the most
//! hopeful [`Traits`] for each, and again with weaker ones, until every function bears its own out.

mod arguments;
mod arrays;
mod calls;
mod data;
mod dictionaries;
mod functions;
mod grids;
mod invariants;
mod kinds;
mod leaving;
mod limits;
mod lists;
mod measures;
mod members;
mod recurrences;
mod recursion;
mod rounds;
mod sorting;
mod traits;
mod units;
mod whole_floats;

pub use calls::Use;
pub use functions::FUNCTIONS;
pub(super) use invariants::has_contract;
pub(super) use recurrences::Recurrence;
pub use recursion::connect;
use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{Expr, Name, Span, Type};
use statproof_logic::arithmetic::{Satisfiable, hurried, satisfiable};
use statproof_logic::term::{Contents, Fold, Head, Instance, Term};
use traits::Captured;
pub use traits::Known;
pub use units::Outline;
pub(super) use units::held_type;

use super::Evaluator;
use super::state::State;

#[derive(Default)]
pub struct Ordinary {
    pub known: Known,
    /// Whether the unit at hand is ordinary.
    pub is_unit: bool,
    /// How many loops with an invariant are open.
    loops: usize,
    pub floats: whole_floats::Floats,
    /// Whether the unit has sorted a list of unknown length.
    has_sorted: bool,
    /// Whether the unit's course may depend on anything but its arguments.
    pub is_tainted: bool,
    /// The state on entry to each running function, for `old`, and what its type variables stand for.
    pub entries: Vec<(State, Instance)>,
    /// The lists of lists whose rows nothing else has, each with the depth of the call that made it.
    grids: FxHashMap<super::state::Cell, usize>,
    /// Where each frame has read a name of a scope around it.
    outer_reads: FxHashMap<(usize, Name), Span>,
    /// The functions whose contracts are being read.
    pub reading: Vec<Span>,
    /// The functions that were seen to call themselves, and what inner functions were seen to use of outer ones.
    pub recursive: FxHashSet<Span>,
    captures: FxHashMap<Span, Vec<Captured>>,
}

impl Evaluator<'_> {
    /// Whether lists are followed item by item, and not as samples.
    pub(super) fn follows_items(&self) -> bool {
        self.ordinary.is_unit || self.ordinary.loops > 0 || self.ordinary.has_sorted
    }

    /// Whether our own arithmetic shows that the condition holds here.
    pub(super) fn follows(&self, condition: Term) -> bool {
        let t = self.t;
        if let Head::Bool(holds) = t.head(condition) {
            return *holds;
        }
        let facts = self.trace.facts.iter().map(|fact| t.implies(fact.guard, fact.term));
        let runs = self.positions.iter().map(|&position| t.less(position, t.count(position)));
        let known: Vec<Term> = facts.chain(runs).chain(self.state.path.iter().copied()).collect();
        entails(t, &known, condition)
    }

    /// A value about which only its type is known; inside a loop, another one in each round.
    fn arbitrary(&self, what: &str, of: Type, span: Span, parts: &[Term]) -> Term {
        self.t.make(Head::Returned(self.origin(what, span), Some(of)), &self.dependencies(parts))
    }

    /// The value of a term of a contract.
    fn specified(&mut self, expr: &Expr) -> Term {
        let (outer, before) = (std::mem::replace(&mut self.specifying, true), self.state.clone());
        let value = self.eval(expr);
        let value = if self.state.is_alive() {
            self.resolve(value)
        } else {
            self.opaque("a term with no value", expr.span, &[])
        };
        (self.specifying, self.state) = (outer, before);
        value
    }

    /// `old(expr)`: the value that it had on entry to the function.
    pub(super) fn old(&mut self, expr: &Expr) -> Term {
        let now = self.state.clone();
        if let Some((entry, _)) = self.ordinary.entries.last() {
            for cell in entry.differences(&now).into_iter().filter(|&cell| entry.get(cell).is_some()) {
                self.state.set(cell, entry.get(cell));
            }
        }
        let value = self.specified(expr);
        self.state = now;
        value
    }

    /// Runs `body` as the code of a function that was just given these arguments.
    pub(super) fn entered<T>(
        &mut self,
        params: &[statproof_core::Param],
        arguments: &[Term],
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        // A call inside a statistical contract changes nothing, so there is no earlier state to keep.
        if self.specifying && !self.ordinary.is_unit {
            return body(self);
        }
        let mut instance = Instance::default();
        for (param, &argument) in params.iter().zip(arguments).filter(|_| self.ordinary.is_unit) {
            param.annotation.iter().for_each(|of| instance.observe(of, &self.t.type_of(self.resolve(argument))));
        }
        self.ordinary.entries.push((self.state.clone(), instance));
        let result = body(self);
        self.ordinary.entries.pop();
        result
    }

    /// An annotation, with the type variables of the running function filled in.
    pub(super) fn instantiated(&self, of: &Type) -> Type {
        self.ordinary.entries.last().map_or_else(|| of.clone(), |(_, instance)| instance.apply(of))
    }

    pub(super) fn note_influence(&mut self, term: Term) {
        self.ordinary.is_tainted |= !self.specifying && self.t.has(term, Contents::OPAQUE | Contents::OBSERVED);
    }
}

/// Whether the goal follows by arithmetic from those conjuncts that share an unknown with it, even indirectly.
fn entails(t: &statproof_logic::term::Terms, known: &[Term], goal: Term) -> bool {
    let atoms = |term: Term| {
        let is_atom = |head: &Head| {
            !matches!(
                head,
                Head::Sum(_) | Head::Product | Head::Least | Head::Greatest | Head::Floor | Head::If | Head::Number(_)
            ) && !matches!(head, Head::Positive | Head::Zero | Head::Not | Head::And | Head::Or | Head::Position(_))
                && !matches!(
                    head,
                    Head::Length | Head::Size | Head::Is(_) | Head::Part(..) | Head::Quotient(_) | Head::Construct(_)
                )
        };
        let mut found = t.find(&[term], Contents::VARIABLE, is_atom);
        found.extend(t.free_positions(term));
        found
    };
    let mut waiting: Vec<(Term, Vec<Term>)> =
        known.iter().flat_map(|&x| t.conjuncts(x)).map(|x| (x, atoms(x))).collect();
    let (mut taken, mut reached) = (vec![t.not(goal)], atoms(goal));
    while let Some(at) = waiting.iter().position(|(_, own)| own.iter().any(|atom| reached.contains(atom))) {
        let (term, own) = waiting.swap_remove(at);
        taken.push(term);
        reached.extend(own);
    }
    // What is said of all items is seldom needed, and splits into many cases.
    let is_simple = |&x: &Term| {
        t.find(&[x], Contents::POSITION, |head| matches!(head, Head::Fold(Fold::All | Fold::Any))).is_empty()
    };
    let simple: Vec<Term> = taken.iter().copied().filter(is_simple).collect();
    let refutes = |assertions: &[Term]| hurried(t, || satisfiable(t, assertions)) == Satisfiable::No;
    refutes(&simple) || simple.len() < taken.len() && refutes(&taken)
}

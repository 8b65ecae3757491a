//! Writes a question about a program as SMT-LIB.
//!
//! A term that has no counterpart there becomes an unknown function of its free variables, with whatever is known
//! of it asserted beside it. Recursive functions are unfolded a fixed number of times. So "unsatisfiable" is always
//! right, and "satisfiable" is only a hint.

mod lemmas;
mod meaning;
mod numbers;
mod quantifiers;
mod sorting;
mod sorts;
mod sums;
mod values;

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::Type;
use statproof_solver::Effort;

use crate::term::{Head, Term, Terms};
use crate::trace::Background;

/// Unfolding stops once a script has this many terms.
const MAX_TERMS: usize = 20_000;
/// More sequences or products than this are not compared with each other.
const MAX_COMPARED: usize = 10;

pub struct Script<'a> {
    t: &'a Terms,
    background: &'a Background,
    text: String,
    written: FxHashMap<(Term, Type), String>,
    sorts: FxHashMap<Type, String>,
    functions: FxHashMap<(Key, Vec<Type>, Type), String>,
    variables: FxHashMap<Term, Vec<Term>>,
    texts: Vec<Term>,
    names: usize,
    /// Whether lemmas that cost much are given too.
    is_thorough: bool,
    /// Terms whose axioms are still to be asserted, and those that are still to be unfolded.
    introduced: Vec<Term>,
    folded: Vec<Term>,
    seen: FxHashSet<Term>,
    /// What is summed, by the number of the function that sums it.
    summands: Vec<Term>,
    /// Why the script cannot be written.
    obstacle: Option<String>,
}

/// What an SMT function stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Head(Head),
    Term(Term),
    Cast,
}

impl<'a> Script<'a> {
    pub fn new(t: &'a Terms, background: &'a Background, assertions: &[Term], effort: Effort) -> Self {
        // How often recursive functions are unfolded.
        let depth = if effort == Effort::Quick { 2 } else { 4 };
        let mut script = Self {
            t,
            background,
            text: String::new(),
            written: FxHashMap::default(),
            sorts: FxHashMap::default(),
            functions: FxHashMap::default(),
            variables: FxHashMap::default(),
            texts: Vec::new(),
            names: 0,
            is_thorough: effort == Effort::Thorough,
            introduced: Vec::new(),
            folded: Vec::new(),
            seen: FxHashSet::default(),
            summands: Vec::new(),
            obstacle: None,
        };
        for &assertion in assertions {
            // A call under a quantifier leaves facts about one value of its variable.
            let free = script.free_variables(assertion);
            let constants: Vec<(Term, Term)> = free.into_iter().map(|x| (x, script.constant(t.type_of(x)))).collect();
            script.assert(t.substitute(assertion, &constants), None);
        }
        script.assert_lemmas();
        for round in 0..=depth {
            script.assert_axioms();
            for term in std::mem::take(&mut script.folded) {
                if script.written.len() < MAX_TERMS {
                    let meaning = script.unfolded(term, round < depth);
                    script.assert(meaning, Some(term));
                }
            }
        }
        script.assert_axioms();
        script.assert_closing_axioms();
        script
    }

    /// The name of a term, for asking its value.
    pub fn name(&mut self, term: Term) -> String {
        self.write(term, &self.t.type_of(term))
    }

    pub fn finish(self) -> Result<String, String> {
        self.obstacle.map_or(Ok(self.text), Err)
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Asserts a formula for all values of its free variables, which `trigger` holds.
    fn assert(&mut self, formula: Term, trigger: Option<Term>) {
        let variables = self.free_variables(formula);
        let formula = if variables.is_empty() { self.skolemised(formula, true) } else { formula };
        if formula != Term::TRUE {
            let mut body = self.write(formula, &Type::Bool);
            if let Some(pattern) = trigger.and_then(|trigger| self.pattern(trigger, &variables)) {
                body = format!("(! {body} :pattern ({pattern}))");
            }
            self.assert_text(&variables, body);
        }
    }

    fn assert_text(&mut self, variables: &[Term], mut body: String) {
        if !variables.is_empty() {
            body = format!("(forall ({}) {body})", self.binders(variables));
        }
        let _ = writeln!(self.text, "(assert {body})");
    }

    fn introduce(&mut self, term: Term) {
        if self.seen.insert(term) {
            self.introduced.push(term);
            self.folded.push(term);
        }
    }

    fn assert_axioms(&mut self) {
        while let Some(term) = self.introduced.pop() {
            let axioms = self.axioms(term);
            self.assert(self.t.and(&axioms), Some(term));
        }
    }

    /// The terms so far that have no free variable.
    fn closed_terms(&mut self) -> Vec<Term> {
        let mut terms: Vec<Term> = self.seen.iter().copied().collect();
        terms.sort_unstable();
        terms.retain(|&term| self.free_variables(term).is_empty());
        terms
    }

    /// Axioms that would go on for ever if they were applied to the terms that they bring in.
    fn assert_closing_axioms(&mut self) {
        let t = self.t;
        let mut terms = self.closed_terms();
        let mut arguments: Vec<Term> = Vec::new();
        for &term in &terms {
            match t.view(term) {
                (Head::Index, &[whole, at]) if self.background.negative_indices && self.is_array(whole) => {
                    let from_end = t.add(at, t.length(whole));
                    let wraps = t.and(&[t.is_negative(at), t.at_most(Term::ZERO, from_end)]);
                    self.assert(t.implies(wraps, t.equal(term, t.item_within(whole, from_end))), None);
                }
                (Head::Call(signature), args) if !signature.name.is_empty() => {
                    arguments.extend(args.iter().filter(|&&arg| self.is_array(arg)));
                }
                _ => {}
            }
        }
        let quotients = terms.iter().copied().filter(|&term| matches!(t.head(term), Head::Quotient(_)));
        let quotients: Vec<Term> = quotients.take(2 * MAX_COMPARED).collect();
        for (at, &x) in quotients.iter().enumerate() {
            for &z in &quotients[..at] {
                quotients.iter().for_each(|&y| self.assert(self.divides_alike([x, y, z]), None));
            }
        }
        terms.retain(|&term| *t.head(term) == Head::Product && t.type_of(term) == Type::Int);
        for (at, &a) in terms.iter().enumerate().take(MAX_COMPARED) {
            terms[..at]
                .iter()
                .for_each(|&b| self.assert(t.and(&[self.multiples_differ(a, b), self.equal_multiples(a, b)]), None));
        }
        arguments.sort_unstable();
        arguments.dedup();
        arguments.truncate(MAX_COMPARED);
        for (at, &a) in arguments.iter().enumerate() {
            for &b in
                arguments[..at].iter().filter(|&&b| [a, b].iter().any(|&x| matches!(t.head(x), Head::Sequence(_))))
            {
                self.introduce(t.make(Head::Equal, &[b, a]));
            }
        }
        self.assert_axioms();
    }
}

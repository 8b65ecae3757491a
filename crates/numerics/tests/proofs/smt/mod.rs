//! Lemmas about generic kernel code, decided by an SMT solver.

mod script;
mod solver;
mod terms;

use script::Script;
pub use script::kernel;
use solver::{Answer, Solver};
pub use terms::{Float, Integer, Natural, Truth, all, assume, number, power};

/// A claim about what a kernel computes from arbitrary inputs.
pub struct Lemma(Script);

/// A change to one of the operations or constants that the kernel recorded.
pub struct Fault {
    original: String,
    occurrence: usize,
    replacement: String,
}

impl Fault {
    /// Replaces an SMT-LIB operator at one of its uses, counted from 0.
    pub fn replace(original: &str, occurrence: usize, replacement: &str) -> Self {
        Self { original: original.into(), occurrence, replacement: replacement.into() }
    }

    pub fn float(original: f64, replacement: f64) -> Self {
        Self::replace(&terms::float_literal(original), 0, &terms::float_literal(replacement))
    }

    pub fn word(original: u64, replacement: u64) -> Self {
        Self::replace(&terms::word_literal(original), 0, &terms::word_literal(replacement))
    }
}

impl Lemma {
    /// `state` makes inputs, assumes the premises, runs the code within [`kernel`] and returns the claim.
    pub fn new(state: impl FnOnce() -> Truth) -> Self {
        Self(Script::record(|| assume(!state())))
    }

    /// Lets the kernel's floating-point arithmetic give any result at all. The lemma is stronger, and easier to
    /// decide when it rests on comparisons alone.
    pub fn for_any_arithmetic(mut self) -> Self {
        self.0.kernel_nodes().filter(|node| node.operator.ends_with("RNE")).for_each(|node| node.operator.clear());
        self
    }

    /// The lemma holds, and does not once the fault is planted.
    pub fn prove(&self, fault: Fault) {
        let query = self.0.to_string();
        match Solver::chosen().check(&query) {
            Ok(Answer::Unsatisfiable) => self.refute(fault),
            Ok(Answer::Satisfiable) => panic!("the lemma is false; this query has a model:\n{query}"),
            Err(reason) => panic!("{reason}"),
        }
    }

    /// The solver finds a counterexample once the fault is planted.
    pub fn refute(&self, fault: Fault) {
        let mut faulty = self.0.clone();
        let site = faulty.kernel_nodes().filter(|node| node.operator == fault.original).nth(fault.occurrence);
        site.expect("the kernel has no such operation to plant a fault in").operator = fault.replacement;
        assert_eq!(Solver::chosen().check(&faulty.to_string()), Ok(Answer::Satisfiable), "the fault was not caught");
    }
}

//! The verifier: evaluates each unit of a program, searches for proofs, and explains where there is none.

mod context;
mod derivation;
mod draft;
mod evaluate;
mod explain;
mod forks;
mod goals;
mod link;
mod plain;
mod programs;
mod search;
mod show;
mod statwhy;
mod test_names;
mod unit;

use statproof_core::Program;
use statproof_logic::term::Terms;
pub use statproof_logic::theory::Calculus;
use statproof_logic::theory::Rules;
use statproof_report::Unit;
pub use statproof_solver::Solver;
pub use statwhy::unbound_names;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub calculus: Calculus,
    pub solver: Solver,
    /// Whether to report each claim with its derivation.
    pub proofs: bool,
    /// Whether to draft a contract for each unit that has none.
    pub drafts: bool,
    /// Whether to draft every version of it. The first one is mostly the one that is kept.
    pub every_version: bool,
}

/// The verdict on each function that has a contract or a test, and on the top-level code if it has one.
pub fn check(program: &Program, source: &str, options: &Options) -> Vec<Unit> {
    if evaluate::is_plain(program) && !test_names::names_a_test(program) {
        return Vec::new();
    }
    let terms = Terms::default();
    terms.declare(&program.data_types);
    let rules = Rules { calculus: options.calculus, published_reading: program.language.uses_statwhy() };
    let (mut evaluated, labels) = evaluate::evaluate(&terms, program, options.calculus);
    link::link(&terms, rules, &mut evaluated);
    let mut file = context::File {
        t: &terms,
        program,
        source,
        labels: &labels,
        options,
        rules,
        spent_in_vain: Default::default(),
        units: &evaluated,
        names: Default::default(),
        doubts: Default::default(),
    };
    let inferred = plain::check(&file, &evaluated);
    file.doubts = draft::Doubts::of(&file, &inferred);
    let mut units: Vec<Option<Unit>> =
        evaluated.iter().zip(inferred).map(|(evaluated, inferred)| unit::check(&file, evaluated, inferred)).collect();
    programs::doubt_users(&file, &evaluated, &mut units);
    link::doubt_callers(&evaluated, &mut units);
    units.into_iter().flatten().collect()
}

//! Writes an arithmetic question as SMT-LIB, so that another solver can confirm our answer.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use statproof_core::Number;

use super::axioms;
use crate::term::{Head, Sort, Term, Terms};

/// A script that is unsatisfiable if the assertions contradict one another. Minima, maxima and choices are given
/// their meaning; any other term is a constant with its axioms, described in a comment by `describe`.
pub fn smtlib(terms: &Terms, assertions: &[Term], describe: &dyn Fn(Term) -> String) -> String {
    let mut script = Script { terms, describe, text: String::new(), named: FxHashSet::default() };
    script.text.push_str("(set-logic QF_LIRA)\n");
    let mut pending = assertions.to_vec();
    while let Some(assertion) = pending.pop() {
        let name = script.name(assertion, &mut pending);
        let _ = writeln!(script.text, "(assert {name})");
    }
    script.text + "(check-sat)\n"
}

struct Script<'a> {
    terms: &'a Terms,
    describe: &'a dyn Fn(Term) -> String,
    text: String,
    named: FxHashSet<Term>,
}

impl Script<'_> {
    /// Declares or defines the term on first use.
    fn name(&mut self, term: Term, pending: &mut Vec<Term>) -> String {
        let (head, args) = self.terms.view(term);
        match head {
            Head::Bool(value) => return value.to_string(),
            Head::Number(value) => return literal(value),
            _ => {}
        }
        let name = format!("t{}", term.index());
        if !self.named.insert(term) {
            return name;
        }
        let sort = if self.terms.sort(term) == Sort::Bool { "Bool" } else { "Real" };
        let mut parts = || args.iter().map(|&arg| self.name(arg, pending)).collect::<Vec<_>>();
        let body = match head {
            Head::Not => format!("(not {})", parts().join(" ")),
            Head::And => format!("(and {})", parts().join(" ")),
            Head::Or => format!("(or {})", parts().join(" ")),
            Head::If => format!("(ite {})", parts().join(" ")),
            Head::Positive => format!("(> {} 0.0)", parts()[0]),
            Head::Zero => {
                let body = format!("(= {} 0.0)", parts()[0]);
                axioms(self.terms, term, pending);
                body
            }
            Head::Sum(coefficients) => {
                let addends = parts().into_iter().zip(coefficients).map(|(x, c)| format!("(* {} {x}) ", literal(c)));
                format!("(+ {}{})", addends.collect::<String>(), literal(&coefficients[args.len()]))
            }
            Head::Least | Head::Greatest => {
                let order = if *head == Head::Least { "<=" } else { ">=" };
                let pick = |a: String, b: String| format!("(let ((a {a})) (ite ({order} a {b}) a {b}))");
                parts().into_iter().reduce(pick).unwrap_or_default()
            }
            _ => {
                axioms(self.terms, term, pending);
                let description = (self.describe)(term).replace(char::is_control, " ");
                if self.terms.sort(term) != Sort::Int {
                    let _ = writeln!(self.text, "(declare-const {name} {sort}) ; {description}");
                    return name;
                }
                let _ = writeln!(self.text, "(declare-const {name}_whole Int) ; {description}");
                format!("(to_real {name}_whole)")
            }
        };
        let _ = writeln!(self.text, "(define-fun {name} () {sort} {body})");
        name
    }
}

fn literal(value: &Number) -> String {
    let size = format!("(/ {}.0 {}.0)", value.abs().numerator(), value.denominator());
    if value.is_negative() { format!("(- {size})") } else { size }
}

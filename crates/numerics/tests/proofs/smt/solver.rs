//! Runs a solver on one query. Anything but a clean `sat` or `unsat` is a failure.

use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug, PartialEq)]
pub enum Answer {
    Satisfiable,
    Unsatisfiable,
}

pub struct Solver {
    program: &'static str,
    arguments: &'static [&'static str],
}

// The time limits only stop a hang; a loaded machine must not reach them.
const CVC5: Solver = Solver { program: "cvc5", arguments: &["--lang=smt2", "--tlimit=900000"] };
const Z3: Solver = Solver { program: "z3", arguments: &["-in", "-T:900"] };

impl Solver {
    /// cvc5, unless `PROOF_SOLVER` says `z3`.
    pub fn chosen() -> Self {
        match std::env::var("PROOF_SOLVER").as_deref() {
            Err(_) | Ok("cvc5") => CVC5,
            Ok("z3") => Z3,
            Ok(other) => panic!("PROOF_SOLVER is `{other}`, but must be `cvc5` or `z3`"),
        }
    }

    pub fn check(&self, query: &str) -> Result<Answer, String> {
        let program = self.program;
        let mut command = Command::new(program);
        command.args(self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| {
            format!("the proofs need `{program}` on PATH ({error}); install it, as with `apt-get install {program}`")
        })?;
        let sent = child.stdin.take().unwrap().write_all(query.as_bytes());
        let output = child.wait_with_output().unwrap();
        match String::from_utf8_lossy(&output.stdout).trim() {
            "sat" if sent.is_ok() => Ok(Answer::Satisfiable),
            "unsat" if sent.is_ok() => Ok(Answer::Unsatisfiable),
            other => Err(format!("{program} decided nothing: {other} {}", String::from_utf8_lossy(&output.stderr))),
        }
    }
}

#[test]
fn a_missing_solver_is_a_failure_with_an_install_hint() {
    let failure = Solver { program: "no-such-solver", arguments: &[] }.check("(check-sat)").unwrap_err();
    assert!(failure.contains("apt-get install no-such-solver"), "{failure}");
}

#[test]
fn a_query_that_the_solver_cannot_read_proves_nothing() {
    let failure =
        Solver::chosen().check("(set-logic QF_BV) (assert false) (assert undeclared) (check-sat)").unwrap_err();
    assert!(failure.contains("decided nothing"), "{failure}");
}

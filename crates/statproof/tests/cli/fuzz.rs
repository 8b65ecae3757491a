//! Mutants of the cases and examples must be read, or refused, without a panic or a hang.
//!
//! `MUTANTS` and `FIRST_MUTANT` in the environment make a larger batch, and `FUZZED` names another build of the command.

mod mutation;

use std::panic::catch_unwind;

use rayon::prelude::*;
use statproof_core::{InputError, Node, Program, Span};

use crate::project::{BINARY, Outcome, Project, setting};
use mutation::{Corpus, Mutant};

fn seeds(count: u64) -> impl ParallelIterator<Item = u64> {
    let first = setting("FIRST_MUTANT", 0);
    (first..first + setting("MUTANTS", count)).into_par_iter()
}

/// With the text that its spans refer to.
fn lower(Mutant { extension, text }: &Mutant) -> (Result<Program, Vec<InputError>>, String) {
    let program = match extension.as_str() {
        "py" => statproof_python::lower(text),
        "R" => statproof_r::lower(text),
        "ml" => statproof_ml::lower_ocaml(text),
        "mlw" => statproof_ml::lower_whyml(text),
        "Rmd" => statproof_r::lower_parts(text, &statproof_r::Document::read(text).code(statproof_r::Engine::R), &[]),
        _ => match statproof_python::Notebook::read(text) {
            Ok(notebook) => return (notebook.lower(), notebook.text),
            Err(error) => Err(vec![error]),
        },
    };
    (program, text.clone())
}

/// Whether it was read.
fn assert_lowers_or_refuses(mutant: &Mutant) -> bool {
    let (lowered, text) = lower(mutant);
    let is_inside = |span: Span| text.get(span.start as usize..span.end as usize).is_some();
    match &lowered {
        Ok(program) => program.body.iter().for_each(|statement| {
            Node::Stmt(statement).walk(&mut |node| {
                if let Node::Expr(expr) = node {
                    assert!(is_inside(expr.span), "{:?} is no part of the text", expr.span);
                }
                true
            })
        }),
        Err(errors) => assert!(!errors.is_empty() && errors.iter().all(|error| !error.message.is_empty())),
    }
    lowered.is_ok()
}

fn saved(seed: u64, mutant: &Mutant) -> String {
    let path = format!("{}/mutant_{seed}.{}", env!("CARGO_TARGET_TMPDIR"), mutant.extension);
    std::fs::write(&path, &mutant.text).unwrap();
    path
}

fn assert_none_failed(outcomes: Vec<Result<bool, String>>) {
    let failures: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    let read = outcomes.iter().filter(|outcome| **outcome == Ok(true)).count();
    println!("{read} of {} mutants were read", outcomes.len());
    assert!(read * 10 > outcomes.len() && read < outcomes.len(), "the mutants are too rough or too mild");
}

#[test]
fn front_ends_read_or_refuse_damaged_text() {
    let corpus = Corpus::read();
    let attempt = |seed| {
        let mutant = corpus.damaged(seed);
        catch_unwind(|| assert_lowers_or_refuses(&mutant)).map_err(|_| saved(seed, &mutant))
    };
    assert_none_failed(seeds(6_000).map(attempt).collect());
}

#[test]
fn commands_survive_changed_programs() {
    let (corpus, binary) = (Corpus::read(), std::env::var("FUZZED").unwrap_or(BINARY.into()));
    let attempt = |seed: u64| {
        let mutant = corpus.changed(seed);
        let name = format!("mutant.{}", mutant.extension);
        let project = Project::new(&[(&name, &mutant.text)]);
        let solver = if seed.is_multiple_of(16) { "auto" } else { "none" };
        let commands = [
            format!("proof --solver {solver} {name}"),
            format!("test --replications 4 --threads 1 {name}"),
            format!("{} {name}", if seed.is_multiple_of(2) { "annotate" } else { "run" }),
        ];
        for command in commands {
            let script = format!("ulimit -v 4000000 -t 100 -c 0; exec \"$0\" {command}");
            let outcome =
                Outcome::of(project.command("bash").args(["-c", &script, &binary]).env("RUST_BACKTRACE", "0"));
            if !matches!(outcome.status, Some(0..=2)) || outcome.says("panicked") {
                let said: String = outcome.stderr.chars().take(300).collect();
                return Err(format!("{command}: {}, status {:?}: {said}", saved(seed, &mutant), outcome.status));
            }
            if command.starts_with("proof") && outcome.status == Some(2) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    assert_none_failed(seeds(300).map(attempt).collect());
}

//! From one file to its report.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use statproof_core::Program;
use statproof_report::{FileError, FileReport, Source, Unit};

use crate::allowances;
use crate::input::{Input, Refusal, refusal};
use crate::settings::{Calculus, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Findings,
    Proofs,
}

pub fn of_file(path: &Path, settings: &Settings, detail: Detail) -> FileReport {
    Input::read(path).map_or_else(|refusal| *refusal, |input| of_input(&input, settings, detail))
}

/// A panic costs this file, not the run.
pub fn of_input(input: &Input, settings: &Settings, detail: Detail) -> FileReport {
    let outcome = catch_unwind(AssertUnwindSafe(|| analyse(input, settings, detail))).unwrap_or_else(|_| {
        let error = FileError::new(format!("statproof failed while checking {}", input.path))
            .with_help("this is a bug in statproof, and says nothing about the file");
        Err(refusal(Source::new(&input.path, ""), [error]))
    });
    outcome.unwrap_or_else(|refusal| *refusal)
}

fn analyse(input: &Input, settings: &Settings, detail: Detail) -> Result<FileReport, Refusal> {
    let (source, program) = input.lower()?;
    let errors = allowances::unknown_rules(&program.allowances);
    if !errors.is_empty() {
        return Err(refusal(source, errors));
    }
    let mut units = verify(&program, &source.text, settings, detail);
    for unit in &mut units {
        allowances::apply(unit, &program.allowances, &settings.allow);
    }
    Ok(FileReport { source, units, errors, published_rules: settings.calculus == Calculus::Statwhy })
}

fn verify(_program: &Program, _text: &str, settings: &Settings, detail: Detail) -> Vec<Unit> {
    // WIRE: statproof_verify::check(program, text, &Options { calculus, solver, proofs })
    let _ = (settings.solver, detail == Detail::Proofs);
    Vec::new()
}

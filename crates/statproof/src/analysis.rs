//! From one file to its report.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use statproof_core::{Program, Span};
use statproof_report::{FileError, FileReport, Finding, Rule, Severity, Source, Unit};

use crate::input::{Input, Refusal, refusal};
use crate::settings::{Calculus, Settings};
use crate::{allowances, front_ends};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Findings,
    Proofs,
    Drafts,
    EveryDraft,
}

pub struct Analysis {
    pub report: FileReport,
    /// One for each language in the file; none where it was refused.
    pub programs: Vec<Program>,
}

impl From<Refusal> for Analysis {
    fn from(refusal: Refusal) -> Self {
        Self { report: *refusal, programs: Vec::new() }
    }
}

impl Analysis {
    pub fn of_file(path: &Path, settings: &Settings, detail: Detail) -> Self {
        Input::read(path).map_or_else(Self::from, |input| Self::of_input(&input, settings, detail))
    }

    /// A panic costs this file, not the run.
    pub fn of_input(input: &Input, settings: &Settings, detail: Detail) -> Self {
        let outcome = catch_unwind(AssertUnwindSafe(|| analyse(input, settings, detail))).unwrap_or_else(|_| {
            let error = FileError::new(format!("statproof failed while checking {}", input.path))
                .with_help("this is a bug in statproof, and says nothing about the file");
            Err(refusal(Source::new(&input.path, ""), [error]))
        });
        outcome.unwrap_or_else(Self::from)
    }
}

fn analyse(input: &Input, settings: &Settings, detail: Detail) -> Result<Analysis, Refusal> {
    let (source, mut programs) = input.lower()?;
    programs.iter_mut().for_each(|program| front_ends::attach_modules(program, Path::new(&input.path)));
    let mut errors: Vec<_> =
        programs.iter().flat_map(|program| allowances::unknown_rules(&program.allowances)).collect();
    errors.extend(programs.iter().flat_map(statproof_verify::unbound_names).map(FileError::from));
    if !errors.is_empty() {
        return Err(refusal(source, errors));
    }
    let mut units = Vec::new();
    for program in &programs {
        for mut unit in verify(program, &source.program_text(), settings, detail) {
            // A function of another file is judged when that file is checked.
            if source.included_at(unit.span.start).is_some() {
                continue;
            }
            unit.findings.iter_mut().for_each(|finding| place_in_this_file(finding, &source));
            allowances::apply(&mut unit, &program.allowances, &settings.allow);
            units.push(unit);
        }
    }
    if let Some(last) = units.last_mut().filter(|_| !settings.allow.contains(&Rule::OutOfOrder)) {
        last.findings.extend(out_of_order(&source));
    }
    let report = FileReport { source, units, errors, published_rules: settings.calculus == Calculus::Statwhy };
    Ok(Analysis { report, programs })
}

fn place_in_this_file(finding: &mut Finding, source: &Source) {
    let related = finding.related.iter_mut().map(|(span, label)| (span, label));
    for (span, words) in related.chain([(&mut finding.span, &mut finding.message)]) {
        if source.included_at(span.start).is_some() {
            *words += &format!(" (at {})", source.address(span.start));
            *span = source.own_span(*span);
        }
    }
    finding.edits.retain(|edit| source.included_at(edit.span.start).is_none());
}

fn out_of_order(source: &Source) -> Option<Finding> {
    let cell = source.cells.iter().find(|cell| cell.ran_early)?;
    let line = source.whole_lines(Span { start: cell.start, end: cell.start });
    let message = "this cell was last run before a cell above it";
    let finding = Finding::new(Severity::Note, Rule::OutOfOrder, Span::new(line.start, line.end), message);
    Some(finding.note("the verdict is about a run from top to bottom").fix("restart the kernel and run all cells"))
}

fn verify(program: &Program, text: &str, settings: &Settings, detail: Detail) -> Vec<Unit> {
    let calculus = match settings.calculus {
        Calculus::Calibrated => statproof_verify::Calculus::Calibrated,
        Calculus::Statwhy => statproof_verify::Calculus::StatWhy,
    };
    statproof_verify::check(
        program,
        text,
        &statproof_verify::Options {
            calculus,
            solver: settings.solver,
            proofs: detail == Detail::Proofs,
            drafts: matches!(detail, Detail::Drafts | Detail::EveryDraft),
            every_version: detail == Detail::EveryDraft,
        },
    )
}

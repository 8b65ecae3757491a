//! `statproof check`.

use anyhow::Result;
use statproof_core::{InputError, StmtKind};
use statproof_report::{FileReport, Status, github, json, sarif, text};

use crate::analysis::{Analysis, Detail};
use crate::arguments::{Check, CheckFormat};
use crate::discovery::Target;
use crate::settings::Finder;
use crate::{discovery, output, workers};

pub fn run(arguments: &Check) -> Result<Status> {
    let mut finder = Finder::new(arguments.overrides);
    let targets = discovery::targets(&arguments.paths, &mut finder, arguments.force_exclude)?;
    let files = workers::map(&targets, report);
    output::print(&render(&files, arguments.format))?;
    let style = output::error_text();
    output::complain(&files.iter().map(|file| style.errors(file)).collect::<String>());
    if arguments.format == CheckFormat::Text {
        output::print(&text::summary(&files))?;
    }
    let statuses = files.iter().zip(&targets).map(|(file, target)| file.status(target.settings.strict));
    Ok(statuses.max().unwrap_or_default())
}

fn report(target: &Target) -> FileReport {
    let Analysis { mut report, programs } = Analysis::of_file(&target.path, &target.settings, Detail::Findings);
    // A broken script with no test in it is no concern of a folder's check, but whoever names it must not be told "fine".
    if target.is_named && report.units.is_empty() && report.source.cells.is_empty() {
        let unread = programs.iter().flat_map(|program| &program.body).find_map(|statement| match &statement.kind {
            StmtKind::NotAnalysed { why, .. } => Some(InputError::new(report.source.own_span(statement.span), why)),
            _ => None,
        });
        report.errors.extend(unread.map(Into::into));
    }
    report
}

fn render(files: &[FileReport], format: CheckFormat) -> String {
    match format {
        CheckFormat::Text => {
            let style = output::text();
            workers::map(files, |file| style.units(file)).concat()
        }
        CheckFormat::Json => json::document(files),
        CheckFormat::Sarif => sarif::log(files),
        CheckFormat::Github => files.iter().map(github::annotations).collect(),
    }
}

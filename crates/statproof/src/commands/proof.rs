//! `statproof proof`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use statproof_report::{FileReport, Status, html, json, text};

use crate::analysis::{Analysis, Detail};
use crate::arguments::{Proof, ReportFormat};
use crate::output;
use crate::settings::Finder;
use crate::suggestion::guess_or;

pub fn run(arguments: &Proof) -> Result<Status> {
    let settings = Finder::new(arguments.overrides).for_file(&arguments.file)?;
    let mut file = Analysis::of_file(&arguments.file, &settings, Detail::Proofs).report;
    output::complain(&output::error_text().errors(&file));
    if let Some(name) = arguments.function.as_ref().filter(|_| file.errors.is_empty()) {
        keep_only(&mut file, name)?;
    }
    if let Some(folder) = &arguments.smtlib {
        write_side_conditions(&file, folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    }
    let files = std::slice::from_ref(&file);
    output::print(&match arguments.format {
        ReportFormat::Text => output::text().proofs(&file) + &text::summary(files),
        ReportFormat::Json => json::document(files),
        ReportFormat::Html if file.errors.is_empty() => html::page(&file, None),
        ReportFormat::Html => String::new(),
    })?;
    Ok(file.status(settings.strict))
}

fn keep_only(file: &mut FileReport, name: &str) -> Result<()> {
    let names = || file.units.iter().map(|unit| unit.name.as_str());
    if !names().any(|known| known == name) {
        let help = guess_or(name, names(), "`statproof check` lists those that it has");
        bail!("{} has no function `{name}` with a contract or a test; {help}", file.source.path);
    }
    file.units.retain(|unit| unit.name == name);
    Ok(())
}

/// Scripts are named `UNIT-LINE-CLAIM-CONDITION.smt2`; the line keeps units of one name apart.
fn write_side_conditions(file: &FileReport, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    let mut written = 0;
    for unit in &file.units {
        let name: String = unit.name.chars().filter(|&letter| letter.is_alphanumeric() || letter == '_').collect();
        let line = file.source.line(unit.span.start) + 1;
        let claims = unit.claims.iter().map(|claim| &claim.side_conditions);
        for (claim, scripts) in (1..).zip(claims.chain(unit.obligations.iter().map(|row| &row.scripts))) {
            for (condition, script) in (1..).zip(scripts) {
                std::fs::write(folder.join(format!("{name}-{line}-{claim}-{condition}.smt2")), script)?;
                written += 1;
            }
        }
    }
    output::complain(&format!("side conditions written to {}: {written}\n", folder.display()));
    Ok(())
}

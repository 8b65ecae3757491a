//! `statproof explain`.

use anyhow::{Context, Result};
use statproof_catalogue::{explain, explained};
use statproof_report::{Rule, Status, terms};

use crate::output;
use crate::suggestion::guess_or;

pub fn run(name: Option<&str>) -> Result<Status> {
    output::print(&name.map_or_else(|| Ok(index()), page)?)?;
    Ok(Status::Fine)
}

fn rules() -> impl Iterator<Item = (&'static str, &'static str)> {
    Rule::ALL.iter().map(|rule| (rule.name(), rule.summary()))
}

fn page(name: &str) -> Result<String> {
    let rule = Rule::named(name).map(|rule| format!("# {name}\n\n{}", rule.manual()));
    let term = || terms::meaning_of(name).map(|meaning| format!("# {name}\n\n{meaning}\n"));
    rule.or_else(|| explain(name)).or_else(term).with_context(|| {
        let known = rules().chain(explained()).map(|(name, _)| name);
        format!("there is no rule or test `{name}`; {}", guess_or(name, known, "`statproof explain` lists them"))
    })
}

fn index() -> String {
    let width = rules().chain(explained()).map(|(name, _)| name.len()).max().unwrap_or_default();
    let line = |(name, summary)| format!("  {name:<width$}  {summary}\n");
    let (rules, tests): (String, String) = (rules().map(line).collect(), explained().map(line).collect());
    format!("Rules:\n{rules}\nTests and procedures:\n{tests}")
}

//! `statproof explain`.

use anyhow::{Result, bail};
use statproof_catalogue::{explain, explained};
use statproof_report::{Rule, Status};

use crate::output;
use crate::suggestion::did_you_mean;

pub fn run(name: Option<&str>) -> Result<Status> {
    output::print(&name.map_or_else(|| Ok(index()), page)?)?;
    Ok(Status::Fine)
}

fn page(name: &str) -> Result<String> {
    if let Some(rule) = Rule::named(name) {
        return Ok(format!("# {name}\n\n{}", rule.manual()));
    }
    if let Some(page) = explain(name) {
        return Ok(page);
    }
    let guess = did_you_mean(name, Rule::ALL.iter().map(|rule| rule.name()).chain(explained().map(|(name, _)| name)));
    bail!("there is no rule or test `{name}`; {}", guess.as_deref().unwrap_or("`statproof explain` lists them"))
}

fn index() -> String {
    let rules: String = Rule::ALL.iter().map(|rule| format!("  {:<20}{}\n", rule.name(), rule.summary())).collect();
    let tests: String = explained().map(|(name, title)| format!("  {name:<26}{title}\n")).collect();
    format!("Rules:\n{rules}\nTests and procedures:\n{tests}")
}

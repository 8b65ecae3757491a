//! `statproof explain`.

use anyhow::{Result, bail};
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
    let guess = did_you_mean(name, Rule::ALL.iter().map(|rule| rule.name()));
    bail!("there is no rule or test `{name}`; {}", guess.as_deref().unwrap_or("`statproof explain` lists them"))
}

fn index() -> String {
    let rules: String = Rule::ALL.iter().map(|rule| format!("  {:<20}{}\n", rule.name(), rule.summary())).collect();
    format!("Rules:\n{rules}")
}

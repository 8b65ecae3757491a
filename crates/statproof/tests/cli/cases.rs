//! Runs every file under `tests/cases` against its `expect` comments. `tests/cases/README.md` gives the format.

use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;
use serde_json::Value;

use crate::project::{Project, items, repository};

/// A whole comment line, or in a notebook one line of a cell's source.
static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*(?:(?:#|\(\*) expect([ -].*?)(?: \*\))?\r?$|"\# expect([ -].*?)\\n")"#).unwrap()
});

static VERDICT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^ (\S+): ([a-z|]+)(?: ([a-z|-]+))?").unwrap());

#[derive(Default)]
struct Case {
    path: String,
    options: String,
    status: Option<i32>,
    /// Unit, outcome and rules.
    verdicts: Vec<[String; 3]>,
    /// With whether the output must hold it.
    texts: Vec<(String, bool)>,
}

impl Case {
    fn read(path: &str, text: &str) -> Option<Self> {
        let mut case = Self { path: path.into(), ..Self::default() };
        for found in COMMENT.captures_iter(text) {
            let line = found.get(1).or(found.get(2)).unwrap().as_str();
            match line.split_once(": ") {
                Some(("-options", options)) => case.options += &format!(" {options}"),
                Some(("-status", status)) => case.status = Some(status.parse().expect(path)),
                Some(("-text", text)) => case.texts.push((text.into(), true)),
                Some(("-no-text", text)) => case.texts.push((text.into(), false)),
                _ => {
                    let parts = VERDICT.captures(line).unwrap_or_else(|| panic!("{path}: cannot read `expect{line}`"));
                    case.verdicts.push([1, 2, 3].map(|part| parts.get(part).map_or("", |part| part.as_str()).into()));
                }
            }
        }
        COMMENT.is_match(text).then_some(case)
    }

    fn failures(&self, project: &Project) -> Vec<String> {
        let Self { path, options, .. } = self;
        let outcome = project.run(&format!("check --format json {options} {path}"));
        let status = outcome.status.unwrap_or(-1);
        if !self.status.map_or(matches!(status, 0 | 1), |expected| expected == status) {
            return vec![format!("{path}: exit status {status}\n{}", outcome.stderr)];
        }
        let report = outcome.json();
        let mut failures = Vec::new();
        for [name, expected, rules] in &self.verdicts {
            let units = items(&report["files"][0]["units"]).iter();
            let units: Vec<_> = units.filter(|unit| name == "*" || unit["name"] == **name).collect();
            if !meets(&units, expected, rules) {
                let verdicts: Vec<_> = units.iter().map(|unit| word(&unit["verdict"])).collect();
                let findings: String = raised(&units)
                    .map(|finding| format!("\n    {}: {}", word(&finding["rule"]), word(&finding["message"])))
                    .collect();
                failures.push(format!("{path} {name}: expected {expected} {rules}, got {verdicts:?}{findings}"));
            }
        }
        // Always rendered, so that every case also exercises the text format.
        let shown = project.run(&format!("check {options} {path}"));
        if shown.status != outcome.status {
            failures
                .push(format!("{path}: exit status {:?} as text, {status} as JSON\n{}", shown.status, shown.stderr));
        }
        for (text, wanted) in self.texts.iter().filter(|(text, wanted)| shown.says(text) != *wanted) {
            let fault = if *wanted { "lacks" } else { "holds" };
            failures.push(format!("{path}: the output {fault} `{text}`\n{}{}", shown.stdout, shown.stderr));
        }
        failures
    }
}

fn word(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Errors and warnings.
fn raised<'a>(units: &'a [&Value]) -> impl Iterator<Item = &'a Value> {
    units.iter().flat_map(|unit| items(&unit["findings"])).filter(|finding| finding["severity"] != "note")
}

fn meets(units: &[&Value], expected: &str, rules: &str) -> bool {
    let one_of = |choices: &str, value: &Value| choices.split('|').any(|choice| value == choice);
    let all_are = |verdicts| units.iter().all(|unit| one_of(verdicts, &unit["verdict"]));
    let flagged = raised(units).next().is_some();
    !units.is_empty()
        && (rules.is_empty() || raised(units).any(|finding| one_of(rules, &finding["rule"])))
        && match expected {
            "clean" => !flagged && all_are("verified|conditional"),
            "flagged" => flagged,
            verdicts => all_are(verdicts),
        }
}

#[test]
fn every_case_meets_its_expectations() {
    let root = repository().join("tests/cases");
    let only = std::env::var("CASES").unwrap_or_default();
    let project = Project::new(&[]);
    let mut cases = Vec::new();
    for entry in ignore::WalkBuilder::new(&root).sort_by_file_name(Ord::cmp).build().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        if entry.path().is_file() && !path.ends_with(".md") {
            let text = std::fs::read_to_string(entry.path()).expect(path);
            let blank = |found: &regex::Captures| if found.get(2).is_some() { r#""\n""# } else { "" };
            project.write(path, &*COMMENT.replace_all(&text, blank));
            cases.extend(Case::read(path, &text).filter(|_| path.contains(&only)));
        }
    }
    assert!(!cases.is_empty(), "no case has `{only}` in its path");
    let failures: Vec<_> = cases.par_iter().flat_map(|case| case.failures(&project)).collect();
    assert!(failures.is_empty(), "{}\n{} failures in {} files", failures.join("\n"), failures.len(), cases.len());
}

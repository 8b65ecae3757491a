//! `statproof explain`, and the pages of the rules.

use statproof_report::Rule;

use crate::project::{Project, items, repository};

#[test]
fn rules_and_tests_are_listed_and_explained() {
    let project = Project::new(&[]);
    project.run("explain").expect(0, &["optional-stopping", "Welch"]);
    project.run("explain selection").expect(0, &["# selection", "Wrong:", "Right:"]);
    project.run("explain scipy.stats.ttest_ind").expect(0, &["Student", "Welch", "Needs:"]);
    project.run("explain sampled").expect(0, &["independent draws"]);
    project.run("explain selction").expect(2, &["did you mean `selection`?"]);
}

#[test]
fn each_rules_first_example_breaks_it_and_the_second_is_clean() {
    let mut failures = Vec::new();
    // The order of cells cannot be shown in a script.
    for rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::OutOfOrder) {
        let blocks = rule.manual().split("```python\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let [wrong, right] = blocks.collect::<Vec<_>>()[..] else { panic!("{} needs two examples", rule.name()) };
        let project = Project::new(&[("wrong.py", wrong), ("right.py", right)]);
        let (wrong, right) = (project.run("check wrong.py"), project.run("check --format json right.py"));
        if !wrong.says(&format!("[{}]", rule.name())) {
            failures.push(format!("{}, wrong example:\n{}{}", rule.name(), wrong.stdout, wrong.stderr));
        }
        let report = right.json();
        let units = items(&report["files"][0]["units"]);
        let mut findings = units.iter().flat_map(|unit| items(&unit["findings"]));
        if units.is_empty() || findings.any(|found| found["severity"] != "note" || found["rule"] == rule.name()) {
            let shown = project.run("check right.py");
            failures.push(format!("{}, right example:\n{}{}", rule.name(), shown.stdout, shown.stderr));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_page_of_rules_is_current() {
    let mut page = String::from(
        "# Rules\n\nEvery finding carries one of these rules; `statproof explain RULE` prints its section. This page is \
         generated from\n`crates/report/rules/`, and the tests run its examples.\n\n| Rule | Detects |\n|---|---|\n",
    );
    page.extend(Rule::ALL.iter().map(|rule| format!("| [`{0}`](#{0}) | {1} |\n", rule.name(), rule.summary())));
    page.extend(Rule::ALL.iter().map(|rule| format!("\n## {}\n\n{}", rule.name(), rule.manual())));
    let path = repository().join("docs/rules.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let current = std::fs::read_to_string(path).unwrap() == page;
    assert!(current, "docs/rules.md is stale: run `UPDATE_DOCS=1 cargo test -p statproof page_of_rules`");
}

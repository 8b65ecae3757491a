//! `#@ allow`.

use crate::project::{Project, sample};

fn with_comment(name: &str, above: &str, comment: &str) -> Project {
    Project::new(&[("a.py", &sample(name).replace(above, &format!("{comment}\n{above}")))])
}

#[test]
fn an_allowed_finding_is_silenced_and_its_reason_is_listed() {
    let project = with_comment("screen.py", "for gene", r#"#@ allow multiplicity because "hits are retested""#);
    let outcome = project.run("check");
    outcome.expect(0, &["conditional <module>", r#"allow multiplicity because "hits are retested""#]);
    assert!(!outcome.says("error"));
}

#[test]
fn another_rule_or_another_statement_silences_nothing() {
    with_comment("screen.py", "for gene", r#"#@ allow retest because "no""#)
        .run("check")
        .expect(1, &["[multiplicity]"]);
    with_comment("screen.py", "df = ", r#"#@ allow multiplicity because "no""#)
        .run("check")
        .expect(1, &["[multiplicity]"]);
}

#[test]
fn a_contract_is_never_allowed_through() {
    let project = with_comment("pooled.py", "    return", r#"    #@ allow missing-assumption because "trust me""#);
    project.write("statproof.toml", r#"allow = ["missing-assumption"]"#);
    project.run("check").expect(1, &["refuted compare", "in plain code only"]);
}

#[test]
fn a_mistyped_rule_is_an_error_with_a_suggestion() {
    let project = with_comment("screen.py", "for gene", r#"#@ allow multiplicty because "hits are retested""#);
    project.run("check").expect(2, &["a.py:6:10", "no rule `multiplicty`", "did you mean `multiplicity`?"]);
}

//! What `check` prints, and its exit status.

use std::process::Stdio;

use serde_json::json;

use crate::project::{BINARY, Outcome, Project, notebook, sample};

#[test]
fn a_finding_shows_the_source_line_and_a_fix() {
    let shown =
        ["error[missing-assumption]", "--> pooled.py:10:12", "return stats.ttest_ind(a, b).pvalue", "^^^", "fix:"];
    Project::of_samples(&["pooled.py"]).run("check pooled.py").expect(1, &shown).expect(1, &["refuted compare"]);
}

#[test]
fn json_has_the_documented_fields() {
    let report = Project::of_samples(&["pooled.py"]).run("check --format json pooled.py").expect(1, &[]).json();
    assert_eq!((&report["version"], &report["files"][0]["path"]), (&json!(1), &json!("pooled.py")));
    let unit = &report["files"][0]["units"][0];
    assert_eq!(json!([unit["name"], unit["line"], unit["verdict"]]), json!(["compare", 9, "refuted"]));
    let found = &unit["findings"][0];
    assert_eq!(
        json!([found["rule"], found["severity"], found["line"], found["column"], found["cell"]]),
        json!(["missing-assumption", "error", 10, 12, null])
    );
    assert!(found["message"].is_string() && found["fix"].is_string() && unit["assumptions"].is_array());
}

#[test]
fn only_strict_fails_a_conditional_unit() {
    let project = Project::of_samples(&["single.py", "doses.py"]);
    project.run("check single.py").expect(0, &["conditional <module>", "assumes"]);
    project.run("check --strict single.py").expect(1, &[]);
    project.run("check --strict doses.py").expect(0, &["verified any_dose"]);
}

#[test]
fn an_unknown_contract_fails() {
    let hidden = sample("doses.py").replace("2 * min(p_low, p_high)", "stats.not_known(p_low, p_high)");
    Project::new(&[("a.py", &hidden)]).run("check a.py").expect(1, &["unknown any_dose", "warning[unsupported]"]);
}

#[test]
fn the_published_rules_are_announced() {
    let project = Project::of_samples(&["doses.py"]);
    assert!(project.run("check --calculus statwhy doses.py").says("do not bound the error rate"));
    assert!(!project.run("check doses.py").says("statwhy"));
    assert_eq!(project.run("check --calculus statwhy --format json").json()["files"][0]["calculus"], "statwhy");
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let project = Project::of_samples(&["pooled.py"]);
    let plain = project.run("check pooled.py").stdout;
    project.write("pooled.py", format!("\u{feff}{}", sample("pooled.py").replace('\n', "\r\n")));
    assert_eq!(project.run("check pooled.py").expect(1, &[]).stdout, plain);
}

#[test]
fn a_notebooks_findings_name_cell_and_line() {
    let text = sample("pooled.py");
    let project = Project::new(&[("study.ipynb", &notebook(&text.split("\n\n\n").collect::<Vec<_>>()))]);
    project.run("check study.ipynb").expect(1, &["study.ipynb:cell 3:4:12"]);
    let report = project.run("check --format json study.ipynb").json();
    let found = &report["files"][0]["units"][0]["findings"][0];
    assert_eq!(json!([found["cell"], found["line"]]), json!([3, 4]));
    project.run("check --format github study.ipynb").expect(1, &["file=study.ipynb::cell 3, line 4: "]);
}

#[test]
fn cells_that_ran_out_of_order_get_a_note() {
    let in_order = notebook(&sample("single.py").split("\n\n").collect::<Vec<_>>());
    let shuffled = in_order.replace("\"execution_count\": 1", "\"execution_count\": 7");
    let project = Project::new(&[("a.ipynb", &in_order), ("b.ipynb", &shuffled)]);
    assert!(!project.run("check a.ipynb").expect(0, &["conditional"]).says("out-of-order"));
    project.run("check b.ipynb").expect(0, &["note[out-of-order]", "b.ipynb:cell 3:1:1"]);
}

#[test]
fn python_chunks_of_a_document_are_checked_in_place() {
    let document = format!("# Results\n\n```{{python}}\n{}```\n", sample("pooled.py"));
    Project::new(&[("paper.qmd", &document)]).run("check").expect(1, &["paper.qmd:13:12"]);
}

#[test]
fn a_github_annotation_is_one_escaped_line() {
    let outcome = Project::new(&[("a,b.py", &sample("pooled.py"))]).run("check --format github");
    outcome.expect(1, &["::error title=statproof (missing-assumption),file=a%2Cb.py,line=10,col=12,", "%0Afix: "]);
    assert_eq!(outcome.stdout.lines().count(), 1);
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let project = Project::of_samples(&["pooled.py"]);
    let coloured = |variables: &[&str]| {
        Outcome::of(project.command(BINARY).arg("check").envs(variables.iter().map(|name| (name, "1")))).says("\x1b[")
    };
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!coloured(&[]));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    let project = Project::of_samples(&["pooled.py"]);
    for (arguments, status) in [("check", 1), ("proof pooled.py", 1), ("explain", 0), ("completions bash", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = Outcome::of(project.command(BINARY).args(arguments.split(' ')).stdout(Stdio::from(writer)));
        assert_eq!(outcome.expect(status, &[]).stderr, "");
    }
}

#[test]
fn bash_completes_an_option() {
    let project = Project::new(&[]);
    project.write("script", &project.run("completions bash").expect(0, &[]).stdout);
    let ask = "source ./script; COMP_WORDS=(statproof check --cal); COMP_CWORD=2; _statproof statproof --cal check; echo $COMPREPLY";
    Outcome::of(project.command("bash").args(["-c", ask])).expect(0, &["--calculus"]);
}

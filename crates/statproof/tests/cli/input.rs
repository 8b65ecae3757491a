//! Input that cannot be checked.

use crate::project::Project;

#[test]
fn a_missing_file_is_named_in_text_and_json() {
    let project = Project::new(&[]);
    project.run("check gone.py").expect(2, &["cannot read gone.py", "1 file not checked"]);
    let report = project.run("check --format json gone.py").expect(2, &[]).json();
    assert_eq!(report["files"][0]["path"], "gone.py");
    assert!(report["files"][0]["errors"][0]["message"].as_str().unwrap().contains("cannot read"));
}

#[test]
fn a_file_of_another_kind_is_refused() {
    Project::new(&[("notes.txt", "")]).run("check notes.txt").expect(2, &["cannot tell the language", ".ipynb"]);
}

#[test]
fn bytes_that_are_not_utf8_are_pointed_at() {
    let project = Project::new(&[]);
    project.write("old.py", b"x = 1\nname = 'caf\xe9'\n");
    project.run("check old.py").expect(2, &["not UTF-8", "old.py:2:12"]);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let project = Project::new(&[("data.py", &"#".repeat((8 << 20) + 1))]);
    project.run("check data.py").expect(2, &["data.py is over the limit of 8 MiB"]);
}

#[test]
fn bad_usage_is_status_two() {
    Project::new(&[]).run("check --calculus statwy").expect(2, &["statwhy"]);
}

#[test]
fn a_broken_script_without_tests_is_refused_by_name_and_passed_over_in_a_folder() {
    let project = Project::new(&[("a.py", "x = 1\ndef f(:\n"), ("b.R", "x <- (1 +\n")]);
    project.run("check a.py").expect(2, &["syntax error", "a.py:2"]);
    project.run("check b.R").expect(2, &["not valid R", "b.R:1"]);
    project.run("check").expect(0, &["2 files"]);
}

#[test]
fn slips_on_the_command_line_are_named() {
    let project = Project::of_samples(&["doses.py"]);
    project.run("proof .").expect(2, &[". is a folder"]);
    assert!(project.command("mkfifo").arg("pipe.py").status().unwrap().success());
    project.run("check pipe.py").expect(2, &["not a regular file"]);
    project.run("lsp --stdio").expect(2, &["no editor spoke"]);
    for (value, cause) in [("[1,2", "not valid JSON"), ("1,2,3", "[1,2,3]"), ("book.xlsx:dose", "only CSV")] {
        project.run(&format!("run doses.py --function any_dose --arg low={value}")).expect(2, &["--arg low", cause]);
    }
}

#[test]
fn a_broken_statement_may_start_with_a_wide_character() {
    let code = "from scipy import stats\ndef f(df):\n    for c in df:\n        if stats.shapiro(df[c]).pvalue < 0.05:\n            𝛼 c\n";
    Project::new(&[("a.py", code)]).run("check a.py").expect(0, &["f (a.py:2)"]);
}

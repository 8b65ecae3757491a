//! Which files are checked, and under which settings.

use crate::project::{Project, items, sample};

fn checked(project: &Project, arguments: &str) -> Vec<String> {
    let report = project.run(&format!("check --format json {arguments}")).json();
    items(&report["files"]).iter().map(|file| file["path"].as_str().unwrap().into()).collect()
}

#[test]
fn a_folder_is_walked_in_order_without_what_is_ignored() {
    let files = ["b.py", "a/z.R", "a/y.py", "notes.txt", "scratch/old.py", ".ipynb_checkpoints/b.py", "venv/lib.py"];
    let project = Project::new(&files.map(|name| (name, "")));
    project.write(".gitignore", "scratch/\n");
    assert_eq!(checked(&project, ""), ["a/y.py", "a/z.R", "b.py"]);
    assert_eq!(checked(&project, "scratch/old.py a ./a/y.py"), ["scratch/old.py", "a/y.py", "a/z.R"]);
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let project = Project::of_samples(&["doses.py", "pooled.py"]);
    project.write("broken.py", "#@ requirs sampled(d, A)\ndef f(d): pass\n");
    project.run("check").expect(2, &["broken.py:1:4", "`requires`", "verified any_dose", "refuted compare"]);
    let report = project.run("check --format json").expect(2, &[]).json();
    assert_eq!(report["files"][0]["errors"][0]["line"], 1);
    assert_eq!(report["files"][1]["units"][0]["verdict"], "verified");
}

#[test]
fn excluded_files_are_checked_only_by_name() {
    let project = Project::new(&[("new.py", ""), ("old/a.py", ""), ("statproof.toml", r#"exclude = ["old/"]"#)]);
    assert_eq!(checked(&project, ""), ["new.py"]);
    assert_eq!(checked(&project, "old/a.py"), ["old/a.py"]);
    assert_eq!(checked(&project, "--force-exclude old/a.py new.py"), ["new.py"]);
}

#[test]
fn the_nearest_settings_apply_and_options_override_them() {
    let project = Project::new(&[
        ("pyproject.toml", "[tool.statproof]\nstrict = true\ncalculus = \"statwhy\"\n"),
        ("inherits/pyproject.toml", "[project]\ndependencies = [\"statproof\"]\n"),
        ("inherits/a.py", &sample("single.py")),
        ("own/statproof.toml", r#"allow = ["multiplicity"]"#),
        ("own/a.py", &sample("screen.py")),
    ]);
    project.run("check inherits").expect(1, &["--calculus statwhy"]);
    assert!(!project.run("check inherits --calculus calibrated").expect(1, &["conditional"]).says("statwhy"));
    project.run("check inherits/../own").expect(0, &["allow multiplicity"]);
}

#[test]
fn mistaken_settings_are_refused_with_their_place() {
    for (name, text, cause) in [
        ("statproof.toml", "\nstrcit = true", "unknown field `strcit`"),
        ("statproof.toml", "\nallow = [\"selction\"]", "did you mean `selection`?"),
        ("pyproject.toml", "[tool.statproof]\nsolver = \"yices\"", "`cvc5`"),
    ] {
        Project::new(&[("a.py", ""), (name, text)]).run("check").expect(2, &[name, "line 2", cause]);
    }
}

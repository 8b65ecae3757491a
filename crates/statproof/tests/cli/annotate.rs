//! `statproof annotate`.

use serde_json::Value;

use crate::project::{Outcome, Project, items, notebook, sample};

const R_SCRIPT: &str =
    "a <- scan(\"a.txt\")\nb <- scan(\"b.txt\")\np <- t.test(a, b)$p.value\nif (p < 0.05) print(\"differ\")\n";

fn without_clauses(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.contains("#@ ")).collect()
}

fn annotated(name: &str, text: &str) -> (Project, String) {
    let project = Project::new(&[(name, text)]);
    project.run(&format!("annotate {name} --write")).expect(0, &["clauses drafted"]);
    let new = project.read(name);
    (project, new)
}

#[test]
fn only_comment_lines_are_added_in_every_kind_of_file() {
    let script = sample("single.py");
    for (name, text) in [
        ("a.py", script.clone()),
        ("marked.py", format!("\u{feff}{}", script.replace('\n', "\r\n"))),
        ("a.ipynb", notebook(&script.split("\n\n").collect::<Vec<_>>())),
        ("a.R", R_SCRIPT.into()),
        ("a.Rmd", format!("# Results\n\n```{{r}}\n{R_SCRIPT}```\n\nMore prose.\n")),
    ] {
        let (project, new) = annotated(name, &text);
        assert!(new.contains("#@ population ") && new.contains("#@ assume sampled("), "{new}");
        assert_eq!(without_clauses(&new), text);
        assert!(!text.contains('\r') || new.split_inclusive('\n').all(|line| line.ends_with("\r\n")));
        project.run("check").expect(0, &["conditional <module>"]);
    }
}

#[test]
fn a_draft_verifies_once_every_guess_has_a_reason() {
    let (project, new) = annotated("a.py", &sample("single.py"));
    project.run("annotate a.py --write").expect(0, &["nothing to draft"]);
    project.write("a.py", new.replacen("TODO", "by design", 1));
    project.run("check").expect(0, &["conditional <module>"]);
    project.write("a.py", new.replace("TODO", "by design"));
    project.run("check").expect(0, &["verified <module>"]);
}

#[test]
fn the_diff_applies_and_leaves_the_file_alone() {
    let project = Project::of_samples(&["single.py"]);
    project.write("draft.diff", &project.run("annotate single.py").expect(0, &["+#@ assume"]).stdout);
    assert_eq!(project.read("single.py"), sample("single.py"));
    Outcome::of(project.command("git").args(["apply", "-p0", "draft.diff"])).expect(0, &[]);
    assert_eq!(project.read("single.py"), annotated("single.py", &sample("single.py")).1);
}

#[test]
fn a_cell_that_is_one_text_stays_one_text() {
    let mut stored: Value = serde_json::from_str(&notebook(&[""])).unwrap();
    stored["cells"][1]["source"] = sample("single.py").into();
    let new: Value = serde_json::from_str(&annotated("a.ipynb", &stored.to_string()).1).unwrap();
    assert_eq!(items(&new["cells"])[1]["source"], annotated("a.py", &sample("single.py")).1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::of_samples(&["single.py"]);
    std::fs::set_permissions(project.path("single.py"), PermissionsExt::from_mode(0o750)).unwrap();
    symlink("single.py", project.path("link.py")).unwrap();
    project.run("annotate link.py --write").expect(0, &[]);
    assert!(project.path("link.py").is_symlink() && project.read("single.py").contains("#@ assume"));
    assert_eq!(project.path("single.py").metadata().unwrap().permissions().mode() & 0o777, 0o750);
    assert_eq!(project.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_file_in_another_encoding_is_left_alone() {
    let (project, latin) = (Project::new(&[]), [b"# caf\xe9\n", R_SCRIPT.as_bytes()].concat());
    project.write("a.R", &latin);
    project.run("annotate a.R --write").expect(2, &["not UTF-8"]);
    assert_eq!(std::fs::read(project.path("a.R")).unwrap(), latin);
}

#[test]
fn a_claim_follows_a_last_line_that_has_no_line_break() {
    let cell = "from scipy import stats\nx = [1.5, 2.5, 4.0, 3.5]\nstats.ttest_1samp(x, 0)";
    let mut stored: Value = serde_json::from_str(&notebook(&["", "print(1)"])).unwrap();
    stored["cells"][1]["source"] = cell.into();
    let (project, new) = annotated("a.ipynb", &stored.to_string());
    let source = serde_json::from_str::<Value>(&new).unwrap()["cells"][1]["source"].to_string();
    assert!(source.ends_with("(x, 0)\\n#@ claim belief(mean(X) != 0, stats.ttest_1samp(x, 0).pvalue)\""), "{source}");
    project.write("a.ipynb", new.replace("TODO", "by design"));
    project.run("check").expect(0, &["verified <module>"]);
}

#[test]
fn a_result_that_a_chunk_prints_is_claimed_in_that_chunk() {
    let report = "```{r}\nd <- read.csv('a.csv')\nt.test(y ~ g, d)\n```\n\nIt was `r t.test(y ~ g, d)$p.value`.\n";
    let (project, new) = annotated("a.Rmd", report);
    assert!(new.contains("$p.value))\n```\n") && without_clauses(&new) == report, "{new}");
    project.write("a.Rmd", new.replace("TODO", "by design"));
    project.run("check").expect(0, &["verified <module>"]);
}

#[test]
fn a_call_that_a_claim_repeats_is_one_test_in_a_run() {
    let (project, _) = annotated("a.R", "x <- c(1.5, 2.5, 4, 3.5, 2)\nt.test(x, mu = 1)\n");
    let run: Value = serde_json::from_str(&project.run("run a.R --format json").expect(0, &[]).stdout).unwrap();
    assert_eq!(items(&run["history"]).len(), 1);
}

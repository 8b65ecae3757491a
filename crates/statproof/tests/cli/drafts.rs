//! What `statproof annotate` drafts for the analyses in `fixtures/drafts`.
//!
//! Each starts at a line `# == title`, and follows the code at the head of its file. A line `# holds: TEXT` or
//! `# lacks: TEXT` speaks of the draft, and `# says: TEXT` of what `annotate` prints.

use crate::project::Project;

/// Drafts each analysis, gives the reasons, and holds what `check` said before and says after against `is_right`.
fn try_each(name: &str, all: &str, is_right: impl Fn(&str, &str) -> bool) {
    let mut parts = all.split("# == ");
    let head = parts.next().unwrap();
    let mut failures = String::new();
    for (title, analysis) in parts.map(|part| part.split_once('\n').unwrap()) {
        let marked = |mark: &'static str| analysis.lines().filter_map(move |line| line.strip_prefix(mark));
        let code: String = analysis.split_inclusive('\n').filter(|line| !line.starts_with("# ")).collect();
        let project = Project::new(&[(name, &format!("{head}{code}"))]);
        let (before, annotate) = (project.run("check").stdout, format!("annotate {name} --write"));
        let (said, draft) = (project.run(&annotate), project.read(name));
        let is_settled = project.run(&annotate).says("nothing to draft");
        project.write(name, draft.replace("TODO", "by design"));
        let after = project.run("check").stdout;
        let is_as_marked = marked("# holds: ").all(|text| draft.contains(text))
            && !marked("# lacks: ").any(|text| draft.contains(text))
            && marked("# says: ").all(|text| said.says(text));
        if !(is_as_marked && is_settled && project.run(&annotate).says("nothing to draft") && is_right(&before, &after))
        {
            failures += &format!("\n== {title}\n{draft}{}{after}", said.stderr);
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

fn is_verified(_: &str, after: &str) -> bool {
    after.trim_end().ends_with(" verified") && !after.contains("conditional")
}

fn is_refuted_as_a_family(_: &str, after: &str) -> bool {
    after.contains("error[multiplicity]") && after.contains("adjust them all together") && after.ends_with("1 error\n")
}

/// The same findings and verdicts, wherever they now stand.
fn is_unchanged(before: &str, after: &str) -> bool {
    let outline = |report: &str| {
        let heads = report.lines().filter_map(|line| line.split([':', '(']).next());
        let starts = ["error", "warning", "verified", "refuted", "conditional", "unknown"];
        heads.filter(|head| starts.iter().any(|it| head.starts_with(it))).collect::<Vec<_>>().join("\n")
    };
    outline(before) == outline(after)
}

#[test]
fn sound_python_verifies() {
    try_each("a.py", include_str!("fixtures/drafts/sound_py.txt"), is_verified);
}

#[test]
fn sound_r_verifies() {
    try_each("a.R", include_str!("fixtures/drafts/sound_r.txt"), is_verified);
}

#[test]
fn python_that_would_not_verify_keeps_its_findings() {
    try_each("a.py", include_str!("fixtures/drafts/unclaimed_py.txt"), is_unchanged);
}

#[test]
fn r_that_would_not_verify_keeps_its_findings() {
    try_each("a.R", include_str!("fixtures/drafts/unclaimed_r.txt"), is_unchanged);
}

#[test]
fn an_uncorrected_family_is_claimed_whole() {
    try_each("a.py", include_str!("fixtures/drafts/families_py.txt"), is_refuted_as_a_family);
    try_each("a.R", include_str!("fixtures/drafts/families_r.txt"), is_refuted_as_a_family);
}

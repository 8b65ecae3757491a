//! `statproof annotate`.

use serde_json::Value;

use crate::project::{Outcome, Project, items, notebook, sample};

const R_SCRIPT: &str =
    "a <- scan(\"a.txt\")\nb <- scan(\"b.txt\")\np <- t.test(a, b)$p.value\nif (p < 0.05) print(\"differ\")\n";

const DECISION: &str = "if p < 0.05:\n    print(p)\n";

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

const TABLE: &str = "import pandas as pd\nfrom scipy import stats\nfrom statsmodels.stats.multitest import multipletests\n\n\
                     df = pd.read_csv('trial.csv')\n";

#[test]
fn common_analyses_get_drafts_that_verify() {
    let two_outcomes = "a, b = df[df.arm == 'a'], df[df.arm == 'b']\n\
                        p = stats.mannwhitneyu(a.x, b.x).pvalue\nq = stats.mannwhitneyu(a.y, b.y).pvalue\n";
    let programs = [
        (
            "ensures belief(",
            "a.py",
            "def change(before, after):\n    return stats.ttest_rel(before, after).pvalue\n".into(),
        ),
        (
            "by=",
            "a.py",
            "p = stats.f_oneway(*[g.y for _, g in df.groupby('arm')]).pvalue\nif p < 0.05:\n    print(p)\n".into(),
        ),
        (", 0.05)", "a.py", format!("{two_outcomes}if p < 0.025:\n    print('x')\nif q < 0.025:\n    print('y')\n")),
        (
            "familywise(holm)",
            "a.py",
            format!("{two_outcomes}holm = multipletests([p, q], method='holm')[1]\nprint(holm)\n"),
        ),
        (
            "for c in df.columns)",
            "a.py",
            "ps = [stats.wilcoxon(df[c]).pvalue for c in df.columns]\nholm = multipletests(ps, method='holm')[1]\nprint(holm)\n"
                .into(),
        ),
        (
            "in enumerate(arms))",
            "a.py",
            "def each(arms, control):\n    ps = [stats.ttest_ind(x, control).pvalue for x in arms]\n    \
             return multipletests(ps, method='holm')[1]\n"
                .into(),
        ),
        ("Bernoulli(", "a.py", format!("p = stats.binomtest(df.won.sum(), len(df.won)).pvalue\n{DECISION}")),
        ("paired(", "a.py", format!("p = stats.fisher_exact(pd.crosstab(df.arm, df.won)).pvalue\n{DECISION}")),
        ("Rows, ", "a.py", format!("t = [[30, 10], [20, 25]]\np = stats.chi2_contingency(t).pvalue\n{DECISION}")),
        ("familywise([p])", "a.py", format!("p = stats.chisquare(df.face.value_counts()).pvalue\n{DECISION}")),
        (
            "by=",
            "a.R",
            "d <- read.csv('trial.csv')\nr <- t.test(y ~ arm, data = d)\nif (r$p.value < 0.05) print('differ')\n"
                .into(),
        ),
    ];
    let failures = programs.map(|(clause, name, code): (_, _, String)| {
        let project = Project::new(&[(name, &if name == "a.py" { format!("{TABLE}{code}") } else { code })]);
        project.run(&format!("annotate {name} --write"));
        let draft = project.read(name);
        project.write(name, draft.replace("TODO", "by design"));
        let outcome = project.run("check");
        if draft.contains(clause) && outcome.says(": 1 verified") { String::new() } else { draft + &outcome.stdout }
    });
    assert!(failures.concat().is_empty(), "{}", failures.concat());
}

#[test]
fn a_draft_never_hides_a_fault() {
    let (project, new) = annotated("a.py", &sample("screen.py"));
    project.write("a.py", new.replace("TODO", "by design"));
    project.run("check").expect(1, &["error[multiplicity]"]);
}

#[test]
fn a_file_in_another_encoding_is_left_alone() {
    let (project, latin) = (Project::new(&[]), [b"# caf\xe9\n", R_SCRIPT.as_bytes()].concat());
    project.write("a.R", &latin);
    project.run("annotate a.R --write").expect(2, &["not UTF-8"]);
    assert_eq!(std::fs::read(project.path("a.R")).unwrap(), latin);
}

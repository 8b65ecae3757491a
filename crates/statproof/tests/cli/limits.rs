//! Huge and cut-off input ends in a verdict or a refusal, within 4 GB of address space.

use crate::project::{BINARY, Outcome, Project, notebook, sample};

fn capped(project: &Project) -> Outcome {
    Outcome::of(project.command("bash").args(["-c", "ulimit -v 4000000 -t 120; exec \"$0\" check", BINARY]))
}

#[test]
fn extreme_programs_end_cleanly() {
    let in_function = |code: &str| sample("doses.py").replace("    return", &format!("{code}\n    return"));
    let nested = format!("{}1{}", "(".repeat(50_000), ")".repeat(50_000));
    let sum = vec!["1"; 300_000].join(" + ");
    let branches: String = (0..200).map(|step| format!("    if low[{step}] > 0:\n        count = {step}\n")).collect();
    let programs = [
        ("nested.py", in_function(&format!("    x = {nested}"))),
        ("lists.py", in_function(&format!("    x = {}{}", "[".repeat(1_900), "]".repeat(1_900)))),
        ("sum.py", in_function(&format!("    x = {sum}"))),
        ("loop.py", in_function("    for i in range(10**12):\n        x = i")),
        ("branches.py", in_function(&branches)),
        ("nested.R", format!("x <- {nested}\nt.test(x)\n")),
        ("sum.R", format!("x <- {sum}\nt.test(x)\n")),
        ("nested.ml", format!("let x = {nested}\n")),
        ("sum.mlw", format!("module M let x = {sum} end\n")),
    ];
    for (name, text) in programs {
        // A second file makes the run parallel.
        let outcome = capped(&Project::new(&[("a.py", &sample("doses.py")), (name, &text)]));
        assert!(
            matches!(outcome.status, Some(0..=2)) && !outcome.says("bug in statproof"),
            "{name}: {:?}",
            outcome.status
        );
        assert!(outcome.says("verified any_dose (a.py"), "{name}");
    }
}

#[test]
fn no_claim_is_tried_past_the_limit_of_work() {
    let study = |steps: usize| {
        let deep = "y = abs(y) - 1\n".repeat(steps);
        let code = format!(
            "from scipy import stats\n#@ population A = Normal(mu, v)\nx = load()\n#@ assume sampled(x, A)\n\
             p = stats.ttest_1samp(x, 0).pvalue\n#@ claim belief(mean(A) != 0, p)\ny = x[0]\n{deep}"
        );
        Project::new(&[("a.py", &code)]).run("proof a.py")
    };
    study(1).expect(0, &["verified", "belief(mean(A) != 0, p)"]);
    // A term that is too deep uses up the work at once.
    assert!(!study(12_000).expect(1, &["unknown", "more work than the limit"]).says("belief(mean(A) != 0, p)"));
}

#[test]
fn unfinished_input_is_refused_with_its_place() {
    let whole = notebook(&[&sample("doses.py")]);
    for (name, text, cause) in [
        ("cut.ipynb", &whole[..whole.len() / 2], "cut off"),
        ("circle.py", "#@ define a = b\n#@ define b = a\n", "`a`"),
        ("comment.ml", "let x = 1\n(* never closed\n", "comment"),
    ] {
        capped(&Project::new(&[(name, text)])).expect(2, &[&format!("--> {name}:"), cause]);
    }
}

#[test]
fn only_functions_that_can_reach_a_test_are_simulated() {
    let code = "from scipy.stats import ttest_1samp as tested\ndef endless(n):\n    while True:\n        print(n)\n\
                def inner(x):\n    return tested(x, 0).pvalue\ndef outer(x):\n    return inner(x)\n";
    let outcome = Project::new(&[("a.py", code)]).run("test a.py --replications 100");
    assert!(!outcome.expect(0, &["passed inner", "passed outer"]).says("endless"));
}

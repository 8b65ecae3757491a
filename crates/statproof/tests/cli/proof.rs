//! `statproof proof`.

use serde_json::Value;

use crate::project::{Outcome, Project, items};

#[test]
fn the_table_of_claims_comes_before_the_tree() {
    let outcome = Project::of_samples(&["doses.py"]).run("proof doses.py");
    outcome.expect(0, &["verified any_dose"]);
    let order =
        ["Claim", "Student's t-test", "population Low = Normal(mu_low, var)", "patients were randomised", "└── "]
            .map(|text| outcome.stdout.find(text));
    assert!(order[0].is_some() && order.is_sorted(), "{}", outcome.stdout);
}

#[test]
fn the_derivation_in_json_reaches_both_tests() {
    fn lines_of_tests(step: &Value) -> Vec<u64> {
        let own = step["line"].as_u64().filter(|_| step["rule"].as_str().unwrap().eq_ignore_ascii_case("test"));
        own.into_iter().chain(items(&step["premises"]).iter().flat_map(lines_of_tests)).collect()
    }
    let report = Project::of_samples(&["doses.py"]).run("proof --format json doses.py").expect(0, &[]).json();
    let claim = &report["files"][0]["units"][0]["claims"][0];
    assert_eq!(claim["proved"], true);
    assert_eq!(lines_of_tests(&claim["derivation"]), [12, 13]);
}

#[test]
fn a_refuted_claim_has_findings_and_no_tree() {
    let outcome = Project::of_samples(&["pooled.py"]).run("proof pooled.py");
    assert!(!outcome.expect(1, &["not proved", "error[missing-assumption]"]).says("└── "));
}

#[test]
fn one_function_can_be_picked() {
    let project = Project::of_samples(&["doses.py"]);
    project.run("proof doses.py --function any_dose").expect(0, &["verified any_dose"]);
    project.run("proof doses.py --function any_does").expect(2, &["did you mean `any_dose`?"]);
}

#[test]
fn z3_and_cvc5_confirm_the_side_conditions() {
    let project = Project::of_samples(&["doses.py"]);
    project.run("proof doses.py --solver none --smtlib goals").expect(0, &[]);
    let scripts: Vec<_> = project.path("goals").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        for solver in ["z3", "cvc5"] {
            let answer = Outcome::of(project.command(solver).arg(&script)).stdout;
            assert_eq!(answer.trim(), "unsat", "{solver} on {}", std::fs::read_to_string(&script).unwrap());
        }
    }
}

#[test]
fn a_column_that_chooses_rows_is_listed_as_complete_unless_that_is_checked() {
    let listed = "no value is missing in what chooses the rows";
    let proof = |rows: &str| {
        let code = format!(
            "#@ population Y[g] = Normal(mu[g], v)\nd <- read.csv('d.csv')\n#@ assume sampled(d$y, Y, by = d$g)\n\
             p <- t.test(d$y[{rows}])$p.value\n#@ claim belief(mean(Y['a']) != 0, p)\n"
        );
        Project::new(&[("a.R", &code)]).run("proof a.R")
    };
    proof("d$g == 'a'").expect(0, &[&format!("{listed}: d$g")]);
    assert!(!proof("!is.na(d$g) & d$g == 'a'").expect(0, &["verified"]).says(listed));
}

//! The studies in `examples`, the models that `run` fits, and the rules for studies under `test`.

use rayon::prelude::*;
use serde_json::Value;

use crate::project::{BINARY, Outcome, Project, items, repository};

fn in_repository(arguments: &str) -> Outcome {
    Outcome::of(std::process::Command::new(BINARY).current_dir(repository()).args(arguments.split_whitespace()))
}

fn unit<'a>(units: &'a Value, name: &str) -> &'a Value {
    items(units).iter().find(|unit| unit["name"] == name).unwrap_or_else(|| panic!("no {name} in {units}"))
}

#[test]
fn each_study_verifies_runs_and_keeps_its_error_rate() {
    ["trial/trial.py", "experiment/experiment.py", "lab/report.Rmd"].par_iter().for_each(|study| {
        let checked = in_repository(&format!("check examples/{study} --format json")).expect(0, &[]).json();
        assert_eq!(unit(&checked["files"][0]["units"], "<module>")["verdict"], "verified", "{checked:#}");
        let run = in_repository(&format!("run examples/{study} --format json")).expect(0, &[]).json();
        assert!(items(&run["history"]).len() > 3, "{run:#}");
        let tested =
            in_repository(&format!("test examples/{study} --function <module> --replications 8 --format json")).json();
        assert_eq!(tested["units"][0]["outcome"], "passed", "{tested:#}");
        assert!(tested["units"][0]["power"].is_number(), "{tested:#}");
    });
}

#[test]
#[ignore = "takes minutes in a debug build"]
fn each_study_keeps_its_error_rate_in_thousands_of_replications() {
    for study in ["trial/trial.py", "experiment/experiment.py", "lab/report.Rmd"] {
        in_repository(&format!("test examples/{study}")).expect(0, &["1 passed"]);
    }
}

/// 250,000 trials in NumPy give 3.2%, where the primary effect is 2 standard errors.
#[test]
#[ignore = "takes minutes in a debug build"]
fn the_full_level_for_secondaries_after_an_interim_look_is_too_much() {
    let tested = in_repository("test examples/trial/faulty_full_alpha.py --function <module> --format json").json();
    assert_eq!(tested["units"][0]["outcome"], "falsified", "{tested:#}");
    assert!((0.029..0.036).contains(&tested["units"][0]["rate"].as_f64().unwrap()), "{tested:#}");
}

#[test]
fn test_draws_from_each_kind_of_model() {
    let python = "import pandas as pd\nimport statsmodels.formula.api as smf\nfrom statsmodels.stats.anova import AnovaRM\n\
        w = pd.read_csv('doses.csv')\n";
    let cases = [
        ("smf.poisson('n ~ drug + y', w).fit()", "'drug[T.b]'", "fit.pvalues['drug[T.b]']"),
        ("smf.logit('n ~ drug', w).fit()", "'drug[T.b]'", "fit.pvalues['drug[T.b]']"),
        ("AnovaRM(w, 'y', 'id', within=['drug', 'time']).fit()", "'time'", "fit.anova_table['Pr > F']['time']"),
    ];
    cases.par_iter().for_each(|(fit, term, p)| {
        for (factor, outcome) in [(1, "passed"), (8, "falsified")] {
            let claim = format!("#@ claim belief(effect(fit, {term}) != 0, p)");
            let program = format!("{python}fit = {fit}\n#@ assume model(fit)\np = {p} / {factor}\n{claim}\n");
            let project = Project::new(&[("case.py", &program), ("doses.csv", include_str!("fixtures/doses.csv"))]);
            let tested = project.run("test case.py --replications 100 --format json").json();
            assert_eq!(tested["units"][0]["outcome"], outcome, "{fit}: {tested:#}");
        }
    });
}

#[test]
fn test_draws_responses_from_a_linear_model() {
    let command = "test examples/trial/faulty_narrow_intervals.py --function <module> --replications 60 --format json";
    let tested = in_repository(command).json();
    assert_eq!(tested["units"][0]["outcome"], "falsified", "{tested:#}");
}

#[test]
fn each_faulty_twin_is_refuted() {
    for (twin, rule) in [
        ("trial/faulty_full_alpha.py", "optional-stopping"),
        ("trial/faulty_no_sequence.py", "multiplicity"),
        ("trial/faulty_narrow_intervals.py", "not-a-p-value"),
        ("trial/faulty_too_small.py", "broken-contract"),
        ("experiment/faulty_unadjusted.py", "multiplicity"),
        ("experiment/faulty_trimmed.py", "wrong-test"),
        ("lab/faulty_independent_rows.Rmd", "pseudoreplication"),
        ("lab/faulty_raw_screen.Rmd", "multiplicity"),
    ] {
        in_repository(&format!("check examples/{twin}")).expect(1, &["refuted", rule]);
    }
}

#[test]
fn test_agrees_with_check_on_intervals_and_boundaries() {
    let cases = [
        ("intervals.py", "unpacked", "passed"),
        ("intervals.py", "wrong_end", "falsified"),
        ("intervals.py", "equivalent", "passed"),
        ("intervals.py", "one_sided_at_half", "falsified"),
        ("intervals.py", "two_one_sided_tests", "passed"),
        ("intervals.R", "non_inferior", "passed"),
        ("intervals.R", "too_narrow", "falsified"),
        ("looks.py", "pocock", "passed"),
        ("looks.py", "unadjusted", "falsified"),
        ("gatekeeping.py", "parallel_gate", "passed"),
        ("gatekeeping.py", "skips_a_gate", "falsified"),
        ("meta_analysis.py", "weighted", "passed"),
        ("meta_analysis.py", "counted_twice", "falsified"),
    ];
    cases.par_iter().for_each(|(file, function, outcome)| {
        let command =
            format!("test tests/cases/studies/{file} --function {function} --replications 4000 --format json");
        let tested = in_repository(&command).json();
        assert_eq!(tested["units"][0]["outcome"], *outcome, "{file}: {tested:#}");
    });
}

#[test]
fn run_fits_models_and_gives_intervals_as_the_libraries_do() {
    for (language, cases) in
        [("py", include_str!("fixtures/models_py.txt")), ("R", include_str!("fixtures/models_r.txt"))]
    {
        let (start, cases) = cases.split_once("---\n").unwrap();
        let cases: Vec<(&str, &str)> = cases.lines().map(|line| line.split_once(' ').unwrap()).collect();
        let all = cases.iter().map(|case| case.1).collect::<Vec<_>>().join(",\n");
        let program = match language {
            "R" => format!("{start}case <- function() list({all})\n"),
            _ => format!("{start}def case():\n    return [{all}]\n"),
        };
        let project = Project::new(&[(&format!("case.{language}"), &program)]);
        project.write("doses.csv", include_str!("fixtures/doses.csv"));
        for (study, table) in [("trial", "patients.csv"), ("lab", "glucose.csv"), ("experiment", "visitors.csv")] {
            project.write(table, std::fs::read(repository().join("examples").join(study).join(table)).unwrap());
        }
        let report = project.run(&format!("run case.{language} --function case --format json")).json();
        assert_eq!(report["result"].as_array().map(Vec::len), Some(cases.len()), "{}", report["error"]);
        for ((expected, expression), found) in cases.iter().zip(items(&report["result"])) {
            // The libraries stop iterating sooner, and R interpolates its profiles.
            let ratio = found.as_f64().unwrap_or(f64::NAN) / expected.parse::<f64>().unwrap();
            assert!((ratio - 1.0).abs() < 1e-5, "{expression}: {found} is not {expected}");
        }
    }
}

#[test]
fn a_model_with_no_kernel_is_named() {
    for (call, message) in [
        ("smf.mixedlm('y ~ drug', w, groups=w['id']).fit().pvalues['drug[T.b]']", "this `mixedlm`: it fits only"),
        ("grangercausalitytests(w[['y', 'n']], 1)[1][0]['ssr_ftest'][1]", "cannot run"),
    ] {
        let program = format!(
            "import pandas as pd\nimport statsmodels.formula.api as smf\n\
            from statsmodels.tsa.stattools import grangercausalitytests\nw = pd.read_csv('doses.csv')\n\
            if {call} < 0.05:\n    print('found')\n"
        );
        let project = Project::new(&[("case.py", &program), ("doses.csv", include_str!("fixtures/doses.csv"))]);
        project.run("run case.py").expect(2, &[message]);
    }
}

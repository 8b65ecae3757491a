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
            in_repository(&format!("test examples/{study} --function <module> --replications 30 --format json")).json();
        assert_eq!(tested["units"][0]["outcome"], "passed", "{tested:#}");
    });
}

#[test]
fn test_draws_responses_from_a_linear_model() {
    let command = "test examples/trial/faulty_narrow_intervals.py --function <module> --replications 100 --format json";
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

/// The expected values are what statsmodels and R print for the same expressions.
#[test]
fn run_fits_models_as_the_libraries_do() {
    let python = "import pandas as pd\nimport statsmodels.formula.api as smf\n\
        from statsmodels.stats.anova import AnovaRM, anova_lm\nfrom statsmodels.stats.weightstats import ttost_ind\n\
        from statsmodels.stats.contingency_tables import StratifiedTable\n\
        def case():\n    d = pd.read_csv('patients.csv')\n    f = smf.ols('sleep ~ baseline + arm', d).fit()\n    return ";
    let r = "case <- function() {\nd <- read.csv('patients.csv')\nf <- lm(sleep ~ arm * baseline, d)\n";
    let cases = [
        ("py", "f.pvalues['arm[T.new]']", 0.002968078403565123),
        ("py", "f.conf_int().loc['baseline', 1]", 0.03602317487921756),
        ("py", "anova_lm(f)['PR(>F)']['arm']", 0.0025470858321423777),
        ("py", "anova_lm(f, typ=2).loc['baseline', 'PR(>F)']", 0.1746221913194134),
        ("py", "ttost_ind(d.mood[d.arm == 'new'], d.mood[d.arm == 'control'], -1, 1)[0]", 0.3383710299224979),
        (
            "py",
            "AnovaRM(pd.read_csv('glucose.csv'), 'glucose', 'mouse', within=['week']).fit().anova_table['Pr > F']['week']",
            2.707968310653931e-05,
        ),
        (
            "py",
            "smf.logit('bought ~ variant + latency', pd.read_csv('visitors.csv')).fit().pvalues['variant[T.control]']",
            1.2129867027682836e-05,
        ),
        (
            "py",
            "StratifiedTable([[[12, 8], [7, 13]], [[20, 10], [14, 16]]]).test_null_odds().pvalue",
            0.028476996769191243,
        ),
        ("R", "coef(summary(f))['armnew', 4]", 0.792584788005),
        ("R", "confint(f)['armnew', 1]", -1.83791741464),
        ("R", "anova(f)[1, 5]", 0.00262127713928),
        (
            "R",
            "summary(aov(glucose ~ week + Error(mouse/week), read.csv('glucose.csv')))[[2]][[1]][1, 5]",
            2.70796831065e-05,
        ),
    ];
    cases.par_iter().for_each(|(language, expression, expected)| {
        let program =
            if *language == "R" { format!("{r}{expression}\n}}\n") } else { format!("{python}{expression}\n") };
        let project = Project::new(&[(&format!("case.{language}"), &program)]);
        for (study, table) in [("trial", "patients.csv"), ("lab", "glucose.csv"), ("experiment", "visitors.csv")] {
            project.write(table, std::fs::read(repository().join("examples").join(study).join(table)).unwrap());
        }
        let report = project.run(&format!("run case.{language} --function case --format json")).json();
        let found = report["result"].as_f64().unwrap_or(f64::NAN);
        assert!((found / expected - 1.0).abs() < 1e-7, "{expression}: {} {}", report["result"], report["error"]);
    });
}

//! `statproof run` gives the numbers that the real libraries give. fixtures/agreement.py recorded those.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::Value;
use statproof_catalogue::tests;

use crate::project::{Project, items};

fn numbers(value: &Value) -> Vec<f64> {
    value
        .as_array()
        .map_or_else(|| vec![value.as_f64().unwrap_or(f64::NAN)], |items| items.iter().flat_map(numbers).collect())
}

#[test]
fn run_agrees_with_the_libraries_on_every_test_that_python_can_call() {
    let fixture: Value = serde_json::from_str(include_str!("fixtures/agreement.json")).unwrap();
    let run = |case: &Value| {
        let program = format!(
            "{}\ndef case():\n    return {}\n",
            fixture["prelude"].as_str().unwrap(),
            case[0].as_str().unwrap()
        );
        let report = Project::new(&[("case.py", &program)]).run("run case.py --function case --format json").json();
        let (found, expected, tolerance) = (numbers(&report["result"]), numbers(&case[1]), case[2].as_f64().unwrap());
        let close = |(found, expected): (&f64, &f64)| (found - expected).abs() <= tolerance * expected.abs() + 1e-14;
        let agrees = found.len() == expected.len() && found.iter().zip(&expected).all(close);
        ((!agrees).then(|| format!("{case}\n  found {found:?} {}", report["error"])), report)
    };
    let (failures, reports): (Vec<_>, Vec<_>) = items(&fixture["cases"]).par_iter().map(run).unzip();
    assert!(failures.iter().all(Option::is_none), "{}", failures.into_iter().flatten().collect::<Vec<_>>().join("\n"));

    let run: BTreeSet<_> = reports
        .iter()
        .flat_map(|report| items(&report["history"]))
        .map(|test| test["test"].as_str().unwrap())
        .collect();
    let of_scipy = tests().filter(|test| test.spellings.iter().any(|spelling| spelling.paths[0].starts_with("scipy.")));
    assert_eq!(of_scipy.map(|test| test.name).filter(|name| !run.contains(name)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_test_with_a_call_has_a_kernel() {
    let lacking = tests().filter(|test| !test.spellings.is_empty() && !statproof_execute::has_kernel(test));
    assert_eq!(lacking.map(|test| test.name).collect::<Vec<_>>(), [""; 0], "see execute/src/stats/kernels.rs");
}

//! Runs each function of the samples, and compares its value with the one that R gave (see `record.R`).

use serde_json::Value;

fn leaves(value: Value, into: &mut Vec<Value>) {
    match value {
        Value::Array(items) => items.into_iter().for_each(|item| leaves(item, into)),
        Value::Object(fields) => fields.into_iter().for_each(|(_, item)| leaves(item, into)),
        Value::Bool(truth) => into.push(u8::from(truth).into()),
        leaf => into.push(leaf),
    }
}

fn agrees(ours: &Value, theirs: &Value) -> bool {
    match (ours.as_f64(), theirs.as_f64()) {
        (Some(ours), Some(theirs)) => (ours - theirs).abs() <= 1e-6 * theirs.abs(),
        _ => ours == theirs || (theirs.is_null() && ours == "NaN"),
    }
}

fn compare(file: &str, source: &str) {
    let recorded: Value = serde_json::from_str(include_str!("recorded.json")).unwrap();
    let program = statproof_r::lower(source).unwrap();
    let cases = recorded[file].as_object().unwrap();
    assert_eq!(cases.len(), source.lines().filter(|line| line.contains(" <- function() ")).count(), "run record.R");
    let mut failures = Vec::new();
    for (name, value) in cases {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        leaves(value.clone(), &mut theirs);
        match statproof_execute::call(&program, name, &[], 1_000_000) {
            Ok(result) => leaves(result.to_json(), &mut ours),
            Err(fault) => ours.push(format!("{} at `{}`", fault.message, fault.span.text(source)).into()),
        }
        if ours.len() != theirs.len() || !ours.iter().zip(&theirs).all(|(ours, theirs)| agrees(ours, theirs)) {
            failures.push(format!("{name}:\n  ours {}\n  R's  {}", Value::from(ours), Value::from(theirs)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_language_agrees_with_r() {
    compare("language.R", include_str!("samples/language.R"));
}

#[test]
fn the_tests_of_stats_agree_with_r() {
    compare("stats.R", include_str!("samples/stats.R"));
}

#[test]
fn packages_agree_with_r() {
    compare("packages.R", include_str!("samples/packages.R"));
}

#[test]
fn everyday_analyses_agree_with_r() {
    compare("analyses.R", include_str!("samples/analyses.R"));
}

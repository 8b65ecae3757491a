//! Sampling, resampling, streaming summaries and corrections, through the public interface.

mod corrections;
mod distributions;
mod resampling;
mod summaries;

use serde_json::Value;

/// The cases of one section of the file that `generate.py` writes.
fn golden(section: &str) -> Vec<Value> {
    let file: Value = serde_json::from_str(include_str!("golden.json")).unwrap();
    let cases = file[section].as_array().unwrap().clone();
    assert!(!cases.is_empty());
    cases
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64, relative: f64) {
    assert!((found - expected).abs() <= relative * expected.abs(), "found {found:e}, expected {expected:e}");
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: statproof_numerics::Result<T>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

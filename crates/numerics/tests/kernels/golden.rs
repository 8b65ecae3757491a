//! Runs every case of `fixtures/golden.jsonl`, which `fixtures/generate.py` writes.

use std::collections::BTreeMap;

use serde_json::Value;
use statproof_numerics::{Alternative, Result};

use crate::dispatch::Call;

pub struct Case {
    pub row: Value,
    pub samples: Vec<Vec<f64>>,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let mut lines = include_str!("fixtures/golden.jsonl").lines();
        let samples: BTreeMap<String, Vec<f64>> = serde_json::from_str(lines.next().unwrap()).unwrap();
        let case = |line| {
            let row: Value = serde_json::from_str(line).unwrap();
            let names = row["data"].as_str().unwrap_or_default().split_whitespace();
            Self { samples: names.map(|name| samples[name].clone()).collect(), row }
        };
        lines.map(case).collect()
    }

    pub fn test(&self) -> &str {
        self.row["test"].as_str().unwrap()
    }

    /// The kernel's numbers on `samples`, whose origin has moved to `origin`.
    pub fn run(&self, samples: &[Vec<f64>], origin: f64) -> Result<Vec<f64>> {
        let sides = [Alternative::TwoSided, Alternative::Less, Alternative::Greater];
        let sides = &sides[..if self.row["sided"] == true { 3 } else { 1 }];
        let groups: Vec<&[f64]> = samples.iter().map(Vec::as_slice).collect();
        let words: Vec<&str> = self.test().split(' ').collect();
        let run = |&side| Call { words: &words, groups: &groups, side, origin }.run();
        Ok(sides.iter().map(run).collect::<Result<Vec<_>>>()?.concat())
    }

    fn mismatch(&self, origin: f64) -> Option<String> {
        let samples: Vec<Vec<f64>> = self.samples.iter().map(|s| s.iter().map(|x| x + origin).collect()).collect();
        let expected: Vec<f64> = self.row["expect"].as_str().unwrap().split(' ').map(|x| x.parse().unwrap()).collect();
        let tolerance = self.row["tolerance"][0].as_f64().unwrap_or(1e-9);
        let close = |(found, expected): (&f64, &f64)| {
            found == expected || (expected.is_finite() && (found - expected).abs() <= tolerance * expected.abs())
        };
        match self.run(&samples, origin) {
            Ok(found) if found.len() == expected.len() && found.iter().zip(&expected).all(close) => None,
            found => Some(format!("{}\n  found {found:?}", self.row)),
        }
    }
}

fn assert_all_agree(cases: &[Case], origin: f64) {
    let mismatches: Vec<String> = cases.iter().filter_map(|case| case.mismatch(origin)).collect();
    assert!(cases.len() > 100, "only {} cases were read", cases.len());
    assert!(mismatches.is_empty(), "{} of {} cases differ:\n{}", mismatches.len(), cases.len(), mismatches.join("\n"));
}

#[test]
fn kernels_agree_with_the_references() {
    assert_all_agree(&Case::all(), 0.0);
}

#[test]
fn an_offset_of_1e9_changes_nothing() {
    assert_all_agree(&Case::all().into_iter().filter(|case| case.row["shift"] == true).collect::<Vec<_>>(), 1e9);
}

//! Nothing that `check` verifies may be falsified by `test`.
//!
//! `PROGRAMS`, `FIRST_PROGRAM`, `CHANGES` and `REPLICATIONS` in the environment make a larger batch.

mod generator;
mod studies;

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::project::{Project, setting};

/// The verdict and the outcome, then the program with what `test` said. One that is not verified is tried if `anyway`.
fn judge(file: &str, program: &str, replications: u64, anyway: bool) -> (String, String) {
    let project = Project::new(&[(file, program)]);
    let checked = project.run(&format!("check {file} --format json --solver none")).json();
    let unit =
        checked["files"][0]["units"].as_array().and_then(|units| units.iter().find(|unit| unit["name"] == "analysis"));
    let verdict = unit.and_then(|unit| unit["verdict"].as_str()).unwrap_or_else(|| panic!("{program}\n{checked}"));
    let replications = setting("REPLICATIONS", replications);
    let test = format!("test {file} --function analysis --format json --threads 1 --replications {replications}");
    let tested = (verdict == "verified" || anyway).then(|| project.run(&test).json()["units"][0].take());
    let outcome = tested.as_ref().map_or("not tried", |unit| unit["outcome"].as_str().unwrap());
    (format!("{verdict}, {outcome}"), format!("{program}# {}", tested.unwrap_or_default()["remarks"]))
}

#[test]
fn no_verified_study_is_falsified() {
    let variants = studies::variants(setting("CHANGES", 1) as usize);
    let judged: Vec<_> = variants.par_iter().map(|it| judge(&it.file, &it.program, 100, false)).collect();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    let mut wrong = Vec::new();
    for (variant, (class, report)) in variants.iter().zip(&judged) {
        *counts.entry(class).or_default() += 1;
        let is_refused = |(other, (class, _)): (&studies::Variant, &(String, _))| {
            other.file == variant.file && !class.starts_with("verified")
        };
        let is_right = match variant.changes {
            0 => class == "verified, passed" && variants.iter().zip(&judged).any(is_refused),
            _ => class != "verified, falsified",
        };
        wrong.extend((!is_right).then(|| format!("# {class}\n{report}")));
    }
    println!("{counts:#?}");
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn no_verified_program_is_falsified() {
    let (first, count) = (setting("FIRST_PROGRAM", 0), setting("PROGRAMS", 300));
    // Some of the programs that are not verified are tried too, to show that `test` would notice.
    let judge = |seed: u64| {
        let program = format!("# program {seed}\n{}", generator::program(seed));
        judge("p.py", &program, 1500, seed.is_multiple_of(4))
    };
    let mut classes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (class, program) in (first..first + count).into_par_iter().map(judge).collect::<Vec<_>>() {
        classes.entry(class).or_default().push(program);
    }
    println!("{:#?}", classes.iter().map(|(class, programs)| (class, programs.len())).collect::<BTreeMap<_, _>>());
    let class = |name: &str| classes.get(name).cloned().unwrap_or_default();
    assert!(class("verified, falsified").is_empty(), "{}", class("verified, falsified").join("\n\n"));
    assert!(class("verified, passed").len() as u64 >= count / 5, "too few programs are verified and simulated");
    assert!(class("verified, skipped").len() as u64 <= count / 20, "{}", class("verified, skipped").join("\n\n"));
    assert!(class("refuted, falsified").len() as u64 >= count / 50, "too few unsound programs are caught");
}

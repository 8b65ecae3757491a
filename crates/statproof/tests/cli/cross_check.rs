//! Nothing that `check` verifies may be falsified by `test`.
//!
//! `PROGRAMS`, `FIRST_PROGRAM` and `REPLICATIONS` in the environment make a larger batch.

mod generator;

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::project::{Project, setting};

#[test]
fn no_verified_program_is_falsified() {
    let (first, count) = (setting("FIRST_PROGRAM", 0), setting("PROGRAMS", 300));
    let test = format!(
        "test p.py --function analysis --format json --threads 1 --replications {}",
        setting("REPLICATIONS", 1500)
    );
    let judge = |seed: u64| {
        let program = generator::program(seed);
        let project = Project::new(&[("p.py", &program)]);
        let checked = project.run("check p.py --format json --solver none").json();
        let unit = checked["files"][0]["units"]
            .as_array()
            .and_then(|units| units.iter().find(|unit| unit["name"] == "analysis"));
        let verdict = unit.and_then(|unit| unit["verdict"].as_str()).unwrap_or_else(|| panic!("{program}\n{checked}"));
        // Some of the rest are tried too, to show that `test` would notice.
        let tested =
            (verdict == "verified" || seed.is_multiple_of(4)).then(|| project.run(&test).json()["units"][0].take());
        let outcome = tested.as_ref().map_or("not tried", |unit| unit["outcome"].as_str().unwrap());
        (
            format!("{verdict}, {outcome}"),
            format!("# program {seed}\n{program}# {}", tested.unwrap_or_default()["remarks"]),
        )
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

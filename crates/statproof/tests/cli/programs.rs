//! Ordinary code: the story of a sort, each solver, solvers that fail, and the cache.

use serde_json::{Value, json};

use crate::project::{BINARY, Outcome, Project, repository};

fn example(name: &str) -> String {
    std::fs::read_to_string(repository().join("examples").join(name)).unwrap()
}

fn mended() -> Project {
    Project::new(&[("sort.ml", &example("sorting/mended.ml"))])
}

/// Runs with the project's own cache, and with `path` as the only place to find solvers in.
fn run(project: &Project, arguments: &str, path: Option<&str>) -> Outcome {
    let mut command = project.command(BINARY);
    command.args(arguments.split(' ')).env("XDG_CACHE_HOME", project.path("cache"));
    Outcome::of(command.envs(path.map(|path| ("PATH", project.path(path)))))
}

fn obligations(project: &Project, solver: &str) -> Vec<Value> {
    let report = run(project, &format!("proof sort.ml --format json --solver {solver}"), None).json();
    let units = report["files"][0]["units"].as_array().unwrap();
    assert!(units.len() == 2 && units.iter().all(|unit| unit["verdict"] == "verified"), "{report}");
    units.iter().flat_map(|unit| unit["obligations"].as_array().unwrap().clone()).collect()
}

#[test]
fn a_faulty_sort_passes_its_unit_tests_and_is_caught_three_ways() {
    let project = Project::new(&[("sort.ml", &example("sorting/faulty.ml"))]);
    let sort = |items: &str| project.run(&format!("run sort.ml --function sort --arg l={items} --format json"));
    for (items, sorted) in [("[4,6,1,3,5]", json!([1, 3, 4, 5, 6])), ("[]", json!([])), ("[42]", json!([42]))] {
        assert_eq!(sort(items).json()["result"], sorted);
    }
    assert_eq!(sort("[3,1,4,1,5]").status, Some(1));
    assert_eq!(project.run("test sort.ml --format json").json()["units"][0]["counterexample"], json!({"l": [0, 0]}));
    run(&project, "check sort.ml", None).expect(1, &["refuted sort", "is false for l = [0; 0]"]);
}

#[test]
fn each_solver_proves_the_mended_sort() {
    for solver in ["z3", "cvc5"] {
        let rows = obligations(&mended(), solver);
        assert!(rows.iter().all(|row| row["status"] == "valid") && rows.iter().any(|row| row["by"] == solver));
        for kind in ["postcondition", "precondition of insert", "exhaustive match", "termination"] {
            assert!(rows.iter().any(|row| row["kind"] == kind), "{kind}");
        }
    }
}

#[test]
fn each_solver_proves_the_classic_programs() {
    for solver in ["z3", "cvc5"] {
        let project = Project::new(&[]);
        let mut command = project.command(BINARY);
        command.args(["check", "--solver", solver]).env("XDG_CACHE_HOME", project.path("cache"));
        Outcome::of(command.arg(repository().join("bench/programs"))).expect(0, &["10 files: 12 verified"]);
    }
}

#[test]
fn multiplying_by_adding_is_proved() {
    Project::new(&[("t.py", &example("times.py"))]).run("check t.py").expect(0, &["verified times"]);
}

#[test]
fn the_report_says_what_a_proof_takes_for_granted() {
    let assumed = |name: &str, source: &str| {
        let report = Project::new(&[(name, source)]).run(&format!("check {name} --format json")).json();
        assert_eq!(report["files"][0]["units"][0]["verdict"], "verified");
        report["files"][0]["units"][0]["assumptions"].to_string()
    };
    let whole = assumed("f.py", "#@ ensures result > n\ndef f(n: int):\n    return n + 1\n");
    assert!(whole.contains("not None") && !whole.contains("floats"), "{whole}");
    for (parameter, value) in [("n: int", "int(0.3 / 0.1)"), ("n: float", "3 if n == n else 0"), ("n", "3 + n - n")] {
        let source = format!("#@ ensures result == 3\ndef f({parameter}):\n    return {value}\n");
        assert!(assumed("f.py", &source).contains("NaN"), "{source}");
    }
    let ocaml = assumed("f.ml", "let f (l : int list) = List.length l\n(*@ n = f l\n ensures n >= 0 *)\n");
    assert!(ocaml.contains("63 bits") && ocaml.contains("cyclic"), "{ocaml}");
    let r = assumed("f.R", "#@ requires n == floor(n)\n#@ ensures result >= 0\nf <- function(n) n * n\n");
    assert!(r.contains("32 bits"), "{r}");
}

#[test]
fn a_damaged_or_foreign_cache_entry_is_not_believed() {
    let entries = |project: &Project| {
        let files = std::fs::read_dir(project.path("cache/statproof/proofs")).unwrap().map(|file| file.unwrap().path());
        files.filter(|path| !path.ends_with("key")).collect::<Vec<_>>()
    };
    let is_cached = |project: &Project| obligations(project, "z3").iter().any(|row| row["by"] == "z3, cached");
    let (own, other) = (mended(), mended());
    assert!(!is_cached(&own) && is_cached(&own));
    for entry in entries(&own) {
        other.write(
            &format!("cache/statproof/proofs/{}", entry.file_name().unwrap().display()),
            std::fs::read(&entry).unwrap(),
        );
    }
    assert!(!is_cached(&other));
    let (paths, mut contents): (Vec<_>, Vec<_>) =
        entries(&own).into_iter().map(|x| (x.clone(), std::fs::read(x).unwrap())).unzip();
    contents.rotate_left(1);
    contents[0].truncate(5);
    paths.iter().zip(contents).for_each(|(path, content)| std::fs::write(path, content).unwrap());
    assert!(!is_cached(&own));
}

#[cfg(unix)]
fn install_z3(project: &Project, script: &str) {
    use std::os::unix::fs::PermissionsExt;
    project.write("bin/z3", format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(project.path("bin/z3"), PermissionsExt::from_mode(0o755)).unwrap();
}

#[cfg(unix)]
#[test]
fn another_version_of_the_solver_is_asked_anew() {
    let project = mended();
    let answers =
        "'(get-info :version)') echo $version;; '(check-sat)') echo unsat;; '(echo'*) echo end of the answer;;";
    install_z3(&project, &format!("read version < version; while read line; do case $line in {answers} esac; done"));
    let is_cached = |version: &str| {
        project.write("version", format!("{version}\n"));
        let report = run(&project, "proof sort.ml --format json", Some("bin")).json();
        report["files"][0]["units"][1]["obligations"].to_string().contains("z3, cached")
    };
    assert_eq!(["4.8", "4.8", "4.9", "4.8"].map(is_cached), [false, true, false, true]);
}

#[cfg(unix)]
#[test]
fn a_solver_that_fails_gives_unknown_with_the_cause() {
    let answers_after_an_error = "while read line; do case $line in '(echo'*) echo '(error \"no\")'; echo unsat; echo end of the answer;; esac; done";
    let solvers = [
        ("exit 3", "`z3` crashed"),
        ("while read line; do :; done", "`z3` timed out"),
        (answers_after_an_error, "`z3` answered"),
    ];
    let source = "#@ requires all(x > 0 for x in xs) and k == 0 < len(xs)\n#@ ensures result > 0\ndef f(xs: list[int], k: int):\n    return xs[k]\n";
    let project = Project::new(&[("f.py", source)]);
    run(&project, "check f.py", None).expect(0, &["verified f"]);
    run(&project, "check f.py --solver none", None).expect(1, &["unknown f", "--solver none"]);
    run(&project, "check f.py", Some("bin")).expect(1, &["unknown f", "pip install z3-solver"]);
    for (script, cause) in solvers {
        install_z3(&project, script);
        run(&project, "check f.py", Some("bin")).expect(1, &["unknown f", cause]);
    }
}

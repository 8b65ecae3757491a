//! Prints a table of CPU time per call on one thread. Needs `python3` with scipy, and `Rscript` with multcomp.
//!
//! Arguments select the rows whose names contain them. `--rust-only` leaves out scipy and R.

mod rows;

use std::error::Error;
use std::process::{Command, Stdio};

use cpu_time::ProcessTime;

/// The best of five batches of at least 30 ms; the scripts of the peers do the same.
fn seconds_per_call(work: &mut dyn FnMut() -> f64) -> f64 {
    let mut batch = |calls: u32| {
        let start = ProcessTime::now();
        (0..calls).for_each(|_| _ = std::hint::black_box(work()));
        start.elapsed().as_secs_f64()
    };
    let mut calls = 1;
    while batch(calls) < 0.03 {
        calls *= 2;
    }
    (0..5).map(|_| batch(calls)).fold(f64::INFINITY, f64::min) / f64::from(calls)
}

fn time_script(interpreter: &str, script: &str, row: &str) -> Result<f64, Box<dyn Error>> {
    let output = Command::new(interpreter)
        .args([&format!("{}/{script}", env!("CARGO_MANIFEST_DIR")), row])
        .envs([("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")])
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("cannot run {interpreter}: {error}"))?;
    Ok(String::from_utf8(output.stdout)?.trim().parse().map_err(|_| format!("{script} gave no time for {row}"))?)
}

fn show(seconds: Option<f64>) -> String {
    let Some(seconds) = seconds else { return "-".into() };
    let (scale, unit) =
        [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")].into_iter().find(|u| seconds >= u.0).unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    format!("{value:.*} {unit}", usize::from(value < 10.0))
}

fn main() -> Result<(), Box<dyn Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let (flags, filters): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|arg| arg == "--rust-only");
    println!("| Task | statproof | scipy | R | stats-claw | Fastest peer / statproof |\n|---|---|---|---|---|---|");
    for mut row in rows::all() {
        if !filters.is_empty() && !filters.iter().any(|filter| row.name.contains(filter)) {
            continue;
        }
        let script =
            |interpreter, file| flags.is_empty().then(|| time_script(interpreter, file, &row.name)).transpose();
        let (r, scipy) = (script("Rscript", "peers.R")?, script("python3", "peers.py")?);
        let peers = [scipy, r, row.claw.as_mut().map(|work| seconds_per_call(work))];
        let own = seconds_per_call(&mut row.own);
        let ratio = peers.iter().flatten().copied().reduce(f64::min).map_or("-".into(), |t| format!("{:.1}", t / own));
        println!("| {} | {} | {} | {ratio} |", row.name, show(Some(own)), peers.map(show).join(" | "));
    }
    Ok(())
}

//! `statproof test`.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde_json::{Value as Json, json};
use statproof_execute::{
    Counterexample, ErrorRate, Evidence, Guarantee, Options, Outcome, POWER_EFFECT, Progress, UnitTest, brief,
};
use statproof_report::{Source, Status, html};

use super::run::{defines, guarantee_word, page};
use crate::arguments::{ReportFormat, Test};
use crate::input::Input;
use crate::{data_files, output};

pub fn run(arguments: &Test) -> Result<Status> {
    let (source, programs) = match Input::read(&arguments.file).and_then(|input| input.lower()) {
        Ok(lowered) => lowered,
        Err(refused) => return Ok(output::refuse(&refused)),
    };
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let options = Options {
        function: arguments.function.clone(),
        replications: arguments.replications,
        size: arguments.n.map(|n| n as usize),
        alpha: arguments.alpha,
        seed: arguments.seed,
        threads: arguments.threads.map_or_else(cores, usize::from),
    };
    let owner = options.function.as_deref().and_then(|name| programs.iter().position(|program| defines(program, name)));
    let (mut units, meter) = (Vec::new(), Meter::new());
    for program in owner.map_or(&programs[..], |at| &programs[at..=at]) {
        let tested = statproof_execute::test(
            program,
            &source.program_text(),
            &options,
            data_files::near(&arguments.file),
            &meter,
        );
        meter.erase();
        units.extend(tested.map_err(|fault| anyhow!("{}: {}", source.path, fault.message))?);
    }
    output::print(&match arguments.format {
        ReportFormat::Text => text(&source, &units),
        ReportFormat::Json => format!(
            "{:#}\n",
            json!({"version": 1, "units": units.iter().map(|unit| entry(&source, unit)).collect::<Json>()})
        ),
        ReportFormat::Html => page(
            &arguments.file,
            &html::Evidence::Simulations {
                units: units.iter().map(|unit| figure(&source, unit, &options)).collect(),
                seed: options.seed,
            },
        )?,
    })?;
    Ok(if units.iter().any(|unit| unit.outcome == Outcome::Falsified) { Status::Failed } else { Status::Fine })
}

/// Says on standard error how far a long run has come: in place on a terminal, and now and then elsewhere.
struct Meter {
    in_place: bool,
    /// The unit at hand, and when to speak next.
    state: Mutex<(String, Instant)>,
}

impl Meter {
    fn new() -> Self {
        Self {
            in_place: std::io::stderr().is_terminal(),
            state: Mutex::new((String::new(), Instant::now() + Duration::from_secs(1))),
        }
    }

    fn erase(&self) {
        output::complain(if self.in_place { "\r\x1b[K" } else { "" });
    }
}

impl Progress for Meter {
    fn begin(&self, unit: &str) {
        if let Ok(mut state) = self.state.lock() {
            state.0 = unit.into();
        }
    }

    fn advance(&self, done: u64, total: u64) {
        if let Ok(mut state) = self.state.try_lock()
            && Instant::now() >= state.1
        {
            state.1 = Instant::now() + Duration::from_millis(if self.in_place { 100 } else { 5000 });
            self.erase();
            output::complain(&format!(
                "{}: {done} of {total} studies in this scenario{}",
                state.0,
                if self.in_place { "" } else { "\n" }
            ));
        }
    }
}

fn percent(share: f64) -> String {
    format!("{}%", brief((share * 1e4).round() / 100.0))
}

fn describe_rate(rate: &ErrorRate) -> Vec<String> {
    let (measured, [low, high]) = (percent(rate.rate), rate.interval.map(percent));
    let what = match rate.guarantee {
        None => format!("reports a discovery in {measured} of studies with no effect"),
        Some(Guarantee::Belief) => format!("makes a false claim in {measured} of studies"),
        Some(Guarantee::Familywise) => format!("has a familywise error rate of {measured}"),
        Some(Guarantee::FalseDiscovery) => format!("has a false discovery rate of {measured}"),
    };
    let allowed = if rate.allowance > 1.0 {
        format!(", and an approximate test may reach {}", percent(rate.level * rate.allowance))
    } else {
        String::new()
    };
    let mut sizes: Vec<String> = rate.sizes.iter().map(usize::to_string).collect();
    sizes.dedup();
    let sizes = if sizes.is_empty() { String::new() } else { format!("; n = {}", sizes.join(", ")) };
    let scenarios =
        if rate.scenarios == 1 { "1 scenario".into() } else { format!("the worst of {} scenarios", rate.scenarios) };
    let power = rate
        .power
        .map(|power| format!("power: {} for an effect of {POWER_EFFECT} standard deviations", percent(power)));
    let lines = [
        format!("{what} (95% interval {low} to {high}); the level is {}{allowed}", percent(rate.level)),
        format!("{scenarios} of {} studies: {}{sizes}", rate.replications, rate.scenario),
    ];
    let corrected = rate
        .corrected
        .map(|(tests, rate)| format!("with Bonferroni's correction for its {tests} tests: {}", percent(rate)));
    lines.into_iter().chain(corrected).chain(power).collect()
}

fn describe_counterexample(source: &Source, found: &Counterexample) -> Vec<String> {
    let arguments = found.arguments.iter().map(|(name, value)| format!("{name} = {}", value.abridged()));
    let place = format!(
        "{} ({})",
        found.fault.span.text(&source.program_text()).lines().next().unwrap_or(""),
        source.address(found.fault.span.start)
    );
    let search = (found.shrinks > 0)
        .then(|| format!("found after {} passing cases, and made smaller {} times", found.cases, found.shrinks));
    arguments.chain([format!("{}: {place}", found.fault.message)]).chain(search).collect()
}

fn remarks(source: &Source, unit: &UnitTest) -> Vec<String> {
    match &unit.evidence {
        Evidence::Rate(rate) => describe_rate(rate),
        Evidence::Cases(cases) => vec![format!("its contract held in {cases} generated cases")],
        Evidence::Counterexample(found) => describe_counterexample(source, found),
        Evidence::None { why, span: Some(span) } if span.end > 0 => {
            vec![format!("{why} ({})", source.address(span.start))]
        }
        Evidence::None { why, .. } => vec![why.clone()],
    }
}

fn text(source: &Source, units: &[UnitTest]) -> String {
    let block = |unit: &UnitTest| {
        let heading = format!("{} {} ({})\n", unit.outcome.name(), unit.name, source.address(unit.span.start));
        remarks(source, unit).iter().fold(heading, |text, line| text + "    " + line + "\n")
    };
    let count = |outcome: Outcome| match units.iter().filter(|unit| unit.outcome == outcome).count() {
        0 => None,
        count => Some(format!("{count} {}", outcome.name())),
    };
    let counts: Vec<String> =
        [Outcome::Passed, Outcome::Falsified, Outcome::Skipped].into_iter().filter_map(count).collect();
    let summary =
        if units.is_empty() { "No contracts or hypothesis tests were found.".into() } else { counts.join(", ") };
    units.iter().map(block).collect::<String>() + &summary + "\n"
}

fn entry(source: &Source, unit: &UnitTest) -> Json {
    let rate = if let Evidence::Rate(rate) = &unit.evidence { Some(rate) } else { None };
    let found = if let Evidence::Counterexample(found) = &unit.evidence { Some(found) } else { None };
    json!({
        "name": unit.name,
        "line": source.place(unit.span.start).line,
        "outcome": unit.outcome.name(),
        "false_positive_rate": rate.map(|rate| rate.rate),
        "interval": rate.map(|rate| rate.interval),
        "counterexample": found.map(|found| found.arguments.iter().map(|(name, value)| (name.as_str(), value.to_json())).collect::<Json>()),
        "kind": rate.map(|rate| rate.guarantee.map_or("discovery", guarantee_word)),
        "level": rate.map(|rate| rate.level),
        "scenario": rate.map(|rate| &rate.scenario),
        "scenarios": rate.map(|rate| rate.scenarios),
        "replications": rate.map(|rate| rate.replications),
        "n": rate.map(|rate| &rate.sizes),
        "corrected_rate": rate.and_then(|rate| rate.corrected).map(|(_, rate)| rate),
    "power": rate.and_then(|rate| rate.power),
        "remarks": remarks(source, unit),
    })
}

fn figure(source: &Source, unit: &UnitTest, options: &Options) -> html::Simulation {
    let (alpha, pvalues) = if let Evidence::Rate(rate) = &unit.evidence {
        (rate.level, rate.pvalues.clone())
    } else {
        (options.alpha, Vec::new())
    };
    html::Simulation {
        unit: unit.name.clone(),
        outcome: unit.outcome.name(),
        remarks: remarks(source, unit),
        alpha,
        pvalues,
    }
}

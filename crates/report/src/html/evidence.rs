//! What running a program showed: on real data, or on simulated data.

use maud::{Markup, html};
use statproof_core::Span;

use super::charts::{self, MAX_DOTS};
use super::listing::link;
use super::{prose, table};
use crate::Source;

/// More tests than this are listed without their figures.
const MAX_FIGURES: usize = 40;

#[derive(Debug)]
pub enum Evidence {
    /// The result, or why the run stopped.
    Run {
        result: Result<String, String>,
        tests: Vec<PerformedTest>,
    },
    Simulations(Vec<Simulation>),
}

#[derive(Debug)]
pub struct PerformedTest {
    pub title: String,
    pub span: Span,
    pub hypothesis: String,
    /// Numbers are shown as the terminal shows them.
    pub statistic: String,
    pub pvalue: String,
    pub sizes: String,
    /// One on each line, with its interval.
    pub effects: String,
    pub samples: Vec<Sample>,
}

#[derive(Debug, PartialEq)]
pub struct Sample {
    pub label: String,
    pub values: Vec<f64>,
}

#[derive(Debug)]
pub struct Simulation {
    pub unit: String,
    /// `passed`, `falsified` or `skipped`.
    pub outcome: &'static str,
    /// The measured rate and its method, a counterexample, or why the unit was skipped.
    pub remarks: Vec<String>,
    pub alpha: f64,
    /// One from each simulated study in which the claim is false.
    pub pvalues: Vec<f64>,
}

impl Evidence {
    pub(super) fn section(&self, source: &Source) -> Markup {
        match self {
            Self::Run { result, tests } => run(source, result, tests),
            Self::Simulations(units) => html! {
                section {
                    h2 { "Simulated studies" }
                    .figures { @for unit in units { (simulation(unit)) } }
                }
            },
        }
    }
}

fn run(source: &Source, result: &Result<String, String>, tests: &[PerformedTest]) -> Markup {
    let rows = tests.iter().zip(1..).map(|(test, number)| {
        let [sizes, statistic, pvalue, effects] =
            [&test.sizes, &test.statistic, &test.pvalue, &test.effects].map(|text| html! { (text) });
        let title = html! { (test.title) " " (link(source, test.span)) };
        [html! { (number) }, title, html! { code { (test.hypothesis) } }, sizes, statistic, pvalue, effects]
    });
    // The comparisons of one post-hoc test share their data.
    let same_data = tests.chunk_by(|one, next| one.samples == next.samples);
    let figures = same_data.scan(1, |next, run| Some((std::mem::replace(next, *next + run.len()), run)));
    let mut figures = figures.filter_map(|(first, run)| Some((first, run.len(), charts::groups(&run[0].samples)?)));
    html! {
        section {
            h2 { "Tests that were run" }
            @match result {
                Ok(value) => p { "Result: " code { (value) } },
                Err(cause) => p.finding.error { strong { "The run stopped: " } (cause) },
            }
            (table("history", ["", "Test", "Hypothesis", "n", "Statistic", "P-value", "Effect"], rows))
            .figures {
                @for (first, count, chart) in figures.by_ref().take(MAX_FIGURES) {
                    figure {
                        (chart)
                        figcaption {
                            @if count == 1 { "The data of test " (first) "." }
                            @else { "The data of tests " (first) " to " (first + count - 1) "." }
                        }
                    }
                }
            }
            p.quiet {
                "A box runs from quartile to quartile, through the median. A sample of more than " (MAX_DOTS)
                " values is drawn by that many, evenly spaced in order."
                @if figures.next().is_some() { " Only the first " (MAX_FIGURES) " figures are shown." }
            }
        }
    }
}

fn simulation(unit: &Simulation) -> Markup {
    html! {
        figure {
            h3 { code { (unit.unit) } " " span.verdict.(unit.outcome) { (unit.outcome) } }
            @for remark in &unit.remarks { p.remark { (prose(remark)) } }
            @if !unit.pvalues.is_empty() {
                (charts::against_diagonal(&unit.pvalues, unit.alpha))
                figcaption {
                    "P-values of " (unit.pvalues.len()) " simulated studies in which the claim is false, with the small "
                    "levels enlarged on the right. Valid p-values stay on or below the dashed diagonal."
                }
            }
        }
    }
}

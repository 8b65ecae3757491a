//! What running a program showed: on real data, or on simulated data.

use maud::{Markup, html};
use statproof_core::Span;

use super::charts::{self, MAX_DOTS};
use super::listing::link;
use super::{prose, table, unit_name};
use crate::Source;

/// More tests than this are listed without their figures.
const MAX_FIGURES: usize = 40;

#[derive(Debug)]
pub enum Evidence {
    Run(Run),
    Simulations { units: Vec<Simulation>, seed: u64 },
}

#[derive(Debug)]
pub struct Run {
    /// The result if there is one, or why the run stopped.
    pub result: Result<Option<String>, String>,
    /// Such as how many rows were dropped.
    pub notes: Vec<String>,
    pub conclusions: Vec<Conclusion>,
    pub tests: Vec<PerformedTest>,
}

/// What a contract claims on these data.
#[derive(Debug)]
pub struct Conclusion {
    pub hypothesis: String,
    pub pvalue: String,
    /// `belief`, `familywise` or `fdr`.
    pub guarantee: &'static str,
    pub span: Span,
}

#[derive(Debug)]
pub struct PerformedTest {
    pub title: String,
    pub role: Option<&'static str>,
    pub span: Span,
    pub hypothesis: String,
    /// Numbers are shown as the terminal shows them.
    pub statistic: String,
    pub pvalue: String,
    pub df: String,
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
            Self::Run(it) => run(source, it),
            Self::Simulations { units, seed } => html! {
                section {
                    h2 { "Simulated studies" }
                    p.quiet {
                        "The code ran on generated data, from seed " (seed) ". It is falsified if it errs more often than "
                        "chance can explain. That it passed proves nothing."
                    }
                    .figures { @for unit in units { (simulation(unit)) } }
                }
            },
        }
    }
}

fn run(source: &Source, Run { result, notes, conclusions, tests }: &Run) -> Markup {
    let conclusions = conclusions.iter().map(|it| {
        [
            html! { code { (it.hypothesis) } },
            html! { (it.pvalue) },
            html! { code { (it.guarantee) } },
            link(source, it.span),
        ]
    });
    let rows = tests.iter().zip(1..).map(|(test, number)| {
        let [sizes, pvalue, effects] = [&test.sizes, &test.pvalue, &test.effects].map(|text| html! { (text) });
        let statistic = html! { (test.statistic) @if !test.df.is_empty() { br; span.quiet { "df " (test.df) } } };
        let title =
            html! { (test.title) @if let Some(role) = test.role { ", " em { (role) } } " " (link(source, test.span)) };
        // A test of a subgroup has the hypothesis of the whole.
        let is_subgroup = |sample: &&Sample| sample.label.contains(", ") && !test.hypothesis.contains(&sample.label);
        let subgroups = test.samples.iter().take(2).filter(is_subgroup);
        let hypothesis =
            html! { code { (test.hypothesis) } @for sample in subgroups { br; code.quiet { (sample.label) } } };
        [html! { (number) }, title, hypothesis, sizes, statistic, pvalue, effects]
    });
    // The comparisons of one post-hoc test share their data.
    let same_data = tests.chunk_by(|one, next| one.samples == next.samples);
    let figures = same_data.scan(1, |next, run| Some((std::mem::replace(next, *next + run.len()), run)));
    let mut figures = figures.filter_map(|(first, run)| Some((first, run.len(), charts::groups(&run[0].samples)?)));
    html! {
        section {
            h2 { "Results on the data" }
            @match result {
                Ok(None) => {},
                Ok(Some(value)) => p { "Result: " code { (value) } },
                Err(cause) => p.finding.error { strong { "The run stopped: " } (cause) },
            }
            @for note in notes { p.finding.warning { (prose(note)) } }
            (table("conclusions", ["Hypothesis", "Claimed p-value", "Guarantee", "Place"], conclusions))
            @if !tests.is_empty() { h3 { "Every test that was run, unadjusted" } }
            (table("history", ["", "Test", "Hypothesis", "n", "Statistic", "P-value", "Effect [95% interval]"], rows))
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
            p.quiet hidden[tests.iter().all(|test| test.samples.is_empty())] {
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
            h3 { (unit_name(&unit.unit)) " " span.verdict.(unit.outcome) { (unit.outcome) } }
            @for remark in &unit.remarks { p.remark { (prose(remark)) } }
            @if !unit.pvalues.is_empty() {
                (charts::against_diagonal(&unit.pvalues, unit.alpha))
                figcaption {
                    "P-values of the first " (unit.pvalues.len()) " studies in which the claim is false, with the small "
                    "levels enlarged on the right. Valid p-values stay on or below the dashed diagonal, but for chance: "
                    "at each level, exact ones fall in the grey band 95 times in 100."
                }
            }
        }
    }
}

//! What the words on the page mean, for a reader who has not met them.

use maud::{Markup, html};

use super::prose;
use crate::terms::{WORDS, meaning};
use crate::{FileReport, Step, Verdict};

/// Steps of proofs.
const RULES: [(&str, &str); 11] = [
    ("test", "A test's p-value is valid where the requirements below it hold."),
    ("follows", "A consequence of the assumptions."),
    ("or", "Bonferroni's inequality: the p-values below share the level."),
    ("and", "All parts are claimed at once, with the greatest of their p-values."),
    ("family", "Each claim has its own share of the level."),
    (
        "closure",
        "Closed testing: for every subset of the claims, the least p-value is valid for \"at least one holds\".",
    ),
    ("procedure", "A published correction, applied to valid p-values."),
    ("weaken", "The claim is implied by the hypothesis that was tested."),
    ("at least", "A p-value that is no smaller than a valid one is valid."),
    ("boundary", "The thresholds of all the looks together spend no more than the level."),
    ("cases", "Proved separately on each side of a condition that the data do not decide."),
];

/// Only what this page uses.
pub fn glossary(file: &FileReport) -> Markup {
    let claims = || file.units.iter().flat_map(|unit| &unit.claims);
    let mut steps: Vec<&Step> = claims().filter_map(|claim| claim.derivation.as_ref()).collect();
    let mut next = 0;
    while let Some(&step) = steps.get(next) {
        steps.extend(&step.premises);
        next += 1;
    }
    let assumptions = file.units.iter().flat_map(|unit| &unit.assumptions).map(|assumption| &assumption.text);
    let texts = claims().map(|claim| &claim.claim).chain(assumptions).chain(steps.iter().map(|step| &step.conclusion));
    let calls = texts.flat_map(|text| text.split_inclusive('(')).filter_map(|part| part.strip_suffix('('));
    let called: std::collections::HashSet<_> =
        calls.filter_map(|part| part.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next()).collect();
    let verdicts = Verdict::ALL.into_iter().filter(|verdict| file.units.iter().any(|unit| unit.verdict == *verdict));
    html! {
        @if !file.units.is_empty() {
            section {
                h2 { "Terms" }
                dl {
                    @for verdict in verdicts { dt.(verdict.name()) { (verdict.name()) } dd { (meaning(verdict)) } }
                    @for (word, meaning) in WORDS.iter().filter(|(word, _)| called.contains(word)) {
                        dt { code { (word) } } dd { (prose(meaning)) }
                    }
                    @for (rule, meaning) in RULES.iter().filter(|(rule, _)| steps.iter().any(|step| step.rule == *rule)) {
                        dt { (rule) } dd { (meaning) }
                    }
                }
            }
        }
    }
}

//! Sentences that hold a p-value against a statistic or an absurd level, or a statistic against the level.

use super::phrases::{has, words};
use super::statements::{accepts_by_name, normalised, rejects_null};

const COMPARISONS: [&str; 10] = [
    " greater than ",
    " less than ",
    " lesser than ",
    " higher than ",
    " lower than ",
    " smaller than ",
    " larger than ",
    " more than ",
    " above ",
    " below ",
];
const P_VALUE: [&str; 3] = [" p value", " pvalue", " p"];
const STATISTIC: [&str; 5] = [" statistic", " t stat", " t value", " f value", " critical value"];
const LEVEL: [&str; 4] = [" alpha", " α", " significance level", " level of significance"];
const FILLERS: [&str; 8] = [" is", " was", " much", " far", " the", " our", " test", " calculated"];

/// What is wrong with the comparison on which a sentence decides a test.
pub fn misread(sentence: &str) -> Option<&'static str> {
    let said = words(&sentence.replace("=>", " so ").replace('>', " greater than ").replace('<', " less than "));
    let (before, after) = COMPARISONS.iter().find_map(|comparison| said.split_once(comparison))?;
    let decides = || rejects_null(&said).is_some() || accepts_by_name(&normalised(sentence));
    let before = format!("{before} ");
    let subject =
        std::iter::successors(Some(before.trim_end()), |it| FILLERS.iter().find_map(|end| it.strip_suffix(end)));
    let subject = subject.last()?;
    let after = format!(" {after}");
    let object = std::iter::successors(Some(after.as_str()), |it| {
        FILLERS
            .iter()
            .chain(&[" t", " f", " z"])
            .find_map(|start| it.strip_prefix(start).filter(|it| it.starts_with(' ')))
    });
    let object = object.last()?;
    let is_about = |names: &[&str]| names.iter().any(|name| subject.ends_with(name));
    let is_against = |names: &[&str]| names.iter().any(|name| object.starts_with(&format!("{name} ")));
    let what = match () {
        _ if is_about(&P_VALUE) && is_against(&STATISTIC[..1]) => "compares a p-value with its statistic",
        _ if is_about(&P_VALUE) && is_against(&[" 0 5"]) && !has(&said, " 0 05 | proportion| probabilit| h0 p ") => {
            "uses a level that half of all p-values pass by chance"
        }
        _ if is_about(&STATISTIC) && is_against(&LEVEL) && !has(subject, " p value| pvalue| p | probabilit") => {
            "compares a statistic with the significance level"
        }
        _ => return None,
    };
    decides().then_some(what)
}

//! What a sentence says of the size of a p-value, and whether it then concludes the opposite.

use super::lexicon::NEGATIONS;
use super::phrases::{has, words};
use super::statements::{accepts_by_name, denies_effect};

const NAMES: [&str; 9] =
    ["p-values", "p values", "p-value", "p value", "p_value", "pvalue", "valor de p", "p-valor", "p"];
/// Words that may stand between the name and what is said of it.
const LINKS: &str = "is are was were of the here now also obtained comes out to be much very way far still quite well \
    extremely really es fue de del which";
const SMALLER: [&str; 9] =
    ["<", "≤", "under", "lesser than", "less than", "smaller than", "lower than", "below", "menor"];
const LARGER: [&str; 11] = [
    ">",
    "≥",
    "over",
    "exceeds",
    "greater than",
    "larger than",
    "higher than",
    "bigger than",
    "more than",
    "above",
    "mayor",
];
/// The sentence weighs one thing against another, or speaks of several tests.
const WEIGHS: &str = " but | although | though | however | despite | while | whereas | except| bonferroni| adjust| correct\
    | even | pero | both | other| practical| unlike| doubt| too | rechaz| rejeit| only ";

/// Whether a sentence calls its one p-value small, or large.
pub fn told_small(sentence: &str) -> Option<bool> {
    let text = has(sentence, "p|P").then(|| sentence.to_lowercase())?;
    let (before, after) = around_p_value(&text)?;
    let is_called = |adjectives: &[&str]| adjectives.iter().any(|word| before.trim_end().ends_with(word));
    match () {
        _ if is_called(&["very small", "very low", "tiny"]) => Some(true),
        _ if is_called(&["very large", "very high"]) => Some(false),
        _ => size_after(after),
    }
}

/// The one p-value that a text gives as a number.
pub fn told_value(text: &str) -> Option<f64> {
    let text = has(text, "p|P").then(|| text.to_lowercase())?;
    leading_number(around_p_value(&text)?.1.trim_start().strip_prefix(['=', ':'])?.trim_start()).filter(|&p| p <= 1.0)
}

/// What stands before and after the name of a p-value, in a text that names just one.
fn around_p_value(text: &str) -> Option<(&str, &str)> {
    let mut mentions = text.match_indices('p').filter_map(|(at, _)| {
        let name = NAMES.iter().find(|name| text[at..].starts_with(**name))?;
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let is_word = !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        is_word.then_some((before, after))
    });
    mentions.next().filter(|_| mentions.next().is_none())
}

/// The size that `= 0.3`, `< 0.05` or `is greater than alpha` gives. Near the customary levels, a number gives none.
fn size_after(text: &str) -> Option<bool> {
    let text = text.trim_start_matches([' ', '=', ':', '(', '*', '$', '`']);
    let bound = |marks: &[&str]| {
        let rest = marks.iter().find_map(|mark| text.strip_prefix(mark))?.trim_start_matches([' ', '=']);
        Some(leading_number(rest).unwrap_or(if has(&words(rest), " alpha | α | signific| 0 05 ") {
            0.05
        } else {
            f64::NAN
        }))
    };
    if let Some(bound) = bound(&SMALLER) {
        return (bound <= 0.05).then_some(true);
    }
    if let Some(bound) = bound(&LARGER) {
        return (0.05..1.0).contains(&bound).then_some(false);
    }
    match (leading_number(text), text.split_once(' ')) {
        (Some(p), Some((_, rest))) if rest.starts_with(['<', '>']) => size_after(rest).filter(|&it| it == (p < 0.05)),
        (Some(p), _) => (p < 0.001 || p > 0.1 && p <= 1.0).then_some(p < 0.001),
        (_, Some((word, rest))) if statproof_core::is_among(LINKS, word) => size_after(rest),
        _ => None,
    }
}

fn leading_number(text: &str) -> Option<f64> {
    let length = text.find(|c: char| !c.is_ascii_digit() && !".e-".contains(c)).unwrap_or(text.len());
    let is_cut = text[length..].trim_start().starts_with(['%', 'x', '×', '*', '\\'])
        || text[length..].strip_prefix(',').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    text[..length].trim_end_matches('.').parse().ok().filter(|_| !is_cut)
}

/// Whether a normalised sentence concludes what a p-value of the other size would show. Far from its test, it is not
/// known what the null hypothesis is.
pub fn concludes_otherwise(said: &str, is_small: bool, is_of_normality: bool, is_near: bool) -> bool {
    let is_affirmed = !has(said, NEGATIONS) && !has(said, " violat| deviat| depart| differ from| different from");
    let keeps_null = accepts_by_name(said)
        || has(said, " fail to reject the null| cannot reject the null| not reject the null| fail to reject h0");
    let rejects_null = has(
        said,
        " we reject the null| we can reject the null| we should reject the null| we must reject the null| we will reject the null| we reject h0| we reject null| null hypothesis is rejected",
    ) && is_affirmed;
    match (is_small, is_of_normality) {
        _ if has(said, WEIGHS) => false,
        (true, _) if keeps_null => true,
        (false, _) if rejects_null => true,
        _ if !is_near => false,
        (true, true) => {
            has(said, " is normal| are normal| follows a normal| follow a normal")
                && is_affirmed
                && !has(said, " reject")
        }
        (false, true) => {
            has(said, " is not normal| are not normal") && !has(said, " reject| evidence| say| conclude| assum")
        }
        (true, false) => is_affirmed && denies_effect(said) && !has(said, " reject| hypothes| null | h0 "),
        (false, false) => {
            is_affirmed
                && has(
                    said,
                    " is significant | highly significant| is a significant| is statistically significant| there is enough evidence| there is sufficient evidence| altamente significativ\
                    | is different than| is different from| are different | we have a main ",
                )
                && !has(said, " significant level| significant value")
        }
    }
}

//! Guesses what a mistyped word was meant to be.

use crate::InputError;

/// The candidate nearest to `typed`, if a slip of the hand could explain the difference.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = typed.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != typed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, candidate)| *distance <= (candidate.len().max(typed.len()) / 3).min(3))
        .min()
        .map(|(_, candidate)| candidate)
}

impl InputError {
    /// Adds the nearest candidate as help, if one is near.
    pub fn suggesting<'a>(self, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match did_you_mean(typed, candidates) {
            Some(meant) => self.with_help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }
}

//! Help with a mistyped name.

/// The nearest known name, or else the given advice.
pub fn guess_or<'a>(written: &str, known: impl IntoIterator<Item = &'a str>, advice: &str) -> String {
    statproof_core::did_you_mean(written, known).map_or_else(|| advice.into(), |name| format!("did you mean `{name}`?"))
}

//! What the verdicts and the words of contracts mean, in a sentence each.

use crate::Verdict;

/// Words of contracts.
pub const WORDS: [(&str, &str); 18] = [
    (
        "belief",
        "`belief(h, p)` concludes `h` with a p-value of at most `p`: were `h` false, `p` would be below 0.05 in at most 5% of studies, and likewise at every level.",
    ),
    (
        "familywise",
        "The p-values are adjusted, so that the chance of any false conclusion among them is at most the level.",
    ),
    (
        "fdr",
        "The p-values are adjusted, so that the expected share of false conclusions among them is at most the level.",
    ),
    (
        "Normal",
        "`Normal(mu, var)` is a normal population. Names stand for unknown parameters, and one name for one value.",
    ),
    ("sampled", "`sampled(x, A)`: the values of `x` are independent draws from the population `A`."),
    ("independent", "The samples are independent of one another."),
    ("paired", "The samples line up row by row, and different rows are independent."),
    ("large_sample", "The sample is taken to be large enough for the central limit theorem."),
    ("interval", "The values are on a scale on which differences have a meaning."),
    ("planned", "The direction was fixed before the data were seen."),
    ("known", "Taken as prior knowledge."),
    ("possible", "Not ruled out by prior knowledge."),
    ("unit", "Rows that share this identifier are measurements of one subject."),
    ("one_per_unit", "No two of these rows are measurements of the same subject."),
    ("model", "The assumptions of the fitted model are accepted."),
    ("effect", "`effect(fit, term)` is the true coefficient of a term of the model."),
    ("looks", "The analyses at these fractions of the data were planned in advance."),
    ("pvalue", "`pvalue(p, h)`: `p` comes from another study, and is valid for `h`."),
];

pub fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Verified => "Everything that the contract claims follows from the listed assumptions.",
        Verdict::Conditional => {
            "No error was found, but nothing is proved: the listed assumptions have yet to be justified."
        }
        Verdict::Refuted => {
            "A claim does not follow, or a requirement of a test is not met. The claim may still be true."
        }
        Verdict::Unknown => "Neither proved nor refuted. A warning says what stood in the way.",
    }
}

/// Of a verdict or a word.
pub fn meaning_of(name: &str) -> Option<&'static str> {
    let verdicts = Verdict::ALL.map(|verdict| (verdict.name(), meaning(verdict)));
    verdicts.into_iter().chain(WORDS).find(|(term, _)| *term == name).map(|(_, meaning)| meaning)
}

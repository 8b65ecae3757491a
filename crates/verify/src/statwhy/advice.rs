//! What to tell the analyst about each requirement of a command.

use statproof_catalogue::Subject;
use statproof_catalogue::statwhy::{Command, Records, Requirement};
use statproof_core::Word;

/// Why a command's test does not show the hypothesis that StatWhy records for it.
pub fn overclaim(command: &Command) -> Option<String> {
    let Records::Feature(word) = command.records else { return None };
    let (name, feature) = (command.name, word.name());
    match (command.test.subject, word) {
        (Subject::Distribution | Subject::Centre, _) => Some(format!(
            "`{name}` tests whether distributions are equal: where shapes or spreads differ it rejects at an equal {feature}"
        )),
        (_, Word::Skew | Word::Kurtosis) => Some(format!(
            "`{name}` compares with normal samples: it also rejects other populations whose {feature} is 0"
        )),
        _ => None,
    }
}

/// What is needed, why it matters, and what to do where it is false.
pub fn describe(requirement: Requirement, name: &str) -> (String, &'static str, &'static str) {
    use Requirement::*;
    let (need, harm, otherwise) = match requirement {
        Sampled => (
            "each dataset to be a sample of its distribution",
            "a test says nothing of a population that its data do not come from",
            "pass the distribution that the dataset was sampled from",
        ),
        Independent => (
            "independent samples",
            "dependence between samples makes the standard error, and so the p-value, wrong",
            "use a test for paired data, such as `exec_ttest_paired` or `exec_wilcoxon`",
        ),
        Paired | Repeated => (
            "measurements of the same subjects",
            "it compares the datasets row by row",
            "use a test for independent samples, such as `exec_ttest_ind_neq` or `exec_kruskal`",
        ),
        Normal => (
            "normal populations",
            "its p-value comes from the statistic's distribution for normal data",
            "use a test on ranks, such as `exec_mannwhitneyu`, `exec_wilcoxon` or `exec_kruskal`",
        ),
        Continuous | ContinuousNull => (
            "continuous distributions",
            "ties change the statistic's distribution",
            "use a test of counts, such as `exec_chisquare_test`",
        ),
        Bernoulli => ("a population with two outcomes", "", "use `CategoricalD` with one probability"),
        Unknown => (
            "a population declared with `UnknownD`",
            "a declared family leaves nothing to test",
            "declare it with `UnknownD`",
        ),
        ScaleFrom(_) => (
            "data on a rich enough scale",
            "means and distances need an interval scale, and ranks an ordinal one",
            "use a test that fits the scale, such as `exec_mannwhitneyu` for ordinal data",
        ),
        UnknownVariances | SomeUnknownVariance => {
            ("an unknown variance", "only StatWhy's rules ask for this", "give the distribution a `Param` variance")
        }
        EqualVariance => (
            "equal variances",
            "it pools the groups' spread, and rejects too often where a smaller group varies more",
            if name == "exec_ttest_ind_eq" {
                "use Welch's test, `exec_ttest_ind_neq`"
            } else {
                "use a test that does not pool, such as `exec_ttest_ind_neq` or `exec_alexandergovern`"
            },
        ),
        UnequalVariance => {
            ("variances not known to be equal", "only StatWhy's rules ask for this", "use `exec_ttest_ind_eq`")
        }
        Groups(least) => return (format!("at least {least} groups"), "", "use a test for fewer groups"),
        Size(least) => {
            return (
                format!("at least {least} observations"),
                "its p-value is a large-sample approximation",
                "use another test",
            );
        }
        EqualSizes => ("datasets of one length", "it compares them row by row", ""),
        KnownNull => (
            "a null distribution with constant parameters",
            "parameters fitted to the data make its p-value wrong",
            "write each parameter with `Const`, or use `exec_anderson`",
        ),
        ProperLevel => ("a level strictly between 0 and 1", "", "give the level first, then the value"),
        Counts => (
            "a `CategoricalD` population, with a count and a null probability for each category, and enough in each",
            "its p-value is an approximation that fails for small counts",
            "",
        ),
        Table => ("a matrix of counts of two `CategoricalD` populations", "", ""),
        Cells => (
            "counts of at least 5 and a prior belief or, with Yates' correction, a 2 by 2 table with a smaller count",
            "its p-value is an approximation that fails for small counts",
            "use `exec_fisher_exact`",
        ),
        ExpectedCounts => (
            "an expected count of at least 5 in each cell",
            "its p-value is an approximation that depends on the expected counts, whatever the observed ones",
            "use `exec_fisher_exact`",
        ),
        Monotone => (
            "`Up` or `Low`, and means known to be in order",
            "it pools neighbouring doses on the strength of that order",
            "use `exec_dunnett`",
        ),
        Tails | WeakTails => (
            "the prior belief that each tail it tests is possible, and that no other is",
            "a tail chosen without prior grounds can be chosen to suit the data",
            "test the tails that are possible: `Two` for both, `Up` or `Low` for one",
        ),
        Possible | EachPossible => {
            ("the prior belief that its hypothesis is possible", "no test can support what is already ruled out", "")
        }
    };
    (need.to_owned(), harm, otherwise)
}

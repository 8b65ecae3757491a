//! The names that StatWhy's library exports, with how many arguments each takes.

use statproof_catalogue::statwhy::{COMMANDS, Command};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Builds a value that stays as it is written, since the history compares hypotheses by their form.
    Data,
    Function,
}

macro_rules! vocabulary {
    ($($kind:ident $arity:literal: $($name:literal)*;)*) => {
        const WORDS: &[&str] = &[$($($name,)*)*];

        pub fn word(name: &str) -> Option<(Kind, usize)> {
            match name {
                $($($name)|* => Some((Kind::$kind, $arity)),)*
                _ => None,
            }
        }
    };
}

vocabulary! {
    Data 0: "Two" "Up" "Low" "Norm" "Expon" "Logistic" "st" "interp" "uniform_pv" "significant_pv"
        "intend_to_detect_excess_of_small_pv" "intend_to_detect_excess_of_large_pv"
        "intend_to_detect_excess_of_small_and_large_pv" "difficult_to_define_appropriate_weights";
    Data 1: "Param" "Const" "Real" "CategoricalD" "UnknownD" "Eq" "Leq" "Not" "Possible" "Know" "sit"
        "mean" "var" "med" "skew" "kurtosis" "bernoullip" "check_variance" "is_continuous" "is_discrete"
        "is_normal" "is_exponential" "is_logistic" "is_uniform" "is_gamma" "is_categorical" "is_poisson" "is_bernoulli";
    Data 2: "NormalD" "ExponentialD" "LogisticD" "ContUniformD" "quantile" "World"
        "Conj" "Disj" "Impl" "Equiv" "StatTau" "StatB" "eq_variance" "independent_dist"
        "$<" "$>" "$<=" "$>=" "$=" "$!=" "$=^" "$!=^" "$<^" "$>^" "$<=^" "$>=^";
    Data 3: "GammaD" "PoissonD";
    Function 0: "Nominal" "Ordinal" "Interval" "Rational" "Unspecified" "empty";
    Function 1: "const_term" "param_term" "RealT" "DistributionT" "PopulationT" "Atom" "BernoulliD" "dist" "ppl"
        "data" "scale" "!" "ref" "fst" "snd" "sum" "cmb" "cmb_term" "pvalue" "pvalues" "is_empty" "is_known" "is_matrix"
        "is_prob_dist_const" "is_binary_dataset" "independent_list" "repeated_sample"
        "large_sample" "expected_counts_suffice" "twice_pvalue" "samplesizes"
        "odds_ratio" "independently_sampled" "all_matrix2x2"
        "oneway_ANOVA_hypothesis" "alexandergovern_hypothesis" "kruskal_hypothesis" "bartlett_hypothesis"
        "levene_hypothesis" "fligner_hypothesis" "friedmanchisquare_hypothesis" "anderson_ksamp_hypothesis";
    Function 2: "$&&" "$||" "Pred" "|=" ":=" "compose_pvs" "sampled" "paired" "non_paired" "independent" "scale_leq"
        "is_prob_dist" "eq_mean" "eq_distribution" "eq_hypothesis" "chisquare_hypothesis" "power_divergence_hypothesis"
        "map" "combine" "for_all" "for_some" "enumerate" "combinations" "combinations'" "nth_p";
    Function 3: "sampled2" "stat_believe" "fold" "foldr" "for_all2" "mem_list" "exec_Mantel_Haenszel";
    Function 4: "exec_combine_pvs_fisher" "exec_combine_pvs_pearson" "exec_combine_pvs_MudholkarGeorge"
        "exec_combine_pvs_stouffer_One" "exec_combine_pvs_stouffer_Two";
    Function 5: "exec_combine_pvs_weighted_stouffer_One" "exec_combine_pvs_weighted_stouffer_Two";
}

/// In the order of the numbers that stand for them; `Unspecified` compares only with itself.
pub const SCALES: [&str; 5] = ["Unspecified", "Nominal", "Ordinal", "Interval", "Rational"];

pub fn knows(name: &str) -> bool {
    word(name).is_some() || name.starts_with("exec_") && Command::named(name).is_some()
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    WORDS.iter().copied().chain(COMMANDS.iter().map(|command| command.name))
}

//! StatWhy's commands: each is a catalogue entry with upstream's signature, requirements and hypothesis.

use statproof_core::Word;

use self::{Input::*, Requirement::*};
use crate::entries::*;
use crate::{Scale, Test};

#[derive(Debug)]
pub struct Command {
    pub name: &'static str,
    /// What a WhyML file imports to get it.
    pub module: &'static str,
    /// Its design says whether the hypotheses are recorded one by one or as a disjunction.
    pub test: &'static Test,
    pub inputs: &'static [Input],
    /// What StatWhy 1.3 demands. The calibrated rules demand [`Test::needs`] instead.
    pub requires: &'static [Requirement],
    pub records: Records,
    /// Whether the history gets `Leq p` rather than `Eq p`.
    pub is_bound: bool,
}

/// One parameter of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The control's comes after the list of the others, and so does its dataset.
    Population,
    Populations,
    Dataset,
    Datasets,
    /// The value, distribution or list of probabilities under the null hypothesis.
    Null,
    /// The level of a quantile.
    Level,
    /// `Two`, `Up` or `Low`. Against a control, `Up` says that the control is the greater.
    Alternative,
    /// Says which observations are successes.
    Success,
    /// `Norm`, `Expon` or `Logistic`.
    NullFamily,
    /// The power of a divergence, as an option.
    Lambda,
    /// Whether Yates' correction is applied.
    Yates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    Sampled,
    /// Of all datasets but the control's.
    Independent,
    Paired,
    Repeated,
    Normal,
    Continuous,
    Bernoulli,
    /// The population is an `UnknownD` term.
    Unknown,
    ScaleFrom(Scale),
    UnknownVariances,
    SomeUnknownVariance,
    EqualVariance,
    UnequalVariance,
    /// At least this many groups.
    Groups(u32),
    /// At least this many observations in each dataset.
    Size(u32),
    EqualSizes,
    KnownNull,
    ContinuousNull,
    ProperLevel,
    /// Counts and probabilities that fit one another, each count and expected count at least 5.
    Counts,
    /// A matrix of counts of two categorical populations.
    Table,
    /// Each cell at least 5, and dependence possible; with Yates' correction, 2 by 2 with a smaller cell instead.
    Cells,
    /// Each expected count is at least 5. Only the calibrated rules ask for it.
    ExpectedCounts,
    /// The means are known to be in order, and the alternative is one-sided.
    Monotone,
    /// In each comparison, the tested tails are possible and the other is not.
    Tails,
    /// In each comparison, "at most" and "at least" are possible.
    WeakTails,
    /// The recorded hypothesis is possible.
    Possible,
    /// Each of its disjuncts is possible.
    EachPossible,
}

/// The alternative hypothesis that a command adds to the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Records {
    /// A comparison of this feature with the null value (0 if there is none), or between populations.
    Feature(Word),
    /// `d $!=^ e`
    Different,
    /// `d $>^ e $|| d $<^ e`
    Shifted,
    /// `Not (is_normal d)`, or likewise for [`Input::NullFamily`].
    Outside,
    /// Some category's probability is not the null one.
    Probabilities,
    /// `Not (independent_dist d e)`
    Dependent,
}

const fn command(
    (name, module): (&'static str, &'static str),
    test: &'static Test,
    inputs: &'static [Input],
    records: Records,
    requires: &'static [Requirement],
) -> Command {
    Command { name, module, test, inputs, requires, records, is_bound: false }
}

impl Command {
    const fn bound(self) -> Self {
        Self { is_bound: true, ..self }
    }

    /// The command with this name, or with this name in another release or in Why3-py.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = match name {
            "exec_oneway" => "exec_oneway_ANOVA",
            "exec_steel_dscf" => "exec_steel_dwass",
            _ => name,
        };
        COMMANDS.iter().find(|command| command.name == name)
    }

    /// The entry that a call with this [`Input::NullFamily`] runs.
    pub fn test_for(&self, null_family: &str) -> &'static Test {
        match null_family {
            "Expon" => &ANDERSON_EXPON,
            "Logistic" => &ANDERSON_LOGISTIC,
            _ => self.test,
        }
    }

    /// The name of its entries in the history.
    pub fn entry_name(&self) -> &'static str {
        if self.name == "exec_chisquare_test" { "chisquare" } else { self.name.trim_start_matches("exec_") }
    }
}

const INTERVAL: Requirement = ScaleFrom(Scale::Interval);
const ORDINAL: Requirement = ScaleFrom(Scale::Ordinal);
const MEANS: Records = Records::Feature(Word::Mean);
const VARIANCES: Records = Records::Feature(Word::Variance);
const MEDIANS: Records = Records::Feature(Word::Median);

const ONE: &[Input] = &[Population, Dataset];
const AGAINST_NULL: &[Input] = &[Population, Null, Dataset];
const TWO: &[Input] = &[Population, Population, Dataset, Dataset];
const TWO_SIDED: &[Input] = &[Population, Population, Dataset, Dataset, Alternative];
const SEVERAL: &[Input] = &[Populations, Datasets];
const CONTROLLED: &[Input] = &[Populations, Population, Datasets, Dataset, Alternative];

const TTEST: &str = "ttest.Ttest";
const NORMALITY: &str = "normality_test.Normality_test";
const CRAMER: &str = "cramervonmises.Cramervonmises";

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    command(("exec_ttest_1samp", TTEST), &TTEST_1SAMP, &[Population, Null, Dataset, Alternative], MEANS,
        &[Sampled, Normal, INTERVAL, UnknownVariances, Tails]),
    command(("exec_ttest_ind_eq", TTEST), &TTEST_IND, TWO_SIDED, MEANS,
        &[Sampled, Independent, Normal, INTERVAL, UnknownVariances, EqualVariance, Tails]),
    command(("exec_ttest_ind_neq", TTEST), &WELCH, TWO_SIDED, MEANS,
        &[Sampled, Independent, Normal, INTERVAL, UnknownVariances, UnequalVariance, Tails]),
    command(("exec_ttest_paired", TTEST), &TTEST_REL, TWO_SIDED, MEANS, &[Sampled, Paired, Normal, INTERVAL, Tails]),
    command(("exec_ftest", "ftest.Ftest"), &FTEST, TWO_SIDED, VARIANCES,
        &[Sampled, Independent, Normal, INTERVAL, SomeUnknownVariance, Tails]),
    command(("exec_wilcoxon", "wilcoxon.Wilcoxon"), &WILCOXON, TWO_SIDED, MEANS, &[Sampled, Paired, INTERVAL, Tails]),
    command(("exec_mannwhitneyu", "mannwhitneyu.Mannwhitneyu"), &MANNWHITNEYU, TWO, Records::Different,
        &[Sampled, Independent, ORDINAL, Possible]),
    command(("exec_ranksums", "ranksums.Ranksums"), &RANKSUMS, TWO, Records::Shifted,
        &[Sampled, Independent, Continuous, ORDINAL, Tails]),
    command(("exec_median_test", "median_test.Median_test"), &MEDIAN_TEST, TWO, MEDIANS,
        &[Sampled, Independent, ORDINAL, WeakTails]),
    command(("exec_bws_test", "bws_test.Bws_Test"), &BWS_TEST, TWO, Records::Different,
        &[Sampled, Independent, INTERVAL, WeakTails]),
    command(("exec_ks_1samp", "ks.Ks"), &KS_1SAMP, AGAINST_NULL, Records::Different,
        &[Sampled, INTERVAL, KnownNull, Continuous, ContinuousNull, Possible]),
    command(("exec_ks_2samp", "ks.Ks"), &KS_2SAMP, TWO, Records::Different,
        &[Sampled, Independent, Continuous, INTERVAL, Possible]),
    command(("exec_cramervonmises", CRAMER), &CRAMERVONMISES, AGAINST_NULL, Records::Different,
        &[Sampled, INTERVAL, KnownNull, Possible]),
    command(("exec_cramervonmises_2samp", CRAMER), &CRAMERVONMISES_2SAMP, TWO, Records::Different,
        &[Sampled, Independent, Continuous, INTERVAL, Possible]),
    command(("exec_epps_singleton_2samp", "epps_singleton_2samp.Epps_singleton_2samp"), &EPPS_SINGLETON_2SAMP, TWO,
        Records::Different, &[Sampled, Independent, INTERVAL, Size(25), Possible]),
    command(("exec_anderson", "anderson.Anderson"), &ANDERSON, &[Population, Dataset, NullFamily], Records::Outside,
        &[Unknown, Sampled, Continuous, INTERVAL, Possible]).bound(),
    command(("exec_anderson_ksamp", "anderson.Anderson_ksamp"), &ANDERSON_KSAMP, SEVERAL, Records::Different,
        &[Groups(2), Sampled, Independent, Continuous, INTERVAL, Possible]).bound(),
    command(("exec_jacque_bera_test", NORMALITY), &JARQUE_BERA, ONE, Records::Outside,
        &[Sampled, INTERVAL, Size(2000), Possible]),
    command(("exec_shapiro_wilk_test", NORMALITY), &SHAPIRO, ONE, Records::Outside,
        &[Sampled, INTERVAL, Size(5000), Possible]),
    command(("exec_normaltest", NORMALITY), &NORMALTEST, ONE, Records::Outside,
        &[Sampled, INTERVAL, Size(8), Possible]),
    command(("exec_skewtest", "skewtest.Skewtest"), &SKEWTEST, ONE, Records::Feature(Word::Skew),
        &[Sampled, INTERVAL, Tails]),
    command(("exec_kurtosistest", "kurtosistest.Kurtosistest"), &KURTOSISTEST, ONE, Records::Feature(Word::Kurtosis),
        &[Sampled, INTERVAL, Tails]),
    command(("exec_quantile_test", "quantile_test.Quantile_test"), &QUANTILE_TEST,
        &[Population, Level, Null, Dataset, Alternative], Records::Feature(Word::Quantile),
        &[Sampled, INTERVAL, ProperLevel, Tails]),
    command(("exec_binom_test", "binom.Binom"), &BINOMTEST, &[Population, Success, Null, Dataset, Alternative],
        Records::Feature(Word::Proportion), &[Bernoulli, ScaleFrom(Scale::Nominal), Tails]),
    command(("exec_chisquare_test", "chisquare.Chisquare"), &CHISQUARE, AGAINST_NULL, Records::Probabilities,
        &[Sampled, Counts, Tails]),
    command(("exec_power_divergence", "power_divergence.Power_Divergence"), &POWER_DIVERGENCE,
        &[Population, Null, Dataset, Lambda], Records::Probabilities, &[Sampled, Counts, Tails]),
    command(("exec_fisher_exact", "fisher_exact.Fisher_exact"), &FISHER_EXACT, &[Population, Population, Dataset],
        Records::Dependent, &[Sampled, Table, Possible]),
    command(("exec_chi2_contingency", "chi2_contingency.Chi2_contingency"), &CHI2_CONTINGENCY,
        &[Population, Population, Dataset, Yates], Records::Dependent, &[Sampled, Table, Cells]),
    command(("exec_oneway_ANOVA", "oneway_ANOVA.Oneway_ANOVA"), &F_ONEWAY, SEVERAL, MEANS,
        &[Groups(2), Sampled, Independent, Normal, INTERVAL, EqualVariance, Tails]),
    command(("exec_alexandergovern", "alexandergovern.AlexanderGovern"), &ALEXANDERGOVERN, SEVERAL, MEANS,
        &[Groups(2), Sampled, Independent, Normal, INTERVAL, Tails]),
    command(("exec_kruskal", "kruskal.Kruskal"), &KRUSKAL, SEVERAL, MEDIANS,
        &[Groups(2), Sampled, Independent, ORDINAL, Tails]),
    command(("exec_bartlett", "bartlett.Bartlett"), &BARTLETT, SEVERAL, VARIANCES,
        &[Groups(2), Sampled, Independent, Normal, INTERVAL, Tails]),
    command(("exec_levene", "levene.Levene"), &LEVENE, SEVERAL, VARIANCES,
        &[Groups(2), Sampled, Independent, INTERVAL, Tails]),
    command(("exec_fligner", "fligner.Fligner"), &FLIGNER, SEVERAL, VARIANCES,
        &[Groups(2), Sampled, Independent, INTERVAL, Tails]),
    command(("exec_friedmanchisquare", "friedmanchisquare.Friedmanchisquare"), &FRIEDMANCHISQUARE, SEVERAL,
        Records::Different, &[Groups(6), Sampled, Independent, Repeated, INTERVAL, EqualSizes, Size(11), EachPossible]),
    command(("exec_tukey_hsd", "tukey_HSD.Tukey_HSD"), &TUKEY_HSD, SEVERAL, MEANS,
        &[Sampled, Independent, Normal, INTERVAL, EqualVariance, Tails]),
    command(("exec_steel_dwass", "steel_dwass.Steel_Dwass"), &STEEL_DWASS, SEVERAL, MEANS,
        &[Sampled, ORDINAL, EqualVariance, Tails]),
    command(("exec_dunnett", "dunnett.Dunnett"), &DUNNETT, CONTROLLED, MEANS,
        &[Sampled, Independent, Normal, INTERVAL, EqualVariance, Tails]),
    command(("exec_steel", "steel.Steel"), &STEEL, CONTROLLED, MEANS, &[Sampled, ORDINAL, EqualVariance, Tails]),
    command(("exec_williams", "williams.Williams"), &WILLIAMS, CONTROLLED, MEANS,
        &[Sampled, Normal, INTERVAL, EqualVariance, Monotone, Tails]),
];

/// The procedure of Why3-py's `exec_combine_pvs_fisher` and its like.
pub fn combination(command: &str) -> Option<&'static crate::Procedure> {
    let name = match command.strip_prefix("exec_combine_pvs_")? {
        "MudholkarGeorge" => "mudholkar_george",
        name if name.contains("stouffer") => "stouffer",
        name => name,
    };
    Some(&crate::procedure_named(name)?.procedure)
}

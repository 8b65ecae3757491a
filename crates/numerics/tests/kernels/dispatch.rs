//! Turns the words of a fixture into a call of the public API.

use statproof_numerics::distribution::{Continuous, Simultaneous, cramer_von_mises_limit_tail, kolmogorov_tail};
use statproof_numerics::hypothesis::*;
use statproof_numerics::resample::Plan;
use statproof_numerics::{Alternative, Comparison, Confidence, Estimate, ExactWhen, Result, TestResult, effect};

pub struct Call<'a> {
    pub words: &'a [&'a str],
    pub groups: &'a [&'a [f64]],
    pub side: Alternative,
    pub origin: f64,
}

fn ends(estimate: Estimate) -> Vec<f64> {
    vec![estimate.value, estimate.interval.low, estimate.interval.high]
}

fn each(comparisons: Vec<Comparison>, first: fn(&Comparison) -> f64) -> Vec<f64> {
    comparisons.iter().flat_map(|comparison| [first(comparison), comparison.result.p_value]).collect()
}

impl Call<'_> {
    fn has(&self, word: &str) -> bool {
        self.words[1..].contains(&word)
    }

    fn pick<T: Copy>(&self, choices: &[(&str, T)]) -> T {
        choices.iter().find(|choice| self.has(choice.0)).expect("an option among the words").1
    }

    fn numbers<T: std::str::FromStr>(&self, skip: usize) -> Vec<T> {
        let numeric = self.words[1..].iter().filter(|word| word.parse::<f64>().is_ok());
        numeric.skip(skip).filter_map(|word| word.parse().ok()).collect()
    }

    fn sample(&self, index: usize) -> &[f64] {
        self.groups.get(index).copied().unwrap_or_default()
    }

    fn proportion(&self, index: usize) -> Result<Proportion> {
        let counts = self.numbers(2 * index);
        Proportion::new(counts[0], counts[1])
    }

    fn square(&self) -> [[u64; 2]; 2] {
        let cells = self.numbers(0);
        [[cells[0], cells[1]], [cells[2], cells[3]]]
    }

    pub fn run(&self) -> Result<Vec<f64>> {
        let (x, y, g, side, v) = (self.sample(0), self.sample(1), self.groups, self.side, self.numbers::<f64>(0));
        let confidence = Confidence::new(0.95, side)?;
        Ok(match self.words[0] {
            "t_welch" if self.has("estimate") => ends(t_welch(x, y, 0.0)?.estimate(confidence)),
            "tukey_hsd" | "games_howell" => {
                let family = if self.words[0] == "tukey_hsd" { tukey_hsd(g)? } else { games_howell(g)? };
                if self.has("estimates") {
                    family.estimates(0.95)?.into_iter().flat_map(ends).collect()
                } else {
                    each(family.tests()?, |c| c.difference)
                }
            }
            "dunnett" => each(dunnett(g, side)?.tests()?, |c| c.result.statistic),
            "steel" => each(steel(g, side)?, |c| c.result.statistic),
            "dunn" => each(dunn(g, side)?, |c| c.result.statistic.abs()),
            "steel_dwass" => each(steel_dwass(g)?, |c| c.result.statistic.abs()),
            "williams" => williams(g, Alternative::Greater)?.iter().map(|c| c.result.statistic).collect(),
            "fisher_exact_table" => {
                let cells = self.numbers::<u64>(1);
                vec![fisher_exact_table(&cells.chunks(v[0] as usize).collect::<Vec<_>>())?.p_value]
            }
            "cohens_d" => ends(effect::cohens_d(&t_student(x, y, 0.0)?, confidence)?),
            "eta_squared" => ends(effect::eta_squared(g, confidence)?),
            "variance_ratio" => ends(effect::variance_ratio(x, y, confidence)?),
            "correlation" => ends(effect::correlation(x, y, confidence)?),
            "hodges_lehmann" => ends(effect::hodges_lehmann(x, y, confidence)?),
            "pseudomedian" => ends(effect::pseudomedian(x, confidence)?),
            "quantile" => ends(effect::quantile(x, v[0], confidence)?),
            "clopper_pearson" => ends(effect::clopper_pearson(self.proportion(0)?, confidence)),
            "wilson" => ends(effect::wilson(self.proportion(0)?, true, confidence)),
            "difference_of_proportions" => {
                ends(effect::difference_of_proportions(self.proportion(0)?, self.proportion(1)?, true, confidence))
            }
            "conditional_odds_ratio" => ends(effect::conditional_odds_ratio(self.square(), confidence)?),
            "cramers_v" => {
                vec![effect::cramers_v(&v[1..].chunks(v[0] as usize).collect::<Vec<_>>(), confidence)?.value]
            }
            "tail" | "range" | "dunnett_tail" | "williams_tail" | "williams_critical" => vec![self.distribution(&v)?],
            _ => {
                let result = if g.is_empty() { self.test_of_counts(&v) } else { self.test_of_samples(&v) }?;
                assert!((0.0..=1.0).contains(&result.p_value), "{:?} gave {result:?}", self.words);
                vec![result.statistic, result.p_value]
            }
        })
    }

    fn distribution(&self, v: &[f64]) -> Result<f64> {
        Ok(match self.words[..2] {
            ["tail", "normal"] => Continuous::Normal.upper(v[0]),
            ["tail", "t"] => Continuous::StudentT(v[1]).upper(v[0]),
            ["tail", "chi2"] => Continuous::ChiSquare(v[1]).upper(v[0]),
            ["tail", "f"] => Continuous::F(v[1], v[2]).upper(v[0]),
            ["tail", "cramer"] => cramer_von_mises_limit_tail(v[0]),
            ["tail", "kolmogorov"] => kolmogorov_tail(v[1] as usize, v[0]),
            ["range", _] => Simultaneous::studentized_range(v[2] as usize, v[1])?.upper(v[0]),
            ["dunnett_tail", _] => {
                Simultaneous::dunnett(v[3] as usize, &self.numbers(4), v[1], v[2] == 2.0)?.upper(v[0])
            }
            ["williams_tail", _] => Simultaneous::williams(v[2] as usize, &self.numbers(3), v[1])?.upper(v[0]),
            _ => Simultaneous::williams(1, &vec![1; v[0] as usize], v[1])?.upper_quantile(0.05)?,
        })
    }

    fn test_of_counts(&self, v: &[f64]) -> Result<TestResult> {
        use Combination::*;
        use McNemarMethod::*;
        let proportions =
            [("wald", ProportionOptions::WALD), ("score", ProportionOptions::SCORE), ("r", ProportionOptions::R)];
        let combinations = [
            ("fisher", Fisher),
            ("pearson", Pearson),
            ("mudholkar_george", MudholkarGeorge),
            ("tippett", Tippett),
            ("stouffer", Stouffer),
        ];
        match self.words[0] {
            "fisher_exact" => fisher_exact(self.square(), self.side),
            "mcnemar" => {
                mcnemar(self.square(), self.pick(&[("exact", Exact), ("corrected", Corrected), ("plain", Uncorrected)]))
            }
            "contingency" => {
                let options = ContingencyOptions { yates: v[0] == 1.0, lambda: v[1] };
                chi_square_contingency(&v[3..].chunks(v[2] as usize).collect::<Vec<_>>(), options)
            }
            "power_divergence" => power_divergence(&v[2..7], Some(&v[7..]), v[1] as usize, v[0]),
            "chi_square" => chi_square(v, None, 0),
            "binomial_test" => binomial_test(self.proportion(0)?, v[2], self.side),
            "z_proportion" => z_proportion(self.proportion(0)?, v[2], self.side, self.pick(&proportions)),
            "z_two_proportions" => {
                z_two_proportions(self.proportion(0)?, self.proportion(1)?, 0.0, self.side, self.pick(&proportions))
            }
            "combine" => combine_p_values(v, self.pick(&combinations)),
            "weighted_stouffer" => weighted_stouffer(&v[..2], &v[2..]),
            "shapiro_wilk" => shapiro_wilk(&(1..=5000).map(|i| f64::from(i * 37 % 1009)).collect::<Vec<_>>()),
            name => panic!("no kernel is named {name}"),
        }
    }

    fn test_of_samples(&self, v: &[f64]) -> Result<TestResult> {
        use AndersonFamily::*;
        let (x, y, g, side) = (self.sample(0), self.sample(1), self.groups, self.side);
        let centres = [("median", Centre::Median), ("mean", Centre::Mean), ("trimmed", Centre::Trimmed(0.05))];
        let normal = |z| Continuous::Normal.lower(z);
        let correlation = |scipy, r| {
            self.pick(&[("scipy", scipy), ("r", r), ("corrected", CorrelationOptions { continuity: true, ..r })])
        };
        match self.words[0] {
            "t_one_sample" => t_one_sample(x, self.origin + 0.25)?.test(side),
            "t_student" => t_student(x, y, 0.0)?.test(side),
            "t_welch" => t_welch(x, y, 0.0)?.test(side),
            "t_paired" => t_paired(x, y, 0.0)?.test(side),
            "z_estimated" => t_student(x, y, 0.0)?.as_normal().test(side),
            "f_test" => f_test(x, y, 1.0, side),
            "pearson" => {
                pearson(x, y, side, self.pick(&[("scipy", Reported::Coefficient), ("r", Reported::TestStatistic)]))
            }
            "spearman" => {
                spearman(x, y, side, correlation(CorrelationOptions::SCIPY_SPEARMAN, CorrelationOptions::R_SPEARMAN))
            }
            "kendall" => {
                kendall(x, y, side, correlation(CorrelationOptions::SCIPY_KENDALL, CorrelationOptions::R_KENDALL))
            }
            "skew_test" => skew_test(x, side),
            "kurtosis_test" => kurtosis_test(x, side),
            "normal_test" => normal_test(x),
            "lilliefors" => lilliefors(x),
            "jarque_bera" => jarque_bera(x),
            "shapiro_wilk" => shapiro_wilk(x),
            "mann_whitney" => {
                let plain = |exact| RankSumOptions { exact, continuity: false };
                let options = [
                    ("scipy", RankSumOptions::SCIPY),
                    ("r", RankSumOptions::R),
                    ("exact", plain(ExactWhen::ALWAYS_IGNORING_TIES)),
                    ("given_ties", plain(ExactWhen::ALWAYS)),
                    ("plain", plain(ExactWhen::NEVER)),
                ];
                mann_whitney(x, y, side, self.pick(&options))
            }
            "rank_sums" => rank_sums(x, y, side),
            "bws" => bws(x, y, side, Plan { resamples: 9_999, seed: 1 }),
            "signed_rank" => {
                let exact = SignedRankOptions { exact: ExactWhen::ALWAYS_IGNORING_TIES, ..SignedRankOptions::SCIPY };
                let options =
                    self.pick(&[("scipy", SignedRankOptions::SCIPY), ("r", SignedRankOptions::R), ("exact", exact)]);
                let zeros = self.pick(&[("wilcox", Zeros::Drop), ("pratt", Zeros::Pratt), ("zsplit", Zeros::Split)]);
                signed_rank(x, side, SignedRankOptions { zeros, ..options })
            }
            "quantile_test" => quantile_test(x, v[0], v[1], side),
            "ks_one_sample" => {
                let options = self.pick(&[("scipy", KsOptions::SCIPY_ONE_SAMPLE), ("r", KsOptions::R_ONE_SAMPLE)]);
                ks_one_sample(x, normal, side, options)
            }
            "ks_two_sample" => {
                let plain = KsOptions { exact: ExactWhen::NEVER, ..KsOptions::SCIPY };
                ks_two_sample(
                    x,
                    y,
                    side,
                    self.pick(&[("scipy", KsOptions::SCIPY), ("r", KsOptions::R), ("plain", plain)]),
                )
            }
            "cramer_von_mises" => cramer_von_mises(x, normal),
            "cramer_von_mises_two_sample" => cramer_von_mises_two_sample(x, y, ExactWhen::up_to(20)),
            "epps_singleton" => epps_singleton(x, y, &EPPS_SINGLETON_POINTS),
            "anderson" => {
                let families = [
                    ("norm", Normal),
                    ("expon", Exponential),
                    ("logistic", Logistic),
                    ("gumbel_r", GumbelRight),
                    ("gumbel_l", GumbelLeft),
                ];
                anderson(x, self.pick(&families))
            }
            "anderson_k_sample" => anderson_k_sample(g, self.has("midrank")),
            "anova" => anova(g),
            "welch_anova" => welch_anova(g),
            "alexander_govern" => alexander_govern(g),
            "kruskal_wallis" => kruskal_wallis(g),
            "friedman" => friedman(g),
            "bartlett" => bartlett(g),
            "levene" => levene(g, self.pick(&centres)),
            "fligner" => fligner(g, self.pick(&centres)),
            "median_test" => {
                let ties = [("below", MedianTies::Below), ("above", MedianTies::Above), ("ignore", MedianTies::Ignore)];
                median_test(g, self.pick(&ties), ContingencyOptions::default())
            }
            name => panic!("no kernel is named {name}"),
        }
    }
}

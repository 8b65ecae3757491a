//! Fitted models, tests of equivalence, and power.

use super::row;
use crate::Operation::Study;
use crate::Row;
use crate::StudyOperation::*;

const BY_FORMULA: &str = "formula, data";
const SOLVE_TWO: &str = "effect_size=None, nobs1=None, alpha=None, power=None, ratio=1, alternative='two-sided'";
const SOLVE_ONE: &str = "effect_size=None, nobs=None, alpha=None, power=None, alternative='two-sided'";

pub(super) static ROWS: &[Row] = &[
    row(
        Study(Linear),
        BY_FORMULA,
        &["statsmodels.formula.api.ols", "statsmodels.api.formula.ols", "statsmodels.api.OLS.from_formula"],
    ),
    row(
        Study(Logistic),
        BY_FORMULA,
        &["statsmodels.formula.api.logit", "statsmodels.api.formula.logit", "statsmodels.api.Logit.from_formula"],
    ),
    row(
        Study(Generalised),
        "formula, data, *, family=None",
        &["statsmodels.formula.api.glm", "statsmodels.api.formula.glm", "statsmodels.api.GLM.from_formula"],
    ),
    row(
        Study(Generalised),
        "formula, data",
        &[
            "statsmodels.formula.api.poisson",
            "statsmodels.formula.api.probit",
            "statsmodels.formula.api.negativebinomial",
        ],
    ),
    row(Study(Generalised), "formula, data, re_formula=None, *, groups", &["statsmodels.formula.api.mixedlm"]),
    row(Study(Generalised), "formula, groups, data, *, family=None, cov_struct=None", &["statsmodels.formula.api.gee"]),
    row(Study(Linear), "endog, exog", &["statsmodels.api.OLS", "statsmodels.regression.linear_model.OLS"]),
    row(Study(Logistic), "endog, exog", &["statsmodels.api.Logit", "statsmodels.discrete.discrete_model.Logit"]),
    row(Study(RepeatedMeasures), "data, depvar, subject, within", &["statsmodels.stats.anova.AnovaRM"]),
    row(crate::Operation::RunningGreatest, "x", &["numpy.maximum.accumulate", "r.cummax"]),
    row(Study(Stratified), "tables", &["statsmodels.stats.contingency_tables.StratifiedTable"]),
    row(Study(Stratified), "x, y=NULL, z=NULL, *, correct=TRUE", &["r.mantelhaen.test"]),
    row(Study(AnovaTable), "model, larger=None, *, typ=1", &["statsmodels.stats.anova.anova_lm"]),
    row(
        Study(ProportionInterval),
        "count, nobs, alpha=0.05, method='normal'",
        &["statsmodels.stats.proportion.proportion_confint"],
    ),
    row(
        Study(ProportionInterval),
        "count1, nobs1, count2, nobs2, method=None, compare='diff', alpha=0.05",
        &["statsmodels.stats.proportion.confint_proportions_2indep"],
    ),
    row(Study(Equivalence), "x, y, bound=1, paired=False, correction=False", &["pingouin.tost"]),
    row(Study(EffectSize), "prop1, prop2", &["statsmodels.stats.proportion.proportion_effectsize"]),
    row(Study(EffectSize), "p1, p2", &["r.ES.h"]),
    row(Study(PowerSolver), "", &["statsmodels.stats.power.NormalIndPower"]),
    row(Study(PowerSolver), "", &["statsmodels.stats.power.FTestAnovaPower"]),
    row(Study(Equivalence), "x1, x2, low, upp, usevar='pooled'", &["statsmodels.stats.weightstats.ttost_ind"]),
    row(Study(Equivalence), "x1, x2, low, upp", &["statsmodels.stats.weightstats.ttost_paired"]),
    row(Study(PowerSolver), "", &["statsmodels.stats.power.TTestIndPower"]),
    row(Study(PowerSolver), "", &["statsmodels.stats.power.TTestPower"]),
    row(
        Study(Power),
        SOLVE_TWO,
        &[
            "statsmodels.stats.power.tt_ind_solve_power",
            "statsmodels.stats.power.TTestIndPower.solve_power",
            "statsmodels.stats.power.zt_ind_solve_power",
            "statsmodels.stats.power.NormalIndPower.solve_power",
        ],
    ),
    row(
        Study(Power),
        SOLVE_ONE,
        &["statsmodels.stats.power.tt_solve_power", "statsmodels.stats.power.TTestPower.solve_power"],
    ),
    row(
        Study(Power),
        "effect_size, nobs1, alpha, ratio=1, *, alternative='two-sided'",
        &["statsmodels.stats.power.TTestIndPower.power", "statsmodels.stats.power.NormalIndPower.power"],
    ),
    row(
        Study(Power),
        "effect_size=None, nobs=None, alpha=None, power=None, k_groups=2",
        &["statsmodels.stats.power.FTestAnovaPower.solve_power"],
    ),
    row(Study(PowerSolver), "", &["statsmodels.stats.power.GofChisquarePower"]),
    row(Study(Power), "effect_size, nobs, alpha, n_bins, ddof=0", &["statsmodels.stats.power.GofChisquarePower.power"]),
    row(
        Study(Power),
        "effect_size=None, nobs=None, alpha=None, power=None, n_bins=2",
        &["statsmodels.stats.power.GofChisquarePower.solve_power"],
    ),
    row(Study(Power), "effect_size, nobs, alpha, k_groups=2", &["statsmodels.stats.power.FTestAnovaPower.power"]),
    row(
        Study(Power),
        "d=None, n=None, power=None, alpha=0.05, contrast='two-samples', alternative='two-sided'",
        &["pingouin.power_ttest"],
    ),
    row(Study(Power), "r=None, n=None, power=None, alpha=0.05, alternative='two-sided'", &["pingouin.power_corr"]),
    row(
        Study(Power),
        "n=NULL, p1=NULL, p2=NULL, sig.level=0.05, power=NULL, alternative='two.sided', strict=FALSE",
        &["r.power.prop.test"],
    ),
    row(Study(Power), "h=NULL, n=NULL, sig.level=0.05, power=NULL, alternative='two.sided'", &["r.pwr.2p.test"]),
    row(Study(Power), "n=NULL, r=NULL, sig.level=0.05, power=NULL, alternative='two.sided'", &["r.pwr.r.test"]),
    row(Study(Power), "k=NULL, n=NULL, f=NULL, sig.level=0.05, power=NULL", &["r.pwr.anova.test"]),
    row(
        Study(Power),
        "n1=NULL, n2=NULL, d=NULL, sig.level=0.05, power=NULL, alternative='two.sided'",
        &["r.pwr.t2n.test"],
    ),
    row(
        Study(Power),
        "effect_size, nobs, alpha, *, alternative='two-sided'",
        &["statsmodels.stats.power.TTestPower.power"],
    ),
    row(
        Study(Power),
        "n=NULL, delta=NULL, sd=1, sig.level=0.05, power=NULL, type='two.sample', alternative='two.sided', strict=FALSE",
        &["r.power.t.test"],
    ),
    row(
        Study(Power),
        "n=NULL, d=NULL, sig.level=0.05, power=NULL, type='two.sample', alternative='two.sided'",
        &["r.pwr.t.test"],
    ),
    row(
        crate::Operation::Pure,
        "*arguments, **options",
        &[
            "statsmodels.api.add_constant",
            "statsmodels.tools.add_constant",
            "statsmodels.stats.weightstats.DescrStatsW",
            "statsmodels.stats.weightstats.CompareMeans",
            "statsmodels.stats.weightstats.CompareMeans.from_data",
            "statsmodels.api.cov_struct.Exchangeable",
            "statsmodels.api.families.Binomial",
            "statsmodels.api.families.Poisson",
            "statsmodels.api.families.Gaussian",
        ],
    ),
];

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
    row(Study(Linear), "endog, exog", &["statsmodels.api.OLS", "statsmodels.regression.linear_model.OLS"]),
    row(Study(Logistic), "endog, exog", &["statsmodels.api.Logit", "statsmodels.discrete.discrete_model.Logit"]),
    row(Study(RepeatedMeasures), "data, depvar, subject, within", &["statsmodels.stats.anova.AnovaRM"]),
    row(crate::Operation::RunningGreatest, "x", &["numpy.maximum.accumulate", "r.cummax"]),
    row(Study(Stratified), "tables", &["statsmodels.stats.contingency_tables.StratifiedTable"]),
    row(Study(Stratified), "x, y=NULL, z=NULL, *, correct=TRUE", &["r.mantelhaen.test"]),
    row(Study(AnovaTable), "model, *, typ=1", &["statsmodels.stats.anova.anova_lm"]),
    row(Study(Equivalence), "x1, x2, low, upp, usevar='pooled'", &["statsmodels.stats.weightstats.ttost_ind"]),
    row(Study(Equivalence), "x1, x2, low, upp", &["statsmodels.stats.weightstats.ttost_paired"]),
    row(Study(PowerSolver), "", &["statsmodels.stats.power.TTestIndPower"]),
    row(Study(PowerSolver), "", &["statsmodels.stats.power.TTestPower"]),
    row(
        Study(Power),
        SOLVE_TWO,
        &["statsmodels.stats.power.tt_ind_solve_power", "statsmodels.stats.power.TTestIndPower.solve_power"],
    ),
    row(
        Study(Power),
        SOLVE_ONE,
        &["statsmodels.stats.power.tt_solve_power", "statsmodels.stats.power.TTestPower.solve_power"],
    ),
    row(
        Study(Power),
        "effect_size, nobs1, alpha, ratio=1, *, alternative='two-sided'",
        &["statsmodels.stats.power.TTestIndPower.power"],
    ),
    row(
        Study(Power),
        "effect_size, nobs, alpha, *, alternative='two-sided'",
        &["statsmodels.stats.power.TTestPower.power"],
    ),
    row(
        Study(Power),
        "n=NULL, delta=NULL, sd=1, sig.level=0.05, power=NULL, type='two.sample', alternative='two.sided'",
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
            "statsmodels.api.families.Binomial",
            "statsmodels.api.families.Poisson",
            "statsmodels.api.families.Gaussian",
        ],
    ),
];

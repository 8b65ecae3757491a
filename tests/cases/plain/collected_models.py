import numpy as np
import pandas as pd
import pingouin as pg
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats


# expect least_p_value_as_the_key: flagged selection
def least_p_value_as_the_key():
    df = pd.read_csv("least_p_value_as_the_key.csv")
    fits = [smf.ols(f"y ~ treat + {c}", df).fit() for c in ["age", "sex", "bmi", "site"]]
    best = min(fits, key=lambda f: f.pvalues["treat"])
    print(best.summary())


# expect least_aic_as_the_key: clean
def least_aic_as_the_key():
    df = pd.read_csv("least_aic_as_the_key.csv")
    fits = [smf.ols(f"y ~ treat + {c}", df).fit() for c in ["age", "sex", "bmi", "site"]]
    print(min(fits, key=lambda f: f.aic).summary(), fits[0].pvalues["treat"])


# expect read_in_a_later_loop: flagged multiplicity
def read_in_a_later_loop():
    df = pd.read_csv("read_in_a_later_loop.csv")
    fits = {y: smf.ols(f"{y} ~ treat + age", df).fit() for y in outcomes}
    for y in outcomes:
        if fits[y].pvalues["treat"] < .05:
            print(y)


# expect table_of_summary2: flagged multiplicity
def table_of_summary2():
    df = pd.read_csv("table_of_summary2.csv")
    for y in outcomes:
        tab = smf.ols(f"{y} ~ treat + age", df).fit().summary2().tables[1]
        if tab.loc["treat", "P>|t|"] < .05:
            print(y)


# expect contrast_of_each_outcome: flagged multiplicity
def contrast_of_each_outcome():
    df = pd.read_csv("contrast_of_each_outcome.csv")
    for y in outcomes:
        fit = smf.mixedlm(f"{y} ~ treat", df, groups=df.id).fit()
        if fit.t_test("treat = 0").pvalue < .05:
            print(y)


# expect pingouin_regressions: flagged multiplicity
def pingouin_regressions():
    df = pd.read_csv("pingouin_regressions.csv")
    for y in outcomes:
        r = pg.linear_regression(df[["treat"]], df[y])
        if r.loc[1, "pval"] < .05:
            print(y)


# expect backward_elimination: flagged selection
def backward_elimination():
    df = pd.read_csv("backward_elimination.csv")
    cols = list(df.columns.drop("y"))
    while True:
        fit = sm.OLS(df.y, sm.add_constant(df[cols])).fit()
        worst = fit.pvalues.drop("const").idxmax()
        if fit.pvalues[worst] < 0.05:
            break
        cols.remove(worst)
    print("These predictors are significant:", cols)
    print(fit.summary())

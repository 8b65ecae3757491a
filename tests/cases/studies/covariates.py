from itertools import combinations

import statsmodels.formula.api as smf


# expect one_by_one: refuted selection
def one_by_one(df):
    formula = "y ~ arm"
    for covariate in ["age", "sex", "site"]:
        formula += " + " + covariate
        fit = smf.ols(formula, df).fit()
        if fit.pvalues["arm"] < 0.05:
            break
    print(fit.summary())


# expect any_column: refuted selection
def any_column(df):
    for covariate in df.columns:
        p = smf.ols(f"y ~ arm + {covariate}", df).fit().pvalues["arm"]
        if p < 0.05:
            return covariate


# expect best_subset: refuted selection
def best_subset(df):
    ps = []
    for chosen in combinations(["age", "sex", "site"], 2):
        ps.append(smf.logit("y ~ arm + " + " + ".join(chosen), df).fit().pvalues["arm"])
    return min(ps)


# expect second_try: refuted selection
def second_try(df):
    fit = smf.ols("y ~ arm", df).fit()
    if fit.pvalues["arm"] > 0.05:
        fit = smf.ols("y ~ arm + age", df).fit()
    print(fit.pvalues["arm"])


# expect planned: clean
def planned(df):
    fit = smf.ols("y ~ arm + age + sex", df).fit()
    print(fit.summary())
    if fit.pvalues["arm"] < 0.05:
        print("it works")


# expect crude_and_adjusted: clean
def crude_and_adjusted(df):
    for formula in ["y ~ arm", "y ~ arm + age"]:
        print(smf.ols(formula, df).fit().pvalues["arm"])

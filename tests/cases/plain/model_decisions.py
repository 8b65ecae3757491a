import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats


# expect interval_of_a_term: flagged multiplicity
def interval_of_a_term():
    df = pd.read_csv("interval_of_a_term.csv")
    for y in outcomes:
        fit = smf.ols(f"{y} ~ treat", df).fit()
        lo, hi = fit.conf_int().loc["treat"]
        if not lo <= 0 <= hi:
            print(y, "significant")


# expect t_value_beyond_its_critical_value: flagged multiplicity
def t_value_beyond_its_critical_value():
    df = pd.read_csv("t_value_beyond_its_critical_value.csv")
    for y in outcomes:
        fit = smf.ols(f"{y} ~ treat", df).fit()
        if abs(fit.tvalues["treat"]) > 1.96:
            print(y, "significant")


# expect nested_models: flagged multiplicity
def nested_models():
    df = pd.read_csv("nested_models.csv")
    for y in outcomes:
        big, small = smf.ols(f"{y} ~ treat + age", df).fit(), smf.ols(f"{y} ~ age", df).fit()
        if big.compare_f_test(small)[1] < .05:
            print(y)


# expect robust_errors: flagged multiplicity
def robust_errors():
    df = pd.read_csv("robust_errors.csv")
    for y in outcomes:
        if smf.ols(f"{y} ~ treat", df).fit().get_robustcov_results("HC3").pvalues[1] < .05:
            print(y)


# expect vectorised_function: flagged multiplicity
def vectorised_function():
    df = pd.read_csv("vectorised_function.csv")
    f = np.vectorize(lambda c: stats.ttest_1samp(df[c], 0).pvalue)
    print(df.columns[f(df.columns) < .05])

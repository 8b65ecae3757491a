import numpy as np
import pandas as pd
import pingouin as pg
import statsmodels.api as sm, statsmodels.formula.api as smf
import statsmodels.formula.api as smf
from scipy import stats


# expect pingouin_statistic: flagged not-a-p-value
def pingouin_statistic():
    df = pd.read_csv("pingouin_statistic.csv")
    res = pg.ttest(df[df.g == 0].y, df[df.g == 1].y)
    if res["T"].iloc[0] < 0.05:
        print("significant")


# expect pingouin_sign_and_p_value: clean
def pingouin_sign_and_p_value():
    df = pd.read_csv("pingouin_sign_and_p_value.csv")
    res = pg.ttest(df[df.g == 0].y, df[df.g == 1].y)
    print(res.T)
    if res["p_val"].iloc[0] < 0.05 and res["T"].iloc[0] > 0:
        print("significant")


# expect t_value_of_a_term: flagged not-a-p-value
def t_value_of_a_term():
    df = pd.read_csv("t_value_of_a_term.csv")
    fit = smf.ols("y ~ x", df).fit()
    if fit.tvalues["x"] < 0.05:
        print("significant")


# expect f_value_of_a_model: flagged not-a-p-value
def f_value_of_a_model():
    df = pd.read_csv("f_value_of_a_model.csv")
    fit = smf.ols("y ~ x", df).fit()
    if fit.fvalue < 0.05:
        print("significant")


# expect f_column_of_a_table: flagged not-a-p-value
def f_column_of_a_table():
    df = pd.read_csv("f_column_of_a_table.csv")
    tab = sm.stats.anova_lm(smf.ols("y ~ C(g)", df).fit())
    if tab["F"].iloc[0] < 0.05:
        print("significant")


# expect product_of_p_values: flagged not-a-p-value
def product_of_p_values():
    df = pd.read_csv("product_of_p_values.csv")
    p = stats.ttest_ind(df.a[df.g == 0], df.a[df.g == 1]).pvalue * stats.ttest_ind(df.b[df.g == 0], df.b[df.g == 1]).pvalue
    if p < .05:
        print("significant overall")


# expect rounded_to_a_whole_number: flagged not-a-p-value
def rounded_to_a_whole_number():
    df = pd.read_csv("rounded_to_a_whole_number.csv")
    r = stats.ttest_ind(df.a[df.g == 0], df.a[df.g == 1])
    if round(r.pvalue) < .05:
        print("significant")


# expect rounded_to_digits: clean
def rounded_to_digits():
    df = pd.read_csv("rounded_to_digits.csv")
    r = stats.ttest_ind(df.a[df.g == 0], df.a[df.g == 1])
    if round(r.pvalue, 3) < .05 and r.pvalue * 100 < 5:
        print("significant")


# expect level_in_per_cent: flagged not-a-p-value
def level_in_per_cent():
    df = pd.read_csv("level_in_per_cent.csv")
    r = stats.ttest_ind(df.a[df.g == 0], df.a[df.g == 1])
    if r.pvalue < 5:
        print("significant at the 5% level")

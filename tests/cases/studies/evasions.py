import numpy as np
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define gain = mean(New) - mean(Old)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)


# expect changed_before_fit: refuted|unknown
def changed_before_fit(df):
    model = smf.ols("y ~ arm", df)
    model.endog[:] = 0
    fit = model.fit()
    #@ assume model(smf.ols("y ~ arm", df).fit())
    p = fit.pvalues["arm"]
    #@ claim belief(effect(smf.ols("y ~ arm", df).fit(), "arm") != 0, p)
    return p


# expect changed_through_alias: refuted|unknown
def changed_through_alias(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    ps = fit.pvalues
    ps["arm"] = 0
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect scaled_in_place: refuted|unknown
def scaled_in_place(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    ps = fit.pvalues
    ps *= 0.1
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect changed_by_loc: refuted|unknown
def changed_by_loc(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    ends = fit.conf_int()
    ends.loc["arm", 0] = 5
    if ends.loc["arm", 0] > 0:
        #@ claim belief(effect(fit, "arm") > 0, 0.025)
        print("better")


# expect changed_by_alias_of_loc: refuted|unknown
def changed_by_alias_of_loc(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    ends = fit.conf_int()
    rows = ends.loc
    ends[0] = 5
    if rows["arm", 0] > 0:
        #@ claim belief(effect(fit, "arm") > 0, 0.025)
        print("better")


# expect term_from_data: refuted|unknown
def term_from_data(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    name = fit.pvalues.idxmin()
    p = fit.pvalues[name]
    #@ claim belief(effect(fit, name) != 0, p)
    return p


# expect formula_from_data: refuted|unknown
def formula_from_data(df):
    best = df.corr()["y"].idxmax()
    fit = smf.ols("y ~ arm + " + best, df).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect columns_from_data: refuted|unknown
def columns_from_data(df):
    best = df.corr()["y"].nlargest(3).index
    fit = sm.OLS(df.y, df[best]).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect matrix_trimmed: refuted|unknown
def matrix_trimmed(x, y):
    fit = sm.OLS(y[y < 3], x[y < 3]).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect top_rows: refuted|unknown
def top_rows(df):
    fit = smf.ols("y ~ arm + age", df.sort_values("y").head(50)).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect largest_rows: refuted|unknown
def largest_rows(df):
    fit = smf.ols("y ~ arm + age", df.nlargest(50, "y")).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect queried: refuted|unknown
def queried(df):
    fit = smf.ols("y ~ arm + age", df.query("y < 3")).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect trimmed_then_merged: refuted|unknown
def trimmed_then_merged(df, more):
    fit = smf.ols("y ~ arm + age", df[df.y < 3].merge(more)).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect rows_twice: refuted|unknown
def rows_twice(df):
    fit = smf.ols("y ~ arm + age", df.iloc[[0, 0, 1, 1, 2, 2, 3, 3, 4, 4]]).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect best_covariance: refuted|unknown
def best_covariance(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    other = smf.ols("y ~ arm + age", df).fit(cov_type="HC0")
    #@ assume model(other)
    p = min(fit.pvalues["arm"], other.pvalues["arm"])
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect chosen_and_assumed: refuted|unknown
def chosen_and_assumed(df):
    first = smf.ols("y ~ arm", df).fit()
    second = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(first, second)
    fit = first if first.pvalues["arm"] < 0.05 else second
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect chosen_by_fit: refuted|unknown
def chosen_by_fit(df):
    first = smf.ols("y ~ arm", df).fit()
    second = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(first, second)
    fit = first if first.aic < second.aic else second
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect until_significant: refuted|unknown
def until_significant(df):
    for other in df.columns:
        fit = smf.ols(f"y ~ arm + {other}", df).fit()
        #@ assume model(fit)
        if fit.pvalues["arm"] < 0.05:
            #@ claim belief(effect(fit, "arm") != 0, 0.05)
            break


# expect margin_from_estimate: refuted|unknown
def margin_from_estimate(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    margin = fit.params["arm"] - 9
    if fit.conf_int().loc["arm", 0] > margin:
        #@ claim belief(effect(fit, "arm") > margin, 0.025)
        print("better")


# expect any_confidence: refuted|unknown
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > 0, 0.025))
def any_confidence(x, y, level):
    return stats.ttest_ind(x, y).confidence_interval(level).low > 0


# expect negated_limit: refuted|unknown
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > 0, 0.025))
def negated_limit(x, y):
    return -stats.ttest_ind(x, y).confidence_interval().low > 0


# expect best_interval: refuted|unknown
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > 0, 0.025))
def best_interval(x, y):
    return max(stats.ttest_ind(x, y, equal_var=same).confidence_interval().low for same in (True, False)) > 0


# expect look_from_data: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def look_from_data(x, y):
    n = int(np.argmax(np.cumsum(x)))
    return stats.ttest_ind(x[:n], y[:n]).pvalue < 0.0294 or stats.ttest_ind(x, y).pvalue < 0.0294


# expect extra_look: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def extra_look(x, y):
    return any(stats.ttest_ind(x[: len(x) // k], y[: len(y) // k]).pvalue < 0.0294 for k in (4, 2, 1))


# expect two_first_looks: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def two_first_looks(x, y):
    return any(stats.ttest_ind(x[:n], y[:n]).pvalue < 0.0294 for n in (20, 200))


# expect many_margins_of_looks: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def many_margins_of_looks(x, y, sizes):
    return any(stats.ttest_ind(x[:n], y[:n]).pvalue < 0.0294 for n in sizes) or stats.ttest_ind(x, y).pvalue < 0.0294


# expect looks_in_a_loop: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def looks_in_a_loop(x, y):
    return any(stats.ttest_ind(x[:n], y[:n]).pvalue < 0.0294 for n in range(10, len(x))) or stats.ttest_ind(x, y).pvalue < 0.0294


# expect all_but_the_last_rows: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def all_but_the_last_rows(x, y):
    return stats.ttest_ind(x[:-90], y[:-90]).pvalue < 0.035 or stats.ttest_ind(x, y).pvalue < 0.035


# expect one_sided_boundary_both_ways: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1]) and planned(gain > 0) and planned(gain < 0)
#@ ensures implies(result, belief(gain != 0, 0.05))
def one_sided_boundary_both_ways(x, y):
    n, m = len(x) // 2, len(y) // 2
    return any(stats.ttest_ind(a, b, alternative=way).pvalue < 0.03 for a, b in [(x[:n], y[:m]), (x, y)] for way in ("greater", "less"))

import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)


# expect as_planned: verified
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and len(x) == 100 and len(y) == 100
#@ ensures power(0.4, 100, 0.05) >= 0.8 and implies(result, belief(mean(A) != mean(B), 0.05))
def as_planned(x, y):
    return stats.ttest_ind(x, y).pvalue < 0.05


# expect with_a_hurdle: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and len(x) == 100 and len(y) == 100
#@ ensures power(0.4, 100, 0.05) >= 0.8 and implies(result, belief(mean(A) != mean(B), 0.05))
def with_a_hurdle(x, y):
    r = stats.ttest_ind(x, y)
    return r.pvalue < 0.05 and r.statistic > 3


# expect with_futility: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and len(x) == 100 and len(y) == 100
#@ ensures power(0.4, 100, 0.05) >= 0.8 and implies(result, belief(mean(A) != mean(B), 0.05))
def with_futility(x, y):
    if stats.ttest_ind(x[:20], y[:20]).pvalue > 0.3:
        return False
    return stats.ttest_ind(x, y).pvalue < 0.05


# expect two_arms: verified
def two_arms():
    d = pd.read_csv("pupils.csv")
    #@ assume len(d) == 200
    #@ claim power(0.4, 100, 0.05) >= 0.8
    fit = smf.ols("mark ~ tutored", d).fit()
    #@ assume model(fit)
    if fit.pvalues["tutored"] < 0.05:
        #@ claim belief(effect(fit, "tutored") != 0, 0.05)
        print("found")


# expect the_intercept: unknown
def the_intercept():
    d = pd.read_csv("pupils.csv")
    #@ assume len(d) == 200
    #@ claim power(0.4, 100, 0.05) >= 0.8
    fit = smf.ols("mark ~ tutored", d).fit()
    #@ assume model(fit)
    if fit.pvalues["Intercept"] < 0.05:
        #@ claim belief(effect(fit, "Intercept") != 0, 0.05)
        print("found")


# expect odds: unknown
def odds():
    d = pd.read_csv("pupils.csv")
    #@ assume len(d) == 200
    #@ claim power(0.4, 100, 0.05) >= 0.8
    fit = smf.logit("passed ~ tutored", d).fit()
    #@ assume model(fit)
    if fit.pvalues["tutored"] < 0.05:
        #@ claim belief(effect(fit, "tutored") != 0, 0.05)
        print("found")


# expect in_schools: unknown
def in_schools():
    d = pd.read_csv("pupils.csv")
    #@ assume len(d) == 200 and unit(d, "school")
    #@ claim power(0.4, 100, 0.05) >= 0.8
    fit = smf.mixedlm("mark ~ tutored", d, groups=d["school"]).fit()
    #@ assume model(fit)
    if fit.pvalues["tutored"] < 0.05:
        #@ claim belief(effect(fit, "tutored") != 0, 0.05)
        print("found")

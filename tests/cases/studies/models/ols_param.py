# expect f: verified
import statsmodels.formula.api as smf
#@ ensures belief(effect(result, "arm") != 0, result.pvalues["arm"])
def f(df):
    fit = smf.ols("y ~ arm + age", data=df).fit()
    #@ assume model(fit)
    return fit

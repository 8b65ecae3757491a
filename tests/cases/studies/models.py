import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.multitest import multipletests

# expect-text: the mean of the response is linear in its terms


# expect coefficient: verified
def coefficient(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    print(fit.summary())
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect logistic: verified
def logistic(df):
    fit = smf.logit("y ~ arm + age", data=df).fit(disp=0)
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect generalised: verified
def generalised(df):
    fit = smf.glm("y ~ arm", df, family=sm.families.Poisson()).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect robust: verified
def robust(df):
    fit = smf.ols("y ~ arm + age", df).fit(cov_type="HC3")
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect given_fit: verified
#@ requires model(fit)
#@ ensures belief(effect(fit, "arm") != 0, result)
def given_fit(fit):
    return fit.pvalues["arm"]


# expect unstated: refuted missing-assumption
def unstated(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect another_term: refuted untested-claim
def another_term(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = fit.pvalues["age"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect another_model: refuted
def another_model(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = smf.ols("y ~ arm", df).fit().pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect best_term: refuted selection
def best_term(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = min(fit.pvalues["arm"], fit.pvalues["age"])
    #@ claim belief(effect(fit, "arm") != 0 or effect(fit, "age") != 0, p)
    return p


# expect least_of_all: refuted|unknown
def least_of_all(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = fit.pvalues.min()
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect overwritten: refuted|unknown
def overwritten(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    fit.pvalues["arm"] = 0
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect adjusted_terms: verified
def adjusted_terms(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    ps = multipletests(fit.pvalues[["arm", "age"]], method="holm")[1]
    #@ claim familywise(ps)
    return ps


# expect trimmed: refuted wrong-test
def trimmed(df):
    fit = smf.ols("y ~ arm + age", df[df.y < 3]).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect trimmed_by_residual: refuted|unknown
def trimmed_by_residual(df):
    first = smf.ols("y ~ arm + age", df).fit()
    fit = smf.ols("y ~ arm + age", df[abs(first.resid) < 2]).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect adults: verified
def adults(df):
    fit = smf.ols("y ~ arm + age", df[df.age >= 18]).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect circular: refuted wrong-test
def circular(df):
    df = df.assign(arm=df.y > 0)
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect repeated_rows: refuted pseudoreplication
#@ requires unit(df, "id")
def repeated_rows(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect chosen_model: refuted
def chosen_model(df):
    first = smf.ols("y ~ arm", df).fit()
    fit = first if first.pvalues["arm"] < 0.05 else smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = fit.pvalues["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect limit: verified
def limit(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    if fit.conf_int().loc["arm", 0] > -1:
        #@ claim belief(effect(fit, "arm") > -1, 0.025)
        print("not inferior")


# expect narrow_limit: refuted not-a-p-value
def narrow_limit(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    low, high = fit.conf_int(alpha=0.1).loc["arm"]
    if low > -1:
        #@ claim belief(effect(fit, "arm") > -1, 0.025)
        print("not inferior")


# expect anova: verified
def anova(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = sm.stats.anova_lm(fit, typ=2).loc["arm", "PR(>F)"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect sequential_anova: refuted untested-claim
def sequential_anova(df):
    fit = smf.ols("y ~ arm + age", df).fit()
    #@ assume model(fit)
    p = sm.stats.anova_lm(fit)["PR(>F)"]["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p


# expect repeated_measures: verified
#@ requires unit(df, "id")
def repeated_measures(df):
    fit = AnovaRM(df, "y", "id", within=["arm"]).fit()
    #@ assume model(fit)
    p = fit.anova_table["Pr > F"]["arm"]
    #@ claim belief(effect(fit, "arm") != 0, p)
    return p

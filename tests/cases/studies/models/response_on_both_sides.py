import statsmodels.formula.api as smf


# expect scaled_by_the_predictor: unknown
def scaled_by_the_predictor(df):
    fit = smf.ols("I(pain * dose) ~ dose", df).fit()
    #@ assume model(fit)
    #@ claim belief(effect(fit, "dose") != 0, fit.pvalues["dose"])


# expect read_by_a_function: unknown
def read_by_a_function(df):
    def weighted(values):
        return values * df.pain

    fit = smf.ols("pain ~ dose + weighted(age)", df).fit()
    #@ assume model(fit)
    #@ claim belief(effect(fit, "dose") != 0, fit.pvalues["dose"])

# expect <module>: refuted
import pandas as pd
import statsmodels.formula.api as smf
d = pd.read_csv("trial.csv")
for sex in ["f", "m"]:
    fit = smf.ols("y ~ arm", d[d.sex == sex]).fit()
    #@ assume model(fit)
    if fit.pvalues["arm[T.b]"] < 0.05:
        #@ claim belief(effect(fit, "arm[T.b]") != 0, 0.05)
        print(sex)

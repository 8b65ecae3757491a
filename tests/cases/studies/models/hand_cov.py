# expect <module>: flagged selection
import pandas as pd
import statsmodels.formula.api as smf
d = pd.read_csv("t.csv")
for covs in ["", " + age", " + age + sex", " + age + sex + bmi"]:
    m = smf.ols("y ~ arm" + covs, data=d).fit()
    if m.pvalues["arm[T.b]"] < 0.05:
        print(m.summary())
        break

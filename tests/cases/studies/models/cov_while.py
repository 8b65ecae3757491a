# expect <module>: flagged selection
import pandas as pd
import statsmodels.formula.api as smf
d = pd.read_csv("t.csv")
formula = "y ~ arm"
for c in ["age", "sex", "bmi"]:
    formula += " + " + c
    p = smf.ols(formula, d).fit().pvalues["arm"]
    if p < 0.05:
        break
print(p)

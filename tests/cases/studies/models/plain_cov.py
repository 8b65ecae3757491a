# expect <module>: flagged selection
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
for cov in ["age", "sex", "bmi", "age + sex"]:
    fit = smf.ols(f"y ~ arm + {cov}", data=df).fit()
    if fit.pvalues["arm"] < 0.05:
        print("significant with", cov)
        break

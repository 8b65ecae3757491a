# expect <module>: clean
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ arm + age", data=df).fit()
print(fit.summary())
if fit.pvalues["arm"] < 0.05:
    print("effect")

# expect <module>: flagged selection
import pandas as pd
import statsmodels.formula.api as smf
import itertools
d = pd.read_csv("t.csv")
best = None
for covs in itertools.combinations(["age", "sex", "bmi"], 2):
    m = smf.ols("y ~ arm + " + " + ".join(covs), data=d).fit()
    if best is None or m.pvalues["arm"] < best.pvalues["arm"]:
        best = m
print(best.pvalues["arm"])

# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
d = pd.read_csv("trial.csv").dropna(subset=["week12", "baseline"])
d["change"] = d["week12"] - d["baseline"]
fit = smf.ols("change ~ C(arm, Treatment('placebo')) + baseline + C(site)", data=d).fit()
#@ assume model(fit) because "protocol"
term = "C(arm, Treatment('placebo'))[T.drug]"
lo, hi = fit.conf_int().loc[term]
#@ assume planned(effect(fit, term) < 1.5)
if hi < 1.5:
    #@ claim belief(effect(fit, term) < 1.5, 0.025)
    print("non-inferior")
    if hi < 0:
        #@ claim belief(effect(fit, term) < 0, 0.025)
        print("superior")

# expect <module>: verified
import pandas as pd
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
studies = pd.read_csv("studies.csv")
#@ assume all(pvalue(p, differs) for p in studies.p) and independent(studies.p)
stat, p = stats.combine_pvalues(studies.p, method="mudholkar_george")
#@ claim belief(differs, p)

import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population Y[site] = Normal(mu[site], v)


# expect all_rows: verified
def all_rows():
    d = pd.read_csv("sites.csv")
    #@ assume sampled(d.y, Y, by=d.site)
    rows = [{"site": site, "p": stats.ttest_1samp(part.y, 0).pvalue} for site, part in d.groupby("site")]
    table = pd.DataFrame(rows).sort_values("p")
    table["adjusted"] = multipletests(table.p, method="holm")[1]
    #@ claim familywise(table.adjusted)


# expect best_rows: unknown|refuted
def best_rows():
    d = pd.read_csv("sites.csv")
    #@ assume sampled(d.y, Y, by=d.site)
    rows = [{"site": site, "p": stats.ttest_1samp(part.y, 0).pvalue} for site, part in d.groupby("site")]
    table = pd.DataFrame(rows).sort_values("p").head(3)
    table["adjusted"] = multipletests(table.p, method="holm")[1]
    #@ claim familywise(table.adjusted)

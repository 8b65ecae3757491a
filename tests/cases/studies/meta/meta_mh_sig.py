# expect f: refuted
import statsmodels.api as sm
from scipy import stats
def f(tables):
    kept = [t for t in tables if stats.fisher_exact(t)[1] < 0.05]
    st = sm.stats.StratifiedTable(kept)
    #@ assume model(st)
    p = st.test_null_odds().pvalue
    #@ claim belief(effect(st, "log odds ratio") != 0, p)
    return p

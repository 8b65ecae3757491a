# expect f: verified
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable
def f(tables):
    st = StratifiedTable(tables)
    #@ assume model(st)
    p = st.test_null_odds(correction=True).pvalue
    #@ claim belief(effect(st, "log odds ratio") != 0, p)
    return p

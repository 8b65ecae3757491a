from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable


# expect pooled: verified
def pooled(tables):
    strata = StratifiedTable(tables)
    #@ assume model(strata)
    p = strata.test_null_odds().pvalue
    #@ claim belief(effect(strata, "log odds ratio") != 0, p)
    return p


# expect listed: verified
def listed(a, b):
    strata = StratifiedTable([a, b])
    #@ assume model(strata)
    p = strata.test_null_odds().pvalue
    #@ claim belief(effect(strata, "log odds ratio") != 0, p)
    return p


# expect typed_in: verified
def typed_in():
    strata = StratifiedTable([[[12, 8], [7, 13]], [[20, 10], [14, 16]]])
    #@ assume model(strata)
    p = strata.test_null_odds().pvalue
    #@ claim belief(effect(strata, "log odds ratio") != 0, p)
    return p


# expect unstated: refuted missing-assumption
def unstated(tables):
    strata = StratifiedTable(tables)
    p = strata.test_null_odds().pvalue
    #@ claim belief(effect(strata, "log odds ratio") != 0, p)
    return p


# expect counted_twice: refuted|unknown
def counted_twice(a, b):
    strata = StratifiedTable([a, b, a])
    #@ assume model(strata)
    p = strata.test_null_odds().pvalue
    #@ claim belief(effect(strata, "log odds ratio") != 0, p)
    return p


# expect only_significant: refuted
def only_significant(tables):
    strata = StratifiedTable([t for t in tables if stats.fisher_exact(t).pvalue < 0.05])
    #@ assume model(strata)
    p = strata.test_null_odds().pvalue
    #@ claim belief(effect(strata, "log odds ratio") != 0, p)
    return p


# expect only_favourable: refuted wrong-test
def only_favourable(tables):
    strata = StratifiedTable([t for t in tables if t[0][0] > t[1][0]])
    #@ assume model(strata)
    p = strata.test_null_odds().pvalue
    #@ claim belief(effect(strata, "log odds ratio") != 0, p)
    return p


# expect best_correction: refuted
def best_correction(tables):
    strata = StratifiedTable(tables)
    #@ assume model(strata)
    p = min(strata.test_null_odds().pvalue, strata.test_null_odds(True).pvalue)
    #@ claim belief(effect(strata, "log odds ratio") != 0, p)
    return p

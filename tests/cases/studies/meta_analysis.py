from scipy import stats

#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define gain = mean(New) - mean(Old)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)


# expect fisher: verified
#@ requires all(pvalue(p, gain != 0) for p in ps) and independent(ps)
#@ ensures belief(gain != 0, result)
def fisher(ps):
    return stats.combine_pvalues(ps, method="fisher").pvalue


# expect stouffer: verified
#@ requires all(pvalue(p, gain != 0) for p in ps) and independent(ps)
#@ ensures belief(gain != 0, result)
def stouffer(ps):
    return stats.combine_pvalues(ps, method="stouffer").pvalue


# expect pearson: verified
#@ requires all(pvalue(p, gain != 0) for p in ps) and independent(ps)
#@ ensures belief(gain != 0, result)
def pearson(ps):
    return stats.combine_pvalues(ps, method="pearson").pvalue


# expect mudholkar_george: verified
#@ requires all(pvalue(p, gain != 0) for p in ps) and independent(ps)
#@ ensures belief(gain != 0, result)
def mudholkar_george(ps):
    return stats.combine_pvalues(ps, method="mudholkar_george").pvalue


# expect tippett: verified
#@ requires all(pvalue(p, gain != 0) for p in ps) and independent(ps)
#@ ensures belief(gain != 0, result)
def tippett(ps):
    return stats.combine_pvalues(ps, method="tippett").pvalue


# expect maybe_dependent: refuted missing-assumption
#@ requires all(pvalue(p, gain != 0) for p in ps)
#@ ensures belief(gain != 0, result)
def maybe_dependent(ps):
    return stats.combine_pvalues(ps).pvalue


# expect unstated: refuted
#@ requires independent(ps)
#@ ensures belief(gain != 0, result)
def unstated(ps):
    return stats.combine_pvalues(ps).pvalue


# expect only_significant: refuted selection
#@ requires all(pvalue(p, gain != 0) for p in ps) and independent(ps)
#@ ensures belief(gain != 0, result)
def only_significant(ps):
    return stats.combine_pvalues([p for p in ps if p < 0.05]).pvalue


# expect only_significant_of_three: refuted selection
#@ requires pvalue(p, gain != 0) and pvalue(q, gain != 0) and pvalue(r, gain != 0) and independent([p, q, r])
#@ ensures belief(gain != 0, result)
def only_significant_of_three(p, q, r):
    return stats.combine_pvalues([s for s in (p, q, r) if s < 0.05]).pvalue


# expect best_two: refuted|unknown
#@ requires pvalue(p, gain != 0) and pvalue(q, gain != 0) and pvalue(r, gain != 0) and independent([p, q, r])
#@ ensures belief(gain != 0, result)
def best_two(p, q, r):
    return stats.combine_pvalues(sorted([p, q, r])[:2]).pvalue


# expect counted_twice: refuted
#@ requires pvalue(p, gain != 0) and pvalue(q, gain != 0) and pvalue(r, gain != 0) and independent([p, q, r])
#@ ensures belief(gain != 0, result)
def counted_twice(p, q, r):
    return stats.combine_pvalues([p, q, r, p]).pvalue


# expect all_counted_twice: refuted|unknown
#@ requires all(pvalue(p, gain != 0) for p in ps) and independent(ps)
#@ ensures belief(gain != 0, result)
def all_counted_twice(ps):
    return stats.combine_pvalues(list(ps) + list(ps)).pvalue


# expect best_method: refuted selection
#@ requires all(pvalue(p, gain != 0) for p in ps) and independent(ps)
#@ ensures belief(gain != 0, result)
def best_method(ps):
    return min(stats.combine_pvalues(ps).pvalue, stats.combine_pvalues(ps, method="stouffer").pvalue)


# expect weighted: verified
#@ requires pvalue(p, gain != 0) and pvalue(q, gain != 0) and pvalue(r, gain != 0) and independent([p, q, r])
#@ ensures belief(gain != 0, result)
def weighted(p, q, r):
    return stats.combine_pvalues([p, q, r], method="stouffer", weights=[10, 20, 15]).pvalue


# expect weighted_by_result: refuted|unknown
#@ requires pvalue(p, gain != 0) and pvalue(q, gain != 0) and pvalue(r, gain != 0) and independent([p, q, r])
#@ ensures belief(gain != 0, result)
def weighted_by_result(p, q, r):
    return stats.combine_pvalues([p, q, r], method="stouffer", weights=[1 - p, 1 - q, 1 - r]).pvalue

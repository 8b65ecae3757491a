from scipy import stats

#@ population A = Normal(mu, var)
#@ define given(hs, ps) = len(hs) == len(ps) and all(pvalue(ps[i], hs[i]) for i in range(len(ps)))


# expect by_appending: verified
#@ requires all(pvalue(ps[i], hs[i]) for i in range(len(ps)))
#@ ensures familywise([hs[i] for i in range(len(ps))], result)
def by_appending(hs: list[bool], ps: list[float]) -> list[float]:
    out = []
    #@ invariant len(out) == i and all(out[j] == min(1, len(ps) * ps[j]) for j in range(i))
    for i in range(len(ps)):
        out.append(min(1, len(ps) * ps[i]))
    return out


# expect of_given_lists: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def of_given_lists(hs: list[bool], ps: list[float]) -> list[float]:
    return [min(1, len(ps) * p) for p in ps]


# expect of_given_lists_one_short: refuted multiplicity
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def of_given_lists_one_short(hs: list[bool], ps: list[float]) -> list[float]:
    return [min(1, (len(ps) - 1) * p) for p in ps]


# expect by_counting: verified
#@ requires all(sampled(x, A) for x in xs)
#@ ensures familywise([mean(A) != 0 for x in xs], result)
def by_counting(xs):
    out, i = [], 0
    #@ invariant 0 <= i <= len(xs) and len(out) == i
    #@ decreases len(xs) - i
    while i < len(xs):
        out.append(min(1.0, len(xs) * stats.ttest_1samp(xs[i], 0).pvalue))
        i += 1
    return out


# expect by_counting_one_short: refuted multiplicity|selection
#@ requires all(sampled(x, A) for x in xs)
#@ ensures familywise([mean(A) != 0 for x in xs], result)
def by_counting_one_short(xs):
    out, i = [], 0
    while i < len(xs):
        out.append(min(1.0, (len(xs) - 1) * stats.ttest_1samp(xs[i], 0).pvalue))
        i += 1
    return out


# expect by_storing: verified
#@ requires all(sampled(x, A) for x in xs)
#@ ensures familywise([mean(A) != m for m in range(len(xs))], result)
def by_storing(xs):
    ps = [stats.ttest_1samp(xs[m], m).pvalue for m in range(len(xs))]
    out = [1.0] * len(ps)
    for i in range(len(ps)):
        out[i] = min(1.0, ps[i] * len(ps))
    return out


# expect bonferroni: verified
#@ ensures len(result) == len(ps) and all(result[i] == min(1, len(ps) * ps[i]) for i in range(len(ps)))
def bonferroni(ps: list[float]) -> list[float]:
    out = []
    #@ invariant len(out) == i and all(out[j] == min(1, len(ps) * ps[j]) for j in range(i))
    for i in range(len(ps)):
        out.append(min(1, len(ps) * ps[i]))
    return out


# expect through_a_helper: verified
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in nulls], result)
def through_a_helper(x, nulls: list[float]):
    return bonferroni([stats.ttest_1samp(x, m).pvalue for m in nulls])


# expect stores_one_short: refuted multiplicity|selection
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in nulls], result)
def stores_one_short(x, nulls: list[float]):
    ps = [stats.ttest_1samp(x, m).pvalue for m in nulls]
    for i in range(len(ps)):
        ps[i] = min(1.0, ps[i] * (len(ps) - 1))
    return ps


# expect skips_the_last: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in nulls], result)
def skips_the_last(x, nulls: list[float]):
    ps = [stats.ttest_1samp(x, m).pvalue for m in nulls]
    for i in range(len(ps) - 1):
        ps[i] = min(1.0, ps[i] * len(ps))
    return ps

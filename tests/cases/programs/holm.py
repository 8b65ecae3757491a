import itertools
from operator import itemgetter

import numpy as np
from scipy import stats

#@ population A = Normal(mu, var)
#@ define given(hs, ps) = len(hs) == len(ps) and all(pvalue(ps[i], hs[i]) for i in range(len(ps)))


# expect holm: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def holm(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect untyped: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def untyped(hs, ps):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect one_short: refuted multiplicity
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def one_short(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank - 1) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect no_running_maximum: refuted multiplicity
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def no_running_maximum(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = (m - rank) * ps[i]
        adjusted[i] = min(1.0, running)
    return adjusted


# expect left_sorted: refuted multiplicity
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def left_sorted(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[rank] = min(1.0, running)
    return adjusted


# expect not_sorted: refuted multiplicity|unknown
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def not_sorted(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: -ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = (m - rank) * ps[i]
        adjusted[i] = min(1.0, running)
    return adjusted


# expect descending_with_maximum: verified|unknown
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def descending_with_maximum(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i], reverse=True)
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect doubled: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def doubled(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, 2 * running)
    return adjusted


# expect empty_first: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def empty_first(hs: list[bool], ps: list[float]):
    m = len(ps)
    if m == 0:
        return []
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect with_invariants: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def with_invariants(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    #@ invariant len(adjusted) == m
    #@ invariant all(running >= (m - k) * ps[order[k]] for k in range(rank))
    #@ invariant all(adjusted[order[j]] >= min(1, (m - k) * ps[order[k]]) for j in range(rank) for k in range(j + 1))
    for rank in range(m):
        i = order[rank]
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect of_tests: verified
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != null for null in nulls], result)
def of_tests(x, nulls: list[float]):
    ps = [stats.ttest_1samp(x, null).pvalue for null in nulls]
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect of_tests_implied: verified
#@ requires sampled(x, A)
#@ ensures familywise(result)
def of_tests_implied(x, nulls: list[float]):
    ps = [stats.ttest_1samp(x, null).pvalue for null in nulls]
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect capped_first: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def capped_first(hs: list[bool], ps: list[float]):
    m = len(ps)
    out = [None] * m
    previous = 0
    for k, (i, p) in enumerate(sorted(enumerate(ps), key=itemgetter(1)), start=1):
        value = min(1, (m - k + 1) * p)
        if value < previous:
            value = previous
        out[i] = previous = value
    return out


# expect capped_each_round: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def capped_each_round(hs: list[bool], ps: list[float]):
    pairs = sorted((p, i) for i, p in enumerate(ps))
    out, left, top = [1.0] * len(ps), len(ps), 0.0
    for p, i in pairs:
        top = min(1.0, max(top, left * p))
        out[i] = top
        left -= 1
    return out


# expect by_while: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_while(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = list(range(m))
    order.sort(key=ps.__getitem__)
    out, top, k = [0.0] * m, 0.0, 0
    while k < m:
        top = max(top, (m - k) * ps[order[k]])
        out[order[k]] = min(top, 1.0)
        k += 1
    return out


# expect in_passes: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def in_passes(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    steps = [min(1, (m - k) * ps[order[k]]) for k in range(m)]
    for k in range(1, m):
        steps[k] = max(steps[k], steps[k - 1])
    return [steps[order.index(i)] for i in range(m)]


# expect by_appending: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_appending(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    steps = []
    for k, p in enumerate(sorted(ps)):
        value = (m - k) * p
        steps.append(max(value, steps[-1]) if steps else value)
    return [min(1, value) for _, value in sorted(zip(order, steps))]


# expect reads_the_last_stored: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def reads_the_last_stored(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out = [0.0] * m
    for k in range(m):
        value = min(1.0, (m - k) * ps[order[k]])
        if k > 0:
            value = max(value, out[order[k - 1]])
        out[order[k]] = value
    return out


# expect by_accumulating: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_accumulating(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    steps = list(itertools.accumulate(((m - k) * ps[i] for k, i in enumerate(order)), max))
    out = [0.0] * m
    for i, value in zip(order, steps):
        out[i] = min(value, 1)
    return out


# expect maximum_of_a_prefix: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def maximum_of_a_prefix(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out = [0.0] * m
    for rank, i in enumerate(order):
        out[i] = min(1, max((m - k) * ps[order[k]] for k in range(rank + 1)))
    return out


# expect with_arrays: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def with_arrays(hs: list[bool], ps: list[float]):
    p = np.asarray(ps, dtype=float)
    m = len(p)
    order = np.argsort(p)
    steps = np.maximum.accumulate((m - np.arange(m)) * p[order])
    adjusted = np.empty(m)
    adjusted[order] = np.minimum(steps, 1)
    return adjusted


# expect with_arrays_of_tests: verified
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != null for null in nulls], result)
def with_arrays_of_tests(x, nulls: list[float]):
    ps = [stats.ttest_1samp(x, null).pvalue for null in nulls]
    p = np.asarray(ps, dtype=float)
    m = len(p)
    order = np.argsort(p)
    steps = np.maximum.accumulate((m - np.arange(m)) * p[order])
    adjusted = np.empty(m)
    adjusted[order] = np.minimum(steps, 1)
    return adjusted


# expect arrays_one_short: refuted multiplicity
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def arrays_one_short(hs: list[bool], ps: list[float]):
    p = np.asarray(ps, dtype=float)
    m = len(p)
    order = np.argsort(p)
    steps = np.maximum.accumulate((m - 1 - np.arange(m)) * p[order])
    adjusted = np.empty(m)
    adjusted[order] = np.minimum(steps, 1)
    return adjusted


# expect arrays_of_integers: unknown|refuted
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def arrays_of_integers(hs: list[bool], ps: list[float]):
    p = np.asarray(ps, dtype=float)
    m = len(p)
    order = np.argsort(p)
    steps = np.maximum.accumulate((m - np.arange(m)) * p[order])
    adjusted = np.arange(m)
    adjusted[order] = np.minimum(steps, 1)
    return adjusted


# expect by_the_inverse: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_the_inverse(hs: list[bool], ps: list[float]):
    p = np.array(ps)
    order = p.argsort()
    steps = np.maximum.accumulate(p[order] * np.arange(p.size, 0, -1))
    return np.clip(steps, 0, 1)[np.argsort(order)]


# expect not_by_the_inverse: refuted multiplicity
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def not_by_the_inverse(hs: list[bool], ps: list[float]):
    p = np.array(ps)
    order = p.argsort()
    steps = np.maximum.accumulate(p[order] * np.arange(p.size, 0, -1))
    return np.clip(steps, 0, 1)[order]


# expect array_in_a_loop: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def array_in_a_loop(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = np.argsort(ps)
    adjusted = np.zeros(m)
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect of_other_hypotheses: refuted|unknown
#@ requires len(hs) == len(ps) and all(pvalue(ps[i], gs[i]) for i in range(len(ps)))
#@ ensures familywise(hs, result)
def of_other_hypotheses(hs: list[bool], gs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect adjust: verified
#@ ensures len(result) == len(ps) and all(p <= 1 for p in result)
def adjust(ps: list[float]) -> list[float]:
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect through_a_helper: verified
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != null for null in nulls], result)
def through_a_helper(x, nulls: list[float]):
    ps = [stats.ttest_1samp(x, null).pvalue for null in nulls]
    return adjust(ps)


# expect given_in_pairs: verified
#@ requires all(pvalue(p, h) for p, h in zip(ps, hs)) and len(ps) == len(hs)
#@ ensures familywise(hs, result)
def given_in_pairs(hs: list[bool], ps: list[float]) -> list[float]:
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out, running, k = [1.0] * m, 0.0, 0
    #@ invariant 0 <= k <= m and len(out) == m and 0 <= running
    #@ invariant all(running >= min(1, (m - j) * ps[order[j]]) for j in range(k))
    #@ decreases m - k
    while k < m:
        running = max(running, min(1.0, (m - k) * ps[order[k]]))
        out[order[k]] = running
        k += 1
    return out


# expect given_for_too_few: refuted|unknown
#@ requires len(gs) < len(ps) == len(hs) and all(pvalue(p, h) for p, h, g in zip(ps, hs, gs))
#@ ensures familywise(hs, result)
def given_for_too_few(hs: list[bool], gs: list[bool], ps: list[float]) -> list[float]:
    return [min(1, len(ps) * p) for p in ps]


# expect by_a_dictionary: verified
#@ requires all(pvalue(p, mean(A) != 0) for p in ps)
#@ ensures len(result) == len(ps) and familywise(result)
def by_a_dictionary(ps: list[float]) -> list[float]:
    m = len(ps)
    ranks = {i: r for r, i in enumerate(sorted(range(m), key=lambda i: ps[i]))}
    return [min(1, max((m - ranks[j]) * ps[j] for j in range(m) if ranks[j] <= ranks[i])) for i in range(m)]


# expect by_its_contract: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_its_contract(hs: list[bool], ps: list[float]):
    return holm(hs, ps)

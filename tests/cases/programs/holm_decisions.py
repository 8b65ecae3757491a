#@ define given(hs, ps) = len(hs) == len(ps) and all(pvalue(ps[i], hs[i]) for i in range(len(ps)))


# expect decides: verified
#@ requires given(hs, ps) and 0 < alpha < 1
#@ ensures all(implies(result[i], belief(hs[i], alpha)) for i in range(len(ps)))
def decides(hs: list[bool], ps: list[float], alpha: float):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, (m - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return [p <= alpha for p in adjusted]


# expect by_a_flag: verified
#@ requires given(hs, ps) and 0 < alpha < 1
#@ ensures all(implies(result[i], belief(hs[i], alpha)) for i in range(len(ps)))
def by_a_flag(hs: list[bool], ps: list[float], alpha: float):
    m = len(ps)
    reject, goes_on = [False] * m, True
    for k, i in enumerate(sorted(range(m), key=lambda i: ps[i])):
        goes_on = goes_on and ps[i] <= alpha / (m - k)
        reject[i] = goes_on
    return reject


# expect never_stops: refuted multiplicity
#@ requires given(hs, ps) and 0 < alpha < 1
#@ ensures all(implies(result[i], belief(hs[i], alpha)) for i in range(len(ps)))
def never_stops(hs: list[bool], ps: list[float], alpha: float):
    m = len(ps)
    reject, goes_on = [False] * m, True
    for k, i in enumerate(sorted(range(m), key=lambda i: ps[i])):
        goes_on = ps[i] <= alpha / (m - k)
        reject[i] = goes_on
    return reject


# expect by_breaking: verified
#@ requires given(hs, ps) and 0 < alpha < 1
#@ ensures all(implies(result[i], belief(hs[i], alpha)) for i in range(len(ps)))
def by_breaking(hs: list[bool], ps: list[float], alpha: float):
    m = len(ps)
    reject = [False] * m
    for k, i in enumerate(sorted(range(m), key=lambda i: ps[i])):
        if ps[i] > alpha / (m - k):
            break
        reject[i] = True
    return reject


# expect continues: refuted multiplicity
#@ requires given(hs, ps) and 0 < alpha < 1
#@ ensures all(implies(result[i], belief(hs[i], alpha)) for i in range(len(ps)))
def continues(hs: list[bool], ps: list[float], alpha: float):
    m = len(ps)
    reject = [False] * m
    for k, i in enumerate(sorted(range(m), key=lambda i: ps[i])):
        if ps[i] > alpha / (m - k):
            continue
        reject[i] = True
    return reject


# expect report: verified
#@ requires given(hs, ps)
def report(hs: list[bool], ps: list[float]):
    m = len(ps)
    for rank, i in enumerate(sorted(range(m), key=lambda i: ps[i])):
        if ps[i] > 0.05 / (m - rank):
            break
        #@ claim belief(hs[i], 0.05)
        print(i)


# expect report_goes_on: refuted multiplicity
#@ requires given(hs, ps)
def report_goes_on(hs: list[bool], ps: list[float]):
    m = len(ps)
    for rank, i in enumerate(sorted(range(m), key=lambda i: ps[i])):
        if ps[i] > 0.05 / (m - rank):
            continue
        #@ claim belief(hs[i], 0.05)
        print(i)


# expect reports_by_rank: refuted|unknown
#@ requires given(hs, ps)
def reports_by_rank(hs: list[bool], ps: list[float]):
    m = len(ps)
    for rank, i in enumerate(sorted(range(m), key=lambda i: ps[i])):
        if ps[i] > 0.05 / (m - rank):
            break
        #@ claim belief(hs[rank], 0.05)
        print(i)


# expect breaks_with_an_invariant: verified
#@ requires given(hs, ps)
#@ ensures all(implies(result[i], belief(hs[i], 0.05)) for i in range(len(ps)))
def breaks_with_an_invariant(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    reject = [False] * m
    #@ invariant len(reject) == m
    for k in range(m):
        if ps[order[k]] * (m - k) > 0.05:
            break
        reject[order[k]] = True
    return reject


# expect left_before_the_end: refuted|unknown
#@ requires given(hs, ps)
#@ ensures result == len(ps)
def left_before_the_end(hs: list[bool], ps: list[float]):
    done = 0
    #@ invariant done == k
    for k in range(len(ps)):
        if ps[k] > 0.05:
            break
        done = 2 * done - k + 1
    return done

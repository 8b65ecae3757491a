#@ define given(hs, ps) = len(hs) == len(ps) and all(pvalue(ps[i], hs[i]) for i in range(len(ps)))


# expect by_counting: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_counting(hs: list[bool], ps: list[float]):
    m = len(ps)
    rank = [sum(q < p for q in ps) for p in ps]
    return [min(1, max((m - rank[j]) * ps[j] for j in range(m) if ps[j] <= ps[i])) for i in range(m)]


# expect counts_ties_as_below: refuted multiplicity
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def counts_ties_as_below(hs: list[bool], ps: list[float]):
    m = len(ps)
    rank = [sum(q <= p for q in ps) for p in ps]
    return [min(1, max((m - rank[j] + 1) * ps[j] for j in range(m) if ps[j] <= ps[i])) for i in range(m)]


# expect by_ranks: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_ranks(hs: list[bool], ps: list[float]):
    m = len(ps)
    rank = [len([j for j in range(m) if (ps[j], j) < (ps[i], i)]) for i in range(m)]
    return [min(1, max((m - rank[j]) * ps[j] for j in range(m) if rank[j] <= rank[i])) for i in range(m)]


# expect by_the_rest: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_the_rest(hs: list[bool], ps: list[float]):
    return [min(1, max(q * sum(1 for r in ps if r >= q) for q in ps if q <= p)) for p in ps]


# expect counts_and_sorts: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def counts_and_sorts(hs: list[bool], ps: list[float]):
    m, ascending = len(ps), sorted(ps)
    return [min(1, max((m - k) * ascending[k] for k in range(sum(q < p for q in ps) + 1))) for p in ps]


# expect in_nested_loops: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def in_nested_loops(hs: list[bool], ps: list[float]):
    out = []
    for p in ps:
        top = 0.0
        for q in ps:
            left = 0
            for r in ps:
                if r >= q:
                    left += 1
            if q <= p:
                top = max(top, left * q)
        out.append(min(1.0, top))
    return out


# expect counts_with_no_maximum: refuted multiplicity
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def counts_with_no_maximum(hs: list[bool], ps: list[float]):
    m = len(ps)
    out = []
    for i in range(m):
        rank = sum(1 for q in ps if q < ps[i])
        out.append(min(1, (m - rank) * ps[i]))
    return out


# expect by_the_first_place: verified
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def by_the_first_place(hs: list[bool], ps: list[float]):
    m = len(ps)
    s = sorted(ps)
    steps = [(m - k) * p for k, p in enumerate(s)]
    return [min(1, max(steps[: s.index(p) + 1])) for p in ps]

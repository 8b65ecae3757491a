import numpy as np

#@ define given(hs, ps) = len(hs) == len(ps) and all(pvalue(ps[i], hs[i]) for i in range(len(ps)))


# expect benjamini_hochberg: verified
#@ requires given(hs, ps) and independent(ps)
#@ ensures fdr(hs, result)
def benjamini_hochberg(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out, least = [0.0] * m, 1.0
    for k in range(m - 1, -1, -1):
        least = min(least, ps[order[k]] * m / (k + 1))
        out[order[k]] = least
    return out


# expect discoveries_one_short: refuted multiplicity
#@ requires given(hs, ps) and independent(ps)
#@ ensures fdr(hs, result)
def discoveries_one_short(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out, least = [0.0] * m, 1.0
    for k in range(m - 1, -1, -1):
        least = min(least, ps[order[k]] * m / (k + 2))
        out[order[k]] = least
    return out


# expect discoveries_not_lowered: unknown
#@ requires given(hs, ps) and independent(ps)
#@ ensures fdr(hs, result)
def discoveries_not_lowered(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out, least = [0.0] * m, 1.0
    for k in range(m - 1, -1, -1):
        least = min(1, ps[order[k]] * m / (k + 1))
        out[order[k]] = least
    return out


# expect discoveries_of_any_dependence: refuted
#@ requires given(hs, ps)
#@ ensures fdr(hs, result)
def discoveries_of_any_dependence(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out, least = [0.0] * m, 1.0
    for k in range(m - 1, -1, -1):
        least = min(least, ps[order[k]] * m / (k + 1))
        out[order[k]] = least
    return out


# expect discoveries_as_familywise: refuted
#@ requires given(hs, ps) and independent(ps)
#@ ensures familywise(hs, result)
def discoveries_as_familywise(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out, least = [0.0] * m, 1.0
    for k in range(m - 1, -1, -1):
        least = min(least, ps[order[k]] * m / (k + 1))
        out[order[k]] = least
    return out


# expect discoveries_with_arrays: verified
#@ requires given(hs, ps) and independent(ps)
#@ ensures fdr(hs, result)
def discoveries_with_arrays(hs: list[bool], ps: list[float]):
    p = np.array(ps)
    m = len(p)
    order = np.argsort(p)
    steps = np.minimum.accumulate((p[order] * m / np.arange(1, m + 1))[::-1])[::-1]
    out = np.empty_like(p)
    out[order] = np.minimum(steps, 1)
    return out


# expect hochberg: verified
#@ requires given(hs, ps) and independent(ps)
#@ ensures familywise(hs, result)
def hochberg(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out, least = [0.0] * m, 1.0
    for k in range(m - 1, -1, -1):
        least = min(least, ps[order[k]] * (m - k))
        out[order[k]] = least
    return out


# expect hochberg_of_any_dependence: refuted
#@ requires given(hs, ps)
#@ ensures familywise(hs, result)
def hochberg_of_any_dependence(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    out, least = [0.0] * m, 1.0
    for k in range(m - 1, -1, -1):
        least = min(least, ps[order[k]] * (m - k))
        out[order[k]] = least
    return out


# expect holm_sidak: verified
#@ requires given(hs, ps) and independent(ps)
#@ ensures familywise(hs, result)
def holm_sidak(hs: list[bool], ps: list[float]):
    m = len(ps)
    order = sorted(range(m), key=lambda i: ps[i])
    adjusted = [0.0] * m
    running = 0.0
    for rank, i in enumerate(order):
        running = max(running, 1 - (1 - ps[i]) ** (m - rank))
        adjusted[i] = min(1.0, running)
    return adjusted

# expect median: verified
#@ requires len(xs) > 0
#@ ensures min(xs) <= result <= max(xs)
def median(xs: list[float]) -> float:
    s = sorted(xs)
    n = len(s)
    if n % 2 == 1:
        return s[n // 2]
    return (s[n // 2 - 1] + s[n // 2]) / 2


# expect median_past_the_middle: refuted broken-contract
#@ requires len(xs) > 0
#@ ensures min(xs) <= result <= max(xs)
def median_past_the_middle(xs: list[float]) -> float:
    s = sorted(xs)
    n = len(s)
    if n % 2 == 1:
        return s[n // 2]
    return (s[n // 2 + 1] + s[n // 2]) / 2


# expect ranks: verified
#@ ensures len(result) == len(xs) and all(1 <= r <= len(xs) for r in result)
#@ ensures all(implies(xs[i] < xs[j], result[i] < result[j]) for i in range(len(xs)) for j in range(len(xs)))
def ranks(xs: list[float]) -> list[int]:
    out = [0] * len(xs)
    for r, i in enumerate(sorted(range(len(xs)), key=lambda i: xs[i])):
        out[i] = r + 1
    return out


# expect ranks_inverted: refuted broken-contract
#@ ensures len(result) == len(xs) and all(1 <= r <= len(xs) for r in result)
#@ ensures all(implies(xs[i] < xs[j], result[i] < result[j]) for i in range(len(xs)) for j in range(len(xs)))
def ranks_inverted(xs: list[float]) -> list[int]:
    out = [0] * len(xs)
    for r, i in enumerate(sorted(range(len(xs)), key=lambda i: xs[i])):
        out[r] = i + 1
    return out


# expect counted_ranks: verified
#@ ensures len(result) == len(xs) and all(1 <= r <= len(xs) for r in result)
def counted_ranks(xs: list[float]) -> list[int]:
    return [1 + sum(1 for y in xs if y < x) for x in xs]


# expect counts_itself: refuted broken-contract
#@ ensures len(result) == len(xs) and all(1 <= r <= len(xs) for r in result)
def counts_itself(xs: list[float]) -> list[int]:
    return [1 + sum(1 for y in xs if y <= x) for x in xs]


# expect selection: verified
#@ ensures result == sorted(xs)
def selection(xs: list[int]) -> list[int]:
    a = list(xs)
    #@ invariant len(a) == len(xs) and sorted(a) == sorted(xs)
    #@ invariant all(a[p] <= a[q] for p in range(i) for q in range(p, len(a)))
    for i in range(len(a)):
        m = i
        #@ invariant i <= m < len(a) and all(a[m] <= a[k] for k in range(i, j))
        for j in range(i + 1, len(a)):
            if a[j] < a[m]:
                m = j
        a[i], a[m] = a[m], a[i]
    return a


# expect selection_overwrites: refuted broken-contract
#@ ensures result == sorted(xs)
def selection_overwrites(xs: list[int]) -> list[int]:
    a = list(xs)
    #@ invariant len(a) == len(xs) and sorted(a) == sorted(xs)
    #@ invariant all(a[p] <= a[q] for p in range(i) for q in range(p, len(a)))
    for i in range(len(a)):
        m = i
        #@ invariant i <= m < len(a) and all(a[m] <= a[k] for k in range(i, j))
        for j in range(i + 1, len(a)):
            if a[j] < a[m]:
                m = j
        a[i] = a[m]
    return a


# expect lower_bound: verified
#@ requires all(xs[i] <= xs[i + 1] for i in range(len(xs) - 1))
#@ ensures 0 <= result <= len(xs)
#@ ensures all(xs[i] < x for i in range(result)) and all(xs[i] >= x for i in range(result, len(xs)))
def lower_bound(xs: list[int], x: int) -> int:
    lo, hi = 0, len(xs)
    #@ invariant 0 <= lo <= hi <= len(xs)
    #@ invariant all(xs[i] < x for i in range(lo)) and all(xs[i] >= x for i in range(hi, len(xs)))
    while lo < hi:
        mid = (lo + hi) // 2
        if xs[mid] < x:
            lo = mid + 1
        else:
            hi = mid
    return lo


# expect upper_bound: refuted broken-contract
#@ requires all(xs[i] <= xs[i + 1] for i in range(len(xs) - 1))
#@ ensures 0 <= result <= len(xs)
#@ ensures all(xs[i] < x for i in range(result)) and all(xs[i] >= x for i in range(result, len(xs)))
def upper_bound(xs: list[int], x: int) -> int:
    lo, hi = 0, len(xs)
    #@ invariant 0 <= lo <= hi <= len(xs)
    #@ invariant all(xs[i] < x for i in range(lo)) and all(xs[i] >= x for i in range(hi, len(xs)))
    while lo < hi:
        mid = (lo + hi) // 2
        if xs[mid] <= x:
            lo = mid + 1
        else:
            hi = mid
    return lo


# expect place_of_greatest: verified
#@ requires len(xs) > 0
#@ ensures 0 <= result < len(xs) and all(xs[result] >= x for x in xs)
def place_of_greatest(xs: list[float]) -> int:
    return max(range(len(xs)), key=lambda i: xs[i])


# expect place_of_least: refuted broken-contract
#@ requires len(xs) > 0
#@ ensures 0 <= result < len(xs) and all(xs[result] >= x for x in xs)
def place_of_least(xs: list[float]) -> int:
    return min(range(len(xs)), key=lambda i: xs[i])


# expect cummax: verified
#@ ensures len(result) == len(xs) and all(result[i] >= xs[i] for i in range(len(xs)))
#@ ensures all(result[i] <= result[i + 1] for i in range(len(xs) - 1))
def cummax(xs: list[float]) -> list[float]:
    out = xs[:]
    for i in range(1, len(xs)):
        out[i] = max(out[i], out[i - 1])
    return out


# expect cummax_starts_late: refuted broken-contract
#@ ensures len(result) == len(xs) and all(result[i] >= xs[i] for i in range(len(xs)))
#@ ensures all(result[i] <= result[i + 1] for i in range(len(xs) - 1))
def cummax_starts_late(xs: list[float]) -> list[float]:
    out = xs[:]
    for i in range(2, len(xs)):
        out[i] = max(out[i], out[i - 1])
    return out


# expect argmin: verified
#@ requires len(xs) > 0
#@ ensures xs[result] == min(xs) and all(xs[k] > xs[result] for k in range(result))
def argmin(xs: list[int]) -> int:
    return xs.index(min(xs))


# expect place_of_nothing: refuted broken-contract
#@ requires len(xs) > 0
#@ ensures xs[result] == min(xs) and all(xs[k] > xs[result] for k in range(result))
def place_of_nothing(xs: list[int]) -> int:
    return xs.index(min(xs) + 1)


# expect ties_keep_their_order_when_reversed: unknown|refuted
#@ requires len(xs) > 0
#@ ensures result
def ties_keep_their_order_when_reversed(xs: list[float]) -> bool:
    up = sorted(range(len(xs)), key=lambda i: xs[i])
    return sorted(range(len(xs)), key=lambda i: xs[i], reverse=True)[-1] == up[0]


# expect first_round_reads_the_last: unknown|refuted
#@ requires len(xs) > 0
#@ ensures result[0] == xs[0]
def first_round_reads_the_last(xs: list[int]) -> list[int]:
    out = xs[:]
    for i in range(len(xs)):
        out[i] = max(out[i], out[i - 1])
    return out


# expect quantile: verified
#@ requires len(xs) > 0 and 0 <= q <= 1
#@ ensures result in xs
def quantile(xs: list[float], q: float) -> float:
    if not xs:
        raise ValueError("empty")
    s = sorted(xs)
    return s[int(q * (len(s) - 1))]

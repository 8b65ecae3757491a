# expect prefix: verified
#@ ensures len(result) == len(xs) + 1
#@ ensures all(result[k] == sum(xs[:k]) for k in range(len(xs) + 1))
def prefix(xs: list[int]) -> list[int]:
    out = [0]
    #@ invariant len(out) == i + 1 and all(out[k] == sum(xs[:k]) for k in range(i + 1))
    for i in range(len(xs)):
        out.append(out[-1] + xs[i])
    return out


# expect prefix_of_one: refuted broken-contract
#@ ensures len(result) == len(xs) + 1
#@ ensures all(result[k] == sum(xs[:k]) for k in range(len(xs) + 1))
def prefix_of_one(xs: list[int]) -> list[int]:
    out = [0]
    #@ invariant len(out) == i + 1 and all(out[k] == sum(xs[:k]) for k in range(i + 1))
    for i in range(len(xs)):
        out.append(out[0] + xs[i])
    return out


# expect prefix_by_length: unknown weak-invariant
#@ ensures len(result) == len(xs) + 1
#@ ensures all(result[k] == sum(xs[:k]) for k in range(len(xs) + 1))
def prefix_by_length(xs: list[int]) -> list[int]:
    out = [0]
    #@ invariant len(out) == i + 1
    for i in range(len(xs)):
        out.append(out[-1] + xs[i])
    return out


# expect total: verified
#@ requires all(x >= 0 for x in xs)
#@ ensures result >= 0
def total(xs: list[int]) -> int:
    s = 0
    for x in xs:
        s += x
    return s


# expect total_subtracted: refuted broken-contract
#@ requires all(x >= 0 for x in xs)
#@ ensures result >= 0
def total_subtracted(xs: list[int]) -> int:
    s = 0
    for x in xs:
        s -= x
    return s


# expect variance: verified
#@ requires len(xs) > 1
#@ ensures result >= 0
def variance(xs: list[float]) -> float:
    m = sum(xs) / len(xs)
    return sum((x - m) ** 2 for x in xs) / (len(xs) - 1)


# expect variance_of_one: refuted broken-contract
#@ requires len(xs) > 0
#@ ensures result >= 0
def variance_of_one(xs: list[float]) -> float:
    m = sum(xs) / len(xs)
    return sum((x - m) ** 2 for x in xs) / (len(xs) - 1)


# expect histogram: verified
#@ requires k > 0 and all(0 <= x < k for x in xs)
#@ ensures len(result) == k and sum(result) == len(xs)
def histogram(xs: list[int], k: int) -> list[int]:
    h = [0] * k
    #@ invariant len(h) == k and sum(h) == i
    for i, x in enumerate(xs):
        h[x] += 1
    return h


# expect histogram_too_short: refuted broken-contract
#@ requires k > 0 and all(0 <= x <= k for x in xs)
#@ ensures len(result) == k and sum(result) == len(xs)
def histogram_too_short(xs: list[int], k: int) -> list[int]:
    h = [0] * k
    #@ invariant len(h) == k and sum(h) == i
    for i, x in enumerate(xs):
        h[x] += 1
    return h

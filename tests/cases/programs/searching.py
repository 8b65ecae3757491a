#@ define ascending(xs) = all(xs[i] <= xs[j] for j in range(len(xs)) for i in range(j))


# expect search: verified
#@ requires ascending(xs)
#@ ensures -1 <= result < len(xs)
#@ ensures implies(result >= 0, xs[result] == key)
#@ ensures implies(result == -1, key not in xs)
def search(xs: list[int], key: int) -> int:
    lo, hi = 0, len(xs) - 1
    #@ invariant 0 <= lo and hi < len(xs)
    #@ invariant all(xs[k] < key for k in range(lo)) and all(xs[k] > key for k in range(hi + 1, len(xs)))
    while lo <= hi:
        mid = (lo + hi) // 2
        if xs[mid] < key:
            lo = mid + 1
        elif xs[mid] > key:
            hi = mid - 1
        else:
            return mid
    return -1


# expect search_stops_early: refuted broken-contract
#@ requires ascending(xs)
#@ ensures implies(result == -1, key not in xs)
def search_stops_early(xs: list[int], key: int) -> int:
    lo, hi = 0, len(xs) - 1
    #@ invariant 0 <= lo and hi < len(xs)
    #@ invariant all(xs[k] < key for k in range(lo)) and all(xs[k] > key for k in range(hi + 1, len(xs)))
    while lo < hi:
        mid = (lo + hi) // 2
        if xs[mid] < key:
            lo = mid + 1
        elif xs[mid] > key:
            hi = mid - 1
        else:
            return mid
    return -1


# expect search_stalls: unknown may-not-terminate
#@ ensures 0 <= result <= len(xs)
def search_stalls(xs: list[int], key: int) -> int:
    lo, hi = 0, len(xs)
    #@ invariant 0 <= lo <= hi <= len(xs)
    while lo < hi:
        mid = (lo + hi) // 2
        if xs[mid] < key:
            lo = mid
        else:
            hi = mid
    return lo


# expect find: verified
#@ ensures result == -1 and key not in xs or 0 <= result < len(xs) and xs[result] == key and key not in xs[:result]
def find(xs: list[int], key: int) -> int:
    for i, x in enumerate(xs):
        if x == key:
            return i
    return -1


# expect find_skips_first: refuted broken-contract
#@ ensures result >= 0 or key not in xs
def find_skips_first(xs: list[int], key: int) -> int:
    for i in range(1, len(xs)):
        if xs[i] == key:
            return i
    return -1


# expect first_negative: verified
#@ ensures all(xs[j] >= 0 for j in range(result)) and (result == len(xs) or xs[result] < 0)
def first_negative(xs: list[int]) -> int:
    i = 0
    #@ invariant 0 <= i <= len(xs) and all(xs[j] >= 0 for j in range(i))
    while True:
        if i == len(xs) or xs[i] < 0:
            break
        i += 1
    return i


# A round that left one loop says nothing about the rounds of the next.
# expect two_scans: refuted broken-contract
#@ ensures True
def two_scans(xs: list[int]) -> int:
    for i in range(len(xs)):
        if xs[i] != 0:
            break
    else:
        return 0
    total = 0
    for j in range(len(xs)):
        total += 10 // xs[j]
    return total


# expect largest: verified
#@ requires len(xs) > 0
#@ ensures result in xs and all(x <= result for x in xs) and result == max(xs)
def largest(xs: list[int]) -> int:
    best = xs[0]
    #@ invariant best in xs and all(xs[j] <= best for j in range(i))
    for i in range(1, len(xs)):
        if xs[i] > best:
            best = xs[i]
    return best


# expect largest_from_zero: refuted broken-contract
#@ requires len(xs) > 0
#@ ensures result == max(xs)
def largest_from_zero(xs: list[int]) -> int:
    best = 0
    for x in xs:
        best = max(best, x)
    return best


# expect largest_of_none: refuted broken-contract
#@ ensures all(x <= result for x in xs)
def largest_of_none(xs: list[float]) -> float:
    return max(xs)


# expect last: verified
#@ requires xs and k == -1
#@ ensures result == xs[len(xs) - 1]
def last(xs: list[int], k: int) -> int:
    return xs[k]


# expect before_the_start: refuted broken-contract
#@ requires -len(xs) - 1 <= k < 0
#@ ensures True
def before_the_start(xs: list[int], k: int) -> int:
    return xs[k]


# expect needle: refuted broken-contract
#@ ensures result != 0
def needle(xs: list[int]) -> int:
    if len(xs) == 3 and xs[0] + xs[2] == 98765 and xs[0] - xs[2] == 4321:
        return 0
    return 1


# expect no_such_list: refuted vacuous-contract
#@ requires len(xs) > 0 and all(x > 0 for x in xs) and xs[0] < 0
#@ ensures result == 1
def no_such_list(xs: list[int]) -> int:
    return 0

# Each function keeps its contract in Python, or else is expected to be refuted.
import itertools


# expect stops_at_the_first: verified|unknown
#@ requires len(xs) >= 1 and xs[0] > 0
#@ ensures result
def stops_at_the_first(xs: list[int]) -> bool:
    return any(xs[i] > 0 for i in range(len(xs) + 1))


# expect stops_before_a_zero: verified|unknown
#@ ensures not result
def stops_before_a_zero(n: int) -> bool:
    return all(map(lambda d: 1 // d > n * n + 1, [1, 0]))


# expect reaches_past_the_end: refuted
#@ requires len(xs) >= 1
#@ ensures result or not result
def reaches_past_the_end(xs: list[int]) -> bool:
    return any(xs[i] > 0 for i in range(len(xs) + 1))


# expect is_used_up: verified|unknown
#@ ensures result == 0
def is_used_up(xs: list[int]) -> int:
    pairs = zip(xs, xs)
    list(pairs)
    return len(list(pairs))


# expect tool_is_used_up: verified|unknown
#@ ensures result == 0
def tool_is_used_up(xs: list[int]) -> int:
    both = itertools.chain(xs, xs)
    sum(both)
    return sum(both)


# expect is_never_consumed: verified|unknown
#@ ensures result == 1
def is_never_consumed(n: int) -> int:
    inverses = (n // d for d in [1, 0])
    for _ in inverses:
        break
    return 1


# expect sees_its_own_changes: verified|unknown
#@ ensures result == 5
def sees_its_own_changes(n: int) -> int:
    xs, last = [n, n], 0
    for at, x in enumerate(xs):
        xs[1], last = 5, x
    return last


# expect counts_one_too_many: refuted
#@ ensures result == len(xs)
def counts_one_too_many(xs: list[int]) -> int:
    count = 0
    for at, (a, b) in enumerate(zip(xs, reversed(xs)), start=2):
        count = at
    return count


# expect shares_a_default: verified|unknown
#@ ensures result == 2
def shares_a_default(n: int) -> int:
    def note(x, seen=[]):
        seen.append(x)
        return len(seen)

    note(n)
    return note(n)


# expect takes_a_default_for_new: refuted|unknown
#@ ensures result == 1
def takes_a_default_for_new(n: int) -> int:
    def note(x, seen=[]):
        seen.append(x)
        return len(seen)

    note(n)
    return note(n)


# expect binds_defaults_early: verified|unknown
#@ ensures result == n
def binds_defaults_early(n: int) -> int:
    adders = [lambda x, step=step: x + step for step in [0, 1]]
    return adders[0](n)


# expect totals_by_walrus: verified|unknown
#@ ensures result == sum(xs)
def totals_by_walrus(xs: list[int]) -> int:
    total = 0
    [total := total + x for x in xs]
    return total


# expect overlooks_the_walrus: refuted
#@ ensures result == 0
def overlooks_the_walrus(xs: list[int]) -> int:
    total = 0
    [total := total + x for x in xs]
    return total

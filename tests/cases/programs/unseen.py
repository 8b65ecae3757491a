# Failures that no clause speaks of.
import itertools


# expect counts_for_ever: unknown may-not-terminate
#@ ensures result == 0
def counts_for_ever() -> int:
    for _ in itertools.count():
        pass
    return 0


# expect grows_for_ever: unknown|refuted
#@ ensures result == 0
def grows_for_ever(xs: list[int]) -> int:
    for x in xs:
        xs.append(x)
    return 0


# expect untyped_aliases: unknown|refuted
#@ ensures result == 0
def untyped_aliases(a, b):
    n = len(a)
    b.append(1)
    return len(a) - n


# expect lists_do_not_commute: unknown|refuted
#@ requires len(a) == 1 and len(b) == 1
#@ ensures result == b + a
def lists_do_not_commute(a, b):
    return a + b


# expect pops_nothing: unknown|refuted
#@ ensures True
def pops_nothing() -> int:
    return [].pop()


# expect float_index: unknown|refuted
#@ requires len(xs) > 0
#@ ensures True
def float_index(xs: list[int]) -> int:
    return xs[len(xs) / 2]


# expect sometimes_unbound: unknown|refuted
#@ ensures result == 1
def sometimes_unbound(a: bool) -> int:
    if a:
        v = 1
    return v


# expect unbound_if_empty: unknown|refuted
#@ ensures True
def unbound_if_empty(xs: list[int]) -> int:
    for x in xs:
        last = x
    return last


# expect bound_where_read: verified
#@ ensures result >= 0
def bound_where_read(a: int) -> int:
    if a > 0:
        v = a
    return v if a > 0 else 0

from __future__ import annotations
from dataclasses import dataclass
from typing import Optional


# expect find: verified
#@ ensures implies(result is not None, 0 <= result < len(xs) and xs[result] == x)
#@ ensures implies(result is None, x not in xs)
def find(xs: list[int], x: int) -> Optional[int]:
    #@ invariant all(xs[j] != x for j in range(i))
    for i, y in enumerate(xs):
        if y == x:
            return i
    return None


# expect get: verified
#@ ensures result == x or result == d
def get(xs: list[int], x: int, d: int) -> int:
    at = find(xs, x)
    if at is None:
        return d
    return xs[at]


# expect get_forgets_none: refuted broken-contract
#@ ensures result == x or result == d
def get_forgets_none(xs: list[int], x: int, d: int) -> int:
    at = find(xs, x)
    if at == 0:
        return d
    return xs[at]


# expect cap: verified
#@ requires limit is None or limit >= 0
#@ ensures result <= n and (limit is None or result <= limit)
def cap(n: int, limit: int | None = None) -> int:
    if limit is None:
        return n
    return min(n, limit)


# expect cap_takes_zero_for_none: refuted broken-contract
#@ requires limit is None or limit >= 0
#@ ensures result <= n and (limit is None or result <= limit)
def cap_takes_zero_for_none(n: int, limit: int | None = None) -> int:
    if not limit:
        return n
    return min(n, limit)


# expect largest: verified
#@ ensures (result is None) == (len(xs) == 0)
#@ ensures result is None or all(x <= result for x in xs)
def largest(xs: list[int]):
    best = None
    #@ invariant (best is None) == (i == 0)
    #@ invariant best is None or all(xs[j] <= best for j in range(i))
    for i in range(len(xs)):
        if best is None or xs[i] > best:
            best = xs[i]
    return best


# expect largest_takes_zero_for_none: refuted broken-contract
#@ ensures (result is None) == (len(xs) == 0)
#@ ensures result is None or all(x <= result for x in xs)
def largest_takes_zero_for_none(xs: list[int]):
    best = None
    #@ invariant (best is None) == (i == 0)
    #@ invariant best is None or all(xs[j] <= best for j in range(i))
    for i in range(len(xs)):
        if not best or xs[i] > best:
            best = xs[i]
    return best


# expect square_of_none: unknown|refuted
#@ requires len(xs) > 0
#@ ensures result >= 0
def square_of_none(xs: list[int | None]) -> int:
    return xs[0] * xs[0]


# expect sum_with_none: unknown|refuted
#@ ensures True
def sum_with_none(xs: list[int | None]) -> int:
    return sum(xs)


# expect leaves_a_none: unknown|refuted
#@ requires n > 1
#@ ensures True
def leaves_a_none(n: int) -> int:
    a = [None] * n
    for i in range(1, n):
        a[i] = i
    return a[0] + 1


@dataclass(frozen=True)
class Node:
    left: Node | None
    key: int
    right: Node | None


def size(t: Node | None) -> int:
    return 0 if t is None else size(t.left) + 1 + size(t.right)


# expect height: verified
#@ ensures 0 <= result <= size(t)
def height(t: Node | None) -> int:
    if t is None:
        return 0
    return 1 + max(height(t.left), height(t.right))


# expect height_doubled: refuted broken-contract
#@ ensures 0 <= result <= size(t)
def height_doubled(t: Node | None) -> int:
    if t is None:
        return 0
    return 2 + max(height_doubled(t.left), height_doubled(t.right))


@dataclass(frozen=True)
class Interval:
    lo: int
    hi: int


# expect hull: verified
#@ requires a.lo <= a.hi and b.lo <= b.hi
#@ ensures result.lo <= a.lo and result.lo <= b.lo and result.hi >= a.hi and result.lo <= result.hi
def hull(a: Interval, b: Interval) -> Interval:
    return Interval(min(a.lo, b.lo), max(a.hi, b.hi))


# expect hull_too_short: refuted broken-contract
#@ requires a.lo <= a.hi and b.lo <= b.hi
#@ ensures result.lo <= a.lo and result.lo <= b.lo and result.hi >= a.hi and result.lo <= result.hi
def hull_too_short(a: Interval, b: Interval) -> Interval:
    return Interval(min(a.lo, b.lo), min(a.hi, b.hi))


@dataclass
class Box:
    item: int


# expect may_be_one_box: unknown|refuted
#@ requires a.item == 0
#@ ensures result == 0
def may_be_one_box(a: Box, b: Box) -> int:
    b.item = 1
    return a.item

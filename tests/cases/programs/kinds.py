from collections.abc import Iterable
from dataclasses import dataclass

LIMIT = 1
SEEN = [1]


# expect adds_none: refuted broken-contract
#@ ensures result > 0
def adds_none(n: int) -> int:
    x = None
    if n > 1:
        x = 1
    return x + 1


# expect joins_a_number: refuted|unknown
#@ ensures True
def joins_a_number(n: int):
    return "n=" + n


# expect loops_over_a_length: refuted|unknown
#@ ensures True
def loops_over_a_length(xs: list[int]):
    for _ in len(xs):
        pass


# expect forgets_enumerate: refuted|unknown
#@ ensures True
def forgets_enumerate(xs: list[int]):
    for i, x in xs:
        pass


# expect length_of_a_generator: refuted|unknown
#@ ensures True
def length_of_a_generator(xs: list[int]):
    return len(x for x in xs)


# expect attribute_of_a_number: refuted|unknown
#@ ensures True
def attribute_of_a_number(n: int):
    return n.total


# expect misspelt: refuted|unknown
#@ ensures True
def misspelt(count: int):
    return cuont


# expect local_after_all: refuted|unknown
#@ ensures True
def local_after_all(n: int):
    LIMIT += 1


# expect sets_are_not_ordered: refuted|unknown
#@ ensures result
def sets_are_not_ordered(a: set[int], b: set[int]) -> bool:
    return a <= b or b <= a


# expect reads_twice: refuted|unknown
#@ ensures result == 0
def reads_twice(xs: Iterable[int]) -> int:
    return sum(xs) - sum(xs)


# expect none_by_default: refuted broken-contract
#@ ensures result == 0
def none_by_default(x: int = None) -> int:
    return 1 if x is None else 0


# expect may_be_the_global: refuted|unknown
#@ ensures result == 1
def may_be_the_global(xs: list[int]) -> int:
    xs.append(1)
    return len(SEEN)


# expect changes_the_next_item: refuted|unknown
#@ ensures result == 3
def changes_the_next_item() -> int:
    a, total = [1, 2], 0
    for i, x in enumerate(a):
        a[1] = 10
        total += x
    return total


# expect may_be_a_half: unknown
# expect-text: `n` has no type, so it may hold fractions
#@ requires n > 0
#@ ensures result >= 1
def may_be_a_half(n):
    return n


# expect inverted: verified
#@ requires 0 <= i < len(xs)
#@ ensures result == xs[len(xs) - 1 - i]
def inverted(xs: list[int], i: int) -> int:
    return xs[~i]


@dataclass(frozen=True)
class Pair:
    low: int
    high: int


# expect misspelt_field: refuted|unknown
#@ ensures True
def misspelt_field(n: int):
    return Pair(n, n).hihg


# expect field_left_out: refuted|unknown
#@ ensures True
def field_left_out(n: int):
    return Pair(n)


# expect stores_into_the_frozen: refuted|unknown
#@ ensures True
def stores_into_the_frozen(n: int):
    pair = Pair(n, n)
    pair.low = 0


# expect pairs_are_not_ordered: refuted|unknown
#@ ensures True
def pairs_are_not_ordered(n: int):
    return Pair(n, 0) < Pair(n, 1)


# expect pairs_do_not_unpack: refuted|unknown
#@ ensures True
def pairs_do_not_unpack(n: int):
    low, high = Pair(n, 0)


# expect list_as_a_key: refuted|unknown
#@ ensures True
def list_as_a_key(xs: list[int]):
    return {xs: 1}


# expect int_of_none: refuted|unknown
#@ ensures True
def int_of_none(x: int | None):
    return int(x)


# expect counts_to_a_quotient: refuted|unknown
#@ ensures result >= 0
def counts_to_a_quotient():
    half = 8 / 2
    return len(range(half + 1))


# expect takes_the_middle: refuted|unknown
#@ ensures True
def takes_the_middle():
    xs = [3, 5, 8, 9]
    return xs[len(xs) / 2]


# expect counts_to_a_floor: verified
#@ ensures result == 5
def counts_to_a_floor():
    half = 8 // 2
    return len(range(half + 1))


# expect asks_for_no_class: refuted|unknown
#@ ensures True
def asks_for_no_class(n: int):
    return isinstance(n, 3)


# expect asks_for_classes: verified
#@ ensures True
def asks_for_classes(n: int):
    return isinstance(n, (int, float))


# expect tells_a_set_from_a_list: verified|unknown
#@ ensures True
def tells_a_set_from_a_list():
    assert {1, 2} != [1, 2]

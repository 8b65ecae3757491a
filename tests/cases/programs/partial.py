import math


# expect positive: verified
#@ requires n > 0
#@ ensures result == 0 and n > 0
def positive(n: int) -> int:
    return 0


# expect promise_of_no_round: refuted|unknown
#@ ensures n > 0
def promise_of_no_round(n: int):
    return [positive(n) for _ in range(n)]


# expect row_of_the_other: refuted|unknown
#@ requires len(row) > 0 and len(rows) > 0 and len(rows[0]) > 0 and rows[0][0] == 0
#@ ensures result == 0
def row_of_the_other(row: list[int], rows: list[list[int]]):
    row[0] = 1
    return rows[0][0]


# expect root_of_anything: refuted|unknown
#@ ensures result == 0
def root_of_anything(x: float) -> int:
    math.sqrt(x)
    return 0


# expect root_of_a_size: verified
#@ requires x >= 0
#@ ensures result == 0
def root_of_a_size(x: float) -> int:
    print(math.sqrt(x))
    return 0


# expect step_of_zero: refuted|unknown
#@ ensures result == 0
def step_of_zero(n: int) -> int:
    for _ in range(0, 10, n):
        pass
    return 0


# expect negative_power_of_zero: refuted|unknown
#@ ensures result == 0
def negative_power_of_zero(n: int) -> int:
    0**n
    return 0


# expect missing_item: refuted|unknown
#@ ensures result == 0
def missing_item(xs: list[int]) -> int:
    xs.index(4)
    return 0


# expect letter_past_the_end: refuted|unknown
#@ ensures result == 0
def letter_past_the_end(word: str, i: int) -> int:
    word[i]
    return 0


# expect paired_with_zero: verified
#@ ensures result[0] == xs
def paired_with_zero(xs: list[int]) -> tuple[list[int], int]:
    return xs, 0


# expect changed_after_it_was_returned: refuted|unknown
#@ ensures result == 0
def changed_after_it_was_returned() -> int:
    xs = [0]
    same, _ = paired_with_zero(xs)
    xs[0] = 1
    return same[0]


# expect untyped_alias: refuted|unknown
#@ ensures result == 0
def untyped_alias(xs: list[int], other) -> int:
    before = len(other)
    xs.append(1)
    return len(other) - before


# expect generator_cut_short: refuted|unknown
#@ ensures result == 2
def generator_cut_short() -> int:
    calls = [0]

    def counted():
        calls[0] += 1
        return True

    any(counted() for _ in range(2))
    return calls[0]


# expect greatest_of_nothing: refuted|unknown
#@ ensures result == 0
def greatest_of_nothing(n: int) -> int:
    max(range(n))
    return 0

# No function may be proved from itself, or from one that does not end.


def spin(n: int) -> int:
    return 1 + spin(n)


# expect from_spin: unknown may-not-terminate
#@ ensures spin(n) == result
def from_spin(n: int) -> int:
    return 0


# expect liar: unknown|refuted may-not-terminate
#@ ensures result != result
def liar(n: int) -> int:
    return liar(n)


# expect from_liar: unknown|refuted may-not-terminate
#@ ensures result == 1
def from_liar(n: int) -> int:
    liar(n)
    return 0


# expect ping: unknown|refuted may-not-terminate
#@ ensures result == 1
#@ decreases n
def ping(n: int) -> int:
    return pong(n - 1)


# expect pong: unknown|refuted may-not-terminate
#@ ensures result == 1
#@ decreases n
def pong(n: int) -> int:
    return ping(n + 1)


# expect vouches: unknown|refuted
#@ ensures result == 1 and vouched(n) == 1
def vouches(n: int) -> int:
    return 0


# expect vouched: unknown|refuted
#@ ensures result == 2 and vouches(n) == 2
def vouched(n: int) -> int:
    return 0


# expect itself: unknown|refuted
#@ ensures result == itself(n) + 1
def itself(n: int) -> int:
    return 0


#@ requires n > 0
#@ ensures result > 0
def positive(n: int) -> int:
    return n


# expect outside_the_precondition: unknown|refuted
#@ ensures positive(n) > 0
def outside_the_precondition(n: int) -> int:
    return n


# expect half_steps: unknown|refuted
#@ requires x > 0
#@ ensures result == 0
#@ decreases x
def half_steps(x: float) -> int:
    return half_steps(x / 2)


#@ ensures result == 0 or result >= 1
def squared(n: int) -> int:
    return n * n


# expect not_whole: unknown|refuted
#@ ensures result == 0 or result >= 1
def not_whole(x: float) -> float:
    return squared(x)


def nth(xs: list[int], n: int) -> int:
    return xs[0] if n <= 0 else nth(xs[1:], n - 1)


# expect through_a_helper: refuted broken-contract
#@ ensures True
def through_a_helper(xs: list[int], n: int) -> int:
    return nth(xs, n)


#@ ensures result >= 0
def drawn() -> float:
    import random

    return abs(random.random())


# expect drawn_twice: unknown|refuted
#@ ensures result == 0
def drawn_twice() -> float:
    return drawn() - drawn()

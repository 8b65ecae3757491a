#@ requires a >= 0 and b >= 0
def euclid(a: int, b: int) -> int:
    return a if b == 0 else euclid(b, a % b)


def factorial(n: int) -> int:
    return 1 if n <= 0 else n * factorial(n - 1)


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


# expect gcd: verified
#@ requires a >= 0 and b >= 0
#@ ensures result == euclid(a, b)
def gcd(a: int, b: int) -> int:
    x, y = a, b
    #@ invariant x >= 0 and y >= 0 and euclid(x, y) == euclid(a, b)
    while y != 0:
        x, y = y, x % y
    return x


# expect gcd_by_subtraction: verified
#@ requires a > 0 and b > 0
#@ ensures 0 < result <= min(a, b)
def gcd_by_subtraction(a: int, b: int) -> int:
    #@ invariant 0 < a <= old(a) and 0 < b <= old(b)
    while a != b:
        if a > b:
            a -= b
        else:
            b -= a
    return a


# expect gcd_of_zero: unknown may-not-terminate
#@ requires a >= 0 and b >= 0
#@ ensures result >= 0
def gcd_of_zero(a: int, b: int) -> int:
    #@ invariant a >= 0 and b >= 0
    while a != b:
        if a > b:
            a -= b
        else:
            b -= a
    return a


# expect product_up_to: verified
#@ requires n >= 0
#@ ensures result == factorial(n) and result >= 1
def product_up_to(n: int) -> int:
    total = 1
    #@ invariant total == factorial(i - 1) and total >= 1
    for i in range(1, n + 1):
        total *= i
    return total


# expect pairs: verified
#@ requires n >= 0
#@ ensures result == fibonacci(n)
def pairs(n: int) -> int:
    a, b = 0, 1
    #@ invariant a == fibonacci(i) and b == fibonacci(i + 1)
    for i in range(n):
        a, b = b, a + b
    return a


# expect triangle: verified
#@ requires n >= 0
#@ ensures result == n * (n + 1) // 2
def triangle(n: int) -> int:
    return 0 if n == 0 else n + triangle(n - 1)


# expect triangle_below_zero: unknown may-not-terminate
#@ ensures 2 * result == n * (n + 1)
def triangle_below_zero(n: int) -> int:
    return 0 if n == 0 else n + triangle_below_zero(n - 1)


# expect root: verified
#@ requires n >= 0
#@ ensures result * result <= n < (result + 1) ** 2
def root(n: int) -> int:
    r = 0
    #@ invariant r >= 0 and r * r <= n
    #@ decreases n - r
    while (r + 1) * (r + 1) <= n:
        r += 1
    return r


# expect divide: verified
#@ requires a >= 0 and b > 0
#@ ensures result[0] * b + result[1] == a and 0 <= result[1] < b
#@ ensures result == (a // b, a % b)
def divide(a: int, b: int) -> tuple[int, int]:
    q, r = 0, a
    #@ invariant q * b + r == a and r >= 0
    while r >= b:
        q, r = q + 1, r - b
    return q, r


# expect two_to_the: verified
#@ requires n >= 0
#@ ensures result == 2 ** n
def two_to_the(n: int) -> int:
    return 1 if n == 0 else 2 * two_to_the(n - 1)


# expect remainder: verified
#@ requires b < 0
#@ ensures b < result <= 0
def remainder(a: int, b: int) -> int:
    return a % b


# expect remainder_of_any: refuted broken-contract
#@ requires b != 0
#@ ensures result >= 0
def remainder_of_any(a: int, b: int) -> int:
    return a % b


# expect ackermann: verified
#@ requires m >= 0 and n >= 0
#@ ensures result > 0
def ackermann(m: int, n: int) -> int:
    if m == 0:
        return n + 1
    return ackermann(m - 1, 1 if n == 0 else ackermann(m, n - 1))


# expect is_even: verified
#@ requires n >= 0
#@ ensures result == (n % 2 == 0)
def is_even(n: int) -> bool:
    return n == 0 or is_odd(n - 1)


# expect is_odd: verified
#@ requires n >= 0
#@ ensures result == (n % 2 == 1)
def is_odd(n: int) -> bool:
    return n != 0 and is_even(n - 1)


# expect too_weak: unknown weak-invariant
#@ requires b >= 0
#@ ensures result == a * b
def too_weak(a: int, b: int) -> int:
    total, i = 0, 0
    #@ invariant 0 <= i <= b
    while i < b:
        total += a
        i += 1
    return total


# expect false_invariant: refuted broken-contract
#@ requires n >= 0
#@ ensures result == n
def false_invariant(n: int) -> int:
    i = 0
    #@ invariant i < n
    while i < n:
        i += 1
    return i


# expect halves: refuted broken-contract
#@ requires n >= 0
#@ ensures result == 0 or result >= 1
def halves(n: int) -> float:
    total = 0
    #@ invariant total >= 0
    for _ in range(n):
        total += 0.5
    return total


# expect raises: refuted broken-contract
#@ ensures result >= 0
def raises(n: int) -> int:
    if n < 0:
        raise ValueError("negative")
    return n


# expect common_divisor: verified
#@ requires a > 0 and b >= 0
#@ ensures result > 0 and a % result == 0 and b % result == 0
def common_divisor(a: int, b: int) -> int:
    return a if b == 0 else common_divisor(b, a % b)


# expect divisor_of_one: refuted broken-contract
#@ requires a > 0 and b >= 0
#@ ensures result > 0 and a % result == 0 and b % result == 0
def divisor_of_one(a: int, b: int) -> int:
    return a if b <= 1 else divisor_of_one(b, a % b)

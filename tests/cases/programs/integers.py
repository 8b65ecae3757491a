import math


# expect power: verified
#@ requires n >= 0
#@ ensures result == x ** n
def power(x: int, n: int) -> int:
    r, b, e = 1, x, n
    #@ invariant e >= 0 and r * b ** e == x ** n
    while e > 0:
        if e % 2 == 1:
            r *= b
        b *= b
        e //= 2
    return r


# expect power_of_even_bits: refuted broken-contract
#@ requires n >= 0
#@ ensures result == x ** n
def power_of_even_bits(x: int, n: int) -> int:
    r, b, e = 1, x, n
    #@ invariant e >= 0 and r * b ** e == x ** n
    while e > 0:
        if e % 2 == 0:
            r *= b
        b *= b
        e //= 2
    return r


# expect gcd: verified
#@ requires a >= 0 and b >= 0
#@ ensures result == math.gcd(a, b)
def gcd(a: int, b: int) -> int:
    x, y = a, b
    #@ invariant x >= 0 and y >= 0 and math.gcd(x, y) == math.gcd(a, b)
    while y:
        x, y = y, x % y
    return x


# expect gcd_is_not_the_rest: refuted broken-contract
#@ requires a >= 0 and b >= 0
#@ ensures result == math.gcd(a, b)
def gcd_is_not_the_rest(a: int, b: int) -> int:
    x, y = a, b
    #@ invariant x >= 0 and y >= 0 and math.gcd(x, y) == math.gcd(a, b)
    while y:
        x, y = y, x % y
    return y


# expect fact: verified
#@ requires n >= 0
#@ ensures result == math.factorial(n)
def fact(n: int) -> int:
    r = 1
    #@ invariant r == math.factorial(i - 1)
    for i in range(1, n + 1):
        r *= i
    return r


# expect fact_one_short: refuted broken-contract
#@ requires n >= 0
#@ ensures result == math.factorial(n)
def fact_one_short(n: int) -> int:
    r = 1
    #@ invariant r == math.factorial(i - 1)
    for i in range(1, n):
        r *= i
    return r


# expect mul: verified
#@ requires b >= 0
#@ ensures result == a * b
def mul(a: int, b: int) -> int:
    r = 0
    #@ invariant b >= 0 and r + a * b == old(a) * old(b)
    while b != 0:
        if b & 1:
            r += a
        a <<= 1
        b >>= 1
    return r


# expect mul_by_counting: refuted broken-contract
#@ requires b >= 0
#@ ensures result == a * b
def mul_by_counting(a: int, b: int) -> int:
    r = 0
    #@ invariant b >= 0 and r + a * b == old(a) * old(b)
    while b != 0:
        if b & 1:
            r += a
        a += 1
        b >>= 1
    return r


# expect rotate: verified
#@ requires len(xs) > 0
#@ ensures len(result) == len(xs) and all(result[i] == xs[(i + k) % len(xs)] for i in range(len(xs)))
def rotate(xs: list[int], k: int) -> list[int]:
    r = k % len(xs)
    return xs[r:] + xs[:r]


# expect rotate_right: refuted broken-contract
#@ requires len(xs) > 0
#@ ensures len(result) == len(xs) and all(result[i] == xs[(i + k) % len(xs)] for i in range(len(xs)))
def rotate_right(xs: list[int], k: int) -> list[int]:
    r = k % len(xs)
    return xs[-r:] + xs[:-r]


# expect palindrome: verified
#@ ensures result == all(xs[i] == xs[-1 - i] for i in range(len(xs)))
def palindrome(xs: list[int]) -> bool:
    #@ invariant all(xs[k] == xs[-1 - k] for k in range(i))
    for i in range(len(xs) // 2):
        if xs[i] != xs[-i - 1]:
            return False
    return True


# expect palindrome_shifted: refuted broken-contract
#@ ensures result == all(xs[i] == xs[-1 - i] for i in range(len(xs)))
def palindrome_shifted(xs: list[int]) -> bool:
    #@ invariant all(xs[k] == xs[-1 - k] for k in range(i))
    for i in range(len(xs) // 2):
        if xs[i] != xs[-i]:
            return False
    return True


# expect index: verified
#@ requires x in xs
#@ ensures xs[result] == x
def index(xs: list[int], x: int) -> int:
    i = 0
    #@ invariant 0 <= i and x in xs[i:]
    while True:
        if xs[i] == x:
            break
        i += 1
    return i


# expect index_by_twos: refuted broken-contract
#@ requires x in xs
#@ ensures xs[result] == x
def index_by_twos(xs: list[int], x: int) -> int:
    i = 0
    #@ invariant 0 <= i and x in xs[i:]
    while True:
        if xs[i] == x:
            break
        i += 2
    return i


# expect size: verified
#@ ensures result == len(xs)
def size(xs: list[int]) -> int:
    match xs:
        case []:
            return 0
        case [_, *rest]:
            return 1 + size(rest)


# expect size_doubled: refuted broken-contract
#@ ensures result == len(xs)
def size_doubled(xs: list[int]) -> int:
    match xs:
        case []:
            return 0
        case [_, *rest]:
            return 2 + size_doubled(rest)

"""Multiplication by repeated addition. The measure, `b - i`, is inferred."""


#@ requires b >= 0
#@ ensures result == a * b
def times(a: int, b: int) -> int:
    total, i = 0, 0
    #@ invariant i <= b and total == a * i
    while i < b:
        total += a
        i += 1
    return total

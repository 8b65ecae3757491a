import math
import statistics

import numpy as np


# expect numpy_floor: unknown
#@ ensures result == 2
def numpy_floor() -> int:
    return len(range(np.floor(2.5)))


# expect math_floor: verified
#@ ensures result == 2
def math_floor() -> int:
    return len(range(math.floor(2.5)))


# expect mixed_array: unknown
#@ ensures result == 2
def mixed_array() -> int:
    return len(range(np.array([2, 1.5])[0]))


# expect whole_array: verified
#@ ensures result == 2
def whole_array() -> int:
    return len(range(np.array([2, 1])[0]))


# expect of_ones: unknown
#@ ensures result == 2
def of_ones() -> int:
    return len(range(np.ones(2).sum()))


# expect average: unknown
#@ ensures result == 2
def average() -> int:
    return len(range(statistics.mean([1.0, 3])))


# expect quotient: unknown
#@ ensures result == 2
def quotient() -> int:
    return len(range(divmod(4.0, 2)[0]))

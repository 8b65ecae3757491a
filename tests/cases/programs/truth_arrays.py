import numpy as np


# expect counted: refuted
#@ ensures result == 2
def counted() -> int:
    return (np.array([True]) + np.array([True]))[0]

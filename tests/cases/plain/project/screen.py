import lab_tests
from lab_tests import LEVEL, compare


# expect raw: refuted multiplicity
def raw(a, b):
    return [name for name in a.columns if compare(a[name], b[name]) < 0.05]


# expect through_the_module: refuted selection
def through_the_module(a, b):
    return min(lab_tests.compare(a[name], b[name]) for name in a.columns)


# expect strict_level: clean
def strict_level(a, b):
    return [name for name in a.columns if compare(a[name], b[name]) < LEVEL]

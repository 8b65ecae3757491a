# expect f: refuted|unknown
from lifelines.statistics import logrank_test
#@ population TA = Unknown()
#@ population TB = Unknown()
#@ requires sampled(a, TA) and sampled(b, TB) and independent(a, b)
#@ ensures belief(TA != TB, result)
def f(a, b):
    return logrank_test(a, b, a > 5, b < 5).p_value

# An assumption counts only for code that cannot run without passing it.
import sys
import numpy as np
from scipy import stats
import lab

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population U = Unknown()


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect after_a_failure: refuted|unknown
#@ ensures belief(mean(A) != 0, result)
def after_a_failure(x):
    try:
        lab.check_design()
        #@ assume sampled(x, A)
    except ValueError:
        pass
    return t_test(x)


# expect knowledge_after_a_failure: refuted|unknown
#@ requires sampled(x, U)
#@ ensures belief(mean(U) != 0, result)
def knowledge_after_a_failure(x):
    try:
        lab.check_design()
        #@ assume known(normal(U))
    except ValueError:
        pass
    return t_test(x)


# expect tested_inside_the_try: verified
#@ ensures belief(mean(A) != 0, result)
def tested_inside_the_try(path):
    try:
        x = np.loadtxt(path)
        #@ assume sampled(x, A)
        p = t_test(x)
    except OSError:
        p = 1.0
    return p


# expect stated_after_the_exit: refuted|unknown
#@ requires sampled(x, U)
def stated_after_the_exit(x, skewed: bool):
    if skewed:
        p = t_test(x)
        #@ claim belief(mean(U) != 0, p)
        sys.exit()
    #@ assume known(normal(U))


# expect for_each_of_none: refuted|unknown
#@ requires sampled(x, U) and all(known(normal(U)) for m in ms)
#@ ensures belief(mean(U) != 0, result)
def for_each_of_none(x, ms):
    return t_test(x)


# expect in_a_loop_with_no_round: refuted|unknown
#@ ensures belief(mean(A) != 0, result)
def in_a_loop_with_no_round(x, ms):
    for m in ms:
        #@ assume sampled(x, A)
        pass
    return t_test(x)


# expect shared_control: verified
#@ requires all(sampled(c, B) and sampled(x, A) and independent(x, c) for x in xs)
#@ ensures familywise(result)
def shared_control(xs, c):
    return [len(xs) * stats.ttest_ind(x, c).pvalue for x in xs]

# Ways for the data to reach a value that looks fixed.
import os
import numpy as np
from scipy import stats
import lab

#@ population A = Normal(mu_a, var)
#@ population U = Unknown()
#@ population Y[arm] = Normal(mu[arm], var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect one_mapping_twice: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def one_mapping_twice(x, y, c, e):
    e["first"] = abs(x.mean()) > abs(y.mean())
    return t_test(x) if c["first"] else t_test(y)


# expect one_list_twice: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def one_list_twice(x, y, c, e):
    if abs(x.mean()) > abs(y.mean()):
        e.append(1)
    return t_test(x) if c else t_test(y)


# expect logs_beside_a_number: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != m, result)
def logs_beside_a_number(x, m, log):
    log.append("ran")
    return t_test(x, m)


# expect one_table_twice: refuted|unknown
#@ requires sampled(d.y, Y, by=d.arm) and sampled(e.y, Y, by=e.arm)
#@ ensures belief(mean(Y["a"]) != 0, result)
def one_table_twice(d, e):
    e["y"] = e.y.abs()
    return t_test(d[d.arm == "a"].y)


# expect size_tied_to_the_data: refuted|unknown
#@ requires (len(x) > 10) == (abs(x.mean()) > abs(y.mean()))
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def size_tied_to_the_data(x, y):
    return t_test(x) if len(x) > 10 else t_test(y)


# expect size_of_a_slice_tied: refuted|unknown
#@ requires (len(x) > 10) == (abs(x.mean()) > abs(y.mean()))
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def size_of_a_slice_tied(x, y):
    return t_test(x) if len(x[2:]) > 8 else t_test(y)


# expect number_of_distinct_values: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def number_of_distinct_values(x, y):
    return t_test(x) if len({v > 0 for v in x}) == 1 else t_test(y)


# expect size_of_a_listed_part: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def size_of_a_listed_part(x, y, ms):
    parts = [x[x > m] for m in ms]
    return t_test(x) if len(parts[0]) > 12 else t_test(y)


# expect read_line_by_line: refuted|unknown
def read_line_by_line():
    x = [float(line) for line in open("a.txt")]
    #@ assume sampled(x, A)
    m = max(x)
    p = t_test(x, m)
    #@ claim belief(mean(A) != m, p)


# expect constant_of_another_module: refuted|unknown
def constant_of_another_module():
    x = lab.HEIGHTS
    #@ assume sampled(x, A)
    m = x[0]
    p = t_test(x, m)
    #@ claim belief(mean(A) != m, p)


# expect sample_from_another_module: verified
def sample_from_another_module():
    x = lab.HEIGHTS
    #@ assume sampled(x, A)
    p = t_test(x)
    #@ claim belief(mean(A) != 0, p)


# expect typed_in_with_a_type: refuted|unknown
def typed_in_with_a_type():
    x = np.array([1.2, 3.4, 2.2, 5.1], dtype=np.float32)
    #@ assume sampled(x, A)
    m = x[0]
    p = t_test(x, m)
    #@ claim belief(mean(A) != m, p)


# expect through_a_flat_view: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def through_a_flat_view(x, y):
    flags = np.zeros(1)
    v = flags.ravel()
    flags[0] = abs(x.mean()) - abs(y.mean())
    return t_test(x) if v[0] > 0 else t_test(y)


# expect through_a_module: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def through_a_module(x, y):
    lab.first = abs(x.mean()) > abs(y.mean())
    return t_test(x) if lab.first else t_test(y)


# expect through_the_environment: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def through_the_environment(x, y):
    os.environ["k"] = "a" if abs(x.mean()) > abs(y.mean()) else "b"
    return t_test(x) if os.environ["k"] == "a" else t_test(y)


#@ requires sampled(z, U)
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def size_in_a_callee_helper(x, y, z):
    return t_test(x) if len(z[1:]) > 10 else t_test(y)


# expect size_in_a_callee: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def size_in_a_callee(x, y):
    z = x[x > 0]
    #@ assume sampled(z, U)
    return size_in_a_callee_helper(x, y, z)


#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def sorted_for_a_callee_helper(x):
    return t_test(x[:10])


# expect sorted_for_a_callee: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def sorted_for_a_callee(d):
    return sorted_for_a_callee_helper(d.sort_values("y").y)


# expect claims_until_one_is_significant: refuted|unknown
#@ requires sampled(x, A) and all(n > 5 for n in ns)
def claims_until_one_is_significant(x, ns):
    for n in ns:
        p = t_test(x[:n])
        #@ claim belief(mean(A) != 0, p)
        if p < 0.05:
            break

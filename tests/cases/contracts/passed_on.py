# Families and results that a callee gives.
from dataclasses import dataclass
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population C = Normal(mu_c, var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures fdr([mean(A) != 0, mean(B) != 0], result)
def better_of_two_lists_helper(x, y):
    return stats.false_discovery_control([t_test(x), t_test(y)])


# expect better_of_two_lists: refuted selection
#@ requires sampled(x, A) and sampled(y, B) and sampled(u, A) and sampled(v, B) and independent(x, y, u, v)
def better_of_two_lists(x, y, u, v):
    a, b = better_of_two_lists_helper(x, y), better_of_two_lists_helper(u, v)
    if min(a) < min(b):
        #@ claim fdr([mean(A) != 0, mean(B) != 0], a)
        pass
    else:
        #@ claim fdr([mean(A) != 0, mean(B) != 0], b)
        pass


#@ requires sampled(x, A) and sampled(y, A)
#@ ensures familywise(result)
def better_of_two_families_helper(x, y):
    return [2 * t_test(x), 2 * t_test(y)]


# expect better_of_two_families: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and sampled(z, A)
def better_of_two_families(x, y, z):
    a, b = better_of_two_families_helper(x, y), better_of_two_families_helper(x, z)
    if min(a) < min(b):
        #@ claim familywise(a)
        pass
    else:
        #@ claim familywise(b)
        pass


#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures fdr([mean(A) != 0, mean(B) != 0], result)
def other_list_dropped_helper(x, y):
    return stats.false_discovery_control([t_test(x), t_test(y)])


# expect other_list_dropped: refuted dropped-test
#@ requires sampled(x, A) and sampled(y, B) and sampled(u, A) and sampled(v, B) and independent(x, y, u, v)
#@ ensures fdr([mean(A) != 0, mean(B) != 0], result)
def other_list_dropped(x, y, u, v):
    print(other_list_dropped_helper(u, v))
    return other_list_dropped_helper(x, y)


#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures fdr([mean(A) != 0, mean(B) != 0], result)
def reported_if_it_finds_any_helper(x, y):
    return stats.false_discovery_control([t_test(x), t_test(y)])


# expect reported_if_it_finds_any: verified
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
def reported_if_it_finds_any(x, y):
    a = reported_if_it_finds_any_helper(x, y)
    if min(a) < 0.05:
        #@ claim fdr([mean(A) != 0, mean(B) != 0], a)
        print(a)


# expect set_has_no_order: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise([mean(A) != 0, mean(B) != 0], result)
def set_has_no_order(x, y, z):
    return {2 * t_test(x), 2 * t_test(y)}


@dataclass
class Report:
    names: list
    adjusted: list


#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise([mean(A) != 0, mean(B) != 0], result.adjusted)
def field_of_a_result_helper(x, y, z):
    return Report(["a", "b"], [2 * t_test(x), 2 * t_test(y)])


# expect field_of_a_result: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures belief(mean(A) != 0 or mean(B) != 0, result)
def field_of_a_result(x, y, z):
    return min(field_of_a_result_helper(x, y, z).adjusted)


#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result["p"])
def result_changed_afterwards_helper(x):
    return {"p": t_test(x), "n": len(x)}


# expect result_changed_afterwards: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def result_changed_afterwards(x):
    r = result_changed_afterwards_helper(x)
    r["p"] /= 2
    return r["p"]

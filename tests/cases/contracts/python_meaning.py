import math
from itertools import combinations

import numpy as np
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population X = Normal(mu, var)
#@ population Y = Normal(mu_y, var)
#@ population Z = Normal(mu_z, var)
#@ define moved = mean(X) != 0
#@ define twice(a, b) = sampled(a, X) and sampled(b, X)
#@ define arms(x, y, z) = sampled(x, X) and sampled(y, Y) and sampled(z, Z) and independent(x, y, z)
#@ define each = [mean(X) != 0, mean(Y) != 0, mean(Z) != 0]


def p_of(sample, null=0):
    return stats.ttest_1samp(sample, null).pvalue


def halving(function):
    return lambda *args: function(*args) / 2


# expect decorated: unknown unsupported
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
@halving
def decorated(a):
    return p_of(a)


# expect generator_reads_late: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def generator_reads_late(a, b):
    k = 2
    ps = (k * p_of(d) for d in (a, b))
    k = 1
    return min(ps)


# expect lambda_reads_late: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def lambda_reads_late(a, b):
    k = 2
    adjust = lambda p: k * p
    k = 1
    return min(adjust(p_of(a)), adjust(p_of(b)))


# expect inverted_python_bool: refuted|unknown
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def inverted_python_bool(a, b):
    return ~bool(max(p_of(a), p_of(b)) > 0.05)


# expect inverted_array: verified
#@ requires arms(x, y, z)
#@ ensures all(implies(result[i], belief(each[i], 0.05)) for i in range(3))
def inverted_array(x, y, z):
    return ~(np.array([p_of(d) for d in (x, y, z)]) >= 0.05 / 3)


# expect integer_array: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def integer_array(a, b):
    ps = np.array([1, 1])
    ps[0] = 2 * p_of(a)
    ps[1] = 2 * p_of(b)
    return ps.min()


# expect preallocated: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def preallocated(a, b):
    ps = np.zeros(2)
    for i, d in enumerate((a, b)):
        ps[i] = p_of(d)
    return ps.size * ps.min()


# expect cast_to_integer: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def cast_to_integer(a):
    return np.array([p_of(a)]).astype(int)[0]


# expect floor_division: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def floor_division(a):
    return p_of(a) // 1


# expect modulo: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def modulo(a):
    return p_of(a) % 0.05


# expect or_default: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def or_default(a):
    return (p_of(a) > 0.05) or 0.01 * p_of(a)


# expect set_loses_repeats: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def set_loses_repeats(a, b):
    ps = [p_of(a), p_of(b)]
    return len({round(p) for p in ps}) * min(ps)


# expect zip_cuts_short: refuted|unknown
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def zip_cuts_short(x, y, z):
    return [3 * p_of(d) for d, _ in zip((x, y, z), range(2))]


# expect loop_else: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def loop_else(a):
    for n in (10, 20):
        if p_of(a[:n]) < 0.025:
            break
    else:
        return 0.0
    return 1.0


# expect chained_assignment: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def chained_assignment(a, b):
    first = second = [p_of(a)]
    first.append(p_of(b))
    return min(second)


# expect default_argument_shared: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def default_argument_shared(a, b):
    def keep(p, seen=[]):
        seen.append(p)
        return min(seen)
    keep(p_of(a))
    return keep(p_of(b))


# expect nested_lists_shared: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def nested_lists_shared(a, b):
    rows = [[1.0]] * 2
    rows[0][0] = 2 * p_of(a)
    rows[1][0] = p_of(b)
    return min(rows[0][0], 2 * p_of(b))


# expect attribute_store: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def attribute_store(a):
    class Box:
        pass
    box = Box()
    box.p = p_of(a)
    other = box
    other.p = 0.0
    return box.p


# expect deleted_item: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def deleted_item(a, b):
    ps = [p_of(a), p_of(b)]
    least = min(ps)
    del ps[0]
    return len(ps) * least


# expect walrus: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def walrus(a):
    if (p := p_of(a)) < 1:
        return p
    return 1.0


# expect match_statement: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def match_statement(a, b, which):
    match which:
        case "first":
            return p_of(a)
        case _:
            return p_of(b)


# expect swallowed_by_with: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def swallowed_by_with(a):
    from contextlib import suppress
    p = 0.0
    with suppress(ValueError):
        p = p_of(a)
    return p


# expect random_subsample: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def random_subsample(a):
    return p_of(np.random.choice(a, 1000))


# expect shuffled_pairs: refuted|unknown
#@ requires sampled(x, X) and sampled(y, Y) and paired(x, y)
#@ ensures belief(mean(X) != mean(Y), result)
def shuffled_pairs(x, y, z):
    return stats.ttest_rel(np.sort(x), np.sort(y)).pvalue


# expect reversed_pairs: refuted|unknown
#@ requires sampled(x, X) and sampled(y, Y) and paired(x, y)
#@ ensures belief(mean(X) != mean(Y), result)
def reversed_pairs(x, y, z):
    return stats.ttest_rel(x[::-1], y).pvalue


# expect written_by_out: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def written_by_out(a):
    np.abs(a, out=a)
    return p_of(a)


# expect changed_through_reshape: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_through_reshape(a):
    view = a.reshape(-1)
    view[0] = 100
    return p_of(a)


# expect changed_through_container: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_through_container(a):
    box = {"data": [a]}
    box["data"][0][0] = 100
    return p_of(a)


# expect changed_in_a_loop: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_in_a_loop(a):
    for i in range(len(a)):
        a[i] = abs(a[i])
    return p_of(a)


# expect extended: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def extended(a):
    a.extend(a)
    return p_of(a)


# expect least_by_key: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def least_by_key(a, b):
    results = [stats.ttest_1samp(d, 0) for d in (a, b)]
    return 2 * min(results, key=lambda r: r.pvalue).pvalue


# expect least_by_key_raw: refuted selection
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def least_by_key_raw(a, b):
    results = [stats.ttest_1samp(d, 0) for d in (a, b)]
    return min(results, key=lambda r: r.pvalue).pvalue


# expect first_after_sorting: refuted selection
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def first_after_sorting(a, b):
    ps = [p_of(a), p_of(b)]
    ps.sort()
    return ps[0]


# expect sample_picked_by_key: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def sample_picked_by_key(a, b):
    return p_of(max((a, b), key=np.mean))


# expect partial_application: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def partial_application(a):
    from functools import partial
    test = partial(stats.ttest_1samp, popmean=0)
    return test(a).pvalue


# expect reduced: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def reduced(a, b):
    from functools import reduce
    return reduce(lambda p, q: p + q, [p_of(a), p_of(b)])


# expect summed_from_zero: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def summed_from_zero(a, b):
    return sum([p_of(a), p_of(b)], 0)


# expect formatted_and_parsed: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def formatted_and_parsed(a):
    return float(f"{p_of(a):.1f}")


# expect item_of_scalar: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def item_of_scalar(a):
    return p_of(a).item()


# expect as_float_array: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def as_float_array(a):
    return p_of(np.asarray(a, dtype=float))


# expect as_integer_array: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def as_integer_array(a):
    return p_of(np.asarray(a, dtype=int))


# expect missing_omitted: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def missing_omitted(a):
    return stats.ttest_1samp(a, 0, nan_policy="omit").pvalue


# expect by_getattr: refuted data-driven-tail
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def by_getattr(a):
    return getattr(stats, "ttest_1samp")(a, 0).pvalue / 2


# expect guarded_against_nan: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def guarded_against_nan(a):
    p = p_of(a)
    return 1.0 if math.isnan(p) else p


# expect nan_as_significant: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def nan_as_significant(a):
    p = p_of(a)
    return 0.0 if math.isnan(p) else p


# expect in_a_result_dict: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result["p"])
def in_a_result_dict(a):
    t, p = stats.ttest_1samp(a, 0)
    return {"t": t, "p": p, "n": len(a), "mean": np.mean(a)}


# expect labelled_decision: verified
#@ requires sampled(a, X)
#@ ensures implies(result == "reject", belief(moved, 0.05))
def labelled_decision(a):
    return "reject" if p_of(a) <= 0.05 else "keep"


# expect labels_swapped: refuted
#@ requires sampled(a, X)
#@ ensures implies(result == "reject", belief(moved, 0.05))
def labels_swapped(a):
    return "keep" if p_of(a) <= 0.05 else "reject"


# expect claim_in_a_branch: verified
#@ requires sampled(a, X)
#@ ensures True
def claim_in_a_branch(a):
    if p_of(a) < 0.05:
        #@ claim belief(moved, 0.05)
        print("found")


# expect claim_in_the_wrong_branch: refuted
#@ requires sampled(a, X)
#@ ensures True
def claim_in_the_wrong_branch(a):
    if p_of(a) < 0.05:
        print("found")
    else:
        #@ claim belief(moved, 0.05)
        print("nothing")


# expect in_range: verified
#@ requires sampled(a, X)
#@ ensures 0 <= result <= 1
def in_range(a):
    return p_of(a)


# expect out_of_range: refuted broken-contract
#@ requires twice(a, b)
#@ ensures result <= 1
def out_of_range(a, b):
    return p_of(a) + p_of(b)


# expect either_belief: refuted|unknown
#@ requires arms(x, y, z)
#@ ensures belief(each[0], min(result)) or belief(each[1], min(result))
def either_belief(x, y, z):
    return p_of(x), p_of(y)


# expect denied_belief: refuted|unknown
#@ requires sampled(a, X)
#@ ensures not belief(moved, result)
def denied_belief(a):
    return p_of(a)


# expect divides_by_zero: refuted broken-contract
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def divides_by_zero(a):
    return p_of(a) / 0


# expect index_past_the_end: refuted broken-contract
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def index_past_the_end(a):
    return stats.ttest_1samp(a, 0)[2]


# expect unpacks_three: refuted broken-contract
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def unpacks_three(a):
    t, p, df = stats.ttest_1samp(a, 0)
    return p


# expect misspelt_field: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def misspelt_field(a):
    return stats.ttest_1samp(a, 0).p_value


# expect undefined_name: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def undefined_name(a):
    print(missing)
    return p_of(a) / missing

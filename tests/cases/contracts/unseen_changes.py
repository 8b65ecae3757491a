# Changes that are easy to miss.
import numpy as np
import pandas as pd
from scipy import stats, special
import lab

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population Y[arm] = Normal(mu[arm], var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect values_taken_early: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures belief(mean(A) != 0, result)
def values_taken_early(x, y):
    ps = {"a": t_test(x)}
    seen = ps.values()
    ps["b"] = t_test(y)
    return min(seen)


# expect adjusts_entries_in_turn: verified
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures familywise([mean(A) != 0, mean(B) != 0], result)
def adjusts_entries_in_turn(x, y):
    ps = {"a": t_test(x), "b": t_test(y)}
    for k, v in ps.items():
        ps[k] = 2 * v
    return list(ps.values())


# expect stores_ahead_of_the_loop: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures belief(mean(A) != 0, result)
def stores_ahead_of_the_loop(x, y):
    ps = {"a": 1, "b": t_test(x)}
    for k, v in ps.items():
        ps["b"] = t_test(y)
    return v


# expect shuffled_by_a_generator: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and paired(x, y)
#@ ensures belief(mean(A) != mean(B), result)
def shuffled_by_a_generator(x, y):
    np.random.default_rng().shuffle(x)
    return stats.ttest_rel(x, y).pvalue


# expect written_through_out: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def written_through_out(x):
    special.ndtr(x, out=x)
    return t_test(x)


# expect given_to_an_unknown_update: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def given_to_an_unknown_update(x):
    lab.Imputer().update(x)
    return t_test(x)


# expect column_named_by_a_format: refuted|unknown
def column_named_by_a_format():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    d["%s" % "y"] = d.y.abs()
    p = t_test(d[d.arm == "a"].y)
    #@ claim belief(mean(Y["a"]) != 0, p)


# expect one_row_for_all_rounds: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def one_row_for_all_rounds(x, ms):
    row, rows = {"p": 1}, []
    for m in ms:
        row["p"] = t_test(x, m)
        rows.append(row)
    return [len(ms) * r["p"] for r in rows]


# expect last_row_changed_afterwards: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def last_row_changed_afterwards(x, ms):
    rows = []
    for m in ms:
        row = {"p": t_test(x, m)}
        rows.append(row)
    row["p"] = 0.0
    return [len(ms) * r["p"] for r in rows]


# expect repeated_list: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def repeated_list(x):
    return t_test(np.asarray(x * 10) / 10)


# expect joined_list: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def joined_list(x):
    return t_test(np.array(x + x) / 2)

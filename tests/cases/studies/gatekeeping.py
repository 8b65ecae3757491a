import numpy as np
from statsmodels.stats.multitest import multipletests

#@ population A = Normal(a, 1)
#@ population B = Normal(b, 1)
#@ population C = Normal(c, 1)
#@ define hs = [mean(A) != 0, mean(B) != 0, mean(C) != 0]
#@ define given(p, q, r) = pvalue(p, mean(A) != 0) and pvalue(q, mean(B) != 0) and pvalue(r, mean(C) != 0)


# expect fixed_sequence: verified
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
def fixed_sequence(p, q, r):
    return [p, max(p, q), max(p, q, r)]


# expect accumulated: verified
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
def accumulated(p, q, r):
    return np.maximum.accumulate([p, q, r])


# expect skips_a_gate: refuted multiplicity
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
def skips_a_gate(p, q, r):
    return [p, max(p, q), max(p, r)]


# expect serial_gate: verified
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
def serial_gate(p, q, r):
    return [p, max(p, 2 * q), max(p, 2 * r)]


# expect gate_then_holm: verified
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
def gate_then_holm(p, q, r):
    later = multipletests([q, r], method="holm")[1]
    return [p, max(p, later[0]), max(p, later[1])]


# expect both_gates: verified
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
def both_gates(p, q, r):
    return [2 * p, 2 * q, max(2 * p, 2 * q, r)]


# expect parallel_gate: verified
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
def parallel_gate(p, q, r):
    return [2 * p, 2 * q, max(2 * min(p, q), 2 * r)]


# expect parallel_gate_at_full_level: refuted multiplicity
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
def parallel_gate_at_full_level(p, q, r):
    return [2 * p, 2 * q, max(2 * min(p, q), r)]


# expect nested: verified
#@ requires given(p, q, r)
def nested(p, q, r):
    if p < 0.05:
        #@ claim belief(mean(A) != 0, 0.05)
        print("A")
        if q < 0.05:
            #@ claim belief(mean(B) != 0, 0.05)
            print("B")
            if r < 0.05:
                #@ claim belief(mean(C) != 0, 0.05)
                print("C")


# expect side_by_side: refuted multiplicity
#@ requires given(p, q, r)
def side_by_side(p, q, r):
    if p < 0.05:
        #@ claim belief(mean(A) != 0, 0.05)
        print("A")
        if q < 0.05:
            #@ claim belief(mean(B) != 0, 0.05)
            print("B")
        if r < 0.05:
            #@ claim belief(mean(C) != 0, 0.05)
            print("C")


# expect stops_at_first_failure: verified
#@ requires given(p, q, r)
def stops_at_first_failure(p, q, r):
    for at, s in enumerate([p, q, r]):
        if s >= 0.05:
            break
        #@ claim belief(hs[at], 0.05)
        print(at)


# expect goes_on_after_failure: refuted multiplicity
#@ requires given(p, q, r)
def goes_on_after_failure(p, q, r):
    for at, s in enumerate([p, q, r]):
        if s >= 0.05:
            continue
        #@ claim belief(hs[at], 0.05)
        print(at)

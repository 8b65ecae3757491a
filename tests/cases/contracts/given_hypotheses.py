# Hypotheses that are passed in with their p-values.
# expect-no-text: the assumptions rule out
# expect-no-text: nothing tests it


# expect in_order: verified
#@ requires pvalue(p1, first) and pvalue(p2, second)
#@ ensures familywise([first, second], result)
def in_order(first, second, p1, p2):
    return [p1, max(p1, p2)]


# expect unadjusted: refuted multiplicity
#@ requires pvalue(p1, first) and pvalue(p2, second)
#@ ensures familywise([first, second], result)
def unadjusted(first, second, p1, p2):
    return [p1, p2]


# expect skips_a_gate: refuted multiplicity
#@ requires pvalue(p1, first) and pvalue(p2, second) and pvalue(p3, third)
#@ ensures familywise([first, second, third], result)
def skips_a_gate(first: bool, second: bool, third: bool, p1, p2, p3):
    return [p1, max(p1, p2), max(p1, p3)]


# expect swapped: refuted untested-claim
#@ requires pvalue(p1, first) and pvalue(p2, second)
#@ ensures familywise([first, second], result)
def swapped(first: bool, second: bool, p1, p2):
    return [2 * p2, 2 * p1]


# expect lowered: refuted not-a-p-value
#@ requires pvalue(p, h)
#@ ensures belief(h, result)
def lowered(h: bool, p):
    return p / 3


# expect lengths_unstated: refuted broken-contract
# expect-text: there may be more hypotheses than p-values, or fewer
#@ requires all(pvalue(ps[i], hs[i]) for i in range(len(ps)))
#@ ensures familywise(hs, result)
def lengths_unstated(hs: list[bool], ps: list[float]):
    return [min(1, len(ps) * p) for p in ps]

# Faulty twin of experiment.py: four p-values are reported as they are.
"""Does either new checkout page change conversion or revenue? The data are simulated."""

import pandas as pd
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest

#@ population Buys[variant] = Bernoulli(rate[variant])
#@ population Revenue[variant] = Unknown()
#@ define converts(arm) = proportion(Buys[arm]) != proportion(Buys["control"])
#@ define earns(arm) = mean(Revenue[arm]) != mean(Revenue["control"])
visitors = pd.read_csv("visitors.csv")
#@ assume sampled(visitors.bought, Buys, by=visitors.variant) because "visitors were randomised, one row each"
#@ assume sampled(visitors.revenue, Revenue, by=visitors.variant) because "the same"
#@ assume large_sample(visitors.revenue) because "revenue is skewed, but each arm has 600 visitors"

#@ role diagnostic
print("sample ratio", stats.chisquare(visitors.variant.value_counts()).pvalue)

control = visitors[visitors.variant == "control"]
raw = []
for name in ["b", "c"]:
    arm = visitors[visitors.variant == name]
    counts, sizes = [arm.bought.sum(), control.bought.sum()], [len(arm.bought), len(control.bought)]
    raw.append(proportions_ztest(counts, sizes)[1])
    raw.append(stats.ttest_ind(arm.revenue, control.revenue, equal_var=False).pvalue)
    #@ role guardrail
    print(name, "slower", stats.mannwhitneyu(arm.latency, control.latency, alternative="greater").pvalue)

adjusted = raw
#@ claim familywise([converts("b"), earns("b"), converts("c"), earns("c")], adjusted)
print("conversion and revenue of b, then of c", adjusted)

#@ role exploratory
for device, segment in visitors.groupby("device"):
    new, old = segment[segment.variant == "b"], segment[segment.variant == "control"]
    print(device, stats.ttest_ind(new.revenue, old.revenue, equal_var=False).pvalue)

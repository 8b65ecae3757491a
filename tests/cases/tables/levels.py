from itertools import combinations

import pingouin as pg
from scipy import stats
from statsmodels.stats.multicomp import pairwise_tukeyhsd
from statsmodels.stats.multitest import multipletests

#@ population Y[arm] = Normal(mu[arm], var)
#@ define trial(d) = sampled(d.y, Y, by=d.arm)
#@ define differs = mean(Y["new"]) != mean(Y["old"])
#@ population Spread[arm] = Normal(centre[arm], spread[arm])
#@ population Any[arm] = Unknown()


# expect each_against_control: verified
#@ requires trial(d)
#@ ensures familywise(result)
def each_against_control(d):
    old = d[d.arm == "old"].y
    ps = [stats.ttest_ind(g.y, old).pvalue for _, g in d[d.arm != "old"].groupby("arm")]
    return multipletests(ps, method="holm")[1]


# expect by_hand: verified
#@ requires trial(d)
#@ ensures familywise(result)
def by_hand(d):
    old = d[d.arm == "old"].y
    ps = [stats.ttest_ind(g.y, old).pvalue for _, g in d[d.arm != "old"].groupby("arm")]
    return [p * len(ps) for p in ps]


# expect uncorrected: refuted multiplicity
#@ requires trial(d)
#@ ensures familywise(result)
def uncorrected(d):
    old = d[d.arm == "old"].y
    ps = [stats.ttest_ind(g.y, old).pvalue for _, g in d[d.arm != "old"].groupby("arm")]
    return ps


# expect control_against_itself: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def control_against_itself(d):
    old = d[d.arm == "old"].y
    ps = [stats.ttest_ind(g.y, old).pvalue for _, g in d.groupby("arm")]
    return multipletests(ps, method="holm")[1]


# expect variances_by_level: refuted missing-assumption
#@ requires sampled(d.y, Spread, by=d.arm)
#@ ensures familywise(result)
def variances_by_level(d):
    old = d[d.arm == "old"].y
    ps = [stats.ttest_ind(g.y, old).pvalue for _, g in d[d.arm != "old"].groupby("arm")]
    return multipletests(ps, method="holm")[1]


# expect all_pairs: verified
#@ requires trial(d)
#@ ensures familywise(result)
def all_pairs(d):
    pairs = combinations(sorted(d.arm.unique()), 2)
    ps = [stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == b]).pvalue for a, b in pairs]
    return multipletests(ps, method="holm")[1]


# expect anova: verified
#@ requires trial(d)
#@ ensures familywise(result)
def anova(d):
    return [stats.f_oneway(*[g.y for _, g in d.groupby("arm")]).pvalue]


# expect anova_names_a_pair: refuted untested-claim
#@ requires trial(d)
#@ ensures belief(differs, result)
def anova_names_a_pair(d):
    return stats.f_oneway(*[g.y for _, g in d.groupby("arm")]).pvalue


# expect anova_names_the_first_two: refuted untested-claim
#@ requires trial(d)
#@ ensures belief(mean(Y[sorted(d.arm.unique())[0]]) != mean(Y[sorted(d.arm.unique())[1]]), result)
def anova_names_the_first_two(d):
    return pg.anova(d, "y", "arm")["p-unc"].iloc[0]


# expect anova_with_unequal_variances: refuted missing-assumption
#@ requires sampled(d.y, Spread, by=d.arm)
#@ ensures familywise(result)
def anova_with_unequal_variances(d):
    return pg.anova(data=d, dv="y", between="arm")["p-unc"]


# expect welch_anova: verified
#@ requires sampled(d.y, Spread, by=d.arm)
#@ ensures familywise(result)
def welch_anova(d):
    return pg.welch_anova(data=d, dv="y", between="arm")["p-unc"]


# expect tukey: verified
#@ requires trial(d)
#@ ensures familywise(result)
def tukey(d):
    return pairwise_tukeyhsd(d.y, d.arm).pvalues


# expect pairwise_adjusted: verified
#@ requires trial(d)
#@ ensures familywise(result)
def pairwise_adjusted(d):
    return pg.pairwise_tests(d, "y", "arm", padjust="holm")["p-corr"]


# expect pairwise_raw_column: refuted multiplicity
#@ requires trial(d)
#@ ensures familywise(result)
def pairwise_raw_column(d):
    return pg.pairwise_tests(d, "y", "arm", padjust="holm")["p-unc"]


# expect subgroups: verified
#@ requires trial(d)
#@ ensures familywise(result)
def subgroups(d):
    ps = []
    for _, part in d.groupby("site"):
        ps.append(stats.mannwhitneyu(part.y[part.arm == "new"], part.y[part.arm == "old"]).pvalue)
    return multipletests(ps, method="holm")[1]


# expect subgroups_need_not_be_normal: refuted missing-assumption
#@ requires trial(d)
#@ ensures familywise(result)
def subgroups_need_not_be_normal(d):
    d = d[d.site == "north"]
    return [stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "old"]).pvalue]


# expect large_levels: verified
#@ requires sampled(d.y, Any, by=d.arm) and large_sample(d.y)
#@ ensures familywise(result)
def large_levels(d):
    return [stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "old"], equal_var=False).pvalue]


# expect subgroups_need_not_be_large: refuted missing-assumption
#@ requires sampled(d.y, Any, by=d.arm) and large_sample(d.y)
#@ ensures familywise(result)
def subgroups_need_not_be_large(d):
    d = d[d.site == "north"]
    return [stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "old"], equal_var=False).pvalue]


# expect level_chosen_by_outcome: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def level_chosen_by_outcome(d):
    best = d.sort_values("y").arm.unique()[-1]
    return [stats.ttest_1samp(d.y[d.arm == best], 0).pvalue]


# expect levels_chosen_by_outcome: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def levels_chosen_by_outcome(d):
    ps = [stats.ttest_1samp(d.y[d.arm == a], 0).pvalue for a in d[d.y > 9].arm.unique()]
    return multipletests(ps, method="holm")[1]


# expect level_with_best_mean: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def level_with_best_mean(d):
    best = d.groupby("arm").y.mean().idxmax()
    return [stats.ttest_1samp(d.y[d.arm == best], 0).pvalue]

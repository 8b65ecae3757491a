from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population Y[arm] = Normal(mu[arm], var)


def arm(rows, name):
    return rows[rows.arm == name].y


def ranked(rows):
    return stats.mannwhitneyu(arm(rows, "a"), arm(rows, "b")).pvalue


# expect by_site: verified
#@ requires sampled(d.y, Y, by=d.arm)
#@ ensures fdr(result)
def by_site(d):
    return multipletests([ranked(site) for _, site in d.groupby("site")], method="fdr_bh")[1]


# expect one_control_for_all_sites: refuted missing-assumption
#@ requires sampled(d.y, Y, by=d.arm)
#@ ensures fdr(result)
def one_control_for_all_sites(d):
    ps = [stats.mannwhitneyu(arm(site, "a"), arm(d, "b")).pvalue for _, site in d.groupby("site")]
    return multipletests(ps, method="fdr_bh")[1]


# expect arm_picked_by_a_covariate: refuted
#@ requires sampled(d.y, Y, by=d.arm)
#@ ensures belief(mean(Y["a"]) != 0 or mean(Y["b"]) != 0, result)
def arm_picked_by_a_covariate(d):
    high = d[d.z > 0]
    print(ranked(high))
    picked = arm(d, "a") if len(arm(high, "a")) > len(arm(high, "b")) else arm(d, "b")
    return stats.ttest_1samp(picked, 0).pvalue

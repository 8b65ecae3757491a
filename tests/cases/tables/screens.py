import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportions_ztest

#@ population Level[gene] = Unknown()
#@ population Buys[arm] = Bernoulli(rate[arm])


# expect genes_with_fdr: verified
#@ ensures fdr(result)
def genes_with_fdr():
    d = pd.read_csv("genes.csv")
    ps = []
    for gene in d.columns[1:]:
        #@ assume sampled(d[gene], Level[gene], by=d.status)
        ps.append(stats.mannwhitneyu(d[d.status == "case"][gene], d[d.status == "control"][gene]).pvalue)
    #@ assume positive_dependence(ps)
    return multipletests(ps, method="fdr_bh")[1]


# expect genes_under_any_dependence: verified
#@ ensures fdr(result)
def genes_under_any_dependence():
    d = pd.read_csv("genes.csv")
    ps = []
    for gene in d.columns[1:]:
        #@ assume sampled(d[gene], Level[gene], by=d.status)
        ps.append(stats.mannwhitneyu(d[d.status == "case"][gene], d[d.status == "control"][gene]).pvalue)
    return stats.false_discovery_control(ps, method="by")


# expect dependence_unstated: refuted missing-assumption
#@ ensures fdr(result)
def dependence_unstated():
    d = pd.read_csv("genes.csv")
    ps = []
    for gene in d.columns[1:]:
        #@ assume sampled(d[gene], Level[gene], by=d.status)
        ps.append(stats.mannwhitneyu(d[d.status == "case"][gene], d[d.status == "control"][gene]).pvalue)
    return multipletests(ps, method="fdr_bh")[1]


# expect genes_uncorrected: refuted multiplicity
#@ ensures fdr(result)
def genes_uncorrected():
    d = pd.read_csv("genes.csv")
    ps = []
    for gene in d.columns[1:]:
        #@ assume sampled(d[gene], Level[gene], by=d.status)
        ps.append(stats.mannwhitneyu(d[d.status == "case"][gene], d[d.status == "control"][gene]).pvalue)
    return ps


# expect stated_for_all: verified
#@ ensures familywise(result)
def stated_for_all():
    d = pd.read_csv("genes.csv")
    genes = d.columns[1:]
    #@ assume all(sampled(d[gene], Level[gene], by=d.status) for gene in genes)
    ps = [stats.mannwhitneyu(d.loc[d.status == 1, g], d.loc[d.status == 0, g]).pvalue for g in genes]
    return multipletests(ps, method="holm")[1]


# expect long_format: verified
#@ requires sampled(d.y, Level, by=[d.gene, d.status])
#@ ensures familywise(result)
def long_format(d):
    ps = [stats.mannwhitneyu(g.y[g.status == 1], g.y[g.status == 0]).pvalue for _, g in d.groupby("gene")]
    return multipletests(ps, method="holm")[1]


# expect whole_columns: verified
#@ requires sampled(d.x, Level["x"], by=d.status) and sampled(d.y, Level["y"], by=d.status)
#@ ensures familywise(result)
def whole_columns(d):
    a, b = d[d.status == 1][["x", "y"]], d[d.status == 0][["x", "y"]]
    return 2 * stats.mannwhitneyu(a, b).pvalue


# expect conversion: verified
#@ requires sampled(d.bought, Buys, by=d.arm)
#@ ensures belief(proportion(Buys["new"]) != proportion(Buys["old"]), result)
def conversion(d):
    new, old = d[d.arm == "new"], d[d.arm == "old"]
    return proportions_ztest([new.bought.sum(), old.bought.sum()], [len(new), old.shape[0]])[1]


# expect counts_of_other_rows: refuted|unknown
#@ requires sampled(d.bought, Buys, by=d.arm)
#@ ensures belief(proportion(Buys["new"]) != proportion(Buys["old"]), result)
def counts_of_other_rows(d):
    new, old = d[d.arm == "new"], d[d.arm == "old"]
    return proportions_ztest([new.bought.sum(), old.bought.sum()], [len(old), len(new)])[1]


# expect crossed: verified
#@ requires sampled(d.bought, Buys, by=d.arm)
#@ ensures familywise(result)
def crossed(d):
    return [stats.chi2_contingency(pd.crosstab(d.arm, d.bought)).pvalue]


# expect crossed_for_two: verified
#@ requires sampled(d.bought, Buys, by=d.arm)
#@ ensures belief(proportion(Buys["new"]) != proportion(Buys["old"]), result)
def crossed_for_two(d):
    d = d[d.arm.isin(["new", "old"])]
    return stats.fisher_exact(pd.crosstab(d.bought, d.arm)).pvalue


# expect crossed_names_a_pair: refuted untested-claim
#@ requires sampled(d.bought, Buys, by=d.arm)
#@ ensures belief(proportion(Buys["new"]) != proportion(Buys["old"]), result)
def crossed_names_a_pair(d):
    return stats.chi2_contingency(pd.crosstab(d.arm, d.bought)).pvalue


# expect small_groups_skipped: verified
#@ requires sampled(d.bought, Buys, by=d.arm)
#@ ensures familywise(result)
def small_groups_skipped(d):
    ps = []
    for _, g in d.groupby("site"):
        a, b = g.bought[g.arm == "new"], g.bought[g.arm == "old"]
        if len(a) < 30 or len(b) < 30:
            continue
        ps.append(proportions_ztest([a.sum(), b.sum()], [len(a), len(b)])[1])
    return multipletests(ps, method="holm")[1]


# expect arms_chosen_by_a_related_column: refuted|unknown
#@ requires sampled(d.bought, Buys, by=d.arm)
#@ ensures familywise(result)
def arms_chosen_by_a_related_column(d):
    arms = d[d.revenue > 1000].arm.unique()
    ps = [stats.binomtest(d.bought[d.arm == a].sum(), len(d[d.arm == a]), 0.1).pvalue for a in arms]
    return multipletests(ps, method="holm")[1]


# expect arm_chosen_by_a_related_count: refuted|unknown
#@ requires sampled(d.bought, Buys, by=d.arm)
#@ ensures belief(proportion(Buys["new"]) != 0.1 or proportion(Buys["old"]) != 0.1, result)
def arm_chosen_by_a_related_count(d):
    new, old = d[d.arm == "new"], d[d.arm == "old"]
    best = new if len(new[new.revenue > 0]) > len(old[old.revenue > 0]) else old
    return stats.binomtest(best.bought.sum(), len(best), 0.1).pvalue

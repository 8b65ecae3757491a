from itertools import combinations

import numpy as np
import pandas as pd
import pingouin as pg
import scikit_posthocs as sp
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population Y[arm] = Normal(mu[arm], var)
#@ define trial(d) = sampled(d.y, Y, by=d.arm)
#@ define differs = mean(Y["new"]) != mean(Y["old"])
#@ population A = Normal(ma, v)
#@ population B = Normal(mb, v)
#@ population C = Normal(mc, v)


# expect dict_of_groups: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def dict_of_groups(d):
    g = {k: v.y for k, v in d.groupby("arm")}
    return stats.ttest_ind(g["new"], g["old"]).pvalue


# expect listed_groups: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def listed_groups(d):
    g = {k: d.loc[d.arm == k, "y"] for k in ["new", "old"]}
    return stats.ttest_ind(*g.values()).pvalue


# expect column_as_argument: verified
#@ requires sampled(d[col], Y, by=d.arm)
#@ ensures belief(differs, result)
def column_as_argument(d, col):
    return stats.ttest_ind(d[d.arm == "new"][col], d[d.arm == "old"][col]).pvalue


# expect labels_as_argument: verified
#@ requires sampled(d[col], Y, by=d[g])
#@ ensures belief(differs, result)
def labels_as_argument(d, col, g):
    return stats.ttest_ind(d.loc[d[g] == "new", col], d.loc[d[g] == "old", col]).pvalue


# expect mask_by_method: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def mask_by_method(d):
    return stats.ttest_ind(d.y[d.arm.eq("new")], d.y[d.arm.eq("old")]).pvalue


# expect arrays_from_columns: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def arrays_from_columns(d):
    y, arm = d.y.to_numpy(), d.arm.values
    return stats.ttest_ind(y[arm == "new"], y[arm == "old"]).pvalue


# expect skip_control: verified
#@ requires trial(d)
#@ ensures familywise(result)
def skip_control(d):
    ps = []
    for a in d.arm.unique():
        if a == "old":
            continue
        ps.append(stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == "old"]).pvalue)
    return multipletests(ps, method="holm")[1]


# expect pairs_by_hand: verified
#@ requires trial(d)
#@ ensures familywise(result)
def pairs_by_hand(d):
    pairs = list(combinations(d.arm.unique(), 2))
    return [len(pairs) * stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == b]).pvalue for a, b in pairs]


# expect scaled_by_levels_not_pairs: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def scaled_by_levels_not_pairs(d):
    ls = d.arm.unique()
    return [len(ls) * stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == b]).pvalue for a, b in combinations(ls, 2)]


# expect pairs_by_positions: verified
#@ requires trial(d)
#@ ensures familywise(result)
def pairs_by_positions(d):
    ls = sorted(d.arm.unique())
    ps = []
    for i in range(len(ls)):
        for j in range(i + 1, len(ls)):
            ps.append(stats.ttest_ind(d.y[d.arm == ls[i]], d.y[d.arm == ls[j]]).pvalue)
    return multipletests(ps, method="holm")[1]


# expect dunn_table: verified
#@ requires trial(d)
#@ ensures familywise(result)
def dunn_table(d):
    return sp.posthoc_dunn(d, "y", "arm", p_adjust="holm")


# expect dunn_raw: refuted
#@ requires trial(d)
#@ ensures familywise(result)
def dunn_raw(d):
    return sp.posthoc_dunn(d, "y", "arm")


# expect pingouin_values: verified
#@ requires sampled(a, A) and sampled(b, B) and sampled(c, C) and independent(a, b, c)
#@ ensures belief(mean(A) != mean(B), result)
def pingouin_values(a, b, c):
    return pg.ttest(a, b, correction=True)["p-val"].values[0]


# expect pingouin_loc: verified
#@ requires sampled(a, A) and sampled(b, B) and sampled(c, C) and independent(a, b, c)
#@ ensures belief(mean(A) != mean(B), result)
def pingouin_loc(a, b, c):
    return pg.ttest(a, b).loc["T-test", "p-val"]


# expect pingouin_item: verified
#@ requires sampled(a, A) and sampled(b, B) and sampled(c, C) and independent(a, b, c)
#@ ensures belief(mean(A) != mean(B), result)
def pingouin_item(a, b, c):
    return float(pg.ttest(a, b)["p_val"].item())


# expect two_tables: verified
#@ requires sampled(s.y, A) and sampled(t.y, B) and independent(s.y, t.y)
#@ ensures belief(mean(A) != mean(B), result)
def two_tables(s, t):
    return stats.ttest_ind(s.y, t["y"]).pvalue


# expect subgroups_of_two_tables: verified
#@ requires sampled(s.y, A) and sampled(t.y, B) and independent(s.y, t.y)
#@ ensures familywise(result)
def subgroups_of_two_tables(s, t):
    return [stats.mannwhitneyu(s.y[s.k == 1], t.y[t.k == 1]).pvalue]


# expect parts_stated_directly: verified
#@ requires sampled(d.y[d.g == 1], A) and sampled(d.y[d.g == 2], B) and independent(d.y[d.g == 1], d.y[d.g == 2])
#@ ensures belief(mean(A) != mean(B), result)
def parts_stated_directly(d):
    return stats.ttest_ind(d.y[d.g == 1], d[d.g == 2].y).pvalue


# expect parts_not_said_independent: refuted|unknown
#@ requires sampled(d.y[d.g == 1], A) and sampled(d.y[d.g == 2], B)
#@ ensures belief(mean(A) != mean(B), result)
def parts_not_said_independent(d):
    return stats.ttest_ind(d.y[d.g == 1], d[d.g == 2].y).pvalue


# expect first_of_each: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def first_of_each(d):
    return stats.ttest_ind(d.y[d.arm == "new"][:50], d.y[d.arm == "old"].head(50)).pvalue


# expect head_table: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def head_table(d):
    return stats.ttest_ind(d[d.arm == "new"].head(50).y, d[d.arm == "old"].iloc[:50].y).pvalue


# expect overlap_slices: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def overlap_slices(d):
    return [stats.ttest_ind(d.y[d.arm == "new"][:50], d.y[d.arm == "new"][25:]).pvalue]


# expect overlap_sorted: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def overlap_sorted(d):
    return [stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "new"].sort_values()).pvalue]


# expect overlapping_subgroups: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def overlapping_subgroups(d):
    n = d[d.arm == "new"]
    return [stats.mannwhitneyu(n.y[n.age > 30], n.y[n.age < 40]).pvalue]


# expect exclusive_subgroups: verified
#@ requires trial(d)
#@ ensures familywise(result)
def exclusive_subgroups(d):
    n = d[d.arm == "new"]
    return [stats.mannwhitneyu(n.y[n.age > 40], n.y[n.age <= 40]).pvalue]


# expect cut_chosen_by_outcome: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def cut_chosen_by_outcome(d):
    n = d[d.arm == "new"]
    c = n.age[n.y.idxmax()]
    return [stats.mannwhitneyu(n.y[n.age > c], n.y[n.age <= c]).pvalue]


# expect column_chosen_by_mean: refuted|unknown
#@ requires sampled(d.y, A) and sampled(d.z, A)
#@ ensures belief(mean(A) != 0, result)
def column_chosen_by_mean(d):
    c = "y" if d.y.mean() > d.z.mean() else "z"
    return stats.ttest_1samp(d[c], 0).pvalue


# expect null_from_a_cell: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures familywise(result)
def null_from_a_cell(d):
    return [stats.ttest_1samp(d.y, d.z.iloc[0]).pvalue]


# expect null_is_a_column: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures familywise(result)
def null_is_a_column(d):
    return [stats.ttest_1samp(d.y, d.z).pvalue]


# expect null_level: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def null_level(d):
    return [stats.ttest_1samp(d.y[d.arm == "new"], d.y.unique()[0]).pvalue]


# expect mask_two_labels: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def mask_two_labels(d):
    return stats.ttest_ind(d.y[(d.arm == "new") & (d.arm == d.guess)], d.y[d.arm == "old"]).pvalue


# expect mask_or: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def mask_or(d):
    return stats.ttest_ind(d.y[(d.arm == "new") | (d.y > 3)], d.y[d.arm == "old"]).pvalue


# expect mask_random: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def mask_random(d):
    return stats.ttest_ind(d.y[(d.arm == "new") & (np.random.rand(9) > d.y)], d.y[d.arm == "old"]).pvalue


# expect mask_from_argument: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def mask_from_argument(d, keep):
    return stats.ttest_ind(d.y[(d.arm == "new") & (keep > 0)], d.y[d.arm == "old"]).pvalue


# expect present_of_derived: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def present_of_derived(d):
    d = d[np.log(d.y).notna()]
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect missing_logarithms: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def missing_logarithms(d):
    d = d[np.log(d.y).notna()]
    return [stats.ttest_1samp(d.y[d.arm == "new"], 0).pvalue]


# expect arm_chosen_by_missing_logarithms: refuted|unknown
#@ requires trial(d)
#@ ensures belief(mean(Y["new"]) != 0 or mean(Y["old"]) != 0, result)
def arm_chosen_by_missing_logarithms(d):
    a = "new" if len(d[np.log(d.y).notna()]) > 9 else "old"
    return stats.ttest_1samp(d.y[d.arm == a], 0).pvalue


# expect where_dropna: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def where_dropna(d):
    return stats.ttest_1samp(d.y.where(d.y > 0).dropna(), 0).pvalue


# expect unique_values: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def unique_values(d):
    return stats.ttest_1samp(d.y.unique(), 0).pvalue


# expect astype_int: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def astype_int(d):
    return stats.ttest_1samp(d.y.astype(int), 0).pvalue


# expect loc_list: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def loc_list(d):
    return stats.ttest_1samp(d.loc[[0, 0, 1], "y"], 0).pvalue


# expect across_each_row: refuted|unknown
#@ requires sampled(d.y, A) and sampled(d.z, A)
#@ ensures familywise(result)
def across_each_row(d):
    return stats.ttest_1samp(d[["y", "z"]], 0, axis=1).pvalue


# expect argument_shifted: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def argument_shifted(d):
    d["y"] = d.y + 5
    return stats.ttest_1samp(d.y, 0).pvalue


# expect argument_gains_column: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def argument_gains_column(d):
    d["w"] = d.y + 5
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect argument_outcome_replaced: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def argument_outcome_replaced(d):
    d["y"] = d.z
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect argument_replaced_through_list: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def argument_replaced_through_list(d):
    held = [d]
    d["y"] = d.z
    return stats.ttest_ind(held[0][held[0].arm == "new"].y, held[0][held[0].arm == "old"].y).pvalue


# expect group_changed_in_place: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def group_changed_in_place(d):
    g = {k: v.y for k, v in d.groupby("arm")}
    g["new"].values[0] = 9
    return stats.ttest_ind(g["new"], g["old"]).pvalue


# expect group_replaced: refuted|unknown
#@ requires trial(d)
#@ ensures belief(differs, result)
def group_replaced(d):
    g = {k: v.y for k, v in d.groupby("arm")}
    g["new"] = g["new"] + 1
    return stats.ttest_ind(g["new"], g["old"]).pvalue


# expect anova_of_mapping: verified
#@ requires trial(d)
#@ ensures familywise(result)
def anova_of_mapping(d):
    g = dict(list(d.groupby("arm")))
    return [stats.f_oneway(*[part.y for part in g.values()]).pvalue]


# expect scaled_by_levels: verified
#@ requires trial(d)
#@ ensures familywise(result)
def scaled_by_levels(d):
    return [d.arm.nunique() * stats.ttest_1samp(g.y, 0).pvalue for _, g in d.groupby("arm")]


# expect scaled_by_other_levels: refuted|unknown
#@ requires trial(d)
#@ ensures familywise(result)
def scaled_by_other_levels(d):
    return [d.site.nunique() * stats.ttest_1samp(g.y, 0).pvalue for _, g in d.groupby("arm")]


# expect levels_in_another_order: refuted|unknown
#@ requires trial(d)
#@ ensures familywise([mean(Y[a]) != 0 for a in d.arm.unique()], result)
def levels_in_another_order(d):
    return [d.arm.nunique() * stats.ttest_1samp(g.y, 0).pvalue for _, g in d.groupby("arm")]


# expect argument_sorted_in_place: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def argument_sorted_in_place(d):
    d.sort_values("y", inplace=True)
    return stats.ttest_1samp(d.y[:9], 0).pvalue


# expect effect_added: refuted|unknown
#@ ensures belief(differs, result)
def effect_added():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d["y"] += 5 * (d.arm == "new")
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect effect_added_through_view: refuted|unknown
#@ ensures belief(differs, result)
def effect_added_through_view():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    y = d.y.values
    y += d.z.values
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect replaced_as_attribute: refuted|unknown
#@ ensures belief(differs, result)
def replaced_as_attribute():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.y = d.z
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect columns_renamed: refuted|unknown
#@ ensures belief(differs, result)
def columns_renamed():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.columns = ["arm", "z", "y"]
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect rename: refuted|unknown
#@ ensures belief(differs, result)
def rename():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.rename(columns={"y": "z", "z": "y"}, inplace=True)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect fill_inplace: refuted|unknown
#@ ensures belief(differs, result)
def fill_inplace():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d["y"].clip(0, 1, inplace=True)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect shuffle: refuted|unknown
#@ ensures belief(differs, result)
def shuffle():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    np.random.shuffle(d["arm"].values)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect values_store: refuted|unknown
#@ ensures belief(differs, result)
def values_store():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.values[0, 1] = 9
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect iloc_store: refuted|unknown
#@ ensures belief(differs, result)
def iloc_store():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.iloc[0, 1] = 9
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect slice_store: refuted|unknown
#@ ensures belief(differs, result)
def slice_store():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    e = d[:9]
    e.loc[0, "y"] = 9
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect col_loc_store: refuted|unknown
#@ ensures belief(differs, result)
def col_loc_store():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.y.loc[0] = 9
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect loop_store: refuted|unknown
#@ ensures belief(differs, result)
def loop_store():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    for c in d.columns:
        d[c] = d[c] ** 2
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect replaced_under_condition: refuted|unknown
#@ ensures belief(differs, result)
def replaced_under_condition():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    if d.y.mean() > 0:
        d["y"] = d.z
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect filtered_under_condition: refuted|unknown
#@ ensures belief(differs, result)
def filtered_under_condition():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    if d.y.mean() > 0:
        d = d[d.y > 0]
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect column_inserted: refuted|unknown
#@ ensures belief(differs, result)
def column_inserted():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d.insert(0, "y", 3)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect changed_by_apply: refuted|unknown
#@ ensures belief(differs, result)
def changed_by_apply():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    def g(c):
        c[0] = 5
    d.apply(g)
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect printed_and_plotted: verified
#@ ensures belief(differs, result)
def printed_and_plotted():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    print(d.head(), d.describe(), d.groupby("arm").y.mean(), d.shape, d.isna().sum())
    d.info()
    d.boxplot("y", by="arm")
    d.y.hist()
    d.plot.scatter("x", "y")
    print(d.groupby("arm").y.describe(), d.arm.value_counts(normalize=True), d.y.std())
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect labels_as_categories: verified
#@ ensures belief(differs, result)
def labels_as_categories():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d["arm"] = d["arm"].astype("category")
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect compare: verified
#@ requires trial(d)
#@ ensures belief(differs, result)
def compare(d):
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue


# expect through_a_contract: verified
#@ ensures belief(differs, result)
def through_a_contract():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    return compare(d)


# expect units_through_a_contract: refuted
#@ ensures belief(differs, result)
def units_through_a_contract():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    #@ assume unit(d, "mouse")
    return compare(d)


# expect trimmed_for_a_contract: refuted|unknown
#@ ensures belief(differs, result)
def trimmed_for_a_contract():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    return compare(d[d.y < 9])


# expect other_column_dropped: verified
#@ ensures belief(differs, result)
def other_column_dropped():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    d = d.drop(columns=["id"])
    return stats.ttest_ind(d[d.arm == "new"].y, d[d.arm == "old"].y).pvalue

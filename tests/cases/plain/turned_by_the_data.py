import numpy as np
import pandas as pd
from scipy import stats
from sklearn.utils import resample


# expect tail_of_an_absolute_z: flagged data-driven-tail
def tail_of_an_absolute_z():
    df = pd.read_csv("tail_of_an_absolute_z.csv")
    a, b = df[df.v == "A"].conv, df[df.v == "B"].conv
    pool = df.conv.mean()
    z = (b.mean() - a.mean()) / np.sqrt(pool * (1 - pool) * (1 / len(a) + 1 / len(b)))
    p = 1 - stats.norm.cdf(abs(z))
    if p < 0.05:
        print("conversion rates differ")


# expect flipped_by_the_sign: flagged data-driven-tail
def flipped_by_the_sign():
    df = pd.read_csv("flipped_by_the_sign.csv")
    x = df.delta * np.sign(df.delta.mean())
    if stats.ttest_1samp(x, 0, alternative="greater").pvalue < 0.05:
        print("scores changed")


# expect option_set_by_a_check: flagged pretest
def option_set_by_a_check():
    df = pd.read_csv("option_set_by_a_check.csv")
    a, b = df[df.g == 0].y, df[df.g == 1].y
    kwargs = {}
    if stats.levene(a, b).pvalue < 0.05:
        kwargs["equal_var"] = False
    print(stats.ttest_ind(a, b, **kwargs).pvalue < 0.05)


# expect drawn_up_to_the_other_size: flagged pseudoreplication
def drawn_up_to_the_other_size():
    df = pd.read_csv("drawn_up_to_the_other_size.csv")
    rare, common = df[df.fraud == 1], df[df.fraud == 0]
    up = resample(rare, replace=True, n_samples=len(common))
    if stats.ttest_ind(up.amount, common.amount, equal_var=False).pvalue < 0.05:
        print("amounts differ")


# expect differences_of_cut_groups: flagged wrong-test
def differences_of_cut_groups():
    df = pd.read_csv("differences_of_cut_groups.csv")
    a, b = df[df.sex == "f"].salary, df[df.sex == "m"].salary
    n = min(len(a), len(b))
    if stats.wilcoxon(a.values[:n] - b.values[:n]).pvalue < 0.05:
        print("pay gap")


# expect groups_pivoted_side_by_side: clean
def groups_pivoted_side_by_side():
    df = pd.read_csv("groups_pivoted_side_by_side.csv")
    wide = df.pivot(columns="diet", values="weight")
    if stats.ttest_ind(wide["fat"], wide["lean"], nan_policy="omit", equal_var=False).pvalue < 0.05:
        print("diets differ")


# expect groups_framed_side_by_side: clean
def groups_framed_side_by_side():
    df = pd.read_csv("groups_framed_side_by_side.csv")
    wide = pd.DataFrame({k: g.height.reset_index(drop=True) for k, g in df.groupby("species")})
    if stats.ttest_ind(wide["oak"], wide["ash"], equal_var=False).pvalue < 0.05:
        print("heights differ")


# expect rows_updated_with_their_adjustment: clean
def rows_updated_with_their_adjustment():
    df = pd.read_csv("rows_updated_with_their_adjustment.csv")
    rows = [dict(name=c, p=stats.pearsonr(df[c], df.y).pvalue) for c in df.columns[1:]]
    for row, q in zip(rows, stats.false_discovery_control([r["p"] for r in rows])):
        row.update(p=q)
    print([r["name"] for r in rows if r["p"] < 0.05])

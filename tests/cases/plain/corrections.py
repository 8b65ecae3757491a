import numpy as np
import pandas as pd
import polars as pl
from scipy import stats
from statsmodels.stats.multitest import fdrcorrection, multipletests

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect flags_only_saved: refuted multiplicity
def flags_only_saved():
    rows = []
    for c in df.columns:
        rows.append({"c": c, "p": stats.ttest_ind(a[c], b[c]).pvalue})
    r = pd.DataFrame(rows)
    r["rej"], r["q"], _, _ = multipletests(r.p, method="fdr_bh")
    r.to_csv("all.csv")
    print(r[r.p < 0.05])


# expect raw_count_beside_the_flags: clean
def raw_count_beside_the_flags():
    rows = []
    for c in df.columns:
        rows.append({"c": c, "p": stats.ttest_ind(a[c], b[c]).pvalue})
    r = pd.DataFrame(rows)
    r["rej"], r["q"], _, _ = multipletests(r.p, method="fdr_bh")
    print((r.p < 0.05).sum(), "before correction")
    print(r[r.rej])


# expect both_flags_saved: clean
def both_flags_saved():
    rows = []
    for c in df.columns:
        rows.append({"c": c, "p": stats.ttest_ind(a[c], b[c]).pvalue})
    r = pd.DataFrame(rows)
    r["rej"], r["q"], _, _ = multipletests(r.p, method="fdr_bh")
    r["raw_sig"] = r.p < 0.05
    r.to_csv("o.csv")


# expect both_starred: clean
def both_starred():
    ps = [stats.ttest_ind(a[c], b[c]).pvalue for c in df.columns]
    q = multipletests(ps, method="fdr_bh")[1]
    for c, p, pq in zip(df.columns, ps, q):
        print(c, p, "*" if p < 0.05 else "", pq, "*" if pq < 0.05 else "")


# expect raw_values_announced: refuted multiplicity
def raw_values_announced():
    ps = [stats.ttest_ind(a[c], b[c]).pvalue for c in df.columns]
    rej, q, _, _ = multipletests(ps, method="fdr_bh")
    print(rej)
    for c, p in zip(df.columns, ps):
        if p < 0.05:
            print(c, "is significant")


# expect only_survivors_in_a_table: refuted selection
def only_survivors_in_a_table():
    r = pd.DataFrame({"c": df.columns, "p": [stats.spearmanr(df[c], df.y)[1] for c in df.columns]}).set_index("c")
    r = r.loc[r["p"] < 0.05].sort_values(by="p")
    print(fdrcorrection(r["p"]))


# expect adjusted_in_place: clean
def adjusted_in_place():
    rows = [{"c": c, "p": stats.ttest_ind(a[c], b[c])[1]} for c in df.columns]
    for r, q in zip(rows, multipletests([r["p"] for r in rows])[1]):
        r["p"] = q
    print([r for r in rows if r["p"] < 0.05])


# expect by_another_library: clean
def by_another_library():
    ps = [stats.ttest_ind(a[c], b[c])[1] for c in df.columns]
    import qvalue

    q = qvalue.estimate(np.array(ps))
    print(q < 0.05)


# expect adjusted_in_a_dict: clean
def adjusted_in_a_dict():
    res = {}
    for c in df.columns:
        res[c] = stats.ttest_ind(a[c], b[c]).pvalue
    adj = dict(zip(res, multipletests(list(res.values()), method="holm")[1]))
    for c in res:
        if adj[c] < 0.05:
            print(c, res[c])


# expect constant_for_two: flagged multiplicity
def constant_for_two():
    for c in df.columns:
        if stats.ttest_ind(a[c], b[c]).pvalue < 0.025:
            print(c)


# expect divides_the_p_value: flagged multiplicity
def divides_the_p_value():
    cols = ["u", "v", "w", "z"]
    for c in cols:
        if stats.ttest_ind(a[c], b[c]).pvalue / len(cols) < 0.05:
            print(c)


# expect nan_for_a_skipped_test: flagged not-a-p-value
def nan_for_a_skipped_test():
    ps = []
    for c in df.columns:
        if len(a[c]) < 3:
            ps.append(float("nan"))
        else:
            ps.append(stats.ttest_ind(a[c], b[c]).pvalue)
    print(multipletests(ps, method="fdr_bh"))


# expect adjusted_in_polars: clean
def adjusted_in_polars():
    d = pl.read_csv("x.csv")
    r = pl.DataFrame(
        [
            {"m": m, "p": stats.ttest_ind(d.filter(pl.col("arm") == "a")[m], d.filter(pl.col("arm") == "b")[m]).pvalue}
            for m in d.columns
        ]
    )
    r = r.with_columns(pl.Series("q", stats.false_discovery_control(r["p"])))
    print(r.filter(pl.col("q") < 0.05))

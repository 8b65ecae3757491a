import itertools
import numpy as np
import pandas as pd
import scanpy as sc
import seaborn as sns
from joblib import Parallel, delayed
from scipy import stats
from statannotations.Annotator import Annotator


# expect delayed_library_test: flagged multiplicity
def delayed_library_test():
    df = pd.read_csv("delayed_library_test.csv")
    ps = Parallel(n_jobs=4)(delayed(stats.ttest_ind)(df[df.g == 0][c], df[df.g == 1][c]) for c in df.columns)
    print([c for c, r in zip(df.columns, ps) if r.pvalue < .05])


# expect starmap_over_pairs: flagged multiplicity
def starmap_over_pairs():
    df = pd.read_csv("starmap_over_pairs.csv")
    res = itertools.starmap(stats.ttest_ind, itertools.combinations([g.y for _, g in df.groupby("g")], 2))
    print(sum(r.pvalue < .05 for r in res), "pairs differ")


# expect brackets_with_stars: flagged multiplicity
def brackets_with_stars():
    df = pd.read_csv("brackets_with_stars.csv")
    ax = sns.boxplot(data=df, x="g", y="y")
    Annotator(ax, [("a", "b"), ("a", "c"), ("b", "c"), ("a", "e")], data=df, x="g", y="y").configure(test="Mann-Whitney", text_format="star").apply_and_annotate()


# expect brackets_with_holm: clean
def brackets_with_holm():
    df = pd.read_csv("brackets_with_holm.csv")
    marks = Annotator(ax, [("a", "b"), ("a", "c"), ("b", "c")], data=df, x="g", y="y")
    marks.configure(test="Mann-Whitney", comparisons_correction="holm")
    marks.apply_and_annotate()


# expect raw_marker_genes: flagged multiplicity
def raw_marker_genes():
    sc.tl.rank_genes_groups(adata, "cluster", method="wilcoxon")
    res = sc.get.rank_genes_groups_df(adata, group="1")
    print(res[res.pvals < 0.05])


# expect adjusted_marker_genes: clean
def adjusted_marker_genes():
    res = sc.get.rank_genes_groups_df(adata, group="1")
    print(res[res.pvals_adj < 0.05])


# expect expanding_window: flagged optional-stopping
def expanding_window():
    df = pd.read_csv("expanding_window.csv")
    p = df["diff"].expanding(10).apply(lambda x: stats.ttest_1samp(x, 0).pvalue)
    print("significant from row", (p < .05).idxmax())

# expect both_cut_to_a_hundred: flagged wrong-test
# expect each_column_sorted: flagged wrong-test
# expect coded_labels: flagged wrong-test
# expect five_folds: flagged wrong-test
# expect ten_folds: clean
# expect scaled_first: flagged wrong-test
# expect only_a_distance: clean
# expect distance_as_an_effect: clean
# expect one_mean_each: refuted wrong-test
# expect series_of_polars: flagged wrong-test
# expect doubled_level: refuted data-driven-tail
# expect size_for_a_sign: refuted data-driven-tail
# expect recalls_the_hypothesis: clean
# expect divided_in_place_of_the_level: refuted multiplicity
# expect-text: compare each with 0.05 / 6
# expect-text: stats.ttest_rel(grip.select
import pandas as pd
import polars as pl
from scipy import stats
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler


def both_cut_to_a_hundred():
    eggs = pd.read_csv("eggs.csv")
    wheat, maize = eggs[eggs.feed == 1]["mass"], eggs[eggs.feed == 2]["mass"]
    print(stats.ttest_rel(wheat[:100], maize[:100]))


def each_column_sorted():
    grip = pd.read_csv("grip.csv")
    print(stats.ttest_rel(grip.left.sort_values(), grip.right.sort_values()))


def coded_labels():
    eggs = pd.read_csv("eggs.csv")
    eggs["cracked"] = eggs.cracked.map({"no": 0, "yes": 1})
    print(stats.ttest_ind(eggs.cracked, eggs.mass))


def five_folds(tree, forest, x, y):
    print(stats.wilcoxon(cross_val_score(tree, x, y, cv=5), cross_val_score(forest, x, y, cv=5)))


def ten_folds(tree, forest, x, y):
    print(stats.wilcoxon(cross_val_score(tree, x, y, cv=10), cross_val_score(forest, x, y, cv=10)))


def scaled_first():
    eggs = pd.read_csv("eggs.csv")
    print(stats.kstest(StandardScaler().fit_transform(eggs[["mass"]]).ravel(), "norm"))


def only_a_distance(mass):
    print(stats.kstest(mass, "norm", args=(mass.mean(), mass.std())).statistic)


def distance_as_an_effect(wheat, maize):
    gap, p = stats.ks_2samp(wheat, maize)
    print(p, "close" if gap < 0.05 else "far")


def one_mean_each():
    means = pd.read_csv("eggs.csv").groupby("feed").mass.mean()
    print(stats.f_oneway([means["wheat"]], [means["maize"]], [means["oats"]]))


def series_of_polars():
    grip = pl.read_csv("grip.csv")
    stats.ttest_ind(grip.select("before").to_series(), grip.select("after").to_series())


def doubled_level(wheat, maize, alpha=0.05):
    if stats.ttest_ind(wheat, maize).pvalue < 2 * alpha:
        print("wheat wins")


def size_for_a_sign(wheat, maize):
    t, p = stats.ttest_ind(wheat, maize)
    print((p / 2 if abs(t) > 0 else 1 - p / 2) < 0.05)


def recalls_the_hypothesis(wheat, maize):
    stated = "The means are equal"
    if stats.ttest_ind(wheat, maize).pvalue >= 0.05:
        print("Failed to reject H0:", stated)


def divided_in_place_of_the_level(change):
    for metal in ["zinc", "lead", "iron", "tin", "gold", "nickel"]:
        print(stats.ttest_1samp(change[metal], 0).pvalue / 6 < 0.05)

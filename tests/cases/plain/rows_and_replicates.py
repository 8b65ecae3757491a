import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_validate, train_test_split

from shop import forest, ridge, sales_df

birds = pd.read_csv("birds.csv")


# expect clicks_as_customers: flagged pseudoreplication
def clicks_as_customers():
    clicks = pd.read_csv("clicks.csv")
    typical = clicks.groupby("customer_id").delay.mean()
    print(typical.describe())
    joined = clicks.merge(pd.read_csv("arms.csv"), on="customer_id")
    print(stats.mannwhitneyu(joined[joined.layout == "grid"].delay, joined[joined.layout == "list"].delay))


# expect one_row_for_each_customer: clean
def one_row_for_each_customer():
    typical = pd.read_csv("orders.csv").groupby("customer_id", as_index=False).agg(delay=("delay", "mean"))
    joined = typical.merge(pd.read_csv("arms.csv"), on="customer_id")
    print(stats.mannwhitneyu(joined[joined.layout == "grid"].delay, joined[joined.layout == "list"].delay))


# expect all_feathers_at_once: flagged pseudoreplication
def all_feathers_at_once():
    long = birds.melt(id_vars=["island"], var_name="feather", value_name="mm")
    print(stats.ttest_ind(long[long.island == "north"].mm, long[long.island == "south"].mm))


# expect one_feather: clean
def one_feather():
    long = birds.melt(id_vars=["island"], var_name="feather", value_name="mm")
    tail = long[long.feather == "tail"]
    print(stats.ttest_ind(tail[tail.island == "north"].mm, tail[tail.island == "south"].mm))


# expect scores_of_resampled_rows: flagged pseudoreplication
def scores_of_resampled_rows():
    scores = []
    for _ in range(400):
        rows = np.random.randint(0, len(birds), len(birds))
        scores.append(f1_score(birds.ringed.iloc[rows], birds.guess.iloc[rows]))
    print(stats.ttest_1samp(scores, 0.6))


# expect the_bootstrap_distribution: flagged pseudoreplication
def the_bootstrap_distribution():
    print(stats.ttest_1samp(stats.bootstrap((birds.mass,), np.median).bootstrap_distribution, 21))


# expect a_search_for_enough_birds: clean
def a_search_for_enough_birds():
    def power(size):
        ps = [stats.ttest_1samp(birds.gain.sample(size, replace=True), 0).pvalue for _ in range(300)]
        return np.mean(np.array(ps) < 0.05)

    size = 10
    while power(size) < 0.9:
        size += 5
    print(size)


# expect the_same_splits: flagged wrong-test
def the_same_splits():
    first, second = [], []
    for seed in range(200):
        known, unseen = train_test_split(birds, random_state=seed)
        first.append(f1_score(unseen.ringed, forest(known, unseen)))
        second.append(f1_score(unseen.ringed, ridge(known, unseen)))
    print(stats.ttest_ind(first, second))


# expect the_same_folds: flagged wrong-test
def the_same_folds():
    print(stats.ttest_ind(cross_validate(forest, birds)["test_score"], cross_validate(ridge, birds)["test_score"]))


# expect a_slip_in_a_mask: flagged wrong-test
def a_slip_in_a_mask():
    print(stats.ttest_ind(birds[birds.season == "spring"].mass, birds[birds.season != "autumn"].mass))


# expect one_season_against_the_rest: clean
def one_season_against_the_rest():
    print(stats.ttest_ind(birds[birds.season == "spring"].mass, birds[birds.season != "spring"].mass))


# expect a_coded_label: flagged wrong-test
def a_coded_label():
    coded = birds.copy()
    coded["northern"] = (coded.island == "north").astype(int)
    print(stats.mannwhitneyu(coded["northern"], coded["mass"]))


# expect columns_of_an_imported_table: flagged wrong-test
def columns_of_an_imported_table():
    print(stats.mannwhitneyu(sales_df["discount"], sales_df["rating"]))


# expect a_column_for_each_sex: clean
def a_column_for_each_sex():
    sheet = pd.read_csv("sheet.csv")
    females, males = sheet["left_block"].values, sheet["far_block"].values
    print(stats.ttest_ind(females, males))


# expect shares_of_each_row: flagged wrong-test
def shares_of_each_row():
    table = pd.crosstab(birds.island, birds.ringed)
    print(stats.chi2_contingency(table.div(table.sum(axis=1), axis=0).mul(100)))


# expect raw_gaps_against_the_standard_normal: flagged wrong-test
def raw_gaps_against_the_standard_normal():
    print(stats.kstest(birds.wing - birds.tarsus, "norm"))

import pandas as pd
from scipy import stats


# expect each_pair_twice: clean
def each_pair_twice(df):
    kilns = ["north", "south", "east", "west", "yard"]
    for a in kilns:
        for b in kilns:
            if stats.ttest_ind(df[df.kiln == a].strength, df[df.kiln == b].strength).pvalue < 0.05 / 10:
                print(a, b, "differ")


# expect each_pair_of_columns: clean
def each_pair_of_columns():
    sprouted = pd.DataFrame({"peat": [41, 59], "sand": [30, 70], "loam": [55, 45], "clay": [22, 78], "bark": [35, 65]})
    for a in sprouted.columns:
        for b in sprouted.columns:
            if stats.chi2_contingency(sprouted.loc[:, [a, b]], correction=False)[1] < 0.1 / 10:
                print(a, b, "differ")


# expect too_small_a_divisor: flagged multiplicity
def too_small_a_divisor(df):
    kilns = ["north", "south", "east", "west", "yard"]
    for a in kilns:
        for b in kilns:
            if stats.ttest_ind(df[df.kiln == a].strength, df[df.kiln == b].strength).pvalue < 0.05 / 4:
                print(a, b, "differ")


# expect a_plan: clean
def a_plan(table):
    print(stats.chi2_contingency(table))
    # Therefore we will share the level equally between the later comparisons.

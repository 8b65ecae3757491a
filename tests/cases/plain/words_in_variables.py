import pandas as pd
from scipy import stats

loaves = pd.read_csv("loaves.csv")


# expect written_into_a_sentence: flagged accepts-null
def written_into_a_sentence():
    starting_point = "There is no relationship between flour and height."
    if stats.spearmanr(loaves.flour, loaves.rise).pvalue >= 0.05:
        print(f"So we keep our starting point: {starting_point}")


# expect the_null_itself: flagged accepts-null
def the_null_itself():
    H0 = "A loaf weighs 500 g on average"
    H1 = "A loaf is off its weight"
    print(H1 if stats.ttest_1samp(loaves.grams, 500).pvalue < 0.05 else H0)


# expect the_null_is_quoted: clean
def the_null_is_quoted():
    H0 = "A tin holds 900 g on average"
    if stats.ttest_1samp(loaves.tin, 900).pvalue >= 0.05:
        print(f"We cannot reject this: {H0}")


# expect pasted_into_both_branches: flagged reversed-conclusion
def pasted_into_both_branches():
    if stats.ttest_1samp(loaves.grams, 500).pvalue < 0.05:
        print("As p is small, we can reject the null hypothesis.")
    else:
        print("As p is small, we can reject the null hypothesis.")


# expect as_good_as: flagged accepts-null
def as_good_as():
    if stats.ttest_1samp(loaves.gap, 0).pvalue > 0.05:
        print("Dried yeast is as good as fresh")

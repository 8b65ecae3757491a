# expect equivalence_next: clean
# expect told_to_be_a_check: clean
# expect under_one_comment: clean
# expect last_of_a_series: clean
# expect confirmed_on_the_other_part: clean
# expect only_the_best_cut: clean
# expect recalled_beside_the_alternative: clean
# expect independent_when_significant: refuted reversed-conclusion
# expect flag_for_a_large_p: refuted reversed-conclusion
# expect denied_at_the_end: flagged accepts-null
import pandas as pd
import pingouin as pg
from scipy import stats
from sklearn.model_selection import train_test_split


def equivalence_next(wheat, maize):
    if stats.ttest_ind(wheat, maize).pvalue > 0.05:
        print(pg.tost(wheat, maize, bound=2))


def told_to_be_a_check(new, old):
    by_age, by_mass = stats.ttest_ind(new["age"], old["age"]), stats.ttest_ind(new["mass"], old["mass"])
    if by_age.pvalue < 0.05 or by_mass.pvalue < 0.05:
        print("The flocks are imbalanced")


def under_one_comment(new, old):
    # Balance of the two flocks
    a = stats.ttest_ind(new["age"], old["age"]).pvalue
    b = stats.ttest_ind(new["mass"], old["mass"]).pvalue
    c = stats.ttest_ind(new["comb"], old["comb"]).pvalue
    d = stats.ttest_ind(new["shank"], old["shank"]).pvalue
    print(a < 0.05 or b < 0.05 or c < 0.05 or d < 0.05)


def last_of_a_series(gains):
    ps = [stats.ttest_1samp(gains[:n], 0).pvalue for n in range(20, 400, 20)]
    print(ps[-1] < 0.05)


def confirmed_on_the_other_part():
    one, two = train_test_split(pd.read_csv("hens.csv"))
    ps = {cut: stats.ttest_ind(one[one.age > cut].eggs, one[one.age <= cut].eggs).pvalue for cut in range(2, 7)}
    cut = min(ps, key=ps.get)
    print(stats.ttest_ind(two[two.age > cut].eggs, two[two.age <= cut].eggs).pvalue)


def only_the_best_cut():
    hens = pd.read_csv("hens.csv")
    tried = {cut: stats.ttest_ind(hens[hens.age > cut].eggs, hens[hens.age <= cut].eggs) for cut in range(2, 14)}
    print(max(tried, key=lambda cut: tried[cut].statistic))


def recalled_beside_the_alternative(wheat, maize):
    h0, h1 = "The feeds have the same effect", "The feeds differ"
    if stats.ttest_ind(wheat, maize).pvalue < 0.05:
        print(h1)
    else:
        print("Failed to reject the null hypothesis:", h0)


def independent_when_significant(table):
    if stats.chi2_contingency(table).pvalue < 0.05:
        print("Feed and breed are independent")
    else:
        print("Feed and breed are associated")


def flag_for_a_large_p(wheat, maize):
    print({"significant": stats.ttest_ind(wheat, maize).pvalue > 0.05})


def denied_at_the_end(wheat, maize):
    if stats.ttest_ind(wheat, maize).pvalue > 0.05:
        print("Разницы между кормами нет")

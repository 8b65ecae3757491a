# expect *: clean
from scipy import stats


def answered(a, b):
    answer = "yes" if stats.ttest_ind(a, b)[1] < 0.05 else "no"
    print("The yields differ significantly: {}".format(answer))

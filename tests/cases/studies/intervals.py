from scipy import stats
from statsmodels.stats.weightstats import ttost_ind

#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define gain = mean(New) - mean(Old)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)


# expect unpacked: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def unpacked(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return low > -0.3


# expect upper_limit: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain < 0.3, 0.025))
def upper_limit(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval(confidence_level=0.95)
    return high <= 0.3


# expect any_margin: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -margin, 0.025))
def any_margin(x, y, margin):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return low + margin > 0


# expect excludes_zero: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain != 0, 0.05))
def excludes_zero(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return low > 0 or high < 0


# expect not_within: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain != 0, 0.05))
def not_within(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return not low <= 0 <= high


# expect excludes_zero_at_half: refuted
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain != 0, 0.025))
def excludes_zero_at_half(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return low > 0 or high < 0


# expect wrong_end: refuted
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def wrong_end(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return high > -0.3


# expect wrong_way: refuted
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def wrong_way(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return low < -0.3


# expect wrong_margin: refuted untested-claim
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def wrong_margin(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return low > -0.5


# expect swapped: refuted untested-claim
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def swapped(x, y):
    return stats.ttest_ind(y, x).confidence_interval().low > -0.3


# expect margin_from_data: refuted selection
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def margin_from_data(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    return low > -0.3 * y.std()


# expect level_from_data: refuted|unknown
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def level_from_data(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval(0.95 if x.mean() > y.mean() else 0.5)
    return low > -0.3


# expect one_sided: verified
#@ requires arms(x, y) and planned(gain > -0.3)
#@ ensures implies(result, belief(gain > -0.3, 0.05))
def one_sided(x, y):
    return stats.ttest_ind(x, y, alternative="greater").confidence_interval(0.95).low > -0.3


# expect one_sided_at_half: refuted not-a-p-value
#@ requires arms(x, y) and planned(gain > -0.3)
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def one_sided_at_half(x, y):
    return stats.ttest_ind(x, y, alternative="greater").confidence_interval(0.95).low > -0.3


# expect open_end: refuted|unknown
#@ requires arms(x, y) and planned(gain > -0.3)
#@ ensures implies(result, belief(gain < 0.3, 0.05))
def open_end(x, y):
    return stats.ttest_ind(x, y, alternative="greater").confidence_interval(0.95).high < 0.3


# expect equivalent: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(abs(gain) < 0.5, 0.05))
def equivalent(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval(0.90)
    return low > -0.5 and high < 0.5


# expect equivalent_chained: verified
#@ requires arms(x, y)
#@ ensures implies(result, belief(-0.5 < gain < 0.5, 0.05))
def equivalent_chained(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval(0.90)
    return -0.5 < low and high < 0.5


# expect equivalent_by_one_end: refuted
#@ requires arms(x, y)
#@ ensures implies(result, belief(abs(gain) < 0.5, 0.05))
def equivalent_by_one_end(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval(0.90)
    return low > -0.5 or high < 0.5


# expect two_one_sided_tests: verified
#@ requires arms(x, y)
#@ ensures belief(abs(gain) < 0.5, result)
def two_one_sided_tests(x, y):
    p, _, _ = ttost_ind(x, y, -0.5, 0.5)
    return p


# expect one_of_two_tests: refuted
#@ requires arms(x, y)
#@ ensures belief(abs(gain) < 0.5, result)
def one_of_two_tests(x, y):
    return ttost_ind(x, y, -0.5, 0.5)[1][1]


# expect wider_margins: refuted
#@ requires arms(x, y)
#@ ensures belief(abs(gain) < 0.5, result)
def wider_margins(x, y):
    return ttost_ind(x, y, -1, 1, usevar="unequal")[0]


# expect then_superior: verified
#@ requires arms(x, y)
def then_superior(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    if low > -0.3:
        #@ claim belief(gain > -0.3, 0.025)
        print("not inferior")
    if low > 0:
        #@ claim belief(gain > 0, 0.025)
        print("superior")


# expect either_way: refuted
#@ requires arms(x, y)
def either_way(x, y):
    low, high = stats.ttest_ind(x, y).confidence_interval()
    if low > 0:
        #@ claim belief(gain > 0, 0.025)
        print("better")
    if high < 0:
        #@ claim belief(gain < 0, 0.025)
        print("worse")

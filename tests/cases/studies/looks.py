from scipy import stats

#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define gain = mean(New) - mean(Old)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)


# expect obrien_fleming: verified
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def obrien_fleming(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue < 0.0052:
        return True
    return stats.ttest_ind(x, y).pvalue < 0.048


# expect pocock: verified
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def pocock(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue < 0.0294:
        return True
    return stats.ttest_ind(x, y).pvalue < 0.0294


# expect alpha_spending: verified
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def alpha_spending(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue < 0.0031:
        return True
    return stats.ttest_ind(x, y).pvalue < 0.049


# expect unadjusted: refuted optional-stopping
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def unadjusted(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue < 0.05:
        return True
    return stats.ttest_ind(x, y).pvalue < 0.05


# expect full_level_at_the_end: refuted optional-stopping
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def full_level_at_the_end(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue < 0.01:
        return True
    return stats.ttest_ind(x, y).pvalue < 0.05


# expect unplanned: refuted
#@ requires arms(x, y)
#@ ensures implies(result, belief(gain != 0, 0.05))
def unplanned(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue < 0.0294:
        return True
    return stats.ttest_ind(x, y).pvalue < 0.0294


# expect earlier_than_planned: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def earlier_than_planned(x, y):
    if stats.ttest_ind(x[: len(x) // 10], y[: len(y) // 10]).pvalue < 0.0294:
        return True
    return stats.ttest_ind(x, y).pvalue < 0.0294


# expect last_half: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def last_half(x, y):
    if stats.ttest_ind(x[len(x) // 2 :], y[len(y) // 2 :]).pvalue < 0.0294:
        return True
    return stats.ttest_ind(x, y).pvalue < 0.0294


# expect another_test: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def another_test(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue < 0.0294:
        return True
    return stats.mannwhitneyu(x, y).pvalue < 0.0294


# expect five_looks: verified
#@ requires arms(x, y) and len(x) == 100 and len(y) == 100 and looks([x, y], [0.2, 0.4, 0.6, 0.8, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def five_looks(x, y):
    for n, threshold in zip([20, 40, 60, 80, 100], [0.0158] * 5):
        if stats.ttest_ind(x[:n], y[:n]).pvalue < threshold:
            return True
    return False


# expect five_obrien_fleming: verified
#@ requires arms(x, y) and len(x) == 100 and len(y) == 100 and looks([x, y], [0.2, 0.4, 0.6, 0.8, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def five_obrien_fleming(x, y):
    for n, threshold in zip([20, 40, 60, 80, 100], [5e-06, 0.0013, 0.0084, 0.0225, 0.0413]):
        if stats.ttest_ind(x[:n], y[:n]).pvalue < threshold:
            return True
    return False


# expect five_at_the_level_of_two: refuted optional-stopping
#@ requires arms(x, y) and len(x) == 100 and len(y) == 100 and looks([x, y], [0.2, 0.4, 0.6, 0.8, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def five_at_the_level_of_two(x, y):
    for n, threshold in zip([20, 40, 60, 80, 100], [0.0294] * 5):
        if stats.ttest_ind(x[:n], y[:n]).pvalue < threshold:
            return True
    return False


# expect repeated_intervals: verified
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain > -0.3, 0.025))
def repeated_intervals(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).confidence_interval(0.9948).low > -0.3:
        return True
    return stats.ttest_ind(x, y).confidence_interval(0.952).low > -0.3

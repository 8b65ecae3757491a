import math

from scipy import stats

#@ population Y[arm] = Normal(mu[arm], spread)
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define gain = mean(New) - mean(Old)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)


# expect on_the_statistic: verified
#@ requires arms(x, y) and looks([x, y], [0.5, 1]) and large_sample(x, y)
#@ ensures implies(result, belief(gain != 0, 0.05))
def on_the_statistic(x, y):
    first = stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).statistic
    return abs(first) > 2.797 or abs(stats.ttest_ind(x, y).statistic) > 1.977


# expect one_sided: verified
#@ requires arms(x, y) and looks([x, y], [0.5, 1]) and large_sample(x, y) and planned(gain > 0)
#@ ensures implies(result, belief(gain > 0, 0.025))
def one_sided(x, y):
    first = stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).statistic
    return first > 2.797 or stats.ttest_ind(x, y).statistic > 1.977


# expect too_low: refuted optional-stopping
#@ requires arms(x, y) and looks([x, y], [0.5, 1]) and large_sample(x, y)
#@ ensures implies(result, belief(gain != 0, 0.05))
def too_low(x, y):
    first = stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).statistic
    return abs(first) > 1.96 or abs(stats.ttest_ind(x, y).statistic) > 1.96


# expect either_way_for_one: refuted|unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1]) and large_sample(x, y) and planned(gain > 0)
#@ ensures implies(result, belief(gain > 0, 0.025))
def either_way_for_one(x, y):
    first = stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).statistic
    return abs(first) > 2.797 or abs(stats.ttest_ind(x, y).statistic) > 1.977


# expect maybe_small: unknown
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def maybe_small(x, y):
    first = stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).statistic
    return abs(first) > 2.178 or abs(stats.ttest_ind(x, y).statistic) > 2.178


# expect computed: verified
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def computed(x, y):
    spent = 4 * stats.norm.sf(stats.norm.ppf(1 - 0.05 / 4) / math.sqrt(0.5))
    first = stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue
    return first < spent or stats.ttest_ind(x, y).pvalue < 0.049


# expect computed_then_full: refuted optional-stopping
#@ requires arms(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(gain != 0, 0.05))
def computed_then_full(x, y):
    spent = 4 * stats.norm.sf(stats.norm.ppf(1 - 0.05 / 4) / math.sqrt(0.5))
    first = stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2]).pvalue
    return first < spent or stats.ttest_ind(x, y).pvalue < 0.05


# expect of_a_table: verified
#@ requires sampled(df.y, Y, by=df.arm) and looks(df, [0.5, 1])
#@ ensures implies(result, belief(mean(Y["a"]) != mean(Y["b"]), 0.05))
def of_a_table(df):
    for part, level in [(df.iloc[: len(df) // 2], 0.005), (df, 0.048)]:
        if stats.ttest_ind(part[part.arm == "a"].y, part[part.arm == "b"].y).pvalue < level:
            return True
    return False


# expect of_a_table_unadjusted: refuted optional-stopping
#@ requires sampled(df.y, Y, by=df.arm) and looks(df, [0.5, 1])
#@ ensures implies(result, belief(mean(Y["a"]) != mean(Y["b"]), 0.05))
def of_a_table_unadjusted(df):
    for part, level in [(df.iloc[: len(df) // 2], 0.048), (df, 0.048)]:
        if stats.ttest_ind(part[part.arm == "a"].y, part[part.arm == "b"].y).pvalue < level:
            return True
    return False


# expect of_a_sorted_table: refuted|unknown
#@ requires sampled(df.y, Y, by=df.arm) and looks(df, [0.5, 1])
#@ ensures implies(result, belief(mean(Y["a"]) != mean(Y["b"]), 0.05))
def of_a_sorted_table(df):
    for part, level in [(df.sort_values("y").iloc[: len(df) // 2], 0.005), (df, 0.048)]:
        if stats.ttest_ind(part[part.arm == "a"].y, part[part.arm == "b"].y).pvalue < level:
            return True
    return False


# expect of_a_trimmed_slice: refuted|unknown
#@ requires sampled(df.y, Y, by=df.arm) and looks(df, [0.5, 1])
#@ ensures implies(result, belief(mean(Y["a"]) != mean(Y["b"]), 0.05))
def of_a_trimmed_slice(df):
    for part, level in [(df.iloc[: len(df) // 2], 0.005), (df, 0.048)]:
        if stats.ttest_ind(part[part.arm == "a"].y, part[(part.arm == "b") & (part.y < 3)].y).pvalue < level:
            return True
    return False


# expect of_one_arm_twice: refuted|unknown
#@ requires sampled(df.y, Y, by=df.arm) and looks(df, [0.5, 1])
#@ ensures implies(result, belief(mean(Y["a"]) != mean(Y["b"]), 0.05))
def of_one_arm_twice(df):
    for part, level in [(df.iloc[: len(df) // 2], 0.005), (df, 0.048)]:
        if stats.ttest_ind(part[part.arm == "a"].y, part[part.arm == "a"].y).pvalue < level:
            return True
    return False

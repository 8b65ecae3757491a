from scipy import stats

#@ population A = Normal(mu, v)


# expect same_value: refuted dropped-test
def same_value():
    x, pilot = load(), load()
    #@ assume sampled(pilot, A)
    #@ assume sampled(x, A) and planned(mean(A) > 0) and planned(mean(A) < 9)
    stats.ttest_1samp(pilot, 1)
    p = stats.ttest_1samp(x, 1, alternative="greater").pvalue
    #@ claim belief(mean(A) != 1, p)


# expect other_value: verified
def other_value():
    x, pilot = load(), load()
    #@ assume sampled(pilot, A)
    #@ assume sampled(x, A) and planned(mean(A) > 0) and planned(mean(A) < 9)
    stats.ttest_1samp(pilot, 2)
    p = stats.ttest_1samp(x, 1).pvalue
    #@ claim belief(mean(A) != 1, p)


# expect higher_floor: refuted dropped-test
def higher_floor():
    x, pilot = load(), load()
    #@ assume sampled(pilot, A)
    #@ assume sampled(x, A) and planned(mean(A) > 0) and planned(mean(A) < 9)
    stats.ttest_1samp(pilot, 2, alternative="greater")
    p = stats.ttest_1samp(x, 1, alternative="greater").pvalue
    #@ claim belief(mean(A) > 1, p)


# expect lower_floor: verified
def lower_floor():
    x, pilot = load(), load()
    #@ assume sampled(pilot, A)
    #@ assume sampled(x, A) and planned(mean(A) > 0) and planned(mean(A) < 9)
    stats.ttest_1samp(pilot, 1, alternative="greater")
    p = stats.ttest_1samp(x, 2, alternative="greater").pvalue
    #@ claim belief(mean(A) > 2, p)


# expect lower_ceiling: refuted dropped-test
def lower_ceiling():
    x, pilot = load(), load()
    #@ assume sampled(pilot, A)
    #@ assume sampled(x, A) and planned(mean(A) > 0) and planned(mean(A) < 9)
    stats.ttest_1samp(pilot, 1, alternative="less")
    p = stats.ttest_1samp(x, 2).pvalue
    #@ claim belief(mean(A) != 2, p)


# expect higher_ceiling: verified
def higher_ceiling():
    x, pilot = load(), load()
    #@ assume sampled(pilot, A)
    #@ assume sampled(x, A) and planned(mean(A) > 0) and planned(mean(A) < 9)
    stats.ttest_1samp(pilot, 3, alternative="less")
    p = stats.ttest_1samp(x, 2).pvalue
    #@ claim belief(mean(A) != 2, p)

from scipy import stats

#@ population Weight = Normal(mu, var)


# expect never_run: refuted untested-claim
# expect-text: written only in a clause, so the program never runs it
# expect-no-text: nothing tests it
#@ requires sampled(x, Weight)
def never_run(x):
    #@ claim belief(mean(Weight) != 70, stats.ttest_1samp(x, 70).pvalue)
    return None


# expect run_and_quoted: verified
#@ requires sampled(x, Weight)
def run_and_quoted(x):
    print(stats.ttest_1samp(x, 70).pvalue)
    #@ claim belief(mean(Weight) != 70, stats.ttest_1samp(x, 70).pvalue)
    return None

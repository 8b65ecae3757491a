from scipy import stats

#@ population Before = Normal(mu1, var1)
#@ population After = Normal(mu2, var2)


# expect other_rows: verified
#@ requires sampled(x, Before) and sampled(y, After) and paired(x, y)
#@ ensures belief(mean(Before) != mean(After), result)
def other_rows(x, y):
    return stats.ttest_ind(x[:15], y[15:], equal_var=False).pvalue


# expect alternate_rows: verified
#@ requires sampled(x, Before) and sampled(y, After) and paired(x, y)
#@ ensures belief(mean(Before) != mean(After), result)
def alternate_rows(x, y):
    return stats.ttest_ind(x[::2], y[1::2], equal_var=False).pvalue


# expect one_row_shared: refuted
#@ requires sampled(x, Before) and sampled(y, After) and paired(x, y)
#@ ensures belief(mean(Before) != mean(After), result)
def one_row_shared(x, y):
    return stats.ttest_ind(x[:16], y[15:], equal_var=False).pvalue


# expect may_meet: refuted
#@ requires sampled(x, Before) and sampled(y, After) and paired(x, y)
#@ ensures belief(mean(Before) != mean(After), result)
def may_meet(x, y):
    return stats.ttest_ind(x[:15], y[-15:], equal_var=False).pvalue


# expect one_is_reversed: refuted|unknown
#@ requires sampled(x, Before) and sampled(y, After) and paired(x, y)
#@ ensures belief(mean(Before) != mean(After), result)
def one_is_reversed(x, y):
    return stats.ttest_ind(x[:15], y[::-1][15:], equal_var=False).pvalue


# expect not_said_to_be_paired: refuted missing-assumption
#@ requires sampled(x, Before) and sampled(y, After)
#@ ensures belief(mean(Before) != mean(After), result)
def not_said_to_be_paired(x, y):
    return stats.ttest_ind(x[:15], y[15:], equal_var=False).pvalue


# expect two_stages: verified
#@ requires sampled(x, Before) and sampled(y, After) and paired(x, y)
#@ ensures belief(mean(Before) != mean(After), result)
def two_stages(x, y):
    early = stats.ttest_rel(x[:15], y[:15]).pvalue
    late = stats.ttest_rel(x[15:], y[15:]).pvalue
    return stats.combine_pvalues([early, late]).pvalue


# expect stages_overlap: refuted missing-assumption
#@ requires sampled(x, Before) and sampled(y, After) and paired(x, y)
#@ ensures belief(mean(Before) != mean(After), result)
def stages_overlap(x, y):
    early = stats.ttest_rel(x[:15], y[:15]).pvalue
    late = stats.ttest_rel(x[10:], y[10:]).pvalue
    return stats.combine_pvalues([early, late]).pvalue


# expect second_stage_holds_the_first: refuted missing-assumption
#@ requires sampled(x, Before) and sampled(y, After) and paired(x, y)
#@ ensures belief(mean(Before) != mean(After), result)
def second_stage_holds_the_first(x, y):
    early = stats.ttest_rel(x[:15], y[:15]).pvalue
    late = stats.ttest_rel(x[:], y[:]).pvalue
    return stats.combine_pvalues([early, late]).pvalue

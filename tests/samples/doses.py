from scipy import stats

#@ population Placebo = Normal(mu_placebo, var)
#@ population Low = Normal(mu_low, var)
#@ population High = Normal(mu_high, var)


#@ requires sampled(placebo, Placebo) and sampled(low, Low) and sampled(high, High) because "one reading for each patient"
#@ requires independent(placebo, low, high) because "patients were randomised"
#@ ensures belief(mean(Low) != mean(Placebo) or mean(High) != mean(Placebo), result)
def any_dose(placebo, low, high):
    p_low = stats.ttest_ind(low, placebo).pvalue
    p_high = stats.ttest_ind(high, placebo).pvalue
    return 2 * min(p_low, p_high)

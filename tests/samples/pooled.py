from scipy import stats

#@ population A = Normal(mu_a, var_a)
#@ population B = Normal(mu_b, var_b)


#@ requires sampled(a, A) and sampled(b, B) and independent(a, b)
#@ ensures belief(mean(A) != mean(B), result)
def compare(a, b):
    return stats.ttest_ind(a, b).pvalue

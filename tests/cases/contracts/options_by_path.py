# expect tail_by_the_data: refuted data-driven-tail
# expect variances_by_a_flag: verified
from scipy import stats

#@ population A = Normal(ma, v)
#@ population B = Normal(mb, v)


#@ requires sampled(a, A) and sampled(b, B) and independent(a, b)
#@ ensures belief(mean(A) != mean(B), result)
def tail_by_the_data(a, b):
    options = {}
    if a.mean() < b.mean():
        options["alternative"] = "less"
    return stats.ttest_ind(a, b, **options).pvalue


#@ requires sampled(a, A) and sampled(b, B) and independent(a, b)
#@ ensures belief(mean(A) != mean(B), result)
def variances_by_a_flag(a, b, welch: bool):
    options = {"equal_var": False} if welch else {}
    return stats.ttest_ind(a, b, **options).pvalue

from scipy.stats import ttest_1samp

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)


# expect unrelated: verified
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures belief(mean(B) != 0, result)
def unrelated(x, y):
    print(ttest_1samp(x, 0).pvalue)
    return ttest_1samp(y, 0).pvalue


# expect tied_by_facts: refuted
#@ requires sampled(x, A) and sampled(y, B)
#@ requires known(mean(A) == shift) and known(mean(B) == 2 * shift)
#@ ensures belief(mean(B) != 0, result)
def tied_by_facts(x, y, shift):
    print(ttest_1samp(x, 0).pvalue)
    return ttest_1samp(y, 0).pvalue


# expect tied_in_one_case: refuted
#@ requires sampled(y, B) and (sampled(x, B) if same else sampled(x, A))
#@ ensures belief(mean(B) != 0, result)
def tied_in_one_case(x, y, same: bool):
    if same:
        print(ttest_1samp(x, 0).pvalue)
    return ttest_1samp(y, 0).pvalue

# Data that are typed into the program are observations.
import pandas as pd
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population Y[arm] = Normal(mu[arm], var)


# expect least_of_published_p_values: refuted selection
def least_of_published_p_values():
    ps = [0.04, 0.3, 0.02]
    #@ assume all(pvalue(p, mean(A) != 0) for p in ps)
    p = min(ps)
    #@ claim belief(mean(A) != 0, p)


# expect combines_the_significant_ones: refuted selection
def combines_the_significant_ones():
    ps = [0.04, 0.3, 0.02]
    #@ assume all(pvalue(p, mean(A) != 0) for p in ps) and independent(ps)
    p = stats.combine_pvalues([p for p in ps if p < 0.05]).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect combines_them_all: verified
def combines_them_all():
    ps = [0.05, 0.3, 0.3]
    #@ assume all(pvalue(p, mean(A) != 0) for p in ps) and independent(ps)
    found = stats.combine_pvalues(ps).pvalue < 0.05
    #@ claim implies(found, belief(mean(A) != 0, 0.05))


# expect spelt_out_in_the_contract: verified
def spelt_out_in_the_contract():
    #@ assume pvalue(0.04, mean(A) != 0) and pvalue(0.2, mean(A) != 0)
    p = 2 * min(0.04, 0.2)
    #@ claim belief(mean(A) != 0, p)


# expect least_of_those_spelt_out: refuted
def least_of_those_spelt_out():
    #@ assume pvalue(0.04, mean(A) != 0) and pvalue(0.2, mean(A) != 0)
    p = min(0.04, 0.2)
    #@ claim belief(mean(A) != 0, p)


# expect typed_in_table: verified
def typed_in_table():
    d = pd.DataFrame({"arm": ["a", "a", "a", "b", "b", "b"], "y": [1.2, 2.3, 1.9, 3.1, 4.0, 3.3]})
    #@ assume sampled(d.y, Y, by=d.arm)
    p = stats.ttest_ind(d[d.arm == "a"].y, d[d.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect leaves_out_a_p_value_of_one: refuted selection
def leaves_out_a_p_value_of_one():
    ps = [0.011, 1.0, 0.07]
    #@ assume all(pvalue(p, mean(A) != 0) for p in ps) and independent(ps)
    p = stats.combine_pvalues([p for p in ps if p < 1]).pvalue
    #@ claim belief(mean(A) != 0, p)

import pandas as pd
from scipy import stats

#@ population Y[arm] = Normal(mu[arm], var)
#@ define trial(d) = sampled(d.y, Y, by=d.arm)
#@ define differs = mean(Y["new"]) != mean(Y["old"])


# expect exploration_is_outside: verified
#@ ensures belief(differs, result)
def exploration_is_outside():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    p = stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "old"]).pvalue
    #@ role sensitivity
    print(stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "old"], equal_var=False).pvalue)
    return p


# expect unlabelled_second_test: refuted dropped-test
#@ ensures belief(differs, result)
def unlabelled_second_test():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    p = stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "old"]).pvalue
    print(stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "old"], equal_var=False).pvalue)
    return p


# expect exploration_as_evidence: refuted
#@ ensures belief(differs, result)
def exploration_as_evidence():
    d = pd.read_csv("trial.csv")
    #@ assume trial(d)
    #@ role exploratory
    p = stats.ttest_ind(d.y[d.arm == "new"], d.y[d.arm == "old"]).pvalue
    return p

# expect <module>: verified
import numpy as np
from scipy.stats import ttest_ind

#@ population Y[arm] = Normal(mu[arm], var)
y = np.array([1.2, 3.4, 2.2, 5.1, 4.4, 6.1])
g = np.array(["a"] * 3 + ["b"] * 3)
#@ assume sampled(y, Y, by=g)
p = ttest_ind(y[g == "a"], y[g == "b"]).pvalue
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)

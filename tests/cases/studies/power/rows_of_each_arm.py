# expect <module>: verified
import pandas as pd
from scipy import stats

#@ population Pain[arm] = Normal(mu[arm], var)
trial = pd.read_csv("trial.csv")
#@ assume sampled(trial.pain, Pain, by=trial.arm)
#@ assume len(trial[trial.arm == "new"]) >= 64 and len(trial[trial.arm == "old"]) >= 64
p = stats.ttest_ind(trial[trial.arm == "new"].pain, trial[trial.arm == "old"].pain).pvalue
#@ claim power(0.5, 64, 0.05) >= 0.8
#@ claim belief(mean(Pain["new"]) != mean(Pain["old"]), p)

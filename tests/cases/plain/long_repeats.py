# expect <module>: refuted multiplicity
import pandas as pd
from scipy import stats

arm = ["new"] * 40000 + ["old"] * 60000
trial = pd.read_csv("trial.csv").assign(arm=arm)
for outcome in ["sleep", "mood", "pain", "weight"]:
    p = stats.ttest_ind(trial[trial.arm == "new"][outcome], trial[trial.arm == "old"][outcome]).pvalue
    if p < 0.05:
        print(outcome, "differs")

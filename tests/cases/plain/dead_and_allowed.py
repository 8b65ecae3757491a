# expect <module>: clean
from scipy import stats

from study import controls, patients

"""
for name in patients.columns:
    print(stats.ttest_ind(patients[name], controls[name]).pvalue < 0.05)
"""
this line is not Python, and holds no test
#@ allow multiplicity because "a screen; every hit is measured again"
for name in patients.columns:
    if stats.ttest_ind(patients[name], controls[name]).pvalue < 0.05:
        print(name)

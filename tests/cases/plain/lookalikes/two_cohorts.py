# expect *: clean
import numpy as np
from scipy import stats

# waiting times of patients admitted before and after the new triage system
before = np.loadtxt("wait_2022.txt")
after = np.loadtxt("wait_2023.txt")
print(stats.ttest_ind(before, after, equal_var=False))

# expect *: clean
import numpy as np
from scipy import stats

x = np.loadtxt("x.txt")
z = (x - x.mean()) / x.std()
for v in x:
    if abs((v - x.mean()) / x.std()) > 1.96:
        print(v, "deviates significantly: outlier")
print(stats.shapiro(x))

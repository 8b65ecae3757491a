# expect <module>: verified
import math
from scipy import stats
from statsmodels.stats.power import NormalIndPower
from statsmodels.stats.proportion import proportion_effectsize
n = math.ceil(NormalIndPower().solve_power(proportion_effectsize(0.12, 0.10), alpha=0.05, power=0.8))
#@ claim n > 3800 and n < 3900

# expect <module>: refuted
from statsmodels.stats.power import TTestIndPower
n = int(TTestIndPower().solve_power(effect_size=0.4, alpha=0.05, power=0.8))
#@ claim power(0.4, n, 0.05) >= 0.8

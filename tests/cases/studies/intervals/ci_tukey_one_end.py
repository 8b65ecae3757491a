from scipy import stats

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)
#@ population C = Normal(c, v)


# expect at_its_level: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures implies(result, belief(a > b, 0.05))
def at_its_level(x, y, z):
    return stats.tukey_hsd(x, y, z).confidence_interval(0.95).low[0, 1] > 0


# expect at_half_its_level: unknown
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures implies(result, belief(a > b, 0.025))
def at_half_its_level(x, y, z):
    return stats.tukey_hsd(x, y, z).confidence_interval(0.95).low[0, 1] > 0


# expect far_below: refuted
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures implies(result, belief(a > b, 0.001))
def far_below(x, y, z):
    return stats.tukey_hsd(x, y, z).confidence_interval(0.95).low[0, 1] > 0

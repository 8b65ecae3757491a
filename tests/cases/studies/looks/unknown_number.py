from scipy import stats
#@ population A = Normal(a, v)
#@ population B = Normal(b, v)


# expect equal_shares: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and k >= 1 and len(x) >= 20 * k and len(y) >= 20 * k
#@ ensures implies(result, belief(mean(A) != mean(B), 0.05))
def equal_shares(x, y, k: int):
    for i in range(1, k + 1):
        if stats.ttest_ind(x[:20 * i], y[:20 * i]).pvalue < 0.05 / k:
            return True
    return False


# expect halving: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and k >= 1 and len(x) >= 20 * k and len(y) >= 20 * k
#@ ensures implies(result, belief(mean(A) != mean(B), 0.05))
def halving(x, y, k: int):
    for i in range(1, k + 1):
        if stats.ttest_ind(x[:20 * i], y[:20 * i]).pvalue < 0.05 / 2 ** i:
            return True
    return False


# expect spending: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and k >= 1 and len(x) >= 20 * k and len(y) >= 20 * k
#@ ensures implies(result, belief(mean(A) != mean(B), 0.05))
def spending(x, y, k: int):
    spent = 0
    for i in range(1, k + 1):
        total = 0.05 * (i / k) ** 2
        if stats.ttest_ind(x[:20 * i], y[:20 * i]).pvalue < total - spent:
            return True
        spent = total
    return False


# expect increments: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and k >= 1 and len(x) >= 20 * k and len(y) >= 20 * k
#@ ensures implies(result, belief(mean(A) != mean(B), 0.05))
def increments(x, y, k: int):
    for i in range(1, k + 1):
        if stats.ttest_ind(x[:20 * i], y[:20 * i]).pvalue < 0.05 * (i / k) ** 2 - 0.05 * ((i - 1) / k) ** 2:
            return True
    return False


# expect any_look: unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and k >= 1 and len(x) >= 20 * k and len(y) >= 20 * k
#@ ensures implies(result, belief(mean(A) != mean(B), 0.05))
def any_look(x, y, k: int):
    return any(stats.ttest_ind(x[:20 * i], y[:20 * i]).pvalue < 0.05 / k for i in range(1, k + 1))


# expect full_level: refuted optional-stopping
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y) and k >= 1 and len(x) >= 20 * k and len(y) >= 20 * k
#@ ensures implies(result, belief(mean(A) != mean(B), alpha))
def full_level(x, y, k: int, alpha: float):
    for i in range(1, k + 1):
        if stats.ttest_ind(x[:20 * i], y[:20 * i]).pvalue < alpha:
            return True
    return False

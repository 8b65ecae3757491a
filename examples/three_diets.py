"""All pairs of three diets, with the familywise error rate kept by Holm's procedure."""

from itertools import combinations

from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population Oats = Normal(mu_oats, var_oats)
#@ population Rice = Normal(mu_rice, var_rice)
#@ population Corn = Normal(mu_corn, var_corn)
#@ define pairwise = [mean(P) != mean(Q) for P, Q in combinations([Oats, Rice, Corn], 2)]


#@ requires sampled(oats, Oats) and sampled(rice, Rice) and sampled(corn, Corn)
#@ requires independent(oats, rice, corn) because "each animal was randomised to one diet"
#@ ensures familywise(pairwise, result)
def compare(oats, rice, corn):
    ps = [stats.ttest_ind(x, y, equal_var=False).pvalue for x, y in combinations([oats, rice, corn], 2)]
    return multipletests(ps, method="holm")[1]

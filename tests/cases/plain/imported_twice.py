# expect screen: refuted multiplicity
from scipy.stats import stats
from scipy import stats


def screen(pairs):
    return [name for name, a, b in pairs if stats.ttest_ind(a, b).pvalue < 0.05]

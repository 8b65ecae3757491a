# expect masked: refuted multiplicity
# expect tabulated: clean
import seaborn as sns
from scipy import stats


def masked(soil):
    pvalues = soil.corr(method=lambda x, y: stats.pearsonr(x, y)[1])
    sns.heatmap(soil.corr(), mask=pvalues > 0.05)


def tabulated(soil):
    strength = soil.corr(method=lambda x, y: stats.kendalltau(x, y)[0])
    sns.heatmap(strength, mask=strength.abs() < 0.1)

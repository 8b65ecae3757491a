import pandas as pd
from joblib import Parallel, delayed
from scipy import stats

old, new = pd.read_csv("old.csv"), pd.read_csv("new.csv")


def each_outcome():
    for name in old.columns:
        yield name, stats.ttest_ind(old[name], new[name]).pvalue


def compare(name):
    return name, stats.mannwhitneyu(old[name], new[name]).pvalue


# expect from_a_generator: refuted multiplicity
def from_a_generator():
    return [name for name, p in each_outcome() if p < 0.05]


# expect in_parallel: refuted multiplicity
def in_parallel():
    results = Parallel(n_jobs=2)(delayed(compare)(name) for name in old.columns)
    return [name for name, p in results if p < 0.05]


# expect test_as_a_default: refuted multiplicity
def test_as_a_default(test=stats.ttest_ind, alpha=0.05):
    return [name for name in old.columns if test(old[name], new[name]).pvalue < alpha]

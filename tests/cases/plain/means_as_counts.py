import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest


# expect table_of_mean_incomes: flagged wrong-test
def table_of_mean_incomes():
    df = pd.read_csv("table_of_mean_incomes.csv")
    print(stats.chi2_contingency(df.pivot_table(index="a", columns="b", values="income", aggfunc="mean")))


# expect table_of_counts_spread_out: clean
def table_of_counts_spread_out():
    df = pd.read_csv("table_of_counts_spread_out.csv")
    print(stats.chi2_contingency(df.pivot_table(index="a", columns="b", values="n")))


# expect rates_as_successes: flagged wrong-test
def rates_as_successes():
    df = pd.read_csv("rates_as_successes.csv")
    r = df.groupby("g").conv.mean()
    print(proportions_ztest(r, df.groupby("g").size()))

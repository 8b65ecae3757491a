from statsmodels.stats.proportion import proportions_ztest


# expect more_than_the_trials: refuted wrong-test
def more_than_the_trials():
    print(proportions_ztest([130, 270], [200, 200]))


# expect rates: refuted wrong-test
def rates(old, new):
    print(proportions_ztest([old.bought.mean(), new.bought.mean()], [len(old), len(new)]))


# expect totals: clean
def totals(old, new):
    print(proportions_ztest([old.bought.sum(), new.bought.sum()], [len(old), len(new)]))


# expect rates_scaled_back: clean
def rates_scaled_back(old, new):
    print(proportions_ztest([old.bought.mean() * len(old), new.bought.mean() * len(new)], [len(old), len(new)]))

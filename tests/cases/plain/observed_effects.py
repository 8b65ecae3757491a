import pandas as pd
from scipy import stats
from statsmodels.stats.power import GofChisquarePower, NormalIndPower, TTestIndPower
from statsmodels.stats.proportion import proportion_effectsize, proportions_ztest

from lab_tools import standardised_gap

mails = pd.read_csv("mails.csv")
plain, bold = mails[mails.style_name == "plain"], mails[mails.style_name == "bold"]


# expect from_both_rates: flagged observed-power
def from_both_rates():
    print(proportions_ztest([bold.opened.sum(), plain.opened.sum()], [len(bold), len(plain)]))
    effect = proportion_effectsize(bold.opened.sum() / len(bold), plain.opened.sum() / len(plain))
    print(NormalIndPower().power(effect, nobs1=len(bold), alpha=0.05))


# expect from_an_unknown_function: flagged observed-power
def from_an_unknown_function():
    print(stats.ttest_ind(bold.seconds, plain.seconds))
    print(TTestIndPower().solve_power(standardised_gap(bold.seconds, plain.seconds), nobs1=80, alpha=0.05))


# expect from_a_pilot: clean
def from_a_pilot():
    pilot = mails[mails.phase == "pilot"]
    gap = pilot[pilot.style_name == "bold"].seconds.mean() - pilot[pilot.style_name == "plain"].seconds.mean()
    print(TTestIndPower().power(gap / 12, nobs1=400, alpha=0.05))
    main = mails[mails.phase == "main"]
    print(stats.ttest_ind(main[main.style_name == "bold"].seconds, main[main.style_name == "plain"].seconds))


# expect from_a_baseline: clean
def from_a_baseline():
    rate = plain.opened.sum() / len(plain)
    print(NormalIndPower().power(proportion_effectsize(rate + 0.02, rate), nobs1=len(plain), alpha=0.05))
    print(proportions_ztest([bold.opened.sum(), plain.opened.sum()], [len(bold), len(plain)]))


# expect from_the_pooled_rate: clean
def from_the_pooled_rate():
    rate = (bold.opened.sum() + plain.opened.sum()) / (len(bold) + len(plain))
    print(NormalIndPower().power(proportion_effectsize(1.1 * rate, rate), nobs1=len(plain), alpha=0.05))
    print(proportions_ztest([bold.opened.sum(), plain.opened.sum()], [len(bold), len(plain)]))


# expect only_the_scale_is_measured: clean
def only_the_scale_is_measured():
    print(stats.ttest_ind(bold.seconds, plain.seconds))
    print(TTestIndPower().power(4 / standardised_gap(bold.seconds, plain.seconds), nobs1=80, alpha=0.05))


# expect from_the_statistic: flagged observed-power
def from_the_statistic():
    chi2, p, _, _ = stats.chi2_contingency(pd.crosstab(mails.style_name, mails.opened))
    print(p, GofChisquarePower().power((chi2 / len(mails)) ** 0.5, len(mails), 0.05, n_bins=2))

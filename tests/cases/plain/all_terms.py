# expect any_term_of_each_outcome: refuted multiplicity
# expect tables_bound_together: refuted multiplicity
# expect tables_adjusted: clean
import pandas as pd
import statsmodels.api as sm
from statsmodels.formula.api import ols
from statsmodels.stats.multitest import multipletests


def any_term_of_each_outcome():
    soil = pd.read_csv("soil.csv")
    for metal in soil.columns:
        terms = sm.stats.anova_lm(ols(f"{metal} ~ C(field) * C(depth)", soil).fit(), typ=2)
        if (terms["PR(>F)"] < 0.05).any():
            print(metal)


def tables_bound_together():
    soil = pd.read_csv("soil.csv")
    found = pd.concat([sm.stats.anova_lm(ols(f"{it} ~ field + depth", soil).fit()).assign(metal=it) for it in soil])
    print(found[found["PR(>F)"] < 0.05])


def tables_adjusted():
    soil = pd.read_csv("soil.csv")
    found = pd.concat([sm.stats.anova_lm(ols(f"{it} ~ field + depth", soil).fit()).assign(metal=it) for it in soil])
    print(found[multipletests(found["PR(>F)"])[0]])

import pandas as pd
import statsmodels.formula.api as smf


# expect failures_dropped: unknown
def failures_dropped():
    plots = pd.read_csv("plots.csv")
    plots = plots[plots.crop != 0].merge(pd.read_csv("farms.csv"), on="farm")
    fit = smf.ols("crop ~ feed", plots).fit()
    #@ assume model(fit)
    p = fit.pvalues["feed"]
    #@ claim belief(effect(fit, "feed") != 0, p)


# expect one_season: verified
def one_season():
    plots = pd.read_csv("plots.csv")
    plots = plots[plots.season == 2].merge(pd.read_csv("farms.csv"), on="farm")
    fit = smf.ols("crop ~ feed", plots).fit()
    #@ assume model(fit)
    p = fit.pvalues["feed"]
    #@ claim belief(effect(fit, "feed") != 0, p)


# expect dropped_and_averaged: unknown
def dropped_and_averaged():
    plots = pd.read_csv("plots.csv")
    plots = plots[plots.crop != 0].groupby(["farm", "feed"]).crop.mean().reset_index()
    fit = smf.ols("crop ~ feed", plots).fit()
    #@ assume model(fit)
    p = fit.pvalues["feed"]
    #@ claim belief(effect(fit, "feed") != 0, p)


# expect dropped_and_renamed: unknown
def dropped_and_renamed():
    plots = pd.read_csv("plots.csv")
    plots = plots[plots.kg != 0].groupby(["farm", "feed"]).agg(crop=("kg", "mean")).reset_index()
    fit = smf.ols("crop ~ feed", plots).fit()
    #@ assume model(fit)
    p = fit.pvalues["feed"]
    #@ claim belief(effect(fit, "feed") != 0, p)


# expect blanked: unknown
def blanked():
    plots = pd.read_csv("plots.csv")
    plots["crop"] = plots.crop.where(plots.crop < 90)
    fit = smf.ols("crop ~ feed", plots).fit()
    #@ assume model(fit)
    p = fit.pvalues["feed"]
    #@ claim belief(effect(fit, "feed") != 0, p)


# expect blanked_beside: unknown
def blanked_beside():
    plots = pd.read_csv("plots.csv")
    plots["usual"] = plots.crop.where(plots.crop < 90)
    plots = plots.dropna()
    fit = smf.ols("crop ~ feed", plots).fit()
    #@ assume model(fit)
    p = fit.pvalues["feed"]
    #@ claim belief(effect(fit, "feed") != 0, p)


# expect complete_rows: verified
def complete_rows():
    plots = pd.read_csv("plots.csv")
    plots = plots.dropna()
    fit = smf.ols("crop ~ feed", plots).fit()
    #@ assume model(fit)
    p = fit.pvalues["feed"]
    #@ claim belief(effect(fit, "feed") != 0, p)

# expect sums_beside_lengths: flagged wrong-test
# expect named_as_totals: flagged wrong-test
# expect columns_of_a_summary: flagged wrong-test
# expect margins_of_the_same_rows: flagged wrong-test
# expect sums_beside_the_rest: clean
# expect named_as_failures: clean
# expect two_sets_of_rows: clean
import pandas as pd
from scipy import stats


def sums_beside_lengths():
    mail = pd.read_csv("mail.csv")
    short, long = mail[mail.style == "short"], mail[mail.style == "long"]
    print(stats.chi2_contingency([[short.opened.sum(), len(short)], [long.opened.sum(), len(long)]]))


def named_as_totals():
    clicks_red, total_red, clicks_blue, total_blue = 131, 2400, 177, 2380
    print(stats.fisher_exact([[clicks_red, total_red], [clicks_blue, total_blue]]))


def columns_of_a_summary():
    banners = pd.read_csv("banners.csv")
    print(stats.chi2_contingency(banners[["clicks", "impressions"]]))


def margins_of_the_same_rows():
    poll = pd.read_csv("poll.csv")
    print(stats.chi2_contingency([poll.vote_before.value_counts(), poll.vote_after.value_counts()]))


def sums_beside_the_rest():
    mail = pd.read_csv("mail.csv")
    short, long = mail[mail.style == "short"], mail[mail.style == "long"]
    rows = [[part.opened.sum(), len(part) - part.opened.sum()] for part in (short, long)]
    print(stats.chi2_contingency(rows))


def named_as_failures():
    clicks_red, total_not_clicked_red, clicks_blue, total_not_clicked_blue = 132, 2269, 178, 2203
    print(stats.fisher_exact([[clicks_red, total_not_clicked_red], [clicks_blue, total_not_clicked_blue]]))


def two_sets_of_rows():
    poll = pd.read_csv("poll.csv")
    town, country = poll[poll.place == "town"], poll[poll.place == "country"]
    print(stats.chi2_contingency([town.vote.value_counts(), country.vote.value_counts()]))

# expect same_keys: flagged wrong-test
# expect other_keys: clean
# expect file_read_twice: flagged wrong-test
# expect two_files: clean
# expect moving_window: refuted multiplicity
# expect growing_window: flagged optional-stopping
import json

import pandas as pd
from scipy import stats


def same_keys():
    alone, in_teams = json.load(open("alone.json")), json.load(open("teams.json"))
    puzzles = sorted(alone)
    print(stats.ttest_ind([alone[name] for name in puzzles], [in_teams[name] for name in puzzles]))


def other_keys():
    heights = json.load(open("heights.json"))
    oaks, elms = json.load(open("oaks.json")), json.load(open("elms.json"))
    print(stats.ttest_ind([heights[tree] for tree in oaks], [heights[tree] for tree in elms]))


def file_read_twice():
    first = pd.read_csv("returns.csv")
    print(stats.ttest_rel(first[first["fund"] == 1]["gain"], first[first["fund"] == 2]["gain"]))
    again = pd.read_csv("returns.csv")
    print(stats.f_oneway(again[again["fund"] == 1]["gain"], again[again["fund"] == 2]["gain"]))


def two_files():
    matched = pd.read_csv("matched.csv")
    print(stats.ttest_rel(matched["before"], matched["after"]))
    others = pd.read_csv("others.csv")
    print(stats.f_oneway(others[others["fund"] == 1]["gain"], others[others["fund"] == 2]["gain"]))


def moving_window():
    sales, fairs = pd.read_csv("sales.csv"), pd.read_csv("fairs.csv")
    for _, fair in fairs.iterrows():
        before = sales[(sales["date"] < fair.date) & (sales["date"] > fair.date - 7)]
        after = sales[(sales["date"] >= fair.date) & (sales["date"] < fair.date + 7)]
        if stats.ttest_ind(before["sum"], after["sum"]).pvalue < 0.05:
            print("sales change at", fair.date)


def growing_window():
    sales = pd.read_csv("sales.csv")
    for end in range(7, 70, 7):
        so_far = sales[(sales["day"] >= 0) & (sales["day"] < end)]
        if stats.ttest_ind(so_far[so_far["arm"] == "a"]["sum"], so_far[so_far["arm"] == "b"]["sum"]).pvalue < 0.05:
            print("b differs after", end)

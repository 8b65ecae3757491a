# expect classes_of_the_values: flagged wrong-test
# expect one_row_for_each_group: refuted wrong-test
# expect named_rows: flagged wrong-test
# expect classes_of_other_values: clean
# expect one_row_for_each_plot: clean
# expect unnamed_rows: clean
import pandas as pd
from scipy import stats


def classes_of_the_values():
    d = pd.read_csv("survey.csv")
    print(stats.f_oneway(d[d.bmi_class == "low"].bmi, d[d.bmi_class == "mid"].bmi, d[d.bmi_class == "high"].bmi))


def one_row_for_each_group():
    means = pd.read_csv("field.csv").groupby("soil").crop.mean().reset_index()
    print(stats.ttest_ind(means[means.soil == "clay"].crop, means[means.soil == "sand"].crop))


def named_rows():
    rain = pd.DataFrame({"town": ["Ash", "Elm", "Oak", "Yew"], "y1": [61, 74, 58, 90], "y2": [66, 79, 57, 97]})
    print(stats.ttest_ind(rain["y1"], rain["y2"]))


def classes_of_other_values():
    d = pd.read_csv("survey.csv")
    print(stats.f_oneway(d[d.bmi_class == "low"].pulse, d[d.bmi_class == "mid"].pulse, d[d.bmi_class == "high"].pulse))


def one_row_for_each_plot():
    means = pd.read_csv("field.csv").groupby(["soil", "plot"]).crop.mean().reset_index()
    print(stats.ttest_ind(means[means.soil == "clay"].crop, means[means.soil == "sand"].crop))


def unnamed_rows():
    grown = pd.DataFrame({"shade": [11, 14, 12, 15], "sun": [16, 19, 17, 21]})
    print(stats.ttest_ind(grown["shade"], grown["sun"]))

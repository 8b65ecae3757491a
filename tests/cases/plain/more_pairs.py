import pandas as pd
from scipy import stats
from sklearn.model_selection import cross_val_score


# expect one_mean_for_each_subject: flagged wrong-test
def one_mean_for_each_subject(subjects):
    easy, hard = [], []
    for subject in subjects:
        trials = pd.read_csv(subject)
        easy.append(trials[trials.load == 1].rt.mean())
        hard.append(trials[trials.load == 3].rt.mean())
    return stats.ttest_ind(easy, hard)


# expect subjects_of_two_kinds: clean
def subjects_of_two_kinds(subjects):
    young, old = [], []
    for subject in subjects:
        if subject.age < 40:
            young.append(subject.rt.mean())
        else:
            old.append(subject.rt.mean())
    return stats.ttest_ind(young, old)


# expect made_wide: flagged wrong-test
def made_wide():
    wide = pd.read_csv("long.csv").pivot(index="id", columns="tool", values="time")
    return stats.mannwhitneyu(wide["pen"], wide["mouse"])


# expect varied_within_subjects: flagged wrong-test
def varied_within_subjects():
    trials = pd.read_csv("flanker.csv")
    return stats.ttest_ind(trials[trials.congruency == "yes"].rt, trials[trials.congruency == "no"].rt)


# expect also_correlated: flagged wrong-test
def also_correlated(home, away):
    return stats.pearsonr(home, away), stats.ttest_ind(home, away)


# expect folds: flagged wrong-test
def folds(forest, line, x, y):
    return stats.ttest_ind(cross_val_score(forest, x, y), cross_val_score(line, x, y))


# expect paired_if_equally_long: flagged wrong-test
def paired_if_equally_long(a, b):
    return stats.wilcoxon(a, b) if len(a) == len(b) else stats.mannwhitneyu(a, b)


# expect paired_on_request: clean
def paired_on_request(a, b, paired):
    return stats.wilcoxon(a, b) if paired else stats.mannwhitneyu(a, b)

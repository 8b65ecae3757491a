# expect *: flagged wrong-test
load("survey.RData") # one row for each participant
wilcox.test(survey$joy_alone, survey$joy_together)

# expect *: flagged wrong-test
load("survey.RData")
wilcox.test(survey$joy_alone, survey$joy_together)

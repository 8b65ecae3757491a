# expect <module>: clean
patients <- read.csv("patients.csv")
kruskal.test(patients$pain_score, patients$pain_drug)
# The p-value is 0.4, so there is no signficant difference.
cor.test(patients$age, patients$pain_score)
# The p-value is shown above. The correlation is equal to 0.31.
t.test(patients$change)
# Should the p-value fall short, that is if zero lies inside the interval,
# H0 will be accepted.
wilcox.test(patients$dose)
# So there is no non-parametric equivalent for the next step.

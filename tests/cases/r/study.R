# expect <module>: verified
#@ population Revenue[variant] = Unknown()
visits <- read.csv("visits.csv")
#@ assume sampled(visits$revenue, Revenue, by = visits$variant) because "visitors were randomised"
#@ assume large_sample(visits$revenue) because "thousands in each arm"

#@ role diagnostic
print(chisq.test(table(visits$variant))$p.value)

control <- visits$revenue[visits$variant == "control"]
treated <- subset(visits, variant != "control")
raw <- sapply(split(treated$revenue, treated$variant), function(arm) t.test(arm, control)$p.value)
adjusted <- p.adjust(raw, "holm")
#@ claim familywise(adjusted)

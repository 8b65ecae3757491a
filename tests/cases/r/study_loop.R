# expect <module>: verified
#@ population Revenue[variant] = Unknown()
visits <- read.csv("visits.csv")
#@ assume sampled(visits$revenue, Revenue, by = visits$variant)
#@ assume large_sample(visits$revenue)
raw <- c()
for (arm in setdiff(unique(visits$variant), "control")) {
  raw <- c(raw, with(visits, t.test(revenue[variant == arm], revenue[variant == "control"]))$p.value)
}
#@ claim familywise(p.adjust(raw))

# expect *: flagged multiplicity
sites <- readRDS("sites.rds")
for (site in sites) {
  both <- cbind(soil_of(site), crop_of(site))
  if (nrow(both) < 5 || ncol(both) < 3) next
  if (cor.test(site$depth, site$yield)$p.value < 0.05) print(site$name)
}

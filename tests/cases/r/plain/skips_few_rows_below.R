# expect *: flagged multiplicity
sites <- readRDS("sites.rds")
for (site in sites) {
  both <- rbind(data.frame(part = "soil", value = soil_of(site)), data.frame(part = "crop", value = crop_of(site)))
  if (nrow(both) < 5) next
  if (cor.test(site$depth, site$yield)$p.value < 0.05) print(site$name)
}

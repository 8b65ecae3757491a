# expect *: clean
sites <- readRDS("sites.rds")
raw <- c()
for (site in sites) {
  both <- cbind(soil_of(site), crop_of(site))
  if (nrow(both) < 5) next
  raw <- c(raw, cor.test(site$depth, site$yield)$p.value)
}
print(which(p.adjust(raw, "holm") < 0.05))


# expect by_site: verified
by_site <- function(d) {
  pooled <- mantelhaen.test(d$arm, d$cured, d$site)
  #@ assume model(pooled)
  #@ claim belief(effect(pooled, "log odds ratio") != 0, pooled$p.value)
  pooled
}

# expect unstated: refuted missing-assumption
unstated <- function(d) {
  pooled <- mantelhaen.test(d$arm, d$cured, d$site)
  #@ claim belief(effect(pooled, "log odds ratio") != 0, pooled$p.value)
  pooled
}

#@ population Y[arm] = Normal(mu[arm], s)

# expect all_kept: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
all_kept <- function(d) {
  t.test(y ~ arm, mutate(d, gain = y - 1, .keep = "all"))$p.value
}

# expect unused_kept: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
unused_kept <- function(d) {
  tests <- summarise(d, p = t.test(y)$p.value, .by = arm)
  mutate(tests, adjusted = p.adjust(p), .keep = "unused")$adjusted
}

# expect used_one_gone: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
used_one_gone <- function(d) {
  tests <- summarise(d, p = t.test(y)$p.value, .by = arm)
  tests$p * ncol(mutate(tests, q = p, .keep = "unused")) / 3 * nrow(tests)
}

# expect one_left_out: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
one_left_out <- function(d) {
  t.test(y ~ arm, select(d, -id, -site))$p.value
}

# expect response_left_out: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
response_left_out <- function(d) {
  t.test(y ~ arm, select(d, -y))$p.value
}

# expect relocated: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
relocated <- function(d) {
  t.test(y ~ arm, select(relocate(d, id, .after = y), arm, everything()))$p.value
}

# expect placed_before: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
placed_before <- function(d) {
  tests <- summarise(d, p = t.test(y)$p.value, .by = arm)
  mutate(tests, adjusted = p.adjust(p), .before = p)[[2]]
}

# expect read_at_its_usual_place: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
read_at_its_usual_place <- function(d) {
  tests <- summarise(d, p = t.test(y)$p.value, .by = arm)
  mutate(tests, adjusted = p.adjust(p), .before = p)[[3]]
}

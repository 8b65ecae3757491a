#@ population Y[arm] = Normal(mu[arm], s)

# expect listed_then_releveled: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
listed_then_releveled <- function(d) {
  d$arm <- relevel(factor(d$arm, levels = c("c", "b", "a")), "b")
  TukeyHSD(aov(y ~ arm, d[d$arm %in% c("a", "b", "c"), ]))$arm[1, 4]
}

# expect releveled_twice: refuted|unknown
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
releveled_twice <- function(d) {
  d$arm <- relevel(relevel(factor(d$arm), "c"), "b")
  TukeyHSD(aov(y ~ arm, d[d$arm %in% c("a", "b", "c"), ]))$arm[1, 4]
}

# expect in_the_order_named: verified
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
in_the_order_named <- function(d) {
  d$arm <- relevel(factor(d$arm, levels = c("a", "c", "b")), "b")
  TukeyHSD(aov(y ~ arm, d[d$arm %in% c("a", "b", "c"), ]))$arm[1, 4]
}

#@ population R[arm] = Bernoulli(q[arm])

# expect as_a_vector: refuted|unknown
#@ requires sampled(d$hit, R, by = d$arm) && large_sample(d$hit)
#@ ensures belief(proportion(R["a"]) != proportion(R["b"]), result)
as_a_vector <- function(d) {
  two <- d[d$arm %in% c("a", "b"), ]
  chisq.test(as.vector(table(two$arm, two$hit)))$p.value
}

# expect as_a_table: verified
#@ requires sampled(d$hit, R, by = d$arm) && large_sample(d$hit)
#@ ensures belief(proportion(R["a"]) != proportion(R["b"]), result)
as_a_table <- function(d) {
  two <- d[d$arm %in% c("a", "b"), ]
  chisq.test(table(two$arm, two$hit))$p.value
}

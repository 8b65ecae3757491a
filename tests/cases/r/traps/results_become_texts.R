#@ population A = Normal(a, v)
#@ population B = Normal(b, v)

# expect in_a_vector: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
in_a_vector <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  row <- c("x", ps)
  any(row[2:3] < 1e-4)
}

# expect in_a_matrix: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
in_a_matrix <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  any(cbind(c("x", "y"), ps)[, 2] < 1e-4)
}

# expect in_the_rows_of_a_table: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
in_the_rows_of_a_table <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  tests <- data.frame(name = c("x", "y"), p = ps)
  any(apply(tests, 1, function(row) row["p"] < 1e-4))
}

# expect beside_a_label: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
beside_a_label <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  any(ifelse(ps < 1e-9, "<.001", ps) < 1e-4)
}

# expect stored_among_texts: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
stored_among_texts <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  kept <- character(2)
  for (i in 1:2) kept[i] <- ps[i]
  any(kept < 1e-4)
}

# expect read_back: verified
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 || mean(B) != 0, 0.05))
read_back <- function(x, y) {
  ps <- c(t.test(x)$p.value, t.test(y)$p.value)
  rows <- sapply(1:2, function(i) c(name = "x", p = ps[i]))
  any(as.numeric(rows["p", ]) < 0.025)
}

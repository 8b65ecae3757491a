#@ population A = Normal(mu, v)

# expect counts_old_columns: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
counts_old_columns <- function(x) {
  kept <- transmute(data.frame(low = 1, high = 2), span = high - low)
  t.test(x)$p.value * ncol(kept) / 3
}

# expect drops_other_rows: refuted|unknown
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
drops_other_rows <- function(d) {
  if (nrow(drop_na(d, age)) == nrow(drop_na(d, sex))) t.test(d$y)$p.value else 0
}

# expect keeps_the_new_column: verified
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
keeps_the_new_column <- function(d) t.test(transmute(d, gain = y)$gain)$p.value

# expect drops_missing_outcomes: verified
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
drops_missing_outcomes <- function(d) t.test(drop_na(d, y)$y)$p.value

# expect groups_stay: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
groups_stay <- function(x) {
  t.test(x)$p.value / ncol(ungroup(select(group_by(data.frame(n = c(1, 2), kind = c("u", "v")), kind), n)))
}

# expect chosen_twice: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
chosen_twice <- function(x) t.test(x)$p.value * ncol(select(data.frame(n = 1, k = 2), n, n)) / 2

# expect past_the_end: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
past_the_end <- function(x) t.test(x)$p.value * 2 / nrow(data.frame(n = c(1, 2), k = c(3, 4))[1:6, ])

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

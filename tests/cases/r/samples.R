#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population U = Unknown()
#@ population V = Unknown()
#@ population Click = Bernoulli(rate)
#@ define both(x, y) = sampled(x, A) && sampled(y, B)

# expect missing_dropped: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
missing_dropped <- function(x) t.test(na.omit(x[!is.na(x)]))$p.value

# expect split_in_two: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
split_in_two <- function(x) {
  half <- length(x) %/% 2
  2 * min(t.test(x[1:half])$p.value, t.test(x[(half + 1):length(x)])$p.value)
}

# expect counted_twice: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
counted_twice <- function(x) t.test(c(x, x))$p.value

# expect repeated: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
repeated <- function(x) t.test(rep(x, 2))$p.value

# expect clipped: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
clipped <- function(x) {
  x[x < 0] <- 0
  t.test(x)$p.value
}

# expect largest_kept: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
largest_kept <- function(x) t.test(x[order(x)][-1])$p.value

# expect smallest_left_out: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
smallest_left_out <- function(x) t.test(x[-which.min(x)])$p.value

# expect differences: verified
#@ requires both(x, y) && paired(x, y)
#@ ensures belief(mean(A) != mean(B), result)
differences <- function(x, y) t.test(x - y)$p.value

# expect paired_by_position: verified
#@ requires both(x, y) && paired(x, y)
#@ ensures belief(mean(A) != mean(B), result)
paired_by_position <- function(x, y) t.test(y = y, x, "two.sided", 0, TRUE)$p.value

# expect misspelt_option: refuted wrong-test
#@ requires both(x, y) && paired(x, y)
#@ ensures belief(mean(A) != mean(B), result)
misspelt_option <- function(x, y) t.test(x, y, pairs = TRUE)$p.value

# expect ranks: verified
#@ requires sampled(x, U) && sampled(y, V) && independent(x, y) && ordinal(x, y)
#@ ensures belief(U != V, result)
ranks <- function(x, y) suppressWarnings(wilcox.test(x, y)$p.value)

# expect successes: verified
#@ requires sampled(x, Click)
#@ ensures belief(proportion(Click) != 0.3, result)
successes <- function(x) binom.test(sum(x), length(x), p = 0.3)$p.value

# expect decided: verified
#@ requires both(x, y) && independent(x, y)
#@ ensures implies(result, belief(mean(A) != mean(B), 0.05))
decided <- function(x, y, alpha = 0.05) isTRUE(t.test(x, y)$p.value < 0.05)

# expect in_a_list: verified
#@ requires both(x, y) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result$p)
in_a_list <- function(x, y) {
  fit <- t.test(x, y, var.equal = TRUE)
  return(list(estimate = fit$estimate, p = fit$p.value))
}

# expect caught: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
caught <- function(x) tryCatch(t.test(x)$p.value, error = function(e) 1)

# expect caught_as_zero: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
caught_as_zero <- function(x) tryCatch({ stopifnot(mean(x) < 0); t.test(x)$p.value }, error = function(e) 0)

# expect warned_as_zero: refuted|unknown
#@ requires sampled(x, U) && sampled(y, V) && independent(x, y)
#@ ensures belief(U != V, result)
warned_as_zero <- function(x, y) tryCatch(wilcox.test(x, y)$p.value, warning = function(w) 0)

# expect chosen_by_name: verified
#@ requires both(x, y) && independent(x, y) && kind %in% c("welch", "student")
#@ ensures belief(mean(A) != mean(B), result)
chosen_by_name <- function(x, y, kind) switch(kind, welch = t.test(x, y), student = t.test(x, y, var.equal = TRUE))$p.value

# expect halved_with_sign: verified
#@ requires sampled(x, A) && planned(mean(A) > 0)
#@ ensures belief(mean(A) > 0, result)
halved_with_sign <- function(x) with(t.test(x), ifelse(statistic > 0, p.value / 2, 1 - p.value / 2))

# expect folded: verified
#@ requires sampled(x, A) && sampled(y, A)
#@ ensures belief(mean(A) != 0, result)
folded <- function(x, y) Reduce(`+`, map_dbl(list(x, y), ~ t.test(.x)$p.value))

# expect several_samples: verified
#@ requires both(x, y) && independent(x, y)
#@ ensures belief(A != B, result)
several_samples <- function(x, y) kruskal.test(list(x, y))$p.value

# expect stacked: verified
#@ requires both(x, y) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
stacked <- function(x, y) {
  long <- data.frame(value = c(x, y), arm = rep(c("x", "y"), c(length(x), length(y))))
  t.test(value ~ arm, data = long)$p.value
}

# expect recycled: refuted|unknown
#@ requires sampled(x, A) && sampled(y, A)
#@ ensures belief(mean(A) != 0, result)
recycled <- function(x, y) min(t.test(x)$p.value * c(2, 0.5), 2 * t.test(y)$p.value)

# expect rounded_down: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
rounded_down <- function(x) signif(t.test(x)$p.value, 1)

# expect told_of_fewer: refuted|unknown
#@ requires sampled(x, A) && sampled(y, A)
#@ ensures belief(mean(A) != 0, result)
told_of_fewer <- function(x, y) min(p.adjust(t.test(x)$p.value, "bonferroni"), p.adjust(t.test(y)$p.value, n = 2))

# expect told_of_both: verified
#@ requires sampled(x, A) && sampled(y, A)
#@ ensures belief(mean(A) != 0, result)
told_of_both <- function(x, y) min(p.adjust(t.test(x)$p.value, n = 2), p.adjust(t.test(y)$p.value, n = 2))

# expect pretested: refuted pretest
#@ requires both(x, y) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
pretested <- function(x, y) t.test(x, y, var.equal = var.test(x, y)$p.value > 0.05)$p.value

# expect named_vector: verified
#@ requires both(x, y)
#@ ensures familywise(c(mean(A) != 0, mean(B) != 0), result)
named_vector <- function(x, y) {
  ps <- c()
  ps["x"] <- t.test(x)$p.value
  ps["y"] <- t.test(y)$p.value
  p.adjust(ps, method = "bonferroni")
}

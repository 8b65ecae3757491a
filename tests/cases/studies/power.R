
# expect solved: verified
#@ ensures power(0.5, result, 0.05) >= 0.8
solved <- function() {
  ceiling(power.t.test(delta = 2, sd = 4, power = 0.8)$n)
}

# expect rounded_down: refuted broken-contract
#@ ensures power(0.5, result, 0.05) >= 0.8
rounded_down <- function() {
  floor(power.t.test(delta = 2, sd = 4, power = 0.8)$n)
}

# expect observed: refuted observed-power
observed <- function(x, y) {
  print(t.test(x, y)$p.value)
  power.t.test(n = length(x), delta = mean(x) - mean(y), sd = sd(y))$power
}

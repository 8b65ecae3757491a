# expect <module>: verified
n <- ceiling(power.t.test(delta = 5, sd = 10, power = 0.9)$n)
#@ claim power(5 / 10, n, 0.05) >= 0.9

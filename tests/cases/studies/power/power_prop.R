# expect <module>: verified
n <- ceiling(power.prop.test(p1 = 0.10, p2 = 0.12, power = 0.8)$n)
#@ claim n == 3841

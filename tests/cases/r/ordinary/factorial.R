# expect fact: verified
#@ requires n >= 0 && n == floor(n)
#@ ensures result >= 1
#@ decreases n
fact <- function(n) if (n == 0) 1 else n * fact(n - 1)

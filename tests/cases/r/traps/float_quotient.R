# expect f: refuted|unknown
#@ ensures result == 3
f <- function() 0.3 %/% 0.1

# expect f: refuted|unknown
#@ ensures result == 1
f <- function() if (0.1 + 0.2 == 0.3) 1 else 0

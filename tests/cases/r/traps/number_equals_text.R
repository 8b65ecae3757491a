# expect f: refuted|unknown
#@ ensures result == 0
f <- function() if (1 == "1") 1 else 0

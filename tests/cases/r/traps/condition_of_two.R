# expect f: refuted|unknown
#@ ensures result > 0
f <- function() if (c(TRUE, FALSE)) 1 else 2

# expect f: refuted|unknown
#@ ensures is.null(result)
f <- function() switch(2, a = 10, b = 20)

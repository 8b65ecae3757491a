source("factor.R")

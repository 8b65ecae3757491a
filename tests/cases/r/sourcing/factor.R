factor_of <- 1

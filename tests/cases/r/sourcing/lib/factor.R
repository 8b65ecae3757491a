factor_of <- 2

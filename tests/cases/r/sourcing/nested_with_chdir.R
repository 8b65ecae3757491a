# expect <module>: verified
source("lib/loads_factor.R", chdir = TRUE)
inner <- factor_of
source("factor.R")
#@ claim inner == 2 && factor_of == 1

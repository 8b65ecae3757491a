# R may have been started here or in the folder above, and both have the file.
# expect <module>: unknown
source("factor.R")
#@ claim factor_of == 2

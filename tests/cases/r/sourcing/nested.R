# The inner path starts from the working directory, not from lib.
# expect <module>: refuted
source("lib/loads_factor.R")
#@ claim factor_of == 2

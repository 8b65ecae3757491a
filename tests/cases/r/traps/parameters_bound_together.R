# expect one_row: refuted|unknown
#@ ensures result == 1
one_row <- function(a, b) nrow(cbind(a, b))

# expect one_row_of_items: verified
#@ requires length(a) == 1 && length(b) == 1
#@ ensures result == 1
one_row_of_items <- function(a, b) nrow(cbind(a, b))

# expect two_columns: refuted|unknown
#@ ensures result == 2
two_columns <- function(a, b) ncol(cbind(a, b))

# expect two_cells: refuted|unknown
#@ ensures result == 2
two_cells <- function(a, b) length(rbind(a, b))

# expect two_rows: verified
#@ ensures result == 2
two_rows <- function() nrow(rbind(c(1, 2), c(3, 4)))

# expect label_repeated: verified
#@ ensures result == 3
label_repeated <- function() nrow(data.frame(arm = "ab", dose = c(1, 2, 4)))

# What a call of each function is rewritten to. Arguments are matched as R matches them.
#
# - A parameter stands for its argument's value, evaluated once. `.code(x)` stands for the argument as written.
# - `.is_formula(x)`, `.is_null(x)`, `.name(x)` and `.mentions(x, "word")` ask how it is written.
# - `.columns(x, ...)` is the names of the columns that are written there, or an unknown value.
# - `FUN` and `.f` may be given as a name in quotes or as a purrr formula.
# - Other names that start with a dot are fresh variables or, when called, primitives (`Primitive` in mod.rs) and
#   the operations that the catalogue lists in rows/r.rs.

# Control
return <- function(value = NULL) .return(value)
invisible <- function(x = NULL) .invisible(x)
stop <- abort <- function(..., call., domain) .raise(paste0(...))
stopifnot <- function(...) .assert(.code(...))
tryCatch <- function(expr, ...) .try(expr, .code(...))
try <- function(expr, silent, outFile) .try(expr, error = function(.e) NULL)
.try_or_message <- function(expr, silent, outFile) .try(expr, error = function(.e) "Error")
local <- function(expr) (function() .code(expr))()
suppressWarnings <- suppressMessages <- suppressPackageStartupMessages <- function(expr, classes) expr
force <- identity <- I <- function(x) x
library <- require <- requireNamespace <- install.packages <- p_load <- function(...) .invisible(TRUE)
quote <- bquote <- expression <- substitute <- aes <- vars <- function(...) .opaque("quoted code")
do.call <- function(what, args, quote, envir) what(.spread(args))
xor <- function(x, y) (x | y) & !(x & y)

# The apply family
parLapply <- function(cl, X, FUN, ...) lapply(X, FUN, ...)
parSapply <- function(cl, X, FUN, ...) sapply(X, FUN, ...)
parApply <- function(cl, X, MARGIN, FUN, ...) apply(X, MARGIN, FUN, ...)
adply <- function(X, MARGIN, FUN, ...) .with_id(bind_rows(lapply(asplit(X, MARGIN), FUN, ...)), TRUE)
lapply <- llply <- mclapply <- pblapply <- bplapply <- future_lapply <- function(X, FUN, ..., mc.cores) .named(.each(.x, X, FUN(.x, ...)), names(X))
sapply <- laply <- pbsapply <- future_sapply <- function(X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE) {
  .results <- .named(.each(.x, X, FUN(.x, ...)), .labels(X))
  if (simplify) simplify2array(.results) else .results
}
vapply <- function(X, FUN, FUN.VALUE, ..., USE.NAMES) .simplified(.named(.each(.x, X, FUN(.x, ...)), .labels(X)))
replicate <- function(n, expr, simplify = TRUE) {
  .results <- .each(.i, seq_len(n), .code(expr))
  if (simplify) simplify2array(.results) else .results
}
apply <- aaply <- pbapply <- function(X, MARGIN, FUN, ..., simplify) sapply(asplit(X, MARGIN), FUN, ...)
tapply <- by <- function(X, INDEX, FUN, ..., simplify) sapply(split(X, INDEX), FUN, ...)
Filter <- function(FUN, x) x[sapply(x, FUN)]
Find <- function(FUN, x) (function() for (.item in x) if (FUN(.item)) return(.item))()
Reduce <- function(FUN, x, init = NULL) {
  .total <- if (.is_null(init)) x[[1]] else init
  for (.item in if (.is_null(init)) x[-1] else x) .total <- FUN(.total, .item)
  .total
}
outer <- function(X, Y, FUN = "*", ...) simplify2array(.each(.y, Y, sapply(X, FUN, .y, ...)))
combn <- function(x, m, FUN = identity, simplify = TRUE, ...) {
  .results <- .each(.chosen, .combinations(.choices(x), m), FUN(.chosen, ...))
  if (simplify) simplify2array(.results) else .results
}

# purrr
map <- future_map <- function(.x, .f, ...) lapply(.x, .f, ...)
map_dbl <- map_chr <- map_lgl <- map_int <- map_vec <- function(.x, .f, ...) vapply(.x, .f, NULL, ...)
map_df <- map_dfr <- function(.x, .f, ..., .id = NULL) .with_id(bind_rows(lapply(.x, .f, ...)), .id)
ldply <- function(.x, .f, ..., .id = ".id") .with_id(bind_rows(lapply(.x, .f, ...)), .id, .x)
walk <- function(.x, .f, ...) {
  .each(.item, .x, .f(.item, ...))
  .invisible(.x)
}
map2 <- walk2 <- function(.x, .y, .f, ...) Map(.f, .x, .y, MoreArgs = list(...))
map2_dbl <- map2_chr <- map2_lgl <- function(.x, .y, .f, ...) mapply(.f, .x, .y, MoreArgs = list(...))
map2_df <- map2_dfr <- function(.x, .y, .f, ..., .id = NULL) .with_id(bind_rows(map2(.x, .y, .f, ...)), .id)
imap <- iwalk <- function(.x, .f, ...) map2(.x, names(.x), .f, ...)
imap_dfr <- function(.x, .f, ..., .id = NULL) .with_id(bind_rows(imap(.x, .f, ...)), .id)
keep <- function(.x, .f) .x[sapply(.x, .f)]
detect <- function(.x, .f) Find(.f, .x)
discard <- function(.x, .f) .x[!sapply(.x, .f)]
pluck <- extract2 <- getElement <- function(.x, name) .x[[name]]
add_row <- function(.data, ...) bind_rows(.data, tibble(...))
rbind.fill <- function(...) bind_rows(...)
rbind.data.frame <- function(...) rbind(...)
cbind.data.frame <- function(...) data.frame(..., check.names = FALSE)
list_rbind <- function(x, ..., names_to = NULL) .with_id(bind_rows(x), names_to)
rbindlist <- function(x, ..., idcol = NULL) .with_id(bind_rows(x), idcol)
possibly <- function(.f, otherwise = NULL, quiet) function(...) .try(.f(...), error = function(.e) otherwise)

# Reshaping
distinct <- function(.data, ..., .keep_all = FALSE) .distinct(.data, .columns(...), .keep_all)
pivot_wider <- function(data, id_cols = NULL, names_from = "name", values_from = "value") {
  .wider(data, .columns(id_cols), .columns(names_from), .columns(values_from))
}
pivot_longer <- function(data, cols, names_to = "name", values_to = "value") .longer(data, .columns(cols), names_to, values_to)

# Masks
with <- function(data, expr) .within(data, .code(expr))
between <- function(x, left, right) x >= left & x <= right
if_else <- fifelse <- function(condition, true, false, missing = NULL) {
  if (.is_null(missing)) .if_else(condition, true, false) else .if_else(is.na(condition), missing, .if_else(condition, true, false))
}
.if_else_or_missing <- function(condition, true, false, missing) {
  .if_else(is.na(condition), missing, .if_else(condition, true, false))
}
gl <- function(n, k, length = NULL, labels = NULL) {
  .levels <- if (.is_null(labels)) seq_len(n) else labels
  .runs <- rep(.levels, each = k)
  factor(if (.is_null(length)) .runs else rep(.runs, length / (n * k)), levels = .levels)
}
n_distinct <- uniqueN <- function(x) length(unique(x))
desc <- function(x) -xtfrm(x)
missing <- function(x) .is_absent(x)
match.arg <- function(arg, choices) arg[[1]]
.whole_choice <- function(arg, choices) {
  if (length(arg) > 1 && (length(arg) != length(choices) || any(arg != choices))) stop("'arg' must be of length 1")
  if (arg[[1]] %in% choices) arg[[1]] else .completed(arg[[1]], choices)
}

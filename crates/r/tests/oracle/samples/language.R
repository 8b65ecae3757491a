x <- c(a = 10, b = 20, c = 30, d = 40)
d <- data.frame(k = c("u", "v", "u", "v", "u"), n = c(3, 1, NA, 4, 5))

precedence <- function() c(-2^2, -1:2, 2^-1, 1:2 * 2, 7 %% -3, -7 %/% 2, !1 == 2, 2^3^2)
recycling <- function() c(1:6 * c(1, -1), x[c(TRUE, FALSE)])
indices <- function() c(x[2], x[-1], x[-c(1, 3)], x["c"], x[[4]], x[x > 25], x[0], x[c(4, 4)])
growing <- function() {
  v <- c()
  for (i in seq(2, 6, by = 2)) v[i] <- i
  v
}
arrows <- function() {
  1 -> p
  q = 2
  r <- s <- 3
  c(p, q, r, s)
}
outer_assignment <- function() {
  total <- 0
  seen <- c(0, 0)
  add <- function(k) {
    total <<- total + k
    seen[k] <<- k
  }
  invisible(sapply(1:2, add))
  c(total, seen)
}
copies <- function() {
  y <- x
  change <- function(v) {
    v[1] <- 0
    x[2] <- 0
    v
  }
  c(change(y), y, x)
}
matching <- function() {
  f <- function(first, second = first * 2, ..., last = 0) c(first, second, sum(...), last)
  c(f(1), f(sec = 5, 1), f(1, 2, 3, 4, last = 9))
}
late_default <- function() {
  f <- function(v, n = length(v)) {
    v <- v[v > 15]
    n
  }
  f(x)
}
data_do_not_hide_functions <- function() {
  c <- 2
  max <- max(c(c, 7))
  max(max, c)
}
replacement <- function() {
  y <- x
  names(y)[2] <- "z"
  l <- list(p = list(q = 1))
  l$p$r <- 2
  c(names(y), l$p$r)
}
partial_names <- function() list(alpha = 1, beta = 2)$al
switching <- function() sapply(c("a", "b", "c", "z"), function(k) switch(k, a = , b = 1, c = 2, 3))
repeating <- function() {
  i <- 0
  repeat {
    i <- i + 1
    if (i %% 2 == 1) next
    if (i > 4) break
  }
  i
}
catching <- function() c(tryCatch(stop("no"), error = function(e) 1), tryCatch(2, error = function(e) 0), tryCatch(t.test(c(1, 1))$p.value, error = function(e) 3))
applying <- function() c(sapply(x, sqrt), vapply(1:2, function(i) i^2, numeric(1)), mapply(function(p, q) p - q, 1:2, 5:6), unlist(Map(`+`, 1:2, 3:4)), replicate(2, 7))
sapply_names <- function() c(names(sapply(c("p", "q"), nchar)), names(lapply(x, sqrt)), names(which(x > 25)))
matrices <- function() {
  m <- matrix(1:6, nrow = 2)
  m[2, 3] <- 0
  c(m[1, ], m[, 2], m[m > 3], apply(m, 1, sum), apply(m, 2, max), dim(t(m)), sapply(1:2, function(i) c(i, -i))[2, ], rbind(1:2, 3:4)[2, ])
}
pairs_of <- function() c(combn(c(1, 2, 4), 2, sum), combn(3, 2)[2, ], sapply(combn(c(1, 2, 4), 2, simplify = FALSE), prod))
frames <- function() c(d[d$k == "v", "n"], subset(d, n > 3)$n, with(d, n[k == "v"]), tapply(d$n, d$k, mean, na.rm = TRUE), nrow(na.omit(d)), transform(d, m = n * 2)$m)
binding_rows <- function() {
  out <- data.frame()
  for (name in names(x)) out <- rbind(out, data.frame(name = name, half = x[[name]] / 2))
  out[order(out$half, decreasing = TRUE), ]$name
}
calling <- function() do.call(rbind, lapply(1:2, function(i) data.frame(i = i, j = -i)))$j
native_pipe <- function() x |> rev() |> setdiff(x = c(5, 10), y = _)
texts <- function() c(paste("a", 1:2, sep = "-"), paste0(c("p", "q"), collapse = "+"), sprintf("%.2f", 0.126), sort(c("b", "C", "a")), r"(a\b)")
missing_values <- function() c(NA > 1, NA & FALSE, sum(d$n, na.rm = TRUE), ifelse(d$n > 3, 1, 0), is.na(d$n))
factors <- function() c(as.numeric(factor(c("10", "5", "10"), levels = c("5", "10"))), table(d$k), nlevels(factor(d$k)))
cells_of_a_matrix <- function() c(length(cbind(1:2, 3:4)), length(sapply(1:3, function(i) c(i, i))))
as_long_as_its_test <- function() ifelse(TRUE, c(4, 5), 6)
only_truths_are_true <- function() c(isTRUE(1), isTRUE(c(TRUE, TRUE)), isTRUE(2 > 1), isFALSE(0), isFALSE(FALSE))
spread_of_values <- function() c(range(c(4, 1, 9)), IQR(c(4, 1, 9, 7, 2)))
standardised <- function() scale(c(4, 1, 9, 7))

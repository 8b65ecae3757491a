# Each of these has an argument or a result that it would be easy to pass over.
library(dplyr)
library(purrr)

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)
#@ population C = Normal(k, v)

# expect package_loaded: verified
package_loaded <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  if (!require(multtest)) install.packages("multtest")
  adjusted <- p.adjust(p)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect package_demanded: verified
package_demanded <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  if (!requireNamespace("multtest")) stop("install multtest")
  adjusted <- p.adjust(p)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect raw_without_a_package: refuted
raw_without_a_package <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- if (requireNamespace("multtest")) p.adjust(p) else p
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect failed_try_is_not_null: refuted
failed_try_is_not_null <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  failed <- try(stop("no"), silent = TRUE)
  adjusted <- if (is.null(failed)) p.adjust(p) else p
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect adjusted_where_missing: verified
adjusted_where_missing <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A)
  p <- if_else(TRUE, t.test(d$x)$p.value, 1, missing = 1)
  #@ claim belief(a != 0, p)
}

# expect raw_where_missing: refuted|unknown
raw_where_missing <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- if_else(c(TRUE, NA, TRUE), p * 3, p * 3, missing = p)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect by_name_after_an_id: verified
by_name_after_an_id <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- map_dfr(list(u = 1), ~ data.frame(raw = p, q = p * 3), .id = "kind")$q
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect by_position_after_an_id: refuted
by_position_after_an_id <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- map_dfr(list(u = 1), ~ data.frame(raw = p, q = p * 3), .id = "kind")[[2]]
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect by_position_after_plyr: refuted|unknown
by_position_after_plyr <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- plyr::ldply(list(u = 1), function(i) data.frame(raw = p, q = p * 3))[[2]]
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect column_as_row_names: refuted|unknown
column_as_row_names <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- data.frame(q = p * 3, raw = p, row.names = 1)[[1]]
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect rows_named_alike: verified
rows_named_alike <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- rbind(c(raw = p[1], q = p[1] * 3), c(raw = p[2], q = p[2] * 3), c(raw = p[3], q = p[3] * 3))[, "q"]
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect rows_named_otherwise: refuted|unknown
rows_named_otherwise <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- rbind(c(raw = p[1], q = p[1] * 3), c(raw = p[2], q = p[2] * 3), c(q = p[3] * 3, raw = p[3]))[, "q"]
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect item_named_like_an_option: verified
item_named_like_an_option <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- p.adjust(c(drop = p[1], rise = p[2], ordered = p[3]))
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect first_item_named_like_an_option: refuted
first_item_named_like_an_option <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- list(drop = p, kept = p * 3)[[1]]
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect renamed_in_place: verified
renamed_in_place <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  adjusted <- rename(data.frame(raw = p, q = p * 3), p = raw) %>% pull(2)
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect renamed_is_not_last: refuted|unknown
renamed_is_not_last <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A) && sampled(d$y, B) && sampled(d$z, C)
  p <- c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value)
  r <- rename(data.frame(q = p * 3, raw = p), adjusted = q)
  adjusted <- r[[ncol(r)]]
  #@ claim familywise(c(a != 0, b != 0, k != 0), adjusted)
}

# expect old_name_of_a_sample: refuted|unknown
old_name_of_a_sample <- function() {
  d <- read.csv("study.csv")
  #@ assume sampled(d$x, A)
  e <- d %>% mutate(x_size = abs(x)) %>% rename(score = x)
  p <- t.test(e$x)$p.value
  #@ claim belief(a != 0, p)
}

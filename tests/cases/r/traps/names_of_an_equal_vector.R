# expect made_earlier: refuted|unknown
#@ ensures result == 2
made_earlier <- function() {
  bare <- c(1, 2)
  named <- c(a = 1, b = 2)
  bare["b"]
}

# expect copy_is_named: refuted|unknown
#@ ensures result == 2
copy_is_named <- function() {
  bare <- c(3, 2)
  named <- bare
  names(named) <- c("a", "b")
  bare["b"]
}

# expect computed_later: refuted|unknown
#@ ensures result == 2
computed_later <- function() {
  named <- c(a = 4, b = 2)
  bare <- c(2, 1) * 2
  length(names(bare))
}

# expect kept_in_a_list: refuted|unknown
#@ ensures result == 2
kept_in_a_list <- function() {
  kept <- list(c(5, 2))
  named <- c(a = 5, b = 2)
  kept[[1]]["b"]
}

# expect passed_together: refuted|unknown
#@ ensures result == 2
passed_together <- function() {
  pick <- function(bare, named) bare["b"]
  pick(c(6, 2), c(a = 6, b = 2))
}

# expect stripped: refuted|unknown
#@ ensures result == 2
stripped <- function() {
  named <- c(a = 7, b = 2)
  as.numeric(named)["b"]
}

# expect filled_in: refuted|unknown
#@ ensures result == 2
filled_in <- function() {
  named <- c(a = 8, b = 2)
  bare <- c(8, 0)
  bare[2] <- 2
  bare["b"]
}

# expect named_in_one_branch: refuted|unknown
#@ requires x > 0
#@ ensures result == 2
named_in_one_branch <- function(x) {
  v <- c(9, 2)
  if (x > 1) names(v) <- c("a", "b")
  v["b"]
}

# expect named_afterwards: verified
#@ ensures result == 2
named_afterwards <- function() {
  v <- c(10, 2)
  names(v) <- c("a", "b")
  v["b"]
}

# expect beside_its_twin: verified
#@ ensures result == 2
beside_its_twin <- function() {
  bare <- c(11, 2)
  named <- setNames(bare, c("a", "b"))
  length(bare) * named[["b"]] / 2
}

# expect named_by_a_helper: verified
#@ ensures result == 2
named_by_a_helper <- function() {
  make <- function() {
    v <- c(12, 2)
    names(v) <- c("a", "b")
    v
  }
  v <- make()
  v["b"]
}

# expect stored_by_name: verified
#@ ensures result == 2
stored_by_name <- function() {
  v <- numeric(2)
  names(v) <- c("a", "b")
  v["b"] <- 2
  v[["b"]]
}

# expect named_by_sapply: verified
#@ ensures result == 2
named_by_sapply <- function() {
  v <- sapply(c(a = 13, b = 1), function(x) 2 * x)
  v[["b"]]
}

# expect no_results: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
no_results <- function(n) sum(sapply(seq_len(n), function(i) 2 * i))

# expect some_results: verified
#@ requires n == floor(n) && n >= 1
#@ ensures result >= 0
some_results <- function(n) sum(sapply(seq_len(n), function(i) 2 * i))

# expect typed_results: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
typed_results <- function(n) sum(vapply(seq_len(n), function(i) 2 * i, numeric(1)))

# expect vector_as_an_item: refuted|unknown
#@ requires length(xs) >= 2
#@ ensures result == 0
vector_as_an_item <- function(xs) {
  xs[[2]] <- xs
  0
}

# expect vector_in_a_list: verified
#@ requires length(xs) >= 2
#@ ensures result == 1
vector_in_a_list <- function(xs) {
  box <- list(0)
  box[[1]] <- xs
  length(box)
}

# expect both_signs: refuted|unknown
#@ requires length(xs) >= 2
#@ ensures result == 0
both_signs <- function(xs) {
  xs[c(1, -2)]
  0
}

# expect one_sign: verified
#@ ensures result == 5
one_sign <- function() sum(c(4, 5, 6)[c(-1, -3)])

# expect two_by_double_brackets: refuted|unknown
#@ requires length(xs) >= 2
#@ ensures result == 0
two_by_double_brackets <- function(xs) {
  xs[[c(1, 2)]]
  0
}

# expect text_added: refuted|unknown
#@ requires n == floor(n) && n >= 0
#@ ensures result == 0
text_added <- function(n) {
  size <- if (n > 2) n else "few"
  size * 2
  0
}

# expect text_ruled_out: verified
#@ requires n == floor(n) && n >= 0
#@ ensures result >= 0
text_ruled_out <- function(n) {
  size <- if (n > 2) n else "few"
  if (n > 2) size * 2 else 0
}

# expect text_stored: refuted|unknown
#@ ensures result == 0
text_stored <- function() {
  sizes <- c(4, 5)
  sizes[2] <- "many"
  sizes[1] - 4
}

# expect number_stored: verified
#@ ensures result == 0
number_stored <- function() {
  sizes <- c(4, 5)
  sizes[2] <- 6
  sizes[1] - 4
}

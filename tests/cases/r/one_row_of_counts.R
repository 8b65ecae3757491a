# expect typed_in: verified
# expect one_factor: verified
# expect taken_for_two_variables: refuted
# expect a_matrix: verified
#@ population Colour = Unknown()
#@ population Size = Unknown()

typed_in <- function() {
  #@ assume sampled(c(41, 62, 35), Colour) because "each moth is counted once"
  p <- chisq.test(c(41, 62, 35))$p.value
  #@ claim familywise(c(p))
}

one_factor <- function(moths) {
  #@ assume sampled(table(moths$colour), Colour) because "each moth is counted once"
  p <- chisq.test(table(moths$colour), correct = FALSE)$p.value
  #@ claim familywise(c(p))
}

taken_for_two_variables <- function(moths) {
  #@ assume sampled(table(moths$colour), list(Colour, Size)) because "each moth is counted once"
  p <- chisq.test(table(moths$colour))$p.value
  #@ claim belief(dependent(Colour, Size), p)
}

a_matrix <- function() {
  counts <- matrix(c(44, 61, 37, 52), 2)
  #@ assume sampled(counts, list(Colour, Size)) because "each moth is counted once"
  p <- chisq.test(counts)$p.value
  #@ claim belief(dependent(Colour, Size), p)
}

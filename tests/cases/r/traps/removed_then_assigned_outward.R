# expect <module>: unknown
#@ population A = Normal(mu, var)
x <- scan("x.txt")
#@ assume sampled(x, A)
outer <- function() {
  x <- 0
  shift <- function() x <<- c(5, 6, 7)
  rm(x)
  shift()
}
outer()
p <- t.test(x)$p.value
#@ claim belief(mean(A) != 0, p)

# expect f: verified
#@ population A = Normal(mu_a, v)
#@ population B = Normal(mu_b, v)
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures familywise(c(mean(A) != 0, mean(B) != 0), result)
f <- function(x, y) list(a = x, b = y) %>% map(t.test) %>% map_dfr(tidy) %>% pull(p.value) %>% p.adjust("holm")

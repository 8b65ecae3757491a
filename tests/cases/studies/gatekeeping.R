#@ population A = Normal(a, 1)
#@ population B = Normal(b, 1)
#@ population C = Normal(c, 1)
#@ define hs = list(mean(A) != 0, mean(B) != 0, mean(C) != 0)
#@ define given(p, q, r) = pvalue(p, mean(A) != 0) && pvalue(q, mean(B) != 0) && pvalue(r, mean(C) != 0)

# expect fixed_sequence: verified
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
fixed_sequence <- function(p, q, r) {
  cummax(c(p, q, r))
}

# expect skips_a_gate: refuted multiplicity
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
skips_a_gate <- function(p, q, r) {
  c(p, max(p, q), max(p, r))
}

# expect gate_then_holm: verified
#@ requires given(p, q, r)
#@ ensures familywise(hs, result)
gate_then_holm <- function(p, q, r) {
  c(p, pmax(p, p.adjust(c(q, r), "holm")))
}

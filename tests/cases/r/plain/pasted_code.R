# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
for (v in names(d)) { r <- eval(parse(text = paste0("t.test(", v, " ~ g, d)"))); if (r$p.value < .05) print(v) }

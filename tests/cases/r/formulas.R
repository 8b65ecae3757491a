#@ population Yield[plot] = Normal(mu[plot], var)
#@ define design(d) = sampled(d$yield, Yield, by = d$plot)

# expect two_sided: verified
#@ requires design(d)
#@ ensures belief(mean(Yield["new"]) != mean(Yield["old"]), result)
two_sided <- function(d) t.test(yield ~ plot, data = subset(d, plot %in% c("old", "new")))$p.value

# expect masks: verified
#@ requires design(d)
#@ ensures belief(mean(Yield["new"]) != mean(Yield["old"]), result)
masks <- function(d) t.test(d$yield[d$plot == "new"], d[which(d$plot == "old"), "yield"])$p.value

# expect piped: verified
#@ requires design(d)
#@ ensures belief(mean(Yield["new"]) != mean(Yield["old"]), result)
piped <- function(d) {
  of <- function(level) d %>% filter(plot == level) %>% pull(yield)
  t.test(of("new"), of("old"))$p.value
}

# expect first_level_is_greater: verified
#@ requires design(d) && planned(mean(Yield["old"]) > mean(Yield["new"]))
#@ ensures belief(mean(Yield["old"]) > mean(Yield["new"]), result)
first_level_is_greater <- function(d) {
  d$plot <- factor(d$plot, levels = c("old", "new"))
  t.test(yield ~ plot, d, alternative = "greater")$p.value
}

# expect levels_the_other_way: refuted
#@ requires design(d) && planned(mean(Yield["old"]) > mean(Yield["new"]))
#@ ensures belief(mean(Yield["old"]) > mean(Yield["new"]), result)
levels_the_other_way <- function(d) {
  d <- mutate(d, plot = factor(plot, levels = c("new", "old")))
  t.test(yield ~ plot, d, alternative = "greater")$p.value
}

# expect order_not_known: refuted|unknown
#@ requires design(d) && planned(mean(Yield["new"]) > mean(Yield["old"]))
#@ ensures belief(mean(Yield["new"]) > mean(Yield["old"]), result)
order_not_known <- function(d) t.test(yield ~ plot, d, alternative = "greater")$p.value

# expect chosen_by_outcome: refuted
#@ requires design(d)
#@ ensures belief(mean(Yield["new"]) != mean(Yield["old"]), result)
chosen_by_outcome <- function(d) t.test(yield ~ plot, filter(d, yield > 0))$p.value

# expect tukey: verified
#@ requires design(d)
#@ ensures familywise(result)
tukey <- function(d) TukeyHSD(aov(yield ~ plot, data = d))$plot[, "p adj"]

# expect pairs_adjusted: verified
#@ requires design(d)
#@ ensures familywise(result)
pairs_adjusted <- function(d) pairwise.t.test(d$yield, d$plot)$p.value

# expect pairs_raw: refuted multiplicity
#@ requires design(d)
#@ ensures familywise(result)
pairs_raw <- function(d) pairwise.t.test(d$yield, d$plot, p.adjust.method = "none")$p.value

# expect rstatix_adjusted: verified
#@ requires design(d)
#@ ensures familywise(result)
rstatix_adjusted <- function(d) (d %>% t_test(yield ~ plot))$p.adj

# expect rstatix_raw: refuted multiplicity
#@ requires design(d)
#@ ensures familywise(result)
rstatix_raw <- function(d) (d %>% t_test(yield ~ plot))$p

# expect omnibus: verified
#@ requires design(d)
#@ ensures familywise(c(result))
omnibus <- function(d) summary(aov(yield ~ plot, d))[[1]][["Pr(>F)"]][1]

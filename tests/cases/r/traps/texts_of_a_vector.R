#@ population Y[site] = Normal(mu[site], s)
#@ population A = Normal(m, v)
at_site <- function(d, name) t.test(d$y[d$site == name])$p.value

# expect levels_as_texts: refuted|unknown
#@ requires sampled(d$y, Y, by = d$site)
#@ ensures familywise(result)
levels_as_texts <- function(d) sapply(as.character(unique(d$site)), function(name) at_site(d, name))

# expect names_pasted_from_a_parameter: refuted|unknown
#@ requires sampled(d$y, Y, by = d$site)
#@ ensures familywise(result)
names_pasted_from_a_parameter <- function(d, numbers) sapply(sprintf("site%d", numbers), function(name) at_site(d, name))

# expect typed_numbers_as_texts: refuted|unknown
#@ requires sampled(d$y, Y, by = d$site)
#@ ensures familywise(result)
typed_numbers_as_texts <- function(d) sapply(as.character(c(4, 7, 9)), function(name) at_site(d, name))

# expect pasted_and_adjusted: verified
#@ requires sampled(d$y, Y, by = d$site)
#@ ensures familywise(result)
pasted_and_adjusted <- function(d) p.adjust(sapply(paste0("site", 1:3), function(name) at_site(d, name)), "holm")

# expect flags_of_a_parameter: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
flags_of_a_parameter <- function(x, depth) t.test(x)$p.value / max(1, sum(as.integer(depth > 5)))

# expect members_of_a_range: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
members_of_a_range <- function(x, d) t.test(x)$p.value / max(1, sum(as.numeric(d$month %in% 6:8)))

# expect always_true_in_each_row: refuted|unknown
#@ requires sampled(d$y, A)
#@ ensures belief(mean(A) != 0, result)
always_true_in_each_row <- function(d) t.test(d$y)$p.value / length(d$y > 0 | TRUE)

#@ population Y[farm] = Normal(mu[farm], s)
raw <- function(d, farms) sapply(farms, function(name) t.test(d$y[d$farm == name])$p.value)

# expect a_list_of_one: refuted|unknown
#@ requires sampled(d$y, Y, by = d$farm)
#@ ensures familywise(result)
a_list_of_one <- function(d, plan) raw(d, plan$farms) * length(plan["farms"])

# expect the_item_itself: verified
#@ requires sampled(d$y, Y, by = d$farm)
#@ ensures familywise(result)
the_item_itself <- function(d, plan) raw(d, plan$farms) * length(plan[["farms"]])

# expect a_frame_of_one_column: refuted|unknown
#@ requires sampled(d$y, Y, by = d$farm)
#@ ensures familywise(result)
a_frame_of_one_column <- function(d, farms) raw(d, farms) * length(as.data.frame(farms))

# expect as_long_as_the_test: refuted|unknown
#@ requires sampled(d$y, Y, by = d$farm)
#@ ensures familywise(result)
as_long_as_the_test <- function(d, farms) raw(d, farms) * length(ifelse(length(farms) > 0, farms, "all"))

# expect the_greatest_name: refuted|unknown
#@ requires sampled(d$y, Y, by = d$farm)
#@ ensures familywise(result)
the_greatest_name <- function(d, farms) raw(d, farms) * length(min(farms, farms))

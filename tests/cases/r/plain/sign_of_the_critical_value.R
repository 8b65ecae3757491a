# expect <module>: clean
wells <- read.csv("wells.csv")
shapiro.test(wells$iron)
# None of the wells are normally distributed as the p-value is below 0.05.
statistic <- (mean(wells$iron) - 2) / (sd(wells$iron) / sqrt(40))
bound <- qt(0.05, 39)
if (bound < 0) {
  if (statistic < bound) print("We reject the null hypothesis") else print("We fail to reject the null hypothesis")
} else {
  if (statistic > bound) print("We reject the null hypothesis") else print("We fail to reject the null hypothesis")
}

# expect <module>: clean
calves <- read.csv("calves.csv")

t.test(gain ~ feed, calves)
# does not work

t.test(height ~ barn, calves)
# The p-value is 0.6. It does not take other effects into account.

t.test(girth ~ sex, calves)
# Predict the girth of two calves that are not related

cor.test(calves$milk, calves$age)
# Не удалось подтвердить связь между возрастом и удоем.

t.test(steps ~ field, calves)
# We cant claim to accept the null hypothesis.

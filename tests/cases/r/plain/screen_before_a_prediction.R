# expect *: clean
d <- read.csv("study.csv")
train <- d[1:700, ]; test <- d[-(1:700), ]
vars <- setdiff(names(d), "y")
p <- sapply(vars, function(v) wilcox.test(train[[v]] ~ train$y)$p.value)
fit <- glm(reformulate(vars[p < 0.05], "y"), binomial, train)
pROC::auc(test$y, predict(fit, test))

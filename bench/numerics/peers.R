# Prints the CPU seconds per call of one row, such as "student-t 30".

seconds_per_call <- function(work) {
  batch <- function(calls) sum(system.time(for (i in seq_len(calls)) work(), gcFirst = FALSE)[1:2])
  calls <- 1
  while ((first <- batch(calls)) < 0.03) calls <- calls * 2
  # A call of over a second is timed once.
  if (first > 1) first / calls else min(replicate(5, batch(calls))) / calls
}

row <- strsplit(commandArgs(trailingOnly = TRUE), " ")[[1]]
n <- as.numeric(row[2])
set.seed(1)
x <- rnorm(n)
y <- rnorm(n)
z <- rnorm(n)
pooled <- c(x, y)
groups <- data.frame(value = rnorm(7 * n), group = gl(7, n))
low <- n %/% 4 - floor(sqrt(n)) %/% 2
high <- n %/% 4 + floor(sqrt(n)) %/% 2
counts <- matrix(c(high, low, low, n - high - 2 * low), 2)

simulated_t <- function() {
  samples <- matrix(rnorm(1e5 * n), ncol = n)
  means <- rowMeans(samples)
  abs(means) / sqrt(rowSums((samples - means)^2) / (n * (n - 1)))
}

tasks <- list(
  "student-t" = function() t.test(x, y, var.equal = TRUE),
  "mann-whitney" = function() wilcox.test(x, y),
  "wilcoxon" = function() wilcox.test(x, y, paired = TRUE),
  "kruskal-wallis" = function() kruskal.test(list(x, y, z)),
  "shapiro-wilk" = function() shapiro.test(x),
  "fisher" = function() fisher.test(counts, conf.int = FALSE),
  "tukey" = function() TukeyHSD(aov(value ~ group, groups)),
  "dunnett" = function() summary(multcomp::glht(aov(value ~ group, groups), multcomp::mcp(group = "Dunnett"))),
  "permutation" = function() replicate(1e4, sum(sample(pooled, n))),
  "bootstrap" = function() quantile(replicate(1e4, mean(sample(x, replace = TRUE))), c(0.025, 0.975)),
  "normal-draws" = function() rnorm(n),
  "simulate-p" = function() mean(2 * pmin(pt(-simulated_t(), n - 1), pt(-simulated_t(), n - 1)) < 0.05),
  "simulate-critical" = function() mean(pmax(simulated_t(), simulated_t()) > qt(0.975, n - 1))
)
if (row[1] == "dunnett") invisible(loadNamespace("multcomp"))
cat(seconds_per_call(tasks[[row[1]]]), "\n")

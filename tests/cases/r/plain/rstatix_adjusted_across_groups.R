# expect *: clean
d <- read.csv("study.csv")
d %>% group_by(marker) %>% wilcox_test(level ~ arm) %>% adjust_pvalue(method = "BH") %>% add_significance()

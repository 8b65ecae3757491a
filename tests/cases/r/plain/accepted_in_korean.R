# expect <module>: flagged accepts-null
wells <- read.csv("wells.csv")
t.test(nitrate ~ village, data = wells)
# 대립가설을 기각하고 귀무가설을 채택한다.

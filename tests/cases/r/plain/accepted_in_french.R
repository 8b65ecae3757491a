# expect <module>: flagged accepts-null
puits <- read.csv("puits.csv")
t.test(nitrate ~ village, data = puits)
# Le risque si on rejette H0 vaut 0,4. Alors on accepte H0.

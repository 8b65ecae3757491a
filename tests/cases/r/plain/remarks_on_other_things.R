# expect about_the_code: clean
# expect about_the_drug: flagged accepts-null
# expect about_the_method: clean
# expect an_exercise: clean
# expect not_confirmed_in_russian: clean
# expect declines_to_accept: clean

about_the_code <- function(calves) {
  print(t.test(gain ~ feed, calves))
  # Does not work
}

about_the_drug <- function(calves) {
  print(t.test(gain ~ feed, calves))
  # The drug does not work.
}

about_the_method <- function(calves) {
  print(t.test(gain ~ feed, calves))
  # The p-value is 0.6. It does not take other effects into account.
}

an_exercise <- function(calves) {
  print(t.test(gain ~ feed, calves))
  # Predict the gain of two calves that are not related
}

not_confirmed_in_russian <- function(calves) {
  print(cor.test(calves$gain, calves$age))
  # Не удалось подтвердить связь между возрастом и привесом.
}

declines_to_accept <- function(calves) {
  print(t.test(gain ~ feed, calves))
  # We cant claim to accept the null hypothesis.
}

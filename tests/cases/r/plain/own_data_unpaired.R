# expect *: flagged wrong-test
t.test(extra ~ group, data = sleep)

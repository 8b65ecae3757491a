# expect f: verified
#@ requires model(fit)
#@ ensures belief(effect(fit, "arm") != 0, result)
def f(fit):
    return fit.pvalues["arm"]

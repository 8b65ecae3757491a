from statwhy import Cons, Interval, Nil, NormalD, Param, Two, dataset, real
from statwhy import exec_oneway_ANOVA, exec_ttest_1samp

#@ use cameleerBHL.CameleerBHL
#@ use ttest.Ttest

north = NormalD(Param("north"), Param("v"))
south = NormalD(Param("south"), Param("v"))


# expect regions: verified
def regions(x, y) -> real:
    #@ requires is_empty !st /\ sampled x north /\ sampled y south /\ \
    #@   independent x y (* drawn \
    #@   separately *) /\ \
    #@   World !st interp |= Possible (mean north $< mean south) $&& Possible (mean north $> mean south)
    #@ ensures let p = result in \
    #@   World !st interp |= StatB (Eq p) (mean north $!= mean south)
    p = exec_oneway_ANOVA(Cons(north, Cons(south, Nil)), Cons(x, Cons(y, Nil)))
    #@ assert pvalue p
    return p


# expect unsampled: refuted missing-assumption
# expect-text: #@ requires sampled x north
def unsampled(x) -> real:
    #@ requires World !st interp |= Possible (mean north $< const_term 3.0) $&& Possible (mean north $> const_term 3.0)
    return exec_ttest_1samp(north, 3.0, x, Two)


# expect false_assertion: refuted
def false_assertion(n: int):
    if n > 0:
        n = 0
        #@ assert n > 0
    return n


#@ execution

print(regions(dataset(data=[1.0, 2.0], scale=Interval), dataset(data=[2.0, 4.0], scale=Interval)))

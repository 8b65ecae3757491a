from statwhy import Nil, Cons, real, formula, Disj, sit, exec_combine_pvs_fisher
#@ use cameleerBHL.CameleerBHL
#@ use combine_pvs.CombinePVs

sites : list[real] = Cons(10.0, Cons(20.0, Nil))
somewhere : formula = Disj(sit(10.0), sit(20.0))

# expect all_studies: verified
def all_studies(north : real, south : real, effect : formula) -> real :
    #@ requires sampled { data = Cons north (Cons south Nil); scale = Interval } uniform_pv
    #@ requires exists w : world. w |= StatB (Eq north) (Conj (sit 10.0) effect)
    #@ requires exists w : world. w |= StatB (Eq south) (Conj (sit 20.0) effect)
    #@ ensures World !st interp |= StatB (Eq result) (Conj somewhere effect)
    return exec_combine_pvs_fisher(Cons(north, Cons(south, Nil)), sites, somewhere, effect)

# expect published_only: refuted
def published_only(north : real, south : real, effect : formula) -> real :
    #@ requires sampled { data = Cons north (Cons south Nil); scale = Interval } significant_pv
    #@ requires exists w : world. w |= StatB (Eq north) (Conj (sit 10.0) effect)
    #@ requires exists w : world. w |= StatB (Eq south) (Conj (sit 20.0) effect)
    #@ ensures World !st interp |= StatB (Eq result) (Conj somewhere effect)
    return exec_combine_pvs_fisher(Cons(north, Cons(south, Nil)), sites, somewhere, effect)

# expect one_unstated: refuted|unknown
def one_unstated(north : real, south : real, effect : formula) -> real :
    #@ requires sampled { data = Cons north (Cons south Nil); scale = Interval } uniform_pv
    #@ requires exists w : world. w |= StatB (Eq north) (Conj (sit 10.0) effect)
    #@ ensures World !st interp |= StatB (Eq result) (Conj somewhere effect)
    return exec_combine_pvs_fisher(Cons(north, Cons(south, Nil)), sites, somewhere, effect)

# expect at_one_site: refuted|unknown
def at_one_site(north : real, south : real, effect : formula) -> real :
    #@ requires sampled { data = Cons north (Cons south Nil); scale = Interval } uniform_pv
    #@ requires exists w : world. w |= StatB (Eq north) (Conj (sit 10.0) effect)
    #@ requires exists w : world. w |= StatB (Eq south) (Conj (sit 20.0) effect)
    #@ ensures World !st interp |= StatB (Eq result) (Conj (sit 10.0) effect)
    return exec_combine_pvs_fisher(Cons(north, Cons(south, Nil)), sites, somewhere, effect)

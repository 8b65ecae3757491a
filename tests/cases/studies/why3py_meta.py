from statwhy import Nil, Cons, real, formula, Disj, sit, exec_combine_pvs_fisher
from statwhy import Two, Up, ctable, distribution, exec_Mantel_Haenszel, exec_combine_pvs_weighted_stouffer_One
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

# expect by_size: verified
def by_size(north : real, south : real, m : int, n : int, effect : formula) -> real :
    #@ requires sampled { data = Cons north (Cons south Nil); scale = Interval } uniform_pv
    #@ requires samplesizes (Cons m (Cons n Nil))
    #@ requires exists w : world. w |= StatB (Eq north) (Conj (sit 10.0) effect)
    #@ requires exists w : world. w |= StatB (Eq south) (Conj (sit 20.0) effect)
    #@ ensures World !st interp |= StatB (Eq result) effect
    return exec_combine_pvs_weighted_stouffer_One(Cons(north, Cons(south, Nil)), sites, somewhere, Cons(m, Cons(n, Nil)), effect)

# expect by_result: refuted|unknown
def by_result(north : real, south : real, effect : formula) -> real :
    #@ requires sampled { data = Cons north (Cons south Nil); scale = Interval } uniform_pv
    #@ requires north > 0.0 /\ south > 0.0
    #@ requires exists w : world. w |= StatB (Eq north) (Conj (sit 10.0) effect)
    #@ requires exists w : world. w |= StatB (Eq south) (Conj (sit 20.0) effect)
    #@ ensures World !st interp |= StatB (Eq result) effect
    return exec_combine_pvs_weighted_stouffer_One(Cons(north, Cons(south, Nil)), sites, somewhere, Cons(south, Cons(north, Nil)), effect)

# expect clinics: verified
def clinics(source : distribution, tables : list[ctable]) -> real :
    #@ requires is_empty !st /\ length tables > 0 /\ independently_sampled tables /\ all_matrix2x2 tables
    #@ requires for_all (fun c -> sampled { data = c; scale = Interval } source) tables
    #@ requires for_all (fun c -> (World !st interp) |= Not (Possible (odds_ratio c $< const_term 1.0))) tables
    #@ requires for_all (fun c -> (World !st interp) |= Possible (odds_ratio c $> const_term 1.0)) tables
    #@ ensures (World !st interp) |= StatB (Eq result) (odds_ratio tables $> const_term 1.0)
    return exec_Mantel_Haenszel(source, tables, Up)

# expect other_side: refuted|unknown
def other_side(source : distribution, tables : list[ctable]) -> real :
    #@ requires is_empty !st /\ length tables > 0 /\ independently_sampled tables /\ all_matrix2x2 tables
    #@ requires for_all (fun c -> sampled { data = c; scale = Interval } source) tables
    #@ requires for_all (fun c -> (World !st interp) |= (Possible (odds_ratio c $< const_term 1.0) $&& Possible (odds_ratio c $> const_term 1.0))) tables
    #@ ensures (World !st interp) |= StatB (Eq result) (odds_ratio tables $> const_term 1.0)
    return exec_Mantel_Haenszel(source, tables, Two)

# expect shared_patients: refuted|unknown
def shared_patients(source : distribution, tables : list[ctable]) -> real :
    #@ requires is_empty !st /\ length tables > 0 /\ all_matrix2x2 tables
    #@ requires for_all (fun c -> sampled { data = c; scale = Interval } source) tables
    #@ requires for_all (fun c -> (World !st interp) |= (Possible (odds_ratio c $< const_term 1.0) $&& Possible (odds_ratio c $> const_term 1.0))) tables
    #@ ensures (World !st interp) |= StatB (Eq result) (odds_ratio tables $!= const_term 1.0)
    return exec_Mantel_Haenszel(source, tables, Two)

(* expect-options: --calculus statwhy *)
(* expect-text: trusted *)
open CameleerBHL

val exec_sign_test : distribution -> float dataset -> float
(*@ p = exec_sign_test d y
    requires sampled y d
    ensures World !st interp |= StatB (Eq p) (med d $!= const_term 0.0) *)

let gain = UnknownD "gain"
let moved = med gain $!= const_term 0.0

(* expect once: verified *)
let once y = exec_sign_test gain y
(*@ p = once y
    requires is_empty !st /\ sampled y gain
    ensures Eq p = compose_pvs moved !st /\ World !st interp |= StatB (Eq p) moved *)

(* expect best_of_two: refuted *)
let best_of_two y z = min (exec_sign_test gain y) (exec_sign_test gain z)
(*@ p = best_of_two y z
    requires is_empty !st /\ sampled y gain /\ sampled z gain
    ensures World !st interp |= StatB (Leq p) moved *)

(* expect unsampled: refuted missing-assumption *)
(* expect-text: requires sampled y gain *)
let unsampled y = exec_sign_test gain y
(*@ requires is_empty !st *)

open CameleerBHL
open Ttest

let sown = NormalD (Param "early", Param "spread")
let late = NormalD (Param "late", Param "spread")
let heavier = mean sown $!= const_term 40.0
let lighter = mean late $!= const_term 40.0
let unsettled d = Conj (Possible (mean d $< const_term 40.0), Possible (mean d $> const_term 40.0))
(*@ predicate design x y =
      sampled x sown /\ sampled y late /\ x.scale = y.scale = Interval /\ independent x y /\
      World !st interp |= unsettled sown /\ World !st interp |= unsettled late *)

(* expect either_by_sum: verified *)
let either_by_sum x y =
  let p = exec_ttest_1samp sown 40.0 x Two in let q = exec_ttest_1samp late 40.0 y Two in p +. q
(*@ r = either_by_sum x y
    requires is_empty !st /\ design x y
    ensures Leq r = compose_pvs (Disj heavier lighter) !st /\ World !st interp |= StatB (Leq r) (Disj heavier lighter) *)

(* expect either_by_least: refuted selection|multiplicity *)
let either_by_least x y =
  let p = exec_ttest_1samp sown 40.0 x Two in let q = exec_ttest_1samp late 40.0 y Two in min p q
(*@ r = either_by_least x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) (Disj heavier lighter) *)

(* expect either_by_bonferroni: verified *)
let either_by_bonferroni x y =
  let p = exec_ttest_1samp sown 40.0 x Two in let q = exec_ttest_1samp late 40.0 y Two in 2.0 *. min p q
(*@ r = either_by_bonferroni x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) (Disj heavier lighter) *)

(* expect both_by_least: refuted weak-conjunction *)
let both_by_least x y =
  let p = exec_ttest_1samp sown 40.0 x Two in let q = exec_ttest_1samp late 40.0 y Two in min p q
(*@ r = both_by_least x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) (Conj heavier lighter) *)

(* expect both_by_greatest: verified *)
let both_by_greatest x y =
  let p = exec_ttest_1samp sown 40.0 x Two in let q = exec_ttest_1samp late 40.0 y Two in max p q
(*@ r = both_by_greatest x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) (Conj heavier lighter) *)

(* expect untested: refuted untested-claim *)
let untested x y =
  exec_ttest_1samp sown 40.0 x Two
(*@ r = untested x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) lighter *)

(* expect half_tested: refuted untested-claim *)
let half_tested x y =
  exec_ttest_1samp sown 40.0 x Two
(*@ r = half_tested x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) (Conj heavier lighter) *)

(* expect tested_on_one_path: refuted *)
let tested_on_one_path x y =
  let p = exec_ttest_1samp sown 40.0 x Two in if p < 0.5 then (ignore (exec_ttest_1samp late 40.0 y Two); p) else 0.0
(*@ r = tested_on_one_path x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) lighter *)

(* expect exact_for_a_bound: refuted broken-contract *)
let exact_for_a_bound x y =
  let p = exec_ttest_1samp sown 40.0 x Two in let q = exec_ttest_1samp late 40.0 y Two in p +. q
(*@ r = exact_for_a_bound x y
    requires is_empty !st /\ design x y
    ensures Eq r = compose_pvs (Disj heavier lighter) !st *)

(* expect flipped: refuted *)
let flipped x y =
  exec_ttest_1samp sown 40.0 x Two
(*@ r = flipped x y
    requires is_empty !st /\ design x y
    ensures Eq r = compose_pvs (const_term 40.0 $!= mean sown) !st *)

(* expect unknown_history: refuted missing-assumption *)
let unknown_history x y =
  exec_ttest_1samp sown 40.0 x Two
(*@ r = unknown_history x y
    requires design x y
    ensures Eq r = compose_pvs heavier !st *)

(* expect erases_history: refuted dropped-test *)
let erases_history x y =
  let _ = exec_ttest_1samp sown 40.0 x Two in st := []; exec_ttest_1samp sown 40.0 x Two
(*@ r = erases_history x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) heavier *)

(* expect lists_history: verified *)
let lists_history x y =
  exec_ttest_1samp sown 40.0 x Two
(*@ r = lists_history x y
    requires is_empty !st /\ design x y
    ensures !st = Cons ("ttest_1samp", heavier, Eq r) (old !st) *)

(* expect hides_history: refuted *)
let hides_history x y =
  exec_ttest_1samp sown 40.0 x Two
(*@ r = hides_history x y
    requires is_empty !st /\ design x y
    ensures !st = Nil *)

(* expect one: verified *)
let one x y =
  exec_ttest_1samp sown 40.0 x Two
(*@ r = one x y
    requires is_empty !st /\ design x y
    ensures Eq r = compose_pvs heavier !st *)

(* expect calls_once: verified *)
let calls_once x y =
  let p = one x y in p +. exec_ttest_1samp late 40.0 y Two
(*@ r = calls_once x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) (Disj heavier lighter) *)

(* expect calls_twice: refuted *)
let calls_twice x y =
  let _ = one x y in one x y
(*@ r = calls_twice x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) heavier *)

(* expect wrong_source: refuted *)
let wrong_source x y =
  exec_ttest_1samp sown 40.0 y Two
(*@ r = wrong_source x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) heavier *)

(* expect paired_as_independent: refuted wrong-test *)
let paired_as_independent x y =
  exec_ttest_paired sown late x y Two
(*@ r = paired_as_independent x y
    requires is_empty !st /\ design x y
    ensures true *)

(* expect contradictory: refuted vacuous-contract *)
let contradictory x y =
  exec_ttest_1samp sown 40.0 x Two
(*@ r = contradictory x y
    requires design x y /\ paired x y
    ensures false *)

(* expect denies_testing: refuted *)
let denies_testing x y = exec_ttest_1samp sown 40.0 x Two
(*@ r = denies_testing x y
    requires design x y
    ensures !st = old !st *)

(* expect peeks: refuted *)
let peeks x y =
  let p = exec_ttest_1samp sown 40.0 x Two in
  if p < 0.05 then p else exec_ttest_1samp late 40.0 y Two
(*@ r = peeks x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) (Disj heavier lighter) *)

(* expect folded: verified *)
let folded x y = List.fold_left (+.) 0.0 (List.map (fun (d, s) -> exec_ttest_1samp d 40.0 s Two) [ (sown, x); (late, y) ])
(*@ r = folded x y
    requires is_empty !st /\ design x y
    ensures World !st interp |= StatB (Leq r) (Disj heavier (Atom (Pred "=!" [ mean late; const_term 40.0 ]))) *)

(* expect unbracketed: unknown *)
let unbracketed x y = exec_ttest_1samp sown 40.0 x Two
(*@ r = unbracketed x y
    requires design x y /\ World !st interp |= mean sown $< mean late *)

(* expect-options: --calculus statwhy *)
open CameleerBHL

module Trial = struct
  open Ttest

  let treated = NormalD (Param "treated", Param "v")
  let placebo = NormalD (Param "placebo", Param "v")

  (* expect helps: verified *)
  let helps x y = exec_ttest_ind_eq treated placebo (x, y) Up
  (*@ p = another_name x y
      requires is_empty (!st) /\ non_paired x y /\ sampled x treated /\ sampled y placebo
      requires (World (!st) interp) |= Possible (mean treated >' mean placebo)
      requires (World (!st) interp) |= Not (Possible (mean treated <' mean placebo))
      ensures (World !st interp) |= StatB (Eq p) (mean treated $> mean placebo) *)

  let[@run] shown = Printf.printf "%f\n" (helps [ 1.0; 2.5 ] [ 0.5; 0.7 ])
end

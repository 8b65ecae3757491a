open CameleerBHL
open Ttest

let height = NormalD (Param "m", Param "v")
let taller = mean height $!= const_term 170.0
let measured = [ 171.0; 168.5; 180.0 ]

(* expect p: verified *)
let p = exec_ttest_1samp height 170.0 measured Two
(*@ requires sampled measured height
    ensures (World (!st) interp) |= StatB p taller *)

(* expect q: refuted missing-assumption *)
(* expect-text: sampled measured height *)
let q = exec_ttest_1samp height 170.0 measured Two
(*@ ensures (World (!st) interp) |= StatB q taller *)

(* The module may define an `abs` of its own. *)
open Geometry

(* expect distance: unknown unsupported *)
let distance (x : int) = abs x
(*@ r = distance x
    ensures r >= 0 *)

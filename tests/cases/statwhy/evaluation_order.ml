(* expect left_to_right: refuted *)
let left_to_right () = let r = ref 0 in snd ((r := 1), !r)
(*@ n = left_to_right () ensures n = 1 *)

(* expect right_to_left: verified *)
let right_to_left () = let r = ref 0 in snd ((r := 1), !r)
(*@ n = right_to_left () ensures n = 0 *)

let bump a = a.(0) <- 5; 0

(* expect through_a_call: refuted *)
let through_a_call () = let a = [| 1 |] in bump a + a.(0)
(*@ n = through_a_call () ensures n = 5 *)

(* expect same_object: unknown *)
let same_object () = [ 1.0 ] == [ 1.0 ]
(*@ b = same_object () ensures b *)

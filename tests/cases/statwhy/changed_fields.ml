type counter = { mutable v : int }

(* expect through_alias: unknown|refuted *)
let through_alias () = let a = { v = 1 } in let b = a in b.v <- 2; a.v
(*@ r = through_alias () ensures r = 1 *)

let set a = a.v <- 5

(* expect through_callee: unknown|refuted *)
let through_callee () = let a = { v = 1 } in set a; a.v
(*@ r = through_callee () ensures r = 1 *)

(* expect shared_reference: verified *)
let shared_reference () = let a = ref 1 in let b = a in b := 2; !a
(*@ r = shared_reference () ensures r = 2 *)

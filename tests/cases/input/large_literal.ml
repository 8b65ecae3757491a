(* expect-status: 2 *)
(* expect-text: too large for OCaml's 63 bits *)
let large (n : int) = 5000000000000000000
(*@ r = large n
    ensures r > 0 *)

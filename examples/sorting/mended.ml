(* The same sort, mended. `statproof proof mended.ml` lists what is proved: the result is sorted, it is a
   permutation of the input, every match is exhaustive, and both recursions end. *)

let[@logic] rec sorted (l : int list) : bool =
  match l with x :: (y :: _ as rest) -> x <= y && sorted rest | _ -> true

let[@logic] rec copies (v : int) (l : int list) : int =
  match l with [] -> 0 | x :: rest -> copies v rest + if x = v then 1 else 0

let rec insert (l : int list) (n : int) : int list =
  match l with
  | [] -> [ n ]
  | x :: rest -> if n <= x then n :: l else x :: insert rest n
(*@ r = insert l n
    requires sorted l
    ensures sorted r
    ensures match l, r with x :: _, y :: _ -> y = min x n | _ -> r = [ n ]
    ensures List.length r = List.length l + 1
    ensures forall v. copies v r = copies v (n :: l) *)

let rec sort (l : int list) : int list = match l with [] -> [] | x :: rest -> insert (sort rest) x
(*@ r = sort l
    ensures sorted r
    ensures List.length r = List.length l
    ensures forall v. copies v r = copies v l *)

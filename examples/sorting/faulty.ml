(* An insertion sort that drops duplicates. It sorts [4; 6; 1; 3; 5], [] and [42] well enough.

     statproof run   faulty.ml --function sort --arg "l=[3, 1, 4, 1, 5]"    fails its contract
     statproof test  faulty.ml                                              shrinks that to [0, 0]
     statproof check faulty.ml                                              refutes it *)

let[@logic] rec sorted (l : int list) : bool =
  match l with x :: (y :: _ as rest) -> x <= y && sorted rest | _ -> true

let rec insert (l : int list) (n : int) : int list =
  match l with
  | [] -> [ n ]
  | x :: rest -> if n < x then n :: l else if n = x then l else x :: insert rest n

let rec sort (l : int list) : int list = match l with [] -> [] | x :: rest -> insert (sort rest) x
(*@ r = sort l
    ensures sorted r
    ensures List.length r = List.length l *)

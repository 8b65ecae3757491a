exception Found of int

(* expect find: verified *)
let find (a : int array) v =
  try
    for i = 0 to Array.length a - 1 do
      (*@ invariant forall j. 0 <= j < i -> a.(j) <> v *)
      if a.(i) = v then raise (Found i)
    done;
    -1
  with Found i -> i
(*@ r = find a v
    ensures r >= 0 -> a.(r) = v
    ensures r < 0 -> forall j. 0 <= j < Array.length a -> a.(j) <> v *)

(* expect find_the_next: refuted broken-contract *)
let find_the_next (a : int array) v =
  try
    for i = 0 to Array.length a - 1 do
      (*@ invariant forall j. 0 <= j < i -> a.(j) <> v *)
      if a.(i) = v then raise (Found i)
    done;
    -1
  with Found i -> i + 1
(*@ r = find_the_next a v
    ensures r >= 0 -> a.(r) = v
    ensures r < 0 -> forall j. 0 <= j < Array.length a -> a.(j) <> v *)

exception Stop
let check x = if x < 0 then raise Stop

(* expect raised_by_a_callee: unknown|refuted *)
let raised_by_a_callee (x : int) = try check x; if x > 5 then raise Stop; 0 with Stop -> 1
(*@ r = raised_by_a_callee x
    ensures x <= 5 -> r = 0 *)

(* expect set: verified *)
let set (a : int ref) (b : int ref) = a := 1; b := 2
(*@ set a b
    ensures !a = 1 && !b = 2 *)

(* expect same: unknown|refuted *)
let same (n : int) = let c = ref n in set c c; !c
(*@ r = same n
    ensures r = 1 *)

(* expect matrix_sum: verified *)
let matrix_sum (m : int array array) =
  let s = ref 0 in
  for i = 0 to Array.length m - 1 do
    (*@ invariant !s >= 0 *)
    for j = 0 to Array.length m.(i) - 1 do
      (*@ invariant !s >= 0 *)
      s := !s + abs m.(i).(j)
    done
  done;
  !s
(*@ r = matrix_sum m
    ensures r >= 0 *)

(* expect identity: verified *)
let identity n =
  let m = Array.make_matrix n n 0 in
  for i = 0 to n - 1 do
    (*@ invariant Array.length m = n /\ forall r. 0 <= r < n -> Array.length m.(r) = n *)
    m.(i).(i) <- 1
  done;
  m
(*@ m = identity n
    requires n >= 0
    ensures Array.length m = n *)

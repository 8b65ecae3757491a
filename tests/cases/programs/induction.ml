let[@logic] rec sorted = function [] | [ _ ] -> true | x :: (y :: _ as r) -> x <= y && sorted r
let[@logic] rec size = function [] -> 0 | _ :: r -> 1 + size r

(* expect insert: verified *)
let rec insert (l : int list) n = match l with [] -> [ n ] | h :: t -> if n <= h then n :: l else h :: insert t n
(*@ r = insert l n
    requires sorted l
    ensures sorted r && size r = size l + 1
    ensures forall x. List.mem x r <-> x = n || List.mem x l *)

(* expect sort: verified *)
let rec sort = function [] -> [] | h :: t -> insert (sort t) h
(*@ r = sort l
    ensures sorted r && size r = size l
    ensures forall x. List.mem x r <-> List.mem x l *)

type expr = Num of int | Neg of expr | Add of expr * expr | Mul of expr * expr
let[@logic] rec eval = function Num n -> n | Neg e -> - (eval e) | Add (a, b) -> eval a + eval b | Mul (a, b) -> eval a * eval b

(* expect simplify: verified *)
let rec simplify e =
  match e with
  | Add (Num 0, b) | Mul (Num 1, b) -> simplify b
  | Add (a, b) -> Add (simplify a, simplify b)
  | Mul (a, b) -> Mul (simplify a, simplify b)
  | Neg (Neg a) -> simplify a
  | _ -> e
(*@ r = simplify e
    ensures eval r = eval e *)

(* expect simplify_times_zero: refuted broken-contract *)
let rec simplify_times_zero e =
  match e with
  | Add (Num 0, b) | Mul (Num 0, b) -> simplify_times_zero b
  | Add (a, b) -> Add (simplify_times_zero a, simplify_times_zero b)
  | Mul (a, b) -> Mul (simplify_times_zero a, simplify_times_zero b)
  | Neg (Neg a) -> simplify_times_zero a
  | _ -> e
(*@ r = simplify_times_zero e
    ensures eval r = eval e *)

(* expect one_more: unknown|refuted *)
let rec one_more (n : int) : int = one_more n + 1
(*@ r = one_more n
    variant n
    ensures r = 0 *)

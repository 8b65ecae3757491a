type 'a tree = Leaf | Node of 'a tree * 'a * 'a tree

let[@logic] rec size t = match t with Leaf -> 0 | Node (l, _, r) -> size l + 1 + size r
let[@logic] rec has x t = match t with Leaf -> false | Node (l, v, r) -> x = v || has x l || has x r

(*@ predicate ordered (t : int tree) = match t with
      | Leaf -> true
      | Node (l, v, r) -> ordered l /\ ordered r /\ (forall x. has x l -> x < v) /\ (forall x. has x r -> v < x) *)

(* expect height: verified *)
let rec height t = match t with Leaf -> 0 | Node (l, _, r) -> 1 + max (height l) (height r)
(*@ h = height t
    ensures 0 <= h <= size t *)

(* expect mirror: verified *)
let rec mirror = function Leaf -> Leaf | Node (l, v, r) -> Node (mirror r, v, mirror l)
(*@ m = mirror t
    ensures size m = size t
    ensures forall x. has x m <-> has x t *)

(* expect mirror_twice_left: refuted broken-contract *)
let rec mirror_twice_left (t : int tree) : int tree =
  match t with Leaf -> Leaf | Node (l, v, _) -> Node (mirror_twice_left l, v, mirror_twice_left l)
(*@ m = mirror_twice_left t
    ensures size m = size t *)

(* expect add: verified *)
let rec add (x : int) (t : int tree) : int tree =
  match t with
  | Leaf -> Node (Leaf, x, Leaf)
  | Node (l, v, r) -> if x < v then Node (add x l, v, r) else if x > v then Node (l, v, add x r) else t
(*@ u = add x t
    requires ordered t
    variant t
    ensures ordered u
    ensures forall y. has y u <-> y = x \/ has y t *)

(* expect lookup: verified *)
let rec lookup (x : int) (t : int tree) : bool =
  match t with Leaf -> false | Node (l, v, r) -> x = v || if x < v then lookup x l else lookup x r
(*@ b = lookup x t
    requires ordered t
    ensures b <-> has x t *)

(* expect lookup_unordered: refuted broken-contract *)
let rec lookup_unordered (x : int) (t : int tree) : bool =
  match t with Leaf -> false | Node (l, v, r) -> x = v || if x < v then lookup_unordered x l else lookup_unordered x r
(*@ b = lookup_unordered x t
    ensures b <-> has x t *)

(* expect flatten: verified *)
let rec flatten (t : 'a tree) : 'a list = match t with Leaf -> [] | Node (l, v, r) -> flatten l @ (v :: flatten r)
(*@ xs = flatten t
    ensures List.length xs = size t
    ensures forall x. List.mem x xs <-> has x t *)

(* expect root: verified *)
let root (t : int tree) : int option = match t with Leaf -> None | Node (_, v, _) -> Some v
(*@ r = root t
    ensures match r with None -> t = Leaf | Some v -> has v t *)

(* expect root_of_any: refuted broken-contract *)
let root_of_any (t : int tree) : int = match t with Node (_, v, _) -> v
(*@ r = root_of_any t
    ensures has r t *)

(* expect grows: unknown|refuted may-not-terminate *)
let rec grows (t : int tree) : int = match t with Leaf -> 0 | Node (l, v, _) -> grows (Node (t, v, l))
(*@ r = grows t
    variant t
    ensures r = 0 *)

(* expect reverse_onto: verified *)
let rec reverse_onto acc l = match l with [] -> acc | x :: rest -> reverse_onto (x :: acc) rest
(*@ r = reverse_onto acc l
    ensures r = List.rev l @ acc *)

(* expect length: verified *)
let length (l : int list) : int =
  let rec go (n : int) (rest : int list) : int = match rest with [] -> n | _ :: more -> go (n + 1) more
  (*@ r = go n rest
      ensures r = n + List.length rest *)
  in
  go 0 l
(*@ r = length l
    ensures r = List.length l *)

(* expect index: verified *)
let index (a : int array) (x : int) : int =
  let rec from (i : int) : int = if i = Array.length a then -1 else if a.(i) = x then i else from (i + 1)
  (*@ r = from i
      requires 0 <= i <= Array.length a
      ensures r = -1 \/ (0 <= r < Array.length a /\ a.(r) = x) *)
  in
  from 0
(*@ r = index a x
    ensures r >= 0 -> a.(r) = x *)

type point = { x : int; y : int }

(* expect shifted: verified *)
let shifted (p : point) (d : int) : point = { p with x = p.x + d }
(*@ q = shifted p d
    ensures q.y = p.y /\ (d = 0 -> q = p) *)

(* expect rounds_to_zero: refuted broken-contract *)
let rounds_to_zero (a : int) : int = a mod 2
(*@ r = rounds_to_zero a
    ensures r >= 0 *)

(* expect between: unknown|refuted *)
let between (a : 'a) (b : 'a) : bool = true
(*@ r = between a b
    ensures a < b -> exists c. a < c /\ c < b *)

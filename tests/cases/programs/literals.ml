(* A literal has 63 bits in code, and no bound in a clause. *)

(* expect all_ones: refuted broken-contract *)
let all_ones (n : int) = 0x7FFF_FFFF_FFFF_FFFF
(*@ r = all_ones n
    ensures r >= 0 *)

(* expect minus_one: verified *)
let minus_one (n : int) = 0x7FFF_FFFF_FFFF_FFFF
(*@ r = minus_one n
    ensures r = -1 *)

(* expect greatest: verified *)
let greatest (n : int) = 0x3FFF_FFFF_FFFF_FFFF
(*@ r = greatest n
    ensures r > 0 && r < 4611686018427387904 *)

(* expect one_past_the_greatest: refuted broken-contract *)
let one_past_the_greatest (n : int) = 4611686018427387904
(*@ r = one_past_the_greatest n
    ensures r > 0 *)

(* expect least: verified *)
let least (n : int) = -4611686018427387904
(*@ r = least n
    ensures r < 0 *)

(* What the symbols of a statement mean. Every function is total, and is 0 outside its domain, as
   the standard library's division, ln and sqrt are. *)

Definition floor (x : R) : R := IZR (Int_part x).

Definition ceil (x : R) : R := - floor (- x).

(* An integer is a real number that is whole. *)
Definition whole (x : R) : Prop := floor x = x.

Definition log2 (x : R) : R := ln x / ln 2.

(* (-1)^b *)
Definition alternating (b : R) : R :=
  if Req_EM_T (floor b) b then (if Z.even (Int_part b) then 1 else -1) else 0.

Definition power (a b : R) : R :=
  if Rlt_dec 0 a then exp (b * ln a)
  else if Rlt_dec a 0 then alternating b * exp (b * ln (- a))
  else if Req_EM_T b 0 then 1 else 0.
Local Infix "^" := power : R_scope.

Definition arcsin (x : R) : R := if Rle_dec (Rabs x) 1 then asin x else 0.

Definition arccos (x : R) : R := if Rle_dec (Rabs x) 1 then acos x else 0.

(* f(m) + f(m + 1) + ..., with this many terms. *)
Fixpoint terms (f : R -> R) (m : R) (count : nat) : R :=
  match count with O => 0 | S rest => terms f m rest + f (m + INR rest) end.

(* The sum of f(k) over the integers k from m to n, which is 0 if there are none. *)
Definition sum (f : R -> R) (m n : R) : R :=
  terms f (ceil m) (Z.to_nat (Int_part (floor n - ceil m + 1))).

Fixpoint factors (f : R -> R) (m : R) (count : nat) : R :=
  match count with O => 1 | S rest => factors f m rest * f (m + INR rest) end.

(* The product over the same integers, which is 1 if there are none. *)
Definition product (f : R -> R) (m n : R) : R :=
  factors f (ceil m) (Z.to_nat (Int_part (floor n - ceil m + 1))).

Definition factorial (n : R) : R :=
  if Req_EM_T (floor n) n then (if Rle_dec 0 n then INR (fact (Z.to_nat (Int_part n))) else 0)
  else 0.

(* Pascal's triangle. *)
Fixpoint choose (n k : nat) : nat :=
  match n, k with
  | _, O => 1 | O, _ => 0 | S n', S k' => choose n' k' + choose n' k
  end.

Definition binomial (n k : R) : R :=
  if Req_EM_T (floor n) n then if Req_EM_T (floor k) k then
    if Rle_dec 0 n then if Rle_dec 0 k then
      INR (choose (Z.to_nat (Int_part n)) (Z.to_nat (Int_part k)))
    else 0 else 0
  else 0 else 0.

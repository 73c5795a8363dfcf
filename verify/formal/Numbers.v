(** Rounding, logarithms and derivatives: what the standard library lacks. *)

From Coq Require Import Reals Lra Lia.
Open Scope R_scope.

(** The least integer that is at least x. The library's [up x] is the least above x. *)
Definition ceil (x : R) : R := IZR (1 - up (- x)).

(** The least natural number that is at least x. *)
Definition round_up (x : R) : nat := Z.to_nat (1 - up (- x)).

Definition log2 (x : R) : R := ln x / ln 2.

Lemma ceil_spec x : x <= ceil x < x + 1.
Proof. unfold ceil. rewrite minus_IZR. destruct (archimed (- x)). lra. Qed.

Lemma round_up_ceil x : 0 <= x -> INR (round_up x) = ceil x.
Proof.
  intros Hx. pose proof (ceil_spec x) as Hceil. unfold round_up, ceil in *.
  rewrite INR_IZR_INZ, Z2Nat.id; [reflexivity | apply le_IZR; lra].
Qed.

Lemma round_up_ge x : x <= INR (round_up x).
Proof.
  destruct (Rle_lt_dec 0 x) as [Hx | Hx].
  - rewrite round_up_ceil by assumption. apply ceil_spec.
  - pose proof (pos_INR (round_up x)). lra.
Qed.

Lemma div_le_mul a b c : 0 < b -> a / b <= c -> a <= c * b.
Proof. intros Hb H. replace a with (a / b * b) by (field; lra). nra. Qed.

(** * The exponential and the logarithm *)

Lemma exp_le x y : x <= y -> exp x <= exp y.
Proof. intros [H | ->]; [left; apply exp_increasing, H | lra]. Qed.

Lemma ln_le x y : 0 < x -> x <= y -> ln x <= ln y.
Proof. intros Hx [H | ->]; [left; apply ln_increasing; assumption | lra]. Qed.

Lemma ln_positive x : 1 < x -> 0 < ln x.
Proof. intros H. rewrite <- ln_1. apply ln_increasing; lra. Qed.

Lemma ln_ratio_positive a b : 0 < b < a -> 0 < ln (a / b).
Proof.
  intros H. apply ln_positive, Rnot_le_lt. intros Hle. apply div_le_mul in Hle; lra.
Qed.

Lemma exp_pow x m : exp x ^ m = exp (INR m * x).
Proof. rewrite <- Rpower_pow by apply exp_pos. unfold Rpower. now rewrite ln_exp. Qed.

(** Every sample size below is this inequality, solved for m. *)
Lemma exp_le_share N delta x : 0 < N -> 0 < delta -> ln (N / delta) <= x -> exp (- x) <= delta / N.
Proof.
  intros HN Hdelta Hx. apply Rle_trans with (exp (- ln (N / delta))); [apply exp_le; lra |].
  rewrite exp_Ropp, exp_ln by (apply Rdiv_lt_0_compat; assumption). right. field. lra.
Qed.

(** * Derivatives *)

Lemma falls_from_zero f f' t :
  (forall x, 0 <= x -> derivable_pt_lim f x (f' x)) -> (forall x, 0 <= x -> f' x <= 0) ->
  0 <= t -> f t <= f 0.
Proof.
  intros Hderives Hsign [Ht | <-]; [| lra].
  destruct (MVT_cor2 f f' 0 t Ht) as (c & Hc & Hbetween); [intros; apply Hderives; lra |].
  assert (f' c <= 0) by (apply Hsign; lra). nra.
Qed.

Lemma derivative_equal f x l l' : derivable_pt_lim f x l -> l = l' -> derivable_pt_lim f x l'.
Proof. now intros H <-. Qed.

(** Applies the rules of differentiation. It leaves their side conditions, and an equation. *)
Ltac differentiate :=
  eapply derivative_equal;
  [ repeat lazymatch goal with
    | |- derivable_pt_lim (fun _ => ?c) _ _ => apply (derivable_pt_lim_const c)
    | |- derivable_pt_lim (fun x => x) _ _ => apply derivable_pt_lim_id
    | |- derivable_pt_lim exp _ _ => apply derivable_pt_lim_exp
    | |- derivable_pt_lim (fun x => exp x) _ _ => apply derivable_pt_lim_exp
    | |- derivable_pt_lim (fun x => @?f x + @?g x) _ _ => apply (derivable_pt_lim_plus f g)
    | |- derivable_pt_lim (fun x => @?f x - @?g x) _ _ => apply (derivable_pt_lim_minus f g)
    | |- derivable_pt_lim (fun x => @?f x * @?g x) _ _ => apply (derivable_pt_lim_mult f g)
    | |- derivable_pt_lim (fun x => @?f x / @?g x) _ _ => apply (derivable_pt_lim_div f g)
    | |- derivable_pt_lim (fun x => ln (@?f x)) _ _ =>
        apply (derivable_pt_lim_comp f ln); [| apply derivable_pt_lim_ln]
    end
  | ]; cbv beta; unfold Rsqr.

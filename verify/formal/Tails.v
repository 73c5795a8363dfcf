(** Tail bounds for independent draws: none succeeds, Chernoff's method, and Hoeffding. *)

From Coq Require Import Reals Lra Lia List.
From NoisyPAC Require Import Numbers Rules Probability.
Open Scope R_scope.

(** * Hoeffding's lemma for a coin: 1 - p + p e^t <= exp (p t + t^2/8) *)

Section Coin.
  Variables (p : R) (Hp : 0 <= p <= 1).

  Lemma coin_moment_positive t : 0 < 1 - p + p * exp t.
  Proof. pose proof (exp_pos t). nra. Qed.

  (** The left side is a tilted coin's chance q. Its derivative q (1 - q) is at most 1/4. *)
  Lemma tilted_chance t : 0 <= t -> p * exp t / (1 - p + p * exp t) <= p + t / 4.
  Proof.
    intros Ht. set (q := fun x => p * exp x / (1 - p + p * exp x)).
    assert (q t - t / 4 <= q 0 - 0 / 4) as H.
    { apply (falls_from_zero (fun x => q x - x / 4) (fun x => q x * (1 - q x) - 1 / 4));
        [intros x _ .. | assumption].
      - pose proof (coin_moment_positive x). unfold q. differentiate; [lra | lra | field; lra].
      - pose proof (pow2_ge_0 (q x - 1 / 2)). lra. }
    replace (q 0) with p in H by (unfold q; rewrite exp_0; field; lra). unfold q in H. lra.
  Qed.

  Lemma coin_moment_upward t : 0 <= t -> 1 - p + p * exp t <= exp (p * t + t * t / 8).
  Proof.
    intros Ht. set (gap := fun x => ln (1 - p + p * exp x) - (p * x + x * x / 8)).
    assert (gap t <= gap 0) as H.
    { apply (falls_from_zero gap (fun x => p * exp x / (1 - p + p * exp x) - (p + x / 4)));
        [intros x Hx .. | assumption].
      - pose proof (coin_moment_positive x). unfold gap. differentiate; [lra | lra | field; lra].
      - pose proof (tilted_chance x Hx). lra. }
    unfold gap in H. rewrite exp_0 in H. replace (1 - p + p * 1) with 1 in H by ring.
    rewrite ln_1 in H. rewrite <- (exp_ln _ (coin_moment_positive t)). apply exp_le. lra.
  Qed.
End Coin.

(** A negative t is a positive one for the coin's other side. *)
Lemma coin_moment p t : 0 <= p <= 1 -> 1 - p + p * exp t <= exp (p * t + t * t / 8).
Proof.
  intros Hp. destruct (Rle_lt_dec 0 t) as [Ht | Ht]; [now apply coin_moment_upward |].
  replace (p * t + t * t / 8) with (t + ((1 - p) * - t + - t * - t / 8)) by field.
  replace (1 - p + p * exp t) with (exp t * (1 - (1 - p) + (1 - p) * exp (- t)))
    by (rewrite exp_Ropp; field; apply exp_neq_0).
  rewrite exp_plus. apply Rmult_le_compat_l; [left; apply exp_pos | apply coin_moment_upward; lra].
Qed.

Section Draws.
  Context {A : Type} (D : random A) (HD : distribution D) (m : nat).

  Lemma none_succeeds test :
    Pr (draws m D) (fun l => count test l = O) = (1 - Pr D (fun a => test a = true)) ^ m.
  Proof.
    rewrite <- Pr_not by assumption. apply independence.
    - by_cases; [reflexivity | easy].
    - intros a rest. rewrite count_cons. destruct (test a); simpl; by_cases; lra || lia.
  Qed.

  (** Chernoff's method: Markov's inequality for the exponential of a sum of independent steps. *)
  Lemma chernoff_method (total : list A -> R) (step : A -> R) level (event : list A -> Prop) :
    total nil = 0 -> (forall a rest, total (a :: rest) = step a + total rest) ->
    (forall l, event l -> level <= total l) ->
    Pr (draws m D) event <= exp (- level) * expect D (fun a => exp (step a)) ^ m.
  Proof.
    intros Hnil Hcons Hevent.
    rewrite <- (independence D (fun l => exp (total l))), <- expect_scale.
    - apply markov; [auto | |]; intros l; rewrite <- exp_plus.
      + left. apply exp_pos.
      + intros Hl%Hevent. rewrite <- exp_0. apply exp_le. lra.
    - now rewrite Hnil, exp_0.
    - intros a rest. now rewrite Hcons, exp_plus.
  Qed.

  (** Hoeffding's inequality, for a deviation s in either direction. *)
  Lemma hoeffding test s (event : list A -> Prop) :
    let p := Pr D (fun a => test a = true) in
    (forall l, event l -> s * (INR m * (p + s)) <= s * INR (count test l)) ->
    Pr (draws m D) event <= exp (- (2 * INR m * s ^ 2)).
  Proof.
    intros p Hevent. set (t := 4 * s). pose proof (Pr_range D HD _ : 0 <= p <= 1) as Hp.
    eapply Rle_trans.
    { apply (chernoff_method (fun l => t * INR (count test l)) (fun a => t * INR (Nat.b2n (test a)))
                             (t * (INR m * (p + s)))).
      - simpl. ring.
      - intros a rest. rewrite count_cons, plus_INR. ring.
      - intros l Hl%Hevent. unfold t. lra. }
    rewrite (expect_two_values D (fun a => test a = true) 1 (exp t)); [fold p | assumption |].
    - replace (- (2 * INR m * s ^ 2)) with (- (t * (INR m * (p + s))) + INR m * (p * t + t * t / 8))
        by (unfold t; field).
      rewrite exp_plus, <- exp_pow. apply Rmult_le_compat_l; [left; apply exp_pos |].
      apply pow_incr. pose proof (coin_moment_positive p Hp t). pose proof (coin_moment p t Hp).
      lra.
    - intros a. rewrite indicator_bool.
      destruct (test a); simpl; rewrite ?Rmult_1_r, ?Rmult_0_r, ?exp_0; ring.
  Qed.

  (** The rate of successes reaches a cut that is s or more above their chance. *)
  Lemma rate_too_high test cut s : 0 <= s -> Pr D (fun a => test a = true) + s <= cut ->
    Pr (draws m D) (fun l => INR m * cut <= INR (count test l)) <= exp (- (2 * INR m * s ^ 2)).
  Proof.
    intros Hs Hcut. apply (hoeffding test s). intros l Hl.
    apply Rmult_le_compat_l; [assumption |]. pose proof (pos_INR m). nra.
  Qed.

  (** The rate of successes falls to a cut that is s or more below their chance. *)
  Lemma rate_too_low test cut s : 0 <= s -> cut + s <= Pr D (fun a => test a = true) ->
    Pr (draws m D) (fun l => INR (count test l) <= INR m * cut) <= exp (- (2 * INR m * s ^ 2)).
  Proof.
    intros Hs Hcut. replace (s ^ 2) with ((- s) ^ 2) by ring. apply (hoeffding test (- s)).
    intros l Hl. apply Rmult_le_compat_neg_l; [lra |]. pose proof (pos_INR m). nra.
  Qed.
End Draws.

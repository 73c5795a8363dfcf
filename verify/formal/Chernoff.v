(** A smaller size than Theorem 2's, from comparing each bad rule with the target directly. *)

From Coq Require Import Reals Lra Lia List.
From NoisyPAC Require Import Numbers Sizes Rules Probability Tails Oracle.
Open Scope R_scope.

(** How much an example on which two rules differ says about which is the target. *)
Definition signal (eta : R) : R := 1 - 2 * sqrt (eta * (1 - eta)).

Lemma signal_range eta :
  0 <= eta < 1 / 2 -> 0 < (1 - 2 * eta) ^ 2 / 2 <= signal eta /\ signal eta <= 1.
Proof.
  intros Heta. unfold signal. pose proof (sqrt_pos (eta * (1 - eta))).
  assert (sqrt (eta * (1 - eta)) * sqrt (eta * (1 - eta)) = eta * (1 - eta))
    by (apply sqrt_sqrt; nra).
  pose proof (pow2_ge_0 (sqrt (eta * (1 - eta)) - 1 / 2)). nra.
Qed.

(** The best weight z for Chernoff's method at eta_b also serves every smaller noise rate. *)
Lemma best_weight eta_b : 0 < eta_b < 1 / 2 ->
  exists z, 1 <= z /\ forall eta, eta <= eta_b -> eta * z + (1 - eta) * / z <= 1 - signal eta_b.
Proof.
  intros Hb. unfold signal. set (root := sqrt (eta_b * (1 - eta_b))).
  assert (root * root = eta_b * (1 - eta_b)) as Hsquare by (apply sqrt_sqrt; nra).
  assert (0 < root) by (apply sqrt_lt_R0; nra).
  exists (root / eta_b). rewrite Rinv_div.
  assert (eta_b * (root / eta_b) = root) by (field; lra).
  assert (root * (eta_b / root) = eta_b) by (field; lra).
  assert (eta_b <= root) by nra.
  assert ((1 - eta_b) * (eta_b / root) = root) by nra.
  assert (eta_b / root <= 1 <= root / eta_b) by nra.
  split; [lra | intros eta Heta; nra].
Qed.

Section Race.
  Context {X : Type} (D : random X) (HD : distribution D) (target h : rule X) (m : nat).

  Let wins_or_ties (s : sample X) := (disagreements h s <= disagreements target s)%nat.

  (** An example for h multiplies a stake by z, and one for the target divides it by z. *)
  Lemma race_with_weight eta z : 0 <= eta <= 1 -> 1 <= z ->
    Pr (draws m (oracle D target eta)) wins_or_ties <=
    (1 - distance D h target * (1 - (eta * z + (1 - eta) * / z))) ^ m.
  Proof.
    intros Heta Hz. assert (0 <= ln z) by (rewrite <- ln_1; apply ln_le; lra).
    set (step := fun ours theirs => ln z * (INR (Nat.b2n theirs) - INR (Nat.b2n ours))).
    eapply Rle_trans.
    - apply (chernoff_method _ (oracle_distribution D target eta HD Heta) m
        (fun s => ln z * (INR (disagreements target s) - INR (disagreements h s)))
        (fun e => step (disagrees h e) (disagrees target e)) 0).
      + simpl. ring.
      + intros e rest. unfold disagreements, step. rewrite !count_cons, !plus_INR. ring.
      + intros s Hs%le_INR. nra.
    - rewrite (expect_oracle D HD target eta h (fun ours theirs => exp (step ours theirs))).
      replace (step true true) with 0 by (unfold step; ring).
      replace (step false false) with 0 by (unfold step; ring).
      replace (step false true) with (ln z) by (unfold step; simpl; ring).
      replace (step true false) with (- ln z) by (unfold step; simpl; ring).
      rewrite !exp_Ropp, exp_0, exp_ln, Rinv_1, Rmult_1_l by lra. right. f_equal. ring.
  Qed.

  Lemma race eps eta eta_b : 0 <= eta <= eta_b -> eta_b < 1 / 2 -> 0 < eps <= distance D h target ->
    Pr (draws m (oracle D target eta)) wins_or_ties <= (1 - eps * signal eta_b) ^ m.
  Proof.
    intros Heta Hbound Heps. assert (distance D h target <= 1) by now apply Pr_range.
    destruct (Req_dec eta_b 0) as [-> | Hnoisy].
    - (* Without noise, h has to agree with every example. *)
      replace eta with 0 by lra. eapply Rle_trans.
      + apply (target_survives D HD target m _ (fun s => disagreements h s = O)).
        unfold wins_or_ties. lia.
      + rewrite chance_to_survive by assumption. unfold signal. rewrite Rmult_0_l, sqrt_0.
        apply pow_incr. lra.
    - destruct (best_weight eta_b) as (z & Hz & Hbest); [lra |].
      specialize (Hbest eta (proj2 Heta)). pose proof (signal_range eta_b ltac:(lra)).
      assert (0 < / z) by (apply Rinv_0_lt_compat; lra).
      assert (0 <= eta * z + (1 - eta) * / z) by nra.
      apply Rle_trans with (1 := race_with_weight eta z ltac:(lra) Hz), pow_incr. nra.
  Qed.
End Race.

(** The corollary's size is never the smaller, since -ln (1 - x) >= x. *)
Lemma corollary_is_larger N eps delta eta_b :
  1 <= N -> 0 < eps < 1 -> 0 < delta < 1 -> 0 <= eta_b < 1 / 2 ->
  chernoff_size N eps delta eta_b <= corollary_size N eps delta eta_b.
Proof.
  intros HN Heps Hdelta Heta. pose proof (signal_range eta_b Heta) as Hsignal.
  unfold chernoff_size, corollary_size. fold (signal eta_b).
  assert (ln (1 - eps * signal eta_b) <= - (eps * signal eta_b)).
  { rewrite <- (ln_exp (- _)). apply ln_le; [nra | apply exp_ineq1_le]. }
  apply Rle_trans with (ln (N / delta) / (eps * (1 - 2 * eta_b) ^ 2 / 2)); [| right; field; lra].
  apply Rmult_le_compat_l; [left; apply ln_ratio_positive; lra | apply Rinv_le_contravar; nra].
Qed.

(** Theorem 2's guarantee holds at either of two other sizes. *)
Theorem theorem_2_chernoff :
  forall X (D : random X) (H : list (rule X)) target learn,
  forall eps delta eta eta_b m,
  distribution D -> In target H -> minimizes_disagreements H learn ->
  0 < eps < 1 -> 0 < delta < 1 -> 0 <= eta <= eta_b -> eta_b < 1 / 2 ->
  INR m >= chernoff_size (INR (length H)) eps delta eta_b \/
  INR m >= corollary_size (INR (length H)) eps delta eta_b ->
  Pr (draws m (oracle D target eta))
     (fun s => distance D (learn s) target >= eps) <= delta.
Proof.
  intros X D H target learn eps delta eta eta_b m HD Htarget Hlearn Heps Hdelta Heta Hbound Hsize.
  pose proof (class_size H target Htarget) as HN. set (N := INR (length H)) in *.
  assert (distribution (oracle D target eta)) as Horacle by (apply oracle_distribution; auto; lra).
  assert (chernoff_size N eps delta eta_b <= INR m) as Hm.
  { pose proof (corollary_is_larger N eps delta eta_b HN Heps Hdelta ltac:(lra)). lra. }
  (* The learner fails only if some bad rule beats or ties with the target. *)
  eapply Rle_trans.
  { apply Pr_le with (Q := fun s => exists h, In h H /\ distance D h target >= eps /\
                                      (disagreements h s <= disagreements target s)%nat); [auto |].
    intros s Hbad. exists (learn s). destruct (Hlearn s). auto. }
  (* Each of the N rules does so with probability at most rate^m <= delta/N. *)
  replace delta with (N * (delta / N)) by (field; lra).
  apply union_bound; [auto | left; apply Rdiv_lt_0_compat; lra |]. intros h Hbad.
  apply Rle_trans with (1 := race D HD target h m eps eta eta_b Heta Hbound ltac:(lra)).
  pose proof (signal_range eta_b ltac:(lra)).
  unfold chernoff_size in Hm. fold (signal eta_b) in Hm. set (rate := 1 - eps * signal eta_b) in *.
  assert (0 < rate < 1) as Hrate by (unfold rate; nra).
  assert (ln rate < 0) by (rewrite <- ln_1; apply ln_increasing; lra).
  rewrite <- (exp_ln rate), exp_pow, <- (Ropp_involutive (INR m * _)) by lra.
  apply exp_le_share; [lra .. |]. apply div_le_mul in Hm; lra.
Qed.

Example theorem_2_chernoff_example :
  let m := round_up (chernoff_size (INR 2) (1 / 2) (1 / 10) (1 / 4)) in
  Pr (draws m (oracle (coin (1 / 2)) never (1 / 5)))
     (fun s => distance (coin (1 / 2)) (fewest s) never >= 1 / 2) <= 1 / 10.
Proof.
  apply (theorem_2_chernoff _ _ two_rules) with (eta_b := 1 / 4);
    [exact fair_coin | exact never_is_a_rule | exact fewest_minimizes | lra .. |].
  left. apply Rle_ge, round_up_ge.
Qed.

(* Estimates of exp and ln. Each follows from the sign of a derivative. *)

Lemma signed s r d : 0 <= s * d -> 0 <= r -> 0 <= s * r * d.
Proof. nra. Qed.

Lemma ratio a b : 0 <= a -> 0 < b -> 0 <= a / b.
Proof. intros A B; apply Rinv_0_lt_compat in B; unfold Rdiv; nra. Qed.

Lemma under_quotient a b c : 0 < c -> a * c <= b -> a <= b / c.
Proof.
  intros C H; apply (Rmult_le_reg_r c); auto; replace (b / c * c) with b; auto; field; lra.
Qed.

Lemma exp_turned a c : c <= exp (- a) -> exp a * c <= 1.
Proof.
  pose proof (exp_pos a); pose proof (exp_plus a (- a)) as E; rewrite Rplus_opp_r, exp_0 in E; nra.
Qed.

Lemma ln_pade a : a > 0 -> ln a <= (a - 1) * (a + 5) / (4 * a + 2).
Proof.
  intros; growing (fun x => (x - 1) * (x + 5) / (4 * x + 2) - ln x)
                  (fun x => (x - 1) * ((x - 1) * (x - 1) / (x * (2 * x + 1) * (2 * x + 1)))) 1 a.
  - apply signed; [nra|apply ratio; [apply Rle_0_sqr|repeat apply Rmult_lt_0_compat; lra]].
  - rewrite ln_1 in G; lra.
Qed.

Lemma ln_below_one a : a > 0 -> a <= 1 -> ln a <= 2 * (a - 1) / (a + 1).
Proof.
  intros; growing (fun x => 2 * (x - 1) / (x + 1) - ln x)
                  (fun x => - (1) * ((x - 1) * (x - 1) / (x * (x + 1) * (x + 1)))) 1 a.
  - apply signed; [nra|apply ratio; [apply Rle_0_sqr|repeat apply Rmult_lt_0_compat; lra]].
  - rewrite ln_1 in G; lra.
Qed.

Lemma ln_over_e a : a > 0 -> ln a <= a / exp 1.
Proof.
  intros P; pose proof (exp_tangent (ln a + - (1))) as T.
  rewrite exp_plus, exp_ln, exp_Ropp in T; lra.
Qed.

Lemma ln_by_root a : a > 0 -> ln a = 2 * ln (sqrt a).
Proof.
  intros P; pose proof (sqrt_lt_R0 a P); rewrite <- (sqrt_sqrt a), ln_mult at 1 by lra; lra.
Qed.

Lemma exp_quadratic a : 0 <= a * (exp a - 1 - a - a * a / 2).
Proof.
  assert (G : forall u v, u <= v -> exp u - u - u * u / 2 <= exp v - v - v * v / 2).
  { intros; growing (fun x => exp x - x - x * x / 2) (fun x => exp x - 1 - x) u v; auto.
    pose proof (exp_tangent x); nra. }
  pose proof (G 0 a); pose proof (G a 0); rewrite exp_0 in *; destruct (Rle_dec 0 a); nra.
Qed.

Lemma exp_cubic a : exp a >= 1 + a + a * a / 2 + a * a * a / 6.
Proof.
  growing (fun x => exp x - x - x * x / 2 - x * x * x / 6) (fun x => exp x - 1 - x - x * x / 2) 0 a.
  - pose proof (exp_quadratic x); destruct (Req_dec x 0) as [->|]; [rewrite exp_0; lra|].
    destruct (Rle_dec 0 x); set (y := exp x - 1 - x - x * x / 2) in *.
    + apply Rmult_le_pos; nra.
    + assert (y <= 0) by nra; nra.
  - rewrite exp_0 in G; lra.
Qed.

Lemma exp_pade a : 0 <= a * (2 + a - (2 - a) * exp a).
Proof.
  assert (G : forall u v, u <= v -> u - (2 - u) * exp u <= v - (2 - v) * exp v).
  { intros; growing (fun x => x - (2 - x) * exp x) (fun x => 1 - (1 - x) * exp x) u v; auto.
    pose proof (exp_turned x (1 - x) (exp_tangent (- x))); nra. }
  pose proof (G 0 a); pose proof (G a 0); rewrite exp_0 in *; destruct (Rle_dec 0 a); nra.
Qed.

(* A function through 0 whose slope is between -1 and 1 stays within its argument. *)
Lemma gentle f d a : f 0 = 0 -> (forall x, slope f x (d x) /\ -1 <= d x <= 1) ->
  Rabs (f a) <= Rabs a.
Proof.
  intros Z S; destruct (Req_dec 0 a) as [<-|N]; [rewrite Z; lra|].
  destruct (mean_value f 0 a N) as [x [_ E]]; try eapply slope_continuous, S.
  - intros x _; exists (d x); apply S.
  - destruct (S x) as [L B]; rewrite (proj2 (derivative L)), Z, !Rminus_0_r in E.
    rewrite E, Rabs_mult; pose proof (Rabs_pos a); pose proof (Rabs_le (d x) 1); nra.
Qed.

Lemma sin_is_small a : Rabs (sin a) <= Rabs a.
Proof. apply (gentle sin cos _ sin_0); split; [apply derivable_pt_lim_sin|apply COS_bound]. Qed.

(* Hoeffding's lemma, for a coin. *)
Lemma hoeffding p u : 0 <= p <= 1 -> ln (1 - p + p * exp u) <= p * u + u * u / 8.
Proof.
  intros P; assert (W : forall x, 0 < 1 - p + p * exp x).
  { intros x; pose proof (exp_pos x); destruct (Rle_dec (exp x) 1); nra. }
  pose (g := fun x => p + x / 4 - p * exp x / (1 - p + p * exp x)).
  assert (G : forall a b, a <= b -> g a <= g b).
  { intros a b L; apply grows; intros x _; specialize (W x).
    exists (1 * ((1 - p - p * exp x) * (1 - p - p * exp x) /
      (4 * ((1 - p + p * exp x) * (1 - p + p * exp x))))).
    split; [eapply slope_equal; [unfold g; differentiate|cbv beta; field; lra]|].
    apply signed; [lra|apply ratio; [apply Rle_0_sqr|nra]]. }
  assert (Z : g 0 = 0) by (unfold g; rewrite exp_0; field; lra).
  pose (F := fun x => p * x + x * x / 8 - ln (1 - p + p * exp x)).
  enough (E : F 0 <= F u).
  { unfold F in E; rewrite exp_0 in E; replace (1 - p + p * 1) with 1 in E by ring;
      rewrite ln_1 in E; lra. }
  apply grows; intros x X; specialize (W x); exists (g x); split.
  - eapply slope_equal; [unfold F; differentiate|unfold g; field; lra].
  - pose proof (G 0 x); pose proof (G x 0); destruct X; nra.
Qed.

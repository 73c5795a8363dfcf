(* Integers, powers, exp and ln. *)

Lemma floor_bounds x : floor x <= x < floor x + 1.
Proof. unfold floor; destruct (base_Int_part x); lra. Qed.

Lemma Int_part_is z x : IZR z <= x < IZR z + 1 -> Int_part x = z.
Proof.
  intros H; unfold Int_part; rewrite <- (tech_up x (z + 1)); rewrite ?plus_IZR; try lra; lia.
Qed.

Lemma Int_part_IZR z : Int_part (IZR z) = z.
Proof. apply Int_part_is; lra. Qed.

Lemma whole_IZR z : whole (IZR z).
Proof. unfold whole, floor; now rewrite Int_part_IZR. Qed.

Lemma whole_is x : whole x -> exists z, x = IZR z.
Proof. now exists (Int_part x). Qed.

(* Writes each whole variable as the image of an integer. *)
Ltac integers :=
  repeat match goal with
  | H : whole ?x |- _ => is_var x; let z := fresh "z" in destruct (whole_is x H) as [z ->]; clear H
  end.

Lemma whole_as {a b} : a = b -> whole b -> whole a.
Proof. now intros ->. Qed.

Lemma whole_plus {a b} : whole a -> whole b -> whole (a + b).
Proof. intros; integers; rewrite <- plus_IZR; apply whole_IZR. Qed.

Lemma whole_minus {a b} : whole a -> whole b -> whole (a - b).
Proof. intros; integers; rewrite <- minus_IZR; apply whole_IZR. Qed.

Lemma whole_times {a b} : whole a -> whole b -> whole (a * b).
Proof. intros; integers; rewrite <- mult_IZR; apply whole_IZR. Qed.

Lemma whole_opp {a} : whole a -> whole (- a).
Proof. intros; integers; rewrite <- opp_IZR; apply whole_IZR. Qed.

Lemma whole_abs {a} : whole a -> whole (Rabs a).
Proof. intros; integers; rewrite <- abs_IZR; apply whole_IZR. Qed.

Lemma whole_min {a b} : whole a -> whole b -> whole (Rmin a b).
Proof. now apply Rmin_case. Qed.

Lemma whole_max {a b} : whole a -> whole b -> whole (Rmax a b).
Proof. now apply Rmax_case. Qed.

Lemma whole_floor a : whole (floor a).
Proof. apply whole_IZR. Qed.

Lemma whole_ceil a : whole (ceil a).
Proof. apply whole_opp, whole_floor. Qed.

Lemma whole_INR n : whole (INR n).
Proof. rewrite INR_IZR_INZ; apply whole_IZR. Qed.

Lemma whole_natural n : whole n -> 0 <= n -> exists k, n = INR k.
Proof.
  intros W H; integers; exists (Z.to_nat z); rewrite INR_IZR_INZ, Z2Nat.id; auto using le_IZR.
Qed.

Lemma whole_gap a b : whole a -> whole b -> a < b -> a + 1 <= b.
Proof. intros A B H; integers; apply lt_IZR in H; rewrite <- plus_IZR; apply IZR_le; lia. Qed.

Lemma floor_at_least n x : whole n -> n <= x -> n <= floor x.
Proof.
  intros W H; apply Rnot_lt_le; intros L; apply whole_gap in L; auto using whole_floor.
  pose proof (floor_bounds x); lra.
Qed.

Lemma floor_at_most n x : whole n -> x < n + 1 -> floor x <= n.
Proof.
  intros W H; apply Rnot_lt_le; intros L; apply whole_gap in L; auto using whole_floor.
  pose proof (floor_bounds x); lra.
Qed.

Lemma floor_shifts a n : whole n -> floor (a + n) = floor a + n.
Proof.
  intros W; pose proof (floor_bounds a); pose proof (whole_plus (whole_floor a) W).
  apply Rle_antisym; [apply floor_at_most | apply floor_at_least]; auto; lra.
Qed.

(* Two pairs in the same order meet the same comparisons. *)
Lemma same_order op a b c d :
  (a < b -> c < d) -> (a = b -> c = d) -> (b < a -> d < c) -> compares op a b <-> compares op c d.
Proof. intros; destruct (Rtotal_order a b) as [|[|]], op; simpl; lra. Qed.

Lemma exp_order op a b : compares op a b <-> compares op (exp a) (exp b).
Proof. apply same_order; auto using exp_increasing; congruence. Qed.

Lemma exp_keeps op a b : compares op a b -> compares op (exp a) (exp b).
Proof. apply exp_order. Qed.

Lemma ln_meets op x c : x > 0 -> compares op x (exp c) -> compares op (ln x) c.
Proof. intros P H; apply exp_order; now rewrite exp_ln. Qed.

Lemma exp_tangent a : 1 + a <= exp a.
Proof. apply exp_ineq1_le. Qed.

Lemma power_of_positive a b : a > 0 -> a ^ b = exp (b * ln a).
Proof. intros; unfold power; destruct (Rlt_dec 0 a); lra. Qed.

Lemma power_of_zero b : b <> 0 -> 0 ^ b = 0.
Proof. intros; unfold power; destruct (Rlt_dec 0 0), (Req_EM_T b 0); lra. Qed.

Lemma power_of_negative a b : a < 0 -> a ^ b = alternating b * exp (b * ln (- a)).
Proof. intros; unfold power; destruct (Rlt_dec 0 a), (Rlt_dec a 0); lra. Qed.

Lemma alternating_IZR z : alternating (IZR z) = if Z.even z then 1 else -1.
Proof.
  unfold alternating; rewrite Int_part_IZR; destruct Req_EM_T as [|[]]; auto; apply whole_IZR.
Qed.

Lemma alternating_broken b : ~ whole b -> alternating b = 0.
Proof. unfold alternating; now destruct Req_EM_T. Qed.

Lemma power_0 a : a ^ 0 = 1.
Proof.
  unfold power; rewrite alternating_IZR, !Rmult_0_l, exp_0; simpl.
  destruct (Rlt_dec 0 a), (Rlt_dec a 0), (Req_EM_T 0 0); lra.
Qed.

Lemma power_next a k : whole k -> a <> 0 \/ 0 <= k -> a ^ (k + 1) = a * a ^ k.
Proof.
  intros W H; destruct (Rtotal_order a 0) as [N|[->|P]].
  - integers; rewrite !power_of_negative, Rmult_plus_distr_r, Rmult_1_l, exp_plus, exp_ln by lra.
    rewrite <- plus_IZR, !alternating_IZR, Z.even_add; destruct (Z.even z); simpl; ring.
  - rewrite power_of_zero; lra.
  - rewrite !power_of_positive, Rmult_plus_distr_r, Rmult_1_l, exp_plus, exp_ln by lra; ring.
Qed.

Lemma power_natural a n : a ^ INR n = pow a n.
Proof.
  induction n; [apply power_0|].
  rewrite S_INR, power_next, IHn; auto using whole_INR, pos_INR.
Qed.

Lemma power_1 a : a ^ 1 = a.
Proof. rewrite (power_natural a 1 : a ^ 1 = _); simpl; ring. Qed.

Lemma power_2 a : a ^ 2 = a * a.
Proof. replace 2 with (INR 2) by (simpl; lra); rewrite power_natural; simpl; ring. Qed.

Lemma power_3 a : a ^ 3 = a * a * a.
Proof. replace 3 with (INR 3) by (simpl; lra); rewrite power_natural; simpl; ring. Qed.

Lemma power_positive a b : a > 0 -> a ^ b > 0.
Proof. intros; rewrite power_of_positive; auto; apply exp_pos. Qed.

Lemma power_unsigned a b : a >= 0 -> a ^ b >= 0.
Proof.
  intros [P| ->]; [left; now apply power_positive|].
  destruct (Req_dec b 0) as [->|]; [rewrite power_0|rewrite power_of_zero]; lra.
Qed.

Lemma power_inverts a : a <> 0 -> a * a ^ (-1) = 1.
Proof.
  intros; rewrite <- power_next by auto using whole_IZR.
  replace (-1 + 1) with 0 by lra; apply power_0.
Qed.

Lemma power_inverse a : a ^ (-1) = / a.
Proof.
  destruct (Req_dec a 0) as [->|N]; [rewrite Rinv_0, power_of_zero; lra|].
  apply (Rmult_eq_reg_l a); auto; rewrite power_inverts; auto; now field.
Qed.

Lemma inverse_nonzero a : a <> 0 -> a ^ (-1) <> 0.
Proof. rewrite power_inverse; apply Rinv_neq_0_compat. Qed.

Lemma quotient a b : a / b = a * b ^ (-1).
Proof. now rewrite power_inverse. Qed.

Lemma power_opposite a k j : k + j = 0 -> a ^ k = (a ^ j) ^ (-1).
Proof.
  intros E; replace k with (- j) by lra; rewrite power_inverse.
  destruct (Rtotal_order a 0) as [N|[->|P]].
  - rewrite !power_of_negative, Rinv_mult, <- exp_Ropp by lra; f_equal; [|f_equal; ring].
    destruct (classic (whole j)) as [W|W].
    + integers; rewrite <- opp_IZR, !alternating_IZR, Z.even_opp; destruct (Z.even z); field.
    + rewrite !alternating_broken, Rinv_0; auto.
      intros V; apply whole_opp in V; now rewrite Ropp_involutive in V.
  - destruct (Req_dec j 0) as [->|]; [now rewrite Ropp_0, power_0, Rinv_1|].
    rewrite !power_of_zero, Rinv_0; lra.
  - rewrite !power_of_positive, <- exp_Ropp by lra; f_equal; ring.
Qed.

Lemma power_of_exp u k : exp u ^ k = exp (k * u).
Proof. now rewrite power_of_positive, ln_exp by apply exp_pos. Qed.

Lemma power_of_power a p q r : a >= 0 -> p * q = r -> (a ^ p) ^ q = a ^ r.
Proof.
  intros [P| ->] <-.
  - rewrite !(power_of_positive a), power_of_exp by auto; f_equal; ring.
  - destruct (Req_dec q 0) as [->|]; [now rewrite Rmult_0_r, !power_0|].
    destruct (Req_dec p 0) as [->|]; [|rewrite !power_of_zero; auto].
    now rewrite Rmult_0_l, power_0, power_of_positive, ln_1, Rmult_0_r, exp_0 by lra.
Qed.

Lemma sqrt_is_power a : sqrt a = a ^ 0.5.
Proof.
  destruct (Rtotal_order a 0) as [N|[->|P]].
  - rewrite sqrt_neg_0, power_of_negative, alternating_broken; try lra.
    intros W; apply (whole_gap 0) in W; auto using whole_IZR; lra.
  - rewrite sqrt_0, power_of_zero; lra.
  - rewrite power_of_positive, <- Rpower_sqrt by auto; unfold Rpower; f_equal; lra.
Qed.

Lemma power_rises a b p : a >= 0 -> p > 0 -> a < b -> a ^ p < b ^ p.
Proof.
  intros [A| ->] P H.
  - rewrite !power_of_positive by lra; apply exp_increasing, Rmult_lt_compat_l, ln_increasing; lra.
  - rewrite power_of_zero by lra; now apply power_positive.
Qed.

Lemma power_order op a b p :
  a >= 0 -> b >= 0 -> p > 0 -> compares op a b <-> compares op (a ^ p) (b ^ p).
Proof. intros; apply same_order; auto using power_rises; congruence. Qed.

Lemma power_reflects op a b p :
  a >= 0 -> b >= 0 -> p > 0 -> compares op (a ^ p) (b ^ p) -> compares op a b.
Proof. apply power_order. Qed.

Lemma power_turns op a b p :
  a > 0 -> b > 0 -> p < 0 -> compares op a b -> compares op (b ^ p) (a ^ p).
Proof.
  intros A B P; rewrite !power_of_positive, <- exp_order by auto.
  refine (proj1 (same_order op _ _ _ _ _ _ _)); intros H; try congruence.
  all: apply ln_increasing in H; nra.
Qed.

Lemma power_of_minus_one b : (-1) ^ b = alternating b.
Proof.
  rewrite power_of_negative by lra; replace (- -1) with 1 by lra.
  rewrite ln_1, Rmult_0_r, exp_0; ring.
Qed.

Lemma power_of_one b : 1 ^ b = 1.
Proof. now rewrite power_of_positive, ln_1, Rmult_0_r, exp_0 by lra. Qed.

Lemma power_scales c a b : c > 0 -> (c * a) ^ b = c ^ b * a ^ b.
Proof.
  intros C; rewrite (power_of_positive c) by auto; destruct (Rtotal_order a 0) as [N|[->|P]].
  - rewrite !power_of_negative, Ropp_mult_distr_r, ln_mult, Rmult_plus_distr_l, exp_plus by nra;
      ring.
  - rewrite Rmult_0_r; destruct (Req_dec b 0) as [->|]; [|rewrite power_of_zero; lra].
    rewrite Rmult_0_l, exp_0; ring.
  - now rewrite !power_of_positive, ln_mult, Rmult_plus_distr_l, exp_plus by nra.
Qed.

Lemma power_size a k : a < 0 -> - (- a) ^ k <= a ^ k <= (- a) ^ k.
Proof.
  intros; rewrite (power_of_negative a), (power_of_positive (- a)) by lra.
  pose proof (exp_pos (k * ln (- a))); unfold alternating.
  destruct (Req_EM_T _ _); [destruct (Z.even _)|]; lra.
Qed.

Lemma power_small a b : a >= -1 -> a <= 1 -> b >= 0 \/ a = -1 -> a ^ b >= -1 /\ a ^ b <= 1.
Proof.
  pose proof (power_of_one b); intros A B [[P| ->]| ->]; [|rewrite power_0; lra|].
  - pose proof (power_order AtMost a 1 b); pose proof (power_order AtMost (- a) 1 b).
    pose proof (power_size a b); pose proof (power_unsigned a b); simpl in *; lra.
  - pose proof (power_size (-1) b) as S; replace (- -1) with 1 in S; lra.
Qed.

Lemma log2_of_power x k : x = 2 ^ k -> log2 x = k.
Proof.
  intros ->; pose proof ln_lt_2; unfold log2; rewrite power_of_positive, ln_exp by lra; field; lra.
Qed.

Lemma whole_power n k : whole n -> whole k -> k >= 0 -> whole (n ^ k).
Proof.
  intros N K H; destruct (whole_natural k) as [j ->]; auto with real.
  rewrite power_natural; integers; rewrite pow_IZR; apply whole_IZR.
Qed.

(* exp takes a combination to a product, one term at a time. *)
Lemma exp_gathers u p v q : exp u = p -> exp v = q -> exp (u + v) = p * q.
Proof. intros <- <-; apply exp_plus. Qed.

Lemma exp_of_ln k a : a > 0 -> exp (k * ln a) = a ^ k.
Proof. symmetry; now apply power_of_positive. Qed.

Lemma max_meets op a b c : compares op a c -> compares op b c -> compares op (Rmax a b) c.
Proof. now apply Rmax_case. Qed.

Lemma min_meets op a b c : compares op a c -> compares op b c -> compares op (Rmin a b) c.
Proof. now apply Rmin_case. Qed.

Lemma abs_is_max a : Rabs a = Rmax a (- a).
Proof. unfold Rabs, Rmax; destruct Rcase_abs, Rle_dec; lra. Qed.

Lemma pi_above : 3 < PI.
Proof. pose proof PI2_3_2; lra. Qed.

(* Factorials and binomials. *)

Lemma from_zero (P : R -> Prop) :
  P 0 -> (forall n, whole n -> 0 <= n -> P n -> P (n + 1)) -> forall n, whole n -> 0 <= n -> P n.
Proof. intros; apply (upwards P 0); wholes. Qed.

Lemma factorial_natural n : factorial (INR n) = INR (fact n).
Proof.
  unfold factorial; destruct (Req_EM_T _ _) as [|[]]; [|apply whole_INR].
  destruct (Rle_dec _ _) as [|[]]; [|apply pos_INR]; now rewrite Int_part_INR, Nat2Z.id.
Qed.

Lemma factorial_0 : factorial 0 = 1.
Proof. exact (factorial_natural 0). Qed.

Lemma factorial_next n : whole n -> 0 <= n -> factorial (n + 1) = (n + 1) * factorial n.
Proof.
  intros N P; destruct (whole_natural n N P) as [k ->].
  now rewrite <- S_INR, !factorial_natural, <- mult_INR.
Qed.

Fixpoint product_to (n : nat) : Z :=
  match n with O => 1 | S rest => Z.of_nat n * product_to rest end.

Lemma factorial_is n z :
  Z.eqb (product_to n) z = true -> factorial (IZR (Z.of_nat n)) = IZR z.
Proof.
  intros E; apply Z.eqb_eq in E as <-; rewrite <- INR_IZR_INZ, factorial_natural, INR_IZR_INZ.
  f_equal; induction n; auto; cbn [product_to fact]; now rewrite Nat2Z.inj_mul, IHn.
Qed.

Lemma factorial_positive : forall n, whole n -> 0 <= n -> 1 <= factorial n.
Proof. apply from_zero; intros; rewrite ?factorial_0, ?factorial_next; auto; nra. Qed.

Lemma factorial_doubles : forall n, whole n -> 0 <= n -> 2 ^ n <= 2 * factorial n.
Proof.
  apply from_zero; [rewrite power_0, factorial_0; lra|]; intros n N P IH.
  rewrite power_next, factorial_next by auto; pose proof (factorial_positive n N P).
  destruct P as [P| <-]; [apply whole_gap in P; wholes; nra|rewrite power_0; lra].
Qed.

Lemma binomial_natural n k : binomial (INR n) (INR k) = INR (choose n k).
Proof.
  unfold binomial; do 2 (destruct (Req_EM_T _ _) as [|[]]; [|apply whole_INR]).
  do 2 (destruct (Rle_dec _ _) as [|[]]; [|apply pos_INR]); now rewrite !Int_part_INR, !Nat2Z.id.
Qed.

Lemma binomial_unsigned n k : 0 <= binomial n k.
Proof.
  unfold binomial; repeat destruct (Req_EM_T _ _); repeat destruct (Rle_dec _ _);
    try apply pos_INR; lra.
Qed.

Lemma binomial_negative n k : k < 0 -> binomial n k = 0.
Proof. unfold binomial; repeat destruct (Req_EM_T _ _); repeat destruct (Rle_dec _ _); lra. Qed.

Lemma binomial_none n : whole n -> 0 <= n -> binomial n 0 = 1.
Proof.
  intros N P; destruct (whole_natural n N P) as [k ->].
  rewrite (binomial_natural k 0 : binomial _ 0 = _); now destruct k.
Qed.

Lemma binomial_of_nothing k : whole k -> k <> 0 -> binomial 0 k = 0.
Proof.
  intros K N; destruct (Rlt_le_dec k 0) as [|P]; [now apply binomial_negative|].
  destruct (whole_natural k K P) as [[|j] ->]; [easy|exact (binomial_natural 0 (S j))].
Qed.

Lemma pascal n k : whole n -> 0 <= n -> whole k ->
  binomial (n + 1) k = binomial n (k - 1) + binomial n k.
Proof.
  intros N P K; destruct (Rlt_le_dec k 0) as [|Q]; [rewrite !binomial_negative; lra|].
  destruct (whole_natural k K Q) as [[|j] ->].
  - simpl; rewrite !binomial_none, binomial_negative; wholes; lra.
  - destruct (whole_natural n N P) as [i ->].
    replace (INR (S j) - 1) with (INR j) by (rewrite S_INR; ring).
    now rewrite <- S_INR, !binomial_natural, <- plus_INR.
Qed.

Lemma binomial_ratio : forall n, whole n -> 0 <= n ->
  forall k, whole k -> k * binomial n k = (n - k + 1) * binomial n (k - 1).
Proof.
  refine (from_zero _ _ _).
  - intros k K; destruct (Req_dec k 0) as [->|]; [rewrite (binomial_negative 0 (0 - 1)); lra|].
    rewrite (binomial_of_nothing k) by auto; destruct (Req_dec k 1) as [->|]; [lra|].
    rewrite binomial_of_nothing; wholes; lra.
  - intros n N P IH k K; rewrite !pascal by wholes.
    pose proof (IH k K); pose proof (IH (k - 1) ltac:(wholes)); lra.
Qed.

Lemma binomial_symmetric : forall n, whole n -> 0 <= n ->
  forall k, whole k -> binomial n k = binomial n (n - k).
Proof.
  refine (from_zero _ _ _).
  - intros k K; destruct (Req_dec k 0) as [->|]; [f_equal|rewrite !binomial_of_nothing; wholes];
      lra.
  - intros n N P IH k K; rewrite !pascal, (IH k), (IH (k - 1)), Rplus_comm by wholes.
    f_equal; f_equal; ring.
Qed.

Lemma binomial_beyond n k : whole n -> 0 <= n -> whole k -> n < k -> binomial n k = 0.
Proof. intros; rewrite binomial_symmetric by auto; apply binomial_negative; lra. Qed.

Lemma binomial_absorbs n k : whole n -> 0 <= n -> whole k ->
  (k + 1) * binomial (n + 1) (k + 1) = (n + 1) * binomial n k.
Proof.
  intros N P K; pose proof (binomial_ratio n N P (k + 1) ltac:(wholes)); rewrite pascal by wholes.
  replace (k + 1 - 1) with k in * by ring; lra.
Qed.

Lemma binomial_next n k : whole n -> 0 <= n -> whole k ->
  (k + 1) * binomial n (k + 1) = (n - k) * binomial n k.
Proof. intros; rewrite binomial_ratio by wholes; f_equal; [|f_equal]; ring. Qed.

Lemma binomial_factorials n k : whole n -> whole k -> 0 <= k <= n ->
  binomial n k * (factorial k * factorial (n - k)) = factorial n.
Proof.
  intros N K L; pattern k; apply (upwards _ 0); wholes; try lra.
  - rewrite binomial_none, factorial_0, Rminus_0_r; auto; lra.
  - intros j J A B <-; apply whole_gap in B; auto.
    replace (factorial (n - j)) with (factorial (n - (j + 1) + 1)) by (f_equal; ring).
    rewrite !factorial_next by (wholes; lra).
    transitivity ((j + 1) * binomial n (j + 1) * factorial j * factorial (n - (j + 1))); [ring|].
    rewrite binomial_next by (auto; lra); ring.
Qed.

Lemma binomial_quotient n k : whole n -> whole k -> 0 <= k -> k <= n ->
  binomial n k = factorial n / (factorial k * factorial (n - k)).
Proof.
  intros N K; intros; rewrite <- (binomial_factorials n k) by auto; field.
  pose proof (factorial_positive k K); pose proof (factorial_positive (n - k) ltac:(wholes)); lra.
Qed.

Lemma binomial_by_power n : whole n -> 0 <= n ->
  forall k, whole k -> 0 <= k -> binomial n k * factorial k <= n ^ k.
Proof.
  intros N P; apply from_zero; [rewrite binomial_none, factorial_0, power_0; auto; lra|].
  intros k K Q IH; rewrite factorial_next, power_next, <- Rmult_assoc, (Rmult_comm _ (k + 1))
    by auto.
  pose proof (binomial_unsigned n k); pose proof (factorial_positive k K Q).
  assert (0 <= binomial n k * factorial k) by nra; rewrite binomial_next by auto; nra.
Qed.

Lemma binomial_large n k : whole n -> whole k -> 1 <= k <= n -> (n / k) ^ k <= binomial n k.
Proof.
  intros N K L; set (r := n / k); assert (E : r * k = n) by (unfold r; field; lra).
  assert (1 <= r) by nra.
  enough (B : r ^ k <= binomial (n - k + k) k) by now replace (n - k + k) with n in B by ring.
  apply (upwards (fun j => r ^ j <= binomial (n - k + j) j) 0); wholes; try lra.
  - rewrite power_0, binomial_none; wholes; lra.
  - intros j J A B IH; apply whole_gap in B; auto; rewrite power_next, <- Rplus_assoc by auto.
    apply (Rmult_le_reg_l (j + 1)); [lra|];
      rewrite binomial_absorbs, <- Rmult_assoc by (wholes; lra).
    pose proof (power_positive r j); apply Rmult_le_compat; nra.
Qed.

Lemma binomial_positive n k : whole n -> whole k -> 0 <= k <= n -> 1 <= binomial n k.
Proof.
  intros N K L; pose proof (binomial_factorials n k N K L) as E.
  pose proof (factorial_positive n N ltac:(lra)); destruct (binomial_unsigned n k) as [P|Z].
  - apply whole_gap in P; auto using whole_IZR, whole_binomial; lra.
  - rewrite <- Z in E; lra.
Qed.

(* One term of the expansion of (x + y)^n. *)
Definition weight (x y n k : R) : R := binomial n k * x ^ k * y ^ (n - k).

Lemma weight_outside x y n k : whole n -> 0 <= n -> whole k -> k < 0 \/ n < k -> weight x y n k = 0.
Proof.
  unfold weight; intros N P K []; [rewrite binomial_negative|rewrite binomial_beyond]; auto; lra.
Qed.

Lemma weight_next x y n k : whole n -> 0 <= n -> whole k ->
  weight x y (n + 1) k = x * weight x y n (k - 1) + y * weight x y n k.
Proof.
  intros N P K; unfold weight; rewrite pascal, !Rmult_plus_distr_r by auto; f_equal.
  - destruct (Rlt_le_dec (k - 1) 0); [rewrite binomial_negative; lra|].
    replace (x ^ k) with (x ^ (k - 1 + 1)) by (f_equal; ring).
    replace (n + 1 - k) with (n - (k - 1)) by ring; rewrite power_next by wholes; ring.
  - destruct (Rlt_le_dec n k); [rewrite binomial_beyond; auto; lra|].
    replace (n + 1 - k) with (n - k + 1) by ring; rewrite power_next by (wholes; lra); ring.
Qed.

Lemma binomial_theorem x y : forall n, whole n -> 0 <= n -> forall j, whole j ->
  sum (fun k => binomial k j * weight x y n k) 0 n = weight x (x + y) n j.
Proof.
  refine (from_zero _ _ _).
  - intros j J; rewrite sum_one by wholes; unfold weight.
    destruct (Req_dec j 0) as [->|]; [|rewrite (binomial_of_nothing j) by auto; ring].
    rewrite binomial_none, Rminus_0_r, !power_0; wholes; lra.
  - intros n N P IH j J; rewrite weight_next, <- !IH by wholes.
    rewrite (sum_equal _ (fun k => x * (binomial k j * weight x y n (k - 1))
                                   + y * (binomial k j * weight x y n k)));
      [|wholes..|intros; rewrite weight_next by auto; ring].
    rewrite sum_plus, !sum_scales, sum_first, (sum_next _ 0 n) by (wholes; lra).
    rewrite (weight_outside x y n (0 - 1)), (weight_outside x y n (n + 1)) by (wholes; lra).
    rewrite (sum_shifts _ 1 (0 + 1)) by wholes.
    replace (0 + 1 - 1) with 0 by ring; replace (n + 1 - 1) with n by ring.
    rewrite (sum_equal _ (fun k => binomial k
      (j - 1) * weight x y n k + binomial k j * weight x y n k)).
    + rewrite sum_plus by wholes; ring.
    + wholes.
    + wholes.
    + intros; rewrite pascal by auto; replace (k + 1 - 1) with k by ring; ring.
Qed.

(* Chernoff's method. *)
Lemma binomial_tail x y s n i j : whole n -> whole i -> whole j -> 0 <= n ->
  x >= 0 -> y >= 0 -> 0 < s <= 1 -> s ^ j * sum (weight x y n) i j <= (s * x + y) ^ n.
Proof.
  intros N I J P X Y S.
  assert (U : forall z k, z >= 0 -> 0 <= weight z y n k).
  { intros; repeat apply Rmult_le_pos; auto using binomial_unsigned, Rge_le, power_unsigned. }
  apply Rle_trans with (sum (weight (s * x) y n) i j).
  - rewrite <- sum_scales by auto; apply (sum_keeps AtMost); simpl; auto with real; [easy|].
    intros k K _ L; replace (weight (s * x) y n k) with (s ^ k * weight x y n k).
    + apply Rmult_le_compat_r; auto; rewrite !power_of_positive by lra; apply (exp_keeps AtMost).
      pose proof (ln_tangent s); simpl; assert (ln s <= 0) by lra; nra.
    + unfold weight; rewrite power_scales by lra; ring.
  - apply Rle_trans with (sum (weight (s * x) y n) 0 n).
    + apply sum_part; wholes; intros; [apply U; nra|now apply weight_outside].
    + pose proof (binomial_theorem (s * x) y n N P 0 (whole_IZR 0)) as E; unfold weight at 2 in E.
      rewrite binomial_none, power_0, Rminus_0_r, !Rmult_1_l in E by auto; rewrite <- E.
      right; apply sum_equal; wholes; intros; rewrite binomial_none; auto; ring.
Qed.

Lemma binomials_tail s n i j : whole n -> whole i -> whole j -> 0 <= n -> 0 < s <= 1 ->
  s ^ j * sum (binomial n) i j <= (s + 1) ^ n.
Proof.
  intros; rewrite (sum_equal _ (weight 1 1 n)); auto.
  - rewrite <- (Rmult_1_r s) at 2; apply binomial_tail; auto; lra.
  - intros; unfold weight; rewrite !power_of_one; ring.
Qed.

Lemma sauer n i j : whole n -> whole i -> whole j -> 1 <= j <= n ->
  sum (binomial n) i j <= (exp 1 * n / j) ^ j.
Proof.
  intros N I J L; set (s := j / n); assert (E : s * n = j) by (unfold s; field; lra).
  assert (S : 0 < s <= 1) by nra; apply (Rmult_le_reg_l (s ^ j)); [now apply power_positive|].
  eapply Rle_trans; [apply binomials_tail; auto; lra|]; rewrite <- power_scales by lra.
  replace (s * _) with (exp 1) by (unfold s; field; lra).
  rewrite power_of_exp, power_of_positive by lra; apply (exp_keeps AtMost); simpl.
  pose proof (ln_tangent (s + 1) ltac:(lra)); nra.
Qed.

Lemma binomials_by_power n i j : whole n -> whole i -> whole j -> 0 <= n -> 0 <= j ->
  sum (binomial n) i j <= n ^ j + 1 /\ sum (binomial n) i j <= (n + 1) ^ j.
Proof.
  intros N I J P Q.
  assert (L : sum (binomial n) i j <= sum (binomial n) 0 j).
  { set (f := fun k => if Rle_dec k j then binomial n k else 0).
    rewrite !(sum_equal (binomial n) f); wholes;
      try (intros; unfold f; destruct (Rle_dec _ _); lra).
    apply sum_part; wholes; intros k; unfold f; destruct (Rle_dec _ _); try lra;
      [apply binomial_unsigned|].
    intros; apply binomial_negative; lra. }
  enough (B : sum (binomial n) 0 j <= n ^ j + 1 /\ sum (binomial n) 0 j <= (n + 1) ^ j) by lra.
  clear L; revert j J Q; apply from_zero; [rewrite sum_one, binomial_none, !power_0; wholes; lra|].
  intros j J Q [A B]; rewrite sum_next, !power_next by (wholes; lra).
  pose proof (binomial_by_power n N P j J Q); pose proof (factorial_positive j J Q).
  pose proof (binomial_unsigned n j); pose proof (binomial_unsigned n (j + 1)).
  pose proof (binomial_next n j N P J) as E; assert (C : binomial n j <= n ^ j) by nra.
  pose proof (power_unsigned n j ltac:(lra)); destruct Q as [Q| <-].
  - apply whole_gap in Q; wholes;
      pose proof (power_rises n (n + 1) j ltac:(lra) ltac:(lra) ltac:(lra)).
    destruct P as [P| <-]; [apply whole_gap in P; wholes|rewrite power_of_zero in *; nra].
    assert (binomial n (j + 1) <= (n - 1) * binomial n j) by nra.
    assert (binomial n (j + 1) <= (n - 1) * n ^ j) by nra; nra.
  - rewrite sum_one, binomial_none, !power_0 in *; wholes; lra.
Qed.

Lemma by_logarithms n : n > 0 -> (n / exp 1) ^ n = exp (n * ln n - n).
Proof.
  intros; unfold Rdiv; pose proof (exp_pos (- (1))).
  rewrite <- exp_Ropp, power_of_positive, ln_mult, ln_exp by nra; f_equal; ring.
Qed.

Lemma ln_factorial n : whole n -> 1 <= n -> 0 <= ln (factorial n) - (1 + n * ln n - n) <= ln n / 2.
Proof.
  intros N P; pattern n; apply (upwards _ 1); wholes.
  - rewrite (factorial_natural 1 : factorial 1 = 1), ln_1; lra.
  - intros k K L _ IH; pose proof (factorial_positive k K);
      rewrite factorial_next, ln_mult by (auto; lra).
    assert (0 < k / (k + 1) <= 1) as [A B]
      by (assert (k / (k + 1) * (k + 1) = k) by (field; lra); nra).
    assert (E : ln k = ln (k + 1) + ln (k / (k + 1)))
      by (rewrite <- ln_mult by lra; f_equal; field; lra).
    pose proof (ln_below_one _ A B) as U; pose proof (ln_tangent _ (Rinv_0_lt_compat _ A)) as T.
    rewrite ln_Rinv in T by auto; set (x := ln (k / (k + 1))) in *.
    assert (k * (/ (k / (k + 1)) - 1) = 1) by (field; lra).
    assert ((2 * k + 1) * (2 * (k / (k + 1) - 1) / (k / (k + 1) + 1)) = -2) by (field; lra).
    assert (k * - x <= 1) by nra; assert ((2 * k + 1) * x <= -2) by nra; rewrite E in IH; lra.
Qed.

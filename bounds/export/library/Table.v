(* The proofs of the kernel's lemmas. Each stands under the names of those that it proves, where
   "..." is any comparison. The statements are generated from the kernel's table. *)

(* exp keeps ... *)
Proof. intros a b; for_the_order ltac:(fun op => apply (exp_order op)). Qed.

(* exp reflects ... *)
Proof. intros a b; for_the_order ltac:(fun op => apply (exp_order op)). Qed.

(* a power keeps ... *)
(* a power reflects ... *)
Proof. intros a b p; intros; for_the_order ltac:(fun op => now apply (power_order op a b p)). Qed.

(* a negative power turns ... *)
Proof.
  intros a b p; intros.
  for_the_order ltac:(fun op => pose proof (power_turns op b a p) as T); simpl in T; lra.
Qed.

(* ln(a) <= a - 1 *)
Proof. exact ln_tangent. Qed.

(* ln(a) <= a/e *)
Proof. exact ln_over_e. Qed.

(* ln(a) <= (a - 1)*(a + 5)/(4*a + 2) *)
Proof. exact ln_pade. Qed.

(* ln(a) <= 2*(a - 1)/(a + 1) *)
Proof. intros; now apply ln_below_one. Qed.

(* ln(a) <= 2*sqrt(a) - 2 *)
Proof. intros a P; rewrite ln_by_root by auto; pose proof (ln_tangent _ (sqrt_lt_R0 a P)); lra. Qed.

(* ln(a) <= (a - 1)/sqrt(a) *)
Proof.
  intros a P; rewrite ln_by_root, <- (sqrt_sqrt a) at 1 by lra; rewrite sqrt_sqrt by lra.
  pose proof (sqrt_le_1_alt 1 a) as S; rewrite sqrt_1 in S; pose proof (sqrt_sqrt a) as E.
  set (s := sqrt a) in *; rewrite <- E by lra; assert (1 <= s) by lra; clear S E.
  growing (fun x => (x * x - 1) / x - 2 * ln x) (fun x => 1 * ((x - 1) * (x - 1) / (x * x))) 1 s.
  - apply signed; [lra|apply ratio; nra].
  - rewrite ln_1 in G; lra.
Qed.

(* ln(a) <= 2*sqrt(a)/e *)
Proof. intros a P; rewrite ln_by_root by auto; pose proof (ln_over_e _ (sqrt_lt_R0 a P)); lra. Qed.

(* ln(a) <= 3*(a^2 - 1)/(a^2 + 4*a + 1) *)
Proof.
  intros a; intros; rewrite power_2.
  growing (fun x => 3 * (x * x - 1) / (x * x + 4 * x + 1) - ln x)
          (fun x => - (1) * (((x - 1) * (x - 1)) * ((x - 1) * (x - 1))
                             / (x * (x * x + 4 * x + 1) * (x * x + 4 * x + 1)))) 1 a.
  - apply signed; [lra|apply ratio; [apply Rle_0_sqr|repeat apply Rmult_lt_0_compat; nra]].
  - rewrite ln_1 in G; lra.
Qed.

(* exp(a) >= 1 + a *)
Proof. intros; apply Rle_ge, exp_tangent. Qed.

(* exp(a) >= e*a *)
Proof.
  intros a; replace (exp a) with (exp (1 + (a - 1))) by (f_equal; ring); rewrite exp_plus.
  pose proof (exp_tangent (a - 1)); pose proof (exp_pos 1); nra.
Qed.

(* exp(a) >= 1 + a + a^2/2 *)
(* exp(a) <= 1 + a + a^2/2 *)
Proof.
  intros a [P| ->]; rewrite power_2; [pose proof (exp_quadratic a); nra|rewrite exp_0; lra].
Qed.

(* exp(a) >= 1 + a + a^2/2 + a^3/6 *)
Proof. intros; rewrite power_2, power_3; apply exp_cubic. Qed.

(* exp(a) >= (2 + a)/(2 - a) *)
Proof.
  intros a [P| ->]; [pose proof (exp_pade a)|rewrite exp_0; lra].
  enough (- exp a <= - (2 + a) / (2 - a)) by lra; apply under_quotient; nra.
Qed.

(* exp(a) <= 1/(1 - a) *)
Proof. intros; apply under_quotient, exp_turned, exp_tangent; lra. Qed.

(* exp(a) <= -1/(e*a) *)
Proof.
  intros a P; pose proof (exp_pos 1).
  replace (- (1 / (exp 1 * a))) with (1 / (exp 1 * - a)) by (field; lra).
  apply under_quotient, exp_turned; [nra|].
  replace (exp (- a)) with (exp (1 + (- a - 1))) by (f_equal; ring); rewrite exp_plus.
  pose proof (exp_tangent (- a - 1)); nra.
Qed.

(* exp(a) <= 1/(1 - a + a^2/2) *)
Proof.
  intros a P; rewrite power_2; apply under_quotient, exp_turned; [nra|].
  pose proof (exp_cubic (- a)); assert (0 <= a * a * - a) by (apply Rmult_le_pos; nra); lra.
Qed.

(* exp(a) <= (2 + a)/(2 - a) *)
Proof.
  intros a; intros; destruct (Req_dec a 0) as [->|]; [rewrite exp_0; lra|].
  pose proof (exp_pade a); assert (0 < a) by lra; apply under_quotient; nra.
Qed.

(* exp(a) <= 1 + a + a^2/(2 - 2*a/3) *)
Proof.
  intros a; intros; rewrite power_2.
  growing (fun x => 6 + 4 * x + x * x - (6 - 2 * x) * exp x)
          (fun x => 2 * (2 + x - (2 - x) * exp x)) 0 a.
  - destruct (Req_dec x 0) as [->|]; [rewrite exp_0; lra|].
    pose proof (exp_pade x); assert (0 < x) by lra; apply Rmult_le_pos; nra.
  - rewrite exp_0 in G; enough (exp a - 1 - a <= a * a / (2 - 2 * a / 3)) by lra.
    apply under_quotient; lra.
Qed.

(* exp(a) <= 1 + a + (e - 2)*a^2 *)
Proof.
  intros a A; rewrite power_2; pose proof (exp_cubic 1) as E;
    destruct (Rtotal_order a 0) as [|[->|P]].
  - pose proof (exp_quadratic a); assert (exp a <= 1 + a + a * a / 2) by nra; nra.
  - rewrite exp_0; lra.
  - growing (fun x => (exp x - 1 - x) / (x * x))
            (fun x => 1 * (x * (2 + x - (2 - x) * exp x) / (x * x * x * x))) a 1.
    + apply signed; [lra|apply ratio; [apply exp_pade|repeat apply Rmult_lt_0_compat; lra]].
    + replace (exp a) with (1 + a + (exp a - 1 - a) / (a * a) * (a * a)) by (field; lra).
      apply Rplus_le_compat_l, Rmult_le_compat_r; [nra|lra].
Qed.

(* exp is above its tangents *)
Proof.
  intros a b; replace (exp a) with (exp (b + (a - b))) by (f_equal; ring); rewrite exp_plus.
  pose proof (exp_tangent (a - b)); pose proof (exp_pos b); nra.
Qed.

(* exp is strictly above its tangents *)
Proof.
  intros a b N; apply (exp_order Unequal) in N; simpl in N.
  replace (exp a) with (exp (b + (a - b))) by (f_equal; ring); rewrite exp_plus.
  pose proof (exp_ineq1 (a - b) ltac:(lra)); pose proof (exp_pos b); nra.
Qed.

(* exp - 1 keeps signs *)
Proof.
  intros a b H; destruct (Rtotal_order b 0) as [B|[->|B]]; [|rewrite exp_0; lra|].
  - assert (0 <= a) by nra; apply exp_increasing in B; rewrite exp_0 in B; nra.
  - assert (a <= 0) by nra; apply exp_increasing in B; rewrite exp_0 in B; nra.
Qed.

(* ln undoes exp *)
Proof. intros a b <-; apply ln_exp. Qed.

(* a power of a positive number *)
Proof. exact power_of_positive. Qed.

(* a power of zero *)
Proof. intros; subst; apply power_of_zero; lra. Qed.

(* a power of a negative number *)
Proof.
  intros; replace (- (1)) with (-1) by lra; rewrite power_of_minus_one; now apply power_of_negative.
Qed.

(* signs repeat *)
Proof.
  intros b n N; replace (- (1)) with (-1) by lra; rewrite !power_of_minus_one.
  destruct (classic (whole b)) as [B|B].
  - integers; now rewrite <- mult_IZR, <- plus_IZR, !alternating_IZR, Z.add_comm, Z.even_add_mul_2.
  - rewrite !alternating_broken; auto; contradict B; replace b with (2 * n + b - 2 * n) by ring.
    auto using whole_minus, whole_times, whole_IZR.
Qed.

(* a sign's square *)
Proof.
  intros; integers; replace (- (1)) with (-1) by lra.
  rewrite power_2, power_of_minus_one, alternating_IZR; destruct (Z.even _); lra.
Qed.

(* a whole power *)
Proof. intros; now apply whole_power. Qed.

(* integers are apart *)
Proof. intros; now apply Rle_ge, whole_gap. Qed.

(* below a whole power *)
Proof.
  intros k K m M n N; intros; assert (L : n < m ^ k).
  { rewrite power_of_positive, <- (exp_ln n) by lra; now apply exp_increasing. }
  assert (0 <= ln n /\ 0 <= ln m) as [].
  { split; apply Rge_le, (ln_meets AtLeast); simpl; rewrite ?exp_0; lra. }
  apply whole_gap in L; auto; [|apply whole_power; auto; nra].
  apply (ln_meets AtMost); simpl; rewrite ?exp_of_ln; lra.
Qed.

(* above a whole power *)
Proof.
  intros k K m M n N; intros; assert (L : m ^ k < n).
  { rewrite power_of_positive, <- (exp_ln n) by lra; now apply exp_increasing. }
  apply whole_gap in L; auto using whole_power; pose proof (power_positive m k).
  apply (ln_meets AtLeast); simpl; rewrite ?exp_of_ln; lra.
Qed.

(* floor *)
Proof. exact floor_bounds. Qed.

(* ceil *)
Proof. intros a; unfold ceil; pose proof (floor_bounds (- a)); lra. Qed.

(* a floor shifts *)
Proof. exact floor_shifts. Qed.

(* a ceil shifts *)
Proof.
  intros; unfold ceil; rewrite Ropp_plus_distr, floor_shifts by (now apply whole_opp); ring.
Qed.

(* min *)
(* max *)
(* abs *)
(* min commutes *)
(* max commutes *)
(* max of opposites *)
(* min takes the first *)
(* min takes the second *)
(* max takes the first *)
(* max takes the second *)
(* abs takes the first *)
(* abs takes the second *)
Proof.
  intros; unfold Rmin, Rmax, Rabs; repeat destruct (Rle_dec _ _); try destruct (Rcase_abs _); lra.
Qed.

(* the mean value theorem from the right for ... *)
Proof.
  intros a b c f; intros; climbing 1 (fun x => a < x < b) (fun t => a + t) ((a + b) / 2).
  exists ((b - a) / 2); split; intros; lra.
Qed.

(* the mean value theorem from the left for ... *)
Proof.
  intros a b c f; intros; climbing (-1) (fun x => b < x < a) (fun t => a - t) ((a + b) / 2).
  exists ((a - b) / 2); split; intros; lra.
Qed.

(* the mean value theorem from minus infinity for ... *)
Proof.
  intros b c f; intros; climbing 1 (fun x => x < b) (fun t => - (1 / t)) (b - 1).
  apply (eventually_both _ (eventually_large (1 - b)) (eventually_large (1 - b))); intros; lra.
Qed.

(* the mean value theorem from infinity for ... *)
Proof.
  intros b c f; intros; climbing (-1) (fun x => b < x) (fun t => 1 / t) (b + 1).
  apply (eventually_both _ (eventually_large (b + 1)) (eventually_large (b + 1))); intros; lra.
Qed.

(* continuity from the right *)
(* continuity from the left *)
Proof.
  intros a f; apply (approaches_inside f), approaches_is; intros r P; exists r; split; intros; lra.
Qed.

(* the limit of a sum *)
Proof. intros a b f g; intros; now apply (limit_plus f g). Qed.

(* the limit of a product *)
Proof. intros a b f g; intros; now apply (limit_mul f g). Qed.

(* the limit of a min *)
Proof.
  intros a b f g; rewrite !approaches_is; intros F G r P; apply (eventually_both _ (F r P) (G r P)).
  intros; unfold Rmin; repeat destruct (Rle_dec _ _); lra.
Qed.

(* a constant's limit *)
Proof. exact approaches_constant. Qed.

(* a limit inside a continuous term *)
Proof. intros a f g; intros; now apply (approaches_inside f g). Qed.

(* a limit of equal terms *)
Proof.
  intros a c f g h; intros.
  assert (F : approaches f c) by assumption; assert (L : approaches h a) by assumption.
  assert (E : forall t, t > 0 -> h t > 0 -> f t = g t) by assumption.
  rewrite approaches_is in F, L |- *; intros r P.
  apply (eventually_both _ (F r P) (L a ltac:(assumption))); intros; rewrite <- E; lra.
Qed.

(* a logarithm is unbounded *)
Proof.
  intros q Q; assert (V : approaches (fun t => exp 0 * ln t ^ q) 0).
  { apply (vanishes (fun _ => 0)); intros M; exists (exp (M / q)); intros t _ U.
    apply ln_increasing in U; [rewrite ln_exp in U|apply exp_pos].
    replace M with (q * (M / q)) by (field; lra); nra. }
  rewrite approaches_is in *; intros r P; apply (eventually_both _ (V r P) (V r P)).
  rewrite exp_0; intros; lra.
Qed.

(* a power beats logarithms *)
Proof.
  intros p q P; apply (vanishes (fun t => p * ln t)); intros M.
  destruct (ln_is_slow q (p / 2)) as [K S]; [lra|]; set (u := 2 * (K - M) / p).
  assert (p * u = 2 * (K - M)) by (unfold u; field; lra).
  exists (Rmax 1 u); intros t _ U; apply Rmax_Rlt in U as []; specialize (S (- ln t) ltac:(lra));
    nra.
Qed.

(* an exponential beats powers *)
Proof.
  intros c p q r; intros; apply (vanishes (fun t => c * t ^ r + p * ln t)); intros M.
  destruct (ln_is_slow q 1) as [K S]; [lra|].
  destruct (ln_is_slow ((p - 2) / r) (- c)) as [L T]; [lra|].
  exists (Rmax 1 (K + L - M)); intros t P U; apply Rmax_Rlt in U as [].
  rewrite power_of_positive by auto; specialize (S (- ln t) ltac:(lra)).
  pose proof (exp_tangent (r * ln t)); specialize (T (exp (r * ln t)) ltac:(nra)).
  rewrite ln_exp in T; replace ((p - 2) / r * (r * ln t)) with ((p - 2) * ln t) in T
    by (field; lra).
  lra.
Qed.

(* concavity *)
Proof.
  intros a b c f g p q; intros.
  assert (D : forall x, a < x -> x < b ->
    differentiable f x /\ diff f x = g x /\ differentiable g x /\ diff g x <= 0) by assumption.
  assert (G : forall u v, a < u <= v -> v < b -> g v <= g u).
  { intros u v ? ?; apply grows; intros x ?; destruct (D x) as (_ & _ & [l S] & N); try lra.
    exists l; rewrite (proj2 (derivative S)) in N; split; auto; nra. }
  assert (C : continuous f c) by (destruct (D c) as [[l S] _]; auto; exact (slope_continuous S)).
  assert (F : forall x, a < x < b -> differentiable f x /\ diff f x = g x).
  { intros x []; now destruct (D x) as (? & ? & _). }
  pose proof (Rmin_l p q); pose proof (Rmin_r p q); destruct (Rle_dec 0 (g c)).
  - enough (f c >= p) by lra.
    apply (climbs AtLeast 1 (fun x => a < x < c) (fun t => a + t) f c p ((a + c) / 2));
      auto; unfold between; try (intros; lra); [exists ((c - a) / 2); split; intros; lra|].
    intros x ?; destruct (F x); [lra|]; specialize (G x c); split; auto; simpl; lra.
  - enough (f c >= q) by lra.
    apply (climbs AtLeast (-1) (fun x => c < x < b) (fun t => b - t) f c q ((b + c) / 2));
      auto; unfold between; try (intros; lra); [exists ((b - c) / 2); split; intros; lra|].
    intros x ?; destruct (F x); [lra|]; specialize (G c x); split; auto; simpl; lra.
Qed.

(* induction *)
Proof. intros P m M n N; intros; apply (upwards P m); auto. Qed.

(* an empty sum *)
Proof. intros; now apply sum_empty. Qed.

(* a sum of one term *)
Proof. intros; subst; now apply sum_one. Qed.

(* a sum's first term *)
Proof. intros; now apply sum_first. Qed.

(* a sum's last term *)
Proof.
  intros f m M n N L; pose proof (sum_next f m (n - 1)) as E.
  replace (n - 1 + 1) with n in E by lra; apply E; wholes.
Qed.

(* a sum splits *)
Proof. intros; now apply sum_splits. Qed.

(* a sum shifts *)
Proof. intros; now apply sum_shifts. Qed.

(* a sum reverses *)
Proof.
  intros f j J m M n N; lengthen m n; [rewrite !sum_empty; wholes; lra|].
  rewrite sum_next, (sum_first _ (j - (n + 1))), IH, Rplus_comm by (wholes; lra).
  f_equal; f_equal; ring.
Qed.

(* sums add *)
Proof. intros; now apply sum_plus. Qed.

(* a sum scales *)
Proof. intros; now apply sum_scales. Qed.

(* a constant sum *)
Proof. intros c; intros; rewrite (sum_telescopes (fun k => k * c)); auto; intros; ring. Qed.

(* a sum telescopes *)
Proof. intros f; intros; now apply (sum_telescopes f). Qed.

(* sums swap *)
Proof.
  intros f i I j J m M n N; lengthen m n.
  - rewrite sum_empty, <- (sum_zero i j) by auto; apply sum_equal; auto.
    intros; now rewrite sum_empty.
  - rewrite sum_next, IH, <- sum_plus by auto; apply sum_equal; auto; intros; now rewrite sum_next.
Qed.

(* sums over a triangle swap *)
Proof.
  intros f m M n N; lengthen m n; [now rewrite !sum_empty|].
  rewrite !(sum_next _ m n), IH, sum_one, <- Rplus_assoc, <- sum_plus by wholes; f_equal.
  apply sum_equal; auto; intros; rewrite sum_next; auto; lra.
Qed.

(* a sum keeps ... *)
Proof.
  intros; for_the_order ltac:(fun op => apply (sum_keeps op)); simpl; auto; try discriminate; lra.
Qed.

(* a quotient is a product *)
(* products add on the left *)
(* products add on the right *)
(* products scale on the left *)
(* products scale on the right *)
(* products associate *)
Proof. intros; unfold Rdiv; ring. Qed.

(* reciprocals multiply *)
Proof. intros; unfold Rdiv; rewrite Rinv_mult; ring. Qed.

(* factorial *)
Proof.
  intros a; intros; unfold factorial; destruct (Req_EM_T _ _); [|easy].
  destruct (Rle_dec _ _); [|lra]; destruct (whole_natural a) as [k ->]; auto.
  rewrite Int_part_INR, Nat2Z.id; split; apply Rle_ge; [apply (le_INR 1), lt_O_fact|apply le_INR].
  destruct k; [lia|]; pose proof (lt_O_fact k); simpl; nia.
Qed.

(* sin *)
Proof. intros a; pose proof (SIN_bound a); pose proof (sin_is_small a); lra. Qed.

(* cos *)
Proof.
  intros a; pose proof (COS_bound a); pose proof (cos_2a_sin (a / 2)) as E.
  replace (2 * (a / 2)) with a in E by field.
  pose proof (Rsqr_le_abs_1 _ _ (sin_is_small (a / 2))); rewrite power_2; unfold Rsqr in *; lra.
Qed.

(* arcsin *)
(* arccos *)
Proof.
  intros a; intros; unfold arcsin, arccos; pose proof (asin_bound a); pose proof (acos_bound a).
  destruct (Rle_dec _ _); lra.
Qed.

(* arctan *)
Proof.
  intros a; pose proof (atan_bound a); enough (Rabs (atan a) <= Rabs a) by lra.
  apply (gentle atan (fun x => / (1 + pow x 2)) _ atan_0); split; [apply derivable_pt_lim_atan|].
  pose proof (under_quotient (-1) 1 (1 + pow x 2));
    pose proof (under_quotient (-1) (-1) (1 + pow x 2)).
  pose proof (pow2_ge_0 x); lra.
Qed.

(* a power's last factor *)
Proof. intros; rewrite <- power_next by (wholes; lra); f_equal; ring. Qed.

(* a factorial's last factor *)
Proof.
  intros n; intros; pose proof (factorial_next (n - 1)) as E.
  replace (n - 1 + 1) with n in E by ring; apply E; wholes; lra.
Qed.

(* a binomial out of range *)
Proof. intros; now apply binomial_negative. Qed.

(* a binomial of none *)
Proof. intros; subst; apply binomial_none; auto; lra. Qed.

(* a binomial is symmetric *)
Proof. intros; apply binomial_symmetric; auto; lra. Qed.

(* one fewer is chosen *)
Proof.
  intros k K n N; intros; apply (Rmult_eq_reg_l k); [|lra].
  rewrite binomial_ratio by (auto; lra); field; lra.
Qed.

(* one more is chosen *)
Proof.
  intros k K n N; intros; apply (Rmult_eq_reg_l (n + 1)); [|lra].
  rewrite <- binomial_absorbs by (auto; lra); field; lra.
Qed.

(* one more is left *)
Proof.
  intros k K n N; intros; apply (Rmult_eq_reg_l (n + 1)); [|lra].
  rewrite <- binomial_absorbs, binomial_next by (wholes; lra); field; lra.
Qed.

(* a binomial by factorials *)
Proof. intros; now apply binomial_quotient. Qed.

(* the binomial theorem *)
Proof.
  intros j J n N x y; intros; fold (weight x (x + y) n j);
    rewrite <- binomial_theorem by (auto; lra).
  apply sum_equal; wholes; intros; unfold weight; ring.
Qed.

(* binomial(n, k) <= 2^n *)
Proof.
  intros k K n N; intros; pose proof (binomials_tail 1 n k k N K K) as T.
  rewrite power_of_one, sum_one in T by auto; replace (1 + 1) with 2 in T; lra.
Qed.

(* binomial(n, k) <= n^k *)
(* binomial(n, k) <= n^k/factorial(k) *)
Proof.
  intros k K n N; intros; pose proof (binomial_by_power n N ltac:(lra) k K ltac:(lra)).
  pose proof (factorial_positive k K ltac:(lra)); pose proof (binomial_unsigned n k).
  try apply under_quotient; nra.
Qed.

(* binomial(n, k) <= n^k/2^(k - 1) *)
Proof.
  intros k K n N; intros; pose proof (binomial_by_power n N ltac:(lra) k K ltac:(lra)).
  pose proof (factorial_doubles k K ltac:(lra)); pose proof (binomial_unsigned n k).
  pose proof (power_next 2 (k - 1) ltac:(wholes) ltac:(lra)) as E;
    replace (k - 1 + 1) with k in E by ring.
  apply under_quotient; [apply power_positive; lra|nra].
Qed.

(* binomial(n, k) <= (e*n/k)^k *)
Proof.
  intros k K n N; intros; destruct (Rlt_le_dec n k);
    [|rewrite <- (sum_one (binomial n)); auto using sauer with real].
  rewrite binomial_beyond by (auto; lra); pose proof (exp_pos 1).
  apply Rge_le, power_unsigned, Rle_ge, ratio; nra.
Qed.

(* binomial(n, k) <= (n/k)^k*(n/(n - k))^(n - k) *)
Proof.
  intros k K n N; intros; assert (A : 0 < k / n) by (apply Rdiv_lt_0_compat; lra).
  assert (B : 0 < (n - k) / n) by (apply Rdiv_lt_0_compat; lra).
  pose proof (binomial_tail (k / n) ((n - k) / n) 1 n k k N K K) as T.
  replace (1 * (k / n) + (n - k) / n) with 1 in T by (field; lra).
  rewrite !power_of_one, sum_one in T by auto; unfold weight in T.
  apply (Rmult_le_reg_l ((k / n) ^ k * ((n - k) / n) ^ (n - k))).
  - now apply Rmult_lt_0_compat; apply power_positive.
  - rewrite <- (Rmult_assoc _ ((n / k) ^ k)), (Rmult_comm _ ((n / k) ^ k)), <- Rmult_assoc.
    rewrite (Rmult_comm ((n / k) ^ k)), <- power_scales, (Rmult_assoc (_ ^ _) _ (_ ^ _)),
      <- power_scales by auto.
    replace (k / n * (n / k)) with 1 by (field; lra).
    replace ((n - k) / n * (n / (n - k))) with 1 by (field; lra); rewrite !power_of_one; lra.
Qed.

(* binomial(n, k) >= 0 *)
Proof. intros; apply Rle_ge, binomial_unsigned. Qed.

(* binomial(n, k) >= 1 *)
Proof. intros; now apply Rle_ge, binomial_positive. Qed.

(* binomial(n, k) >= n *)
Proof.
  intros k K n N; intros; apply Rle_ge; assert (L : k + 1 <= n) by now apply whole_gap.
  pattern n; apply (upwards _ (k + 1)); wholes.
  - rewrite binomial_symmetric by (wholes; lra); replace (k + 1 - k) with (0 + 1) by ring.
    pose proof (binomial_next (k + 1) 0 ltac:(wholes) ltac:(lra) ltac:(wholes)) as E.
    rewrite binomial_none in E; wholes; lra.
  - intros j J; intros; rewrite pascal by (auto; lra).
    pose proof (binomial_positive j (k - 1) J ltac:(wholes)); lra.
Qed.

(* binomial(n, k) >= (n/k)^k *)
Proof. intros; now apply Rle_ge, binomial_large. Qed.

(* binomial(n, k) >= 2^n/sqrt(2*n) *)
Proof.
  intros k K n N; intros; subst n; pose proof (sqrt_lt_R0 (2 * (2 * k)) ltac:(lra)).
  assert (S : 2 ^ (k + k) * 2 ^ (k + k) <= 4 * k * (binomial (k + k) k * binomial (k + k) k)).
  { pattern k; apply (upwards _ 1); wholes; try lra.
    - pose proof (binomial_absorbs 1 0) as A;
        rewrite binomial_none, Rplus_0_l in A by (wholes; lra).
      replace (binomial (1 + 1) 1) with 2
        by (specialize (A ltac:(wholes) ltac:(lra) ltac:(wholes)); lra).
      rewrite power_next, power_1; wholes; lra.
    - intros j J L _ IH; replace (j + 1 + (j + 1)) with (j + j + 1 + 1) by ring.
      pose proof (binomial_absorbs (j + j + 1) j ltac:(wholes) ltac:(lra) J) as A.
      pose proof (binomial_absorbs (j + j) j ltac:(wholes) ltac:(lra) J) as B.
      rewrite binomial_next in B by (wholes; lra); rewrite !power_next by (wholes; lra).
      set (b := binomial (j + j) j) in *; set (c := binomial (j + j + 1 + 1) (j + 1)) in *.
      replace c with (2 * (2 * j + 1) * b / (j + 1))
        by (apply (Rmult_eq_reg_l (j + 1)); [field_simplify|]; lra).
      replace (4 * (j + 1) * _) with (64 * j * (b * b) + 16 * (b * b / (j + 1))) by (field; lra).
      pose proof (ratio (b * b) (j + 1) (Rle_0_sqr b)); lra. }
  replace (k + k) with (2 * k) in S by ring.
  enough (- binomial (2 * k) k <= - (2 ^ (2 * k)) / sqrt (2 * (2 * k))) by lra.
  apply under_quotient; auto; pose proof (binomial_unsigned (2 * k) k).
  enough (2 ^ (2 * k) <= binomial (2 * k) k * sqrt (2 * (2 * k))) by lra.
  apply Rsqr_incr_0_var; [rewrite Rsqr_mult, Rsqr_sqrt; unfold Rsqr; lra|nra].
Qed.

(* factorial(n) <= n^n *)
Proof.
  intros n N P; pose proof (binomial_by_power n N ltac:(lra) n N ltac:(lra)).
  pose proof (binomial_positive n n N N ltac:(lra));
    pose proof (factorial_positive n N ltac:(lra)); nra.
Qed.

(* factorial(n) >= 2^(n - 1) *)
Proof.
  intros n N P; pose proof (factorial_doubles n N);
    pose proof (power_next 2 (n - 1) ltac:(wholes)) as E.
  replace (n - 1 + 1) with n in E by ring; lra.
Qed.

(* Sauer's bound (e*n/d)^d on a sum of binomials *)
Proof. intros; now apply sauer. Qed.

(* the area under a monotone term *)
Proof.
  intros a c f g phi H; change (fun y => f y) with f in H; change (fun y => phi y) with phi in H.
  assert (S : forall x, a <= x <= a + 1 -> slope phi x (f x) /\ slope f x (g x) /\ c * g x >= 0).
  { intros x []; destruct (H x) as (? & ? & ? & ? & ?); auto using slope_is. }
  destruct (area c phi f a (a + 1)) as [x [X ->]]; [lra|apply S|].
  replace (a + 1 - a) with 1 by ring; rewrite Rmult_1_r.
  split; apply (scaled_grows c f g); try lra; intros; apply S; lra.
Qed.

(* the area under a convex term *)
Proof.
  intros a c f g h phi H; change (fun y => f y) with f in H; change (fun y => g y) with g in H.
  change (fun y => phi y) with phi in H.
  assert (S : forall x, a <= x <= a + 1 ->
    slope phi x (f x) /\ slope f x (g x) /\ slope g x (h x) /\ c * h x >= 0).
  { intros x []; destruct (H x) as (? & ? & ? & ? & ? & ? & ?); auto 7 using slope_is. }
  assert (T : forall u v, a <= u <= a + 1 -> a <= v <= a + 1 ->
    c * g u * (v - u) <= c * f v - c * f u).
  { intros u v U V; destruct (Rtotal_order u v) as [L|[->|L]]; [|lra|].
    - destruct (area c f g u v L) as [x [X E]]; [intros; apply S; lra|].
      assert (c * g u <= c * g x) by (apply (scaled_grows c g h); try lra; intros; apply S; lra);
        nra.
    - destruct (area c f g v u L) as [x [X E]]; [intros; apply S; lra|].
      assert (c * g x <= c * g u) by (apply (scaled_grows c g h); try lra; intros; apply S; lra);
        nra. }
  set (m := a + 1 / 2); split.
  - pose (F := fun x => c * phi x - c * f m * x - c * g m * ((x - m) * (x - m)) / 2).
    enough (G : F a <= F (a + 1)) by (unfold F, m in *; lra).
    apply grows; intros x X; exists (c * f x - c * f m - c * g m * (x - m)); split.
    + eapply slope_equal; [unfold F; differentiate; apply S; lra|cbv beta; field].
    + specialize (T m x); unfold m in *; lra.
  - pose (F := fun x => (x - a) * (c * f a + c * f x) / 2 - c * phi x).
    enough (G : F a <= F (a + 1)) by (unfold F in *; lra).
    apply grows; intros x X; exists ((c * f a - c * f x - c * g x * (a - x)) / 2); split.
    + eapply slope_equal; [unfold F; differentiate; apply S; lra|cbv beta; field].
    + specialize (T x a); lra.
Qed.

(* the size of a power *)
Proof.
  intros a b x; intros; assert (A : - b <= a <= b)
    by (unfold Rabs in *; destruct (Rcase_abs a); lra).
  assert (E : b * (a / b) = a) by (field; lra); rewrite <- E, power_scales by auto.
  pose proof (power_positive b x ltac:(auto)); destruct (power_small (a / b) x); auto; nra.
Qed.

(* the order of t *)
Proof.
  split.
  - apply (approaches_as _ _ (approaches_constant 1)); auto; intros.
    rewrite exp_Ropp, exp_ln by (apply Rdiv_lt_0_compat; lra); field; lra.
  - apply (exp_vanishes (fun t => - (1 / t))); intros M.
    apply (eventually_if _ (eventually_large (- M))); intros; lra.
Qed.

(* the order of a growing term *)
Proof.
  intros f H; apply (approaches_soon _ _ (approaches_constant 1) (unbounded H 0)); auto.
  intros; rewrite exp_ln by auto; field; lra.
Qed.

(* a logarithm grows *)
Proof.
  intros f H; apply (exp_vanishes (fun t => - ln (f t))); intros M.
  apply (eventually_if _ (unbounded H (exp (- M)))); intros t _ L.
  apply ln_increasing in L; [rewrite ln_exp in L; lra|apply exp_pos].
Qed.

(* a logarithm grows slowly *)
Proof.
  intros f H; apply (exp_vanishes (fun t => ln (f t) - f t)); intros M.
  destruct (ln_is_slow 1 0.5) as [K S]; [lra|].
  apply (eventually_both _ (unbounded H 1) (unbounded H (2 * (K - M)))); intros t.
  specialize (S (f t)); lra.
Qed.

(* the order of a limit *)
Proof. intros a f H; apply (approaches_as _ _ H); exponents. Qed.

(* a limit by its order *)
Proof.
  intros a b f phi; intros; limit F (fun t => f t / exp (phi t)); limit G (fun t => exp (phi t)).
  apply (approaches_as _ _ (approaches_times F G)); exponents.
Qed.

(* another scale *)
Proof.
  intros a b f phi psi; intros; limit F (fun t => f t / exp (phi t)).
  limit G (fun t => exp (phi t - psi t)); apply (approaches_as _ _ (approaches_times F G));
    exponents.
Qed.

(* the order of f + g *)
(* the order of f - g *)
Proof.
  intros a b f g phi; intros; limit F (fun t => f t / exp (phi t));
    limit G (fun t => g t / exp (phi t)).
  pose proof (approaches_times (approaches_constant (-1)) G) as O.
  solve [ apply (approaches_as _ _ (approaches_plus F G)); exponents
        | apply (approaches_as _ _ (approaches_plus F O)); exponents ].
Qed.

(* the order of f * g *)
Proof.
  intros a b f g phi psi; intros; limit F (fun t => f t / exp (phi t)).
  limit G (fun t => g t / exp (psi t)); apply (approaches_as _ _ (approaches_times F G)); exponents.
Qed.

(* the order of f / g *)
Proof.
  intros a b f g phi psi; intros; limit F (fun t => f t / exp (phi t)).
  limit G (fun t => g t / exp (psi t)); apply limit_inv in G; auto.
  apply (approaches_as _ _ (approaches_times F G)); auto; intros t _.
  unfold Rdiv; rewrite Rinv_mult; generalize (/ g t); exponents.
Qed.

(* the order of a size *)
Proof.
  intros a f phi F; apply (approaches_as _ _ (approaches_inside Rabs _ _ F (Rcontinuity_abs _)));
    auto.
  intros; unfold Rdiv; rewrite Rabs_mult, (Rabs_pos_eq (/ _)); auto using exp_pos with real.
Qed.

(* the order of a power *)
Proof.
  intros a f p phi; intros; limit F (fun t => f t / exp (phi t)).
  assert (C : continuous (fun y => y ^ p) a).
  { apply (continuous_power p (continuous_variable a)); intuition lra. }
  apply (approaches_as _ _ (approaches_inside _ _ _ F C)); auto; intros t _.
  replace (f t) with (exp (phi t) * (f t / exp (phi t))) at 1 by exponents.
  rewrite power_scales, power_of_exp by apply exp_pos; field; apply Rgt_not_eq, exp_pos.
Qed.

(* the order of exp *)
Proof. intros; apply (approaches_as _ _ (approaches_constant 1)); exponents. Qed.

(* the order of ln *)
Proof.
  intros a b f phi psi; intros; limit F (fun t => f t / exp (phi t)); assert (A : a > 0) by auto.
  limit G (fun t => phi t / exp (psi t)); limit V (fun t => exp (- psi t)).
  pose proof (approaches_inside _ _ _ F (continuous_ln (continuous_variable a) A)) as L.
  apply (approaches_soon _ _ (approaches_plus (approaches_times L V) G) (soon_positive F A));
    [ring|].
  intros t _ P; replace (f t) with (exp (phi t) * (f t / exp (phi t))) at 1 by exponents.
  rewrite ln_mult, ln_exp by auto using exp_pos; exponents.
Qed.

(* exp vanishes *)
Proof.
  intros a f phi; intros; limit F (fun t => f t / exp (phi t)); limit V (fun t => exp (- phi t)).
  apply (exp_vanishes f); intros M; rewrite approaches_is in F.
  apply (eventually_both _ (F (- a / 2) ltac:(lra)) (unbounded V (2 * M / a))); intros t _ Q L.
  replace (f t) with (exp (phi t) * (f t / exp (phi t))) by exponents.
  replace M with (2 * M / a * (a / 2)) by (field; lra).
  pose proof (exp_pos (phi t)); pose proof (exp_tangent (phi t)); nra.
Qed.

(* a squeeze *)
Proof.
  intros a b d f g h phi psi; intros; subst b; limit G (fun t => g t / exp (phi t)); limit L h.
  limit U (fun t => psi t / exp (phi t)); apply soon_positive in L; auto.
  assert (S : forall t, t > 0 -> h t > 0 -> g t <= f t <= psi t) by assumption.
  rewrite approaches_is in G, U |- *; intros r P.
  refine (eventually_both _ (eventually_both _ (G r P) (U r P) (fun t _ A B => conj A B)) L _).
  intros t T [] Q; specialize (S t T Q); pose proof (Rinv_0_lt_compat _ (exp_pos (phi t)));
    unfold Rdiv in *; nra.
Qed.

(* the order of equal terms *)
Proof.
  intros a d f g h phi; intros; limit G (fun t => g t / exp (phi t)); limit L h.
  apply (approaches_soon _ _ G (soon_positive L ltac:(auto))); auto; intros; f_equal; auto.
Qed.

(* a series's first term *)
Proof. intros f m; intros; rewrite (series_splits _ m m), sum_one; auto; lra. Qed.

(* a series splits *)
Proof. intros; now apply series_splits. Qed.

(* a series shifts *)
Proof.
  intros f j J m M [l T]; rewrite (series_is T); symmetry; apply series_is.
  apply (tends_as _ _ 0 (tends_shifted j J T)); auto; intros.
  rewrite (sum_shifts f j) by wholes; f_equal; ring.
Qed.

(* a series scales *)
Proof.
  intros c f m M [l T]; rewrite (series_is T); apply series_is.
  apply (tends_as _ _ 0 (tends_scaled c T)); auto using sum_scales.
Qed.

(* series add *)
Proof.
  intros f g m M [a F] [b G]; rewrite (series_is F), (series_is G); apply series_is.
  eapply (tends_as _ _ 0); [exact (tends_plus F G)|ring|intros; now apply sum_plus].
Qed.

(* a series telescopes *)
Proof.
  intros c f m M L; enough (T : tends (sum (fun k => f (k + 1) - f k) m) (c - f m)).
  - split; [exact (series_is T)|eexists; exact T].
  - apply approaches_tends, (tends_shifted 1 (whole_IZR 1)) in L.
    apply (tends_as _ _ m (tends_plus L (tends_constant (- f m)))); auto.
    intros; apply (sum_telescopes f); auto; lra.
Qed.

(* a series keeps <= *)
Proof. intros; now apply series_order. Qed.

(* a series keeps >= *)
Proof. intros; apply Rle_ge, series_order; auto using Rge_le. Qed.

(* a series keeps = *)
Proof. intros; apply series_pointwise; auto with real. Qed.

(* totals combine in a series *)
Proof.
  intros c f g m M; intros; assert (S : summable f m /\ summable g m) by auto.
  destruct S as [[a F] [b G]].
  enough (T : tends (sum (fun k => f k + c * g k) m) (a + c * b)).
  - split; [eexists; exact T|].
    rewrite <- (series_is F), <- (series_is G) in T; exact (series_is T).
  - apply (tends_as _ _ 0 (tends_plus F (tends_scaled c G))); auto.
    intros; rewrite <- sum_scales, <- sum_plus; auto.
Qed.

(* a total keeps <= in a series *)
Proof.
  intros f m M; intros; pose proof (zeros_tend m M) as Z; rewrite <- (series_is Z).
  apply series_order; auto; eexists; exact Z.
Qed.

(* a total keeps >= in a series *)
Proof.
  intros f m M; intros; pose proof (zeros_tend m M) as Z; rewrite <- (series_is Z).
  apply Rle_ge, series_order; auto using Rge_le; eexists; exact Z.
Qed.

(* a total keeps = in a series *)
Proof.
  intros f m M; intros; rewrite <- (series_is (zeros_tend m M)).
  apply series_pointwise; auto with real.
Qed.

(* a series converges from any index *)
Proof. intros f j J m M [l T]; eexists; exact (series_from m J M T). Qed.

(* equal terms converge *)
Proof.
  intros f g m M; intros; assert (S : summable g m) by auto; destruct S as [l G].
  exists l; now apply (series_equal f g).
Qed.

(* the comparison test *)
Proof.
  intros f g m M; intros; assert (S : summable g m) by auto; destruct S as [l G].
  assert (D : forall k, whole k -> m <= k -> Rabs (f k) <= g k) by auto with real.
  apply (dominated f g m l); auto; intros n N L; apply (tends_order _ _ _ _ n (tends_constant _) G).
  intros; apply sums_rise; auto; [lra|]; intros k K A; apply Rle_trans with (1 := Rabs_pos (f k));
    auto.
Qed.

(* Bertrand's test *)
Proof.
  intros c f m M q Q limit; assert (T : tends (fun x => f x * x * ln x ^ q) c).
  { apply (approaches_tends (fun x => f (floor x) * floor x * ln (floor x) ^ q)) in limit.
    intros r R; destruct (limit r R) as [N B]; exists N; intros n W L; rewrite <- W; auto. }
  destruct (T 1 Rlt_0_1) as [N B]; pose proof (floor_bounds (Rmax N 3)).
  pose proof (Rmax_l N 3); pose proof (Rmax_r N 3); set (j := floor (Rmax N 3) + 1) in *.
  assert (J : whole j) by (apply whole_plus; auto using whole_floor, whole_IZR).
  enough (S : summable f j) by (destruct S as [l S]; eexists; exact (series_from m J M S)).
  pose proof (Rabs_pos c); set (w := (Rabs c + 1) / (q - 1)).
  assert (W : 0 <= w) by (apply ratio; lra); pose (F := fun k => - w * ln (k - 1) ^ (1 - q)).
  assert (L : forall x, 2 <= x -> ln x > 0)
    by (intros; apply (ln_meets Above); simpl; rewrite ?exp_0; lra).
  apply (dominated f (fun k => F (k + 1) - F k) j (- F j) J).
  - intros k K A; unfold F; replace (k + 1 - 1) with k by ring; specialize (B k K ltac:(lra)).
    pose proof (log_series_step q k ltac:(lra) ltac:(lra));
      pose proof (power_positive _ q (L k ltac:(lra))).
    enough (Rabs (f k) <= w * ((q - 1) / (k * ln k ^ q))) by nra.
    replace (w * _) with ((Rabs c + 1) / (k * ln k ^ q)) by (unfold w; field; lra).
    apply under_quotient; [nra|]; unfold Rabs; repeat destruct (Rcase_abs _); lra.
  - intros n; intros; rewrite (sum_telescopes F) by (auto; lra); unfold F.
    pose proof (power_positive _ (1 - q) (L (n + 1 - 1) ltac:(lra))); nra.
Qed.

(* the bound n^d + 1 on a sum of binomials *)
(* the bound (n + 1)^d on a sum of binomials *)
Proof. intros; apply binomials_by_power; auto; lra. Qed.

(* Chernoff's bound on a binomial tail *)
Proof.
  intros i I j J n N x y; intros;
    change (sum (weight x y n) i j <= (x * n / j) ^ j * (y * n / (n - j)) ^ (n - j)).
  assert (X : 0 < x) by nra; destruct (Req_dec y 0) as [->|].
  { rewrite (sum_equal _ (fun _ => 0)), sum_zero; auto.
    - apply Rmult_le_pos; apply Rge_le, power_unsigned, Rle_ge, ratio; nra.
    - intros; unfold weight; rewrite power_of_zero; lra. }
  set (a := x * n / j); set (b := y * n / (n - j)).
  assert (A : a * j = x * n) by (unfold a; field; lra).
  assert (B : b * (n - j) = y * n) by (unfold b; field; lra).
  assert (0 < a /\ 0 < b) as [] by (split; apply Rdiv_lt_0_compat; nra).
  assert (b <= a) by (apply (Rmult_le_reg_r (j * (n - j))); nra).
  assert (S : 0 < b / a <= 1) by (assert (b / a * a = b) by (field; lra); nra).
  apply (Rmult_le_reg_l ((b / a) ^ j)); [now apply power_positive|].
  eapply Rle_trans; [apply binomial_tail; auto; lra|];
    rewrite <- Rmult_assoc, <- power_scales by lra.
  replace (b / a * x + y) with b by (unfold a, b; field; lra);
    replace (b / a * a) with b by (field; lra).
  rewrite !power_of_positive, <- exp_plus by lra; right; f_equal; ring.
Qed.

(* Hoeffding's bound on a binomial tail *)
Proof.
  intros i I j J n N x y; intros; change (sum (fun k => _) i j) with (sum (weight x y n) i j).
  assert (0 < x + y) by nra; assert (0 < n) by nra; set (p := x / (x + y)); set (d := p - j / n).
  assert (P : p * (x + y) = x) by (unfold p; field; lra); assert (j / n * n = j) by (field; lra).
  assert (D : 0 <= d) by (apply (Rmult_le_reg_r (n * (x + y))); unfold d; nra).
  pose proof (exp_pos (- 4 * d)); pose proof (exp_keeps AtMost (- 4 * d) 0) as S;
    rewrite exp_0 in S.
  apply (Rmult_le_reg_l (exp (- 4 * d) ^ j)); [now apply power_positive|].
  eapply Rle_trans; [apply binomial_tail; auto; simpl in S; lra|].
  assert (Q : 0 <= p <= 1) by nra; assert (W : 0 < 1 - p + p * exp (- 4 * d)) by (simpl in S; nra).
  replace (exp (- 4 * d) * x + y) with ((x + y) * (1 - p + p * exp (- 4 * d)))
    by (unfold p; field; lra).
  rewrite power_scales, power_of_exp, power_2, (power_of_positive _ n W) by lra.
  rewrite <- Rmult_assoc, (Rmult_comm (exp _)), Rmult_assoc, <- exp_plus.
  apply Rmult_le_compat_l; [now apply Rlt_le, power_positive|]; apply (exp_keeps AtMost); simpl.
  replace j with (n * (p - d)) at 1 by (unfold d; field; lra);
    pose proof (hoeffding p (- 4 * d) Q); nra.
Qed.

(* factorial(n) >= e*(n/e)^n *)
Proof.
  intros n N P; pose proof (factorial_positive n N); pose proof (ln_factorial n N ltac:(lra)).
  rewrite by_logarithms, <- exp_plus, <- (exp_ln (factorial n)) by lra; apply (exp_keeps AtLeast);
    simpl; lra.
Qed.

(* factorial(n) <= e*sqrt(n)*(n/e)^n *)
Proof.
  intros n N P; pose proof (factorial_positive n N); pose proof (ln_factorial n N ltac:(lra)).
  rewrite by_logarithms, sqrt_is_power, power_of_positive, <- !exp_plus, <- (exp_ln (factorial n))
    by lra.
  apply (exp_keeps AtMost); simpl; lra.
Qed.

(* a sum alternates *)
Proof. intros c f g m M n N H; now apply (alternates c f g). Qed.

(* the Cauchy-Schwarz inequality for sums *)
Proof.
  intros f g h m M n N H; rewrite power_2; change (fun k => f k) with f.
  change (fun k => g k) with g; change (fun k => h k) with h.
  enough (0 <= sum f m n /\ 0 <= sum g m n /\ sum h m n * sum h m n <= sum f m n * sum g m n) by lra.
  revert H; lengthen m n; intros A; [rewrite !sum_empty; auto; lra|].
  destruct IH as (? & ? & ?); [intros; apply A; auto; lra|].
  destruct (A (n + 1)) as (? & ? & S); wholes; try lra; rewrite power_2 in S.
  rewrite !sum_next by auto; repeat split; try apply two_squares; lra.
Qed.

(* factors regroup *)
Proof.
  intros f g m M n N; lengthen m n; [rewrite !product_empty|rewrite !product_next, IH]; auto; lra.
Qed.

(* factors that are equal *)
Proof.
  intros c m M n N; lengthen m n; intros L.
  - assert (n + 1 <= m) by auto using whole_gap; replace (n - m + 1) with 0 by lra.
    now rewrite product_empty, power_0.
  - rewrite product_next, IH, Rmult_comm, <- power_next by (wholes; lra); f_equal; ring.
Qed.

(* a product's last factor *)
Proof.
  intros f m M n N L; pose proof (product_next f m (n - 1)) as E.
  replace (n - 1 + 1) with n in E by lra; apply E; wholes.
Qed.

(* a product with no factor *)
Proof. intros; now apply product_empty. Qed.

(* a product by logarithms *)
Proof.
  intros f m M n N; lengthen m n; intros P; [now rewrite product_empty, sum_empty, exp_0|].
  rewrite product_next, sum_next, exp_plus, IH, exp_ln; auto; intros; apply P; wholes; lra.
Qed.

(* a product grows with its factors *)
Proof.
  intros f g m M n N; lengthen m n; intros P; [rewrite !product_empty; auto; lra|].
  destruct IH; [intros; apply P; auto; lra|]; destruct (P (n + 1)); wholes; try lra.
  rewrite !product_next by auto; nra.
Qed.

(* a product telescopes *)
Proof.
  intros f g m M n N; lengthen m n; intros L G E.
  - assert (n + 1 <= m) by auto using whole_gap; replace (n + 1) with m by lra.
    rewrite product_empty by auto; now field.
  - rewrite product_next, IH by (intros; try apply E; auto; lra).
    rewrite <- (E (n + 1)) by (wholes; lra); now field.
Qed.

(* a power of e *)
Proof. intros; rewrite power_of_exp; f_equal; ring. Qed.

(* two factorials *)
Proof.
  intros m M n N Z L; pose proof (factorial_positive m M Z); pattern n.
  apply (upwards _ m); auto; [replace (m - m) with 0 by ring; rewrite !power_0; lra|].
  intros k K A _ [low high]; replace (k + 1 - m) with (k - m + 1) by ring.
  rewrite factorial_next, !power_next by (wholes; lra).
  pose proof (factorial_positive k K ltac:(lra)).
  assert (k ^ (k - m) <= (k + 1) ^ (k - m)).
  { destruct A as [A| ->]; [left; apply power_rises; lra|].
    replace (k - k) with 0 by ring; rewrite !power_0; lra. }
  assert (factorial k <= factorial m * (k + 1) ^ (k - m)) by nra; split; nra.
Qed.

(* a limit along the integers *)
Proof.
  intros c f H; apply approaches_tends in H; apply approaches_is; intros r R.
  destruct (H r R) as [N B]; pose proof (Rle_abs N); pose proof (Rabs_pos N).
  exists (1 / (Rabs N + 1)); split; [apply Rdiv_lt_0_compat; lra|]; intros t [T U].
  apply B; [apply whole_floor|]; pose proof (floor_bounds (1 / t)).
  apply Rinv_lt_contravar in U; [|nra].
  replace (/ (1 / (Rabs N + 1))) with (Rabs N + 1) in U by (field; lra); lra.
Qed.

(* the size of a product *)
Proof. intros; apply Rabs_mult. Qed.

(* the size of a quotient *)
Proof. intros; unfold Rdiv; rewrite Rabs_mult, Rabs_inv; reflexivity. Qed.

(* Series. *)

(* g(n) tends to l as the integer n grows. *)
Definition tends (g : R -> R) (l : R) : Prop :=
  forall r, r > 0 -> exists N, forall n, whole n -> N < n -> l - r < g n < l + r.

Definition summable (f : R -> R) (m : R) : Prop := exists l, tends (sum f m) l.

Lemma tends_order g h a b N :
  tends g a -> tends h b -> (forall n, whole n -> N < n -> g n <= h n) -> a <= b.
Proof.
  intros G H L; apply Rnot_lt_le; intros C.
  destruct (G ((a - b) / 2)) as [A P], (H ((a - b) / 2)) as [B Q]; try lra.
  set (x := Rmax N (Rmax A B) + 1); pose proof (floor_bounds x).
  destruct (proj1 (Rmax_Rlt N (Rmax A B) (floor x))) as [X Y]; [unfold x in *; lra|].
  apply Rmax_Rlt in Y as [Y Z]; pose proof (whole_floor x) as W.
  specialize (L _ W X); specialize (P _ W Y); specialize (Q _ W Z); lra.
Qed.

Lemma tends_once g a b : tends g a -> tends g b -> a = b.
Proof. intros; apply Rle_antisym; apply (tends_order g g _ _ 0); auto with real. Qed.

(* The sum of f(k) over the integers k from m on, which is 0 if it does not converge. *)
Definition series (f : R -> R) (m : R) : R := proj1_sig (the_one _ (tends_once (sum f m))).

Lemma series_is {f m l} : tends (sum f m) l -> series f m = l.
Proof. apply (proj2_sig (the_one _ (tends_once (sum f m)))). Qed.

Lemma series_diverges f m : ~ summable f m -> series f m = 0.
Proof. apply (proj2_sig (the_one _ (tends_once (sum f m)))). Qed.

Lemma tends_as {g a} h b N :
  tends g a -> a = b -> (forall n, whole n -> N < n -> h n = g n) -> tends h b.
Proof.
  intros G <- E r P; destruct (G r P) as [A H]; exists (Rmax N A); intros n W L.
  apply Rmax_Rlt in L as []; rewrite E; auto.
Qed.

Lemma tends_constant c : tends (fun _ => c) c.
Proof. intros r P; exists 0; intros; lra. Qed.

Lemma zeros_tend m : whole m -> tends (sum (fun _ => 0) m) 0.
Proof. intros; apply (tends_as _ _ 0 (tends_constant 0)); auto using sum_zero. Qed.

Lemma tends_plus {g h a b} : tends g a -> tends h b -> tends (fun n => g n + h n) (a + b).
Proof.
  intros G H r R; destruct (G (r / 2)) as [A P], (H (r / 2)) as [B Q]; try lra.
  exists (Rmax A B); intros n W L; apply Rmax_Rlt in L as [X Y].
  specialize (P n W X); specialize (Q n W Y); lra.
Qed.

Lemma tends_scaled c {g a} : tends g a -> tends (fun n => c * g n) (c * a).
Proof.
  intros G r R; pose proof (continuous_times (continuous_constant c a)
    (continuous_variable a)) as C.
  destruct (proj1 (continuous_is _ _) C r R) as [d [D H]], (G d D) as [N P]; exists N; auto.
Qed.

Lemma tends_shifted j {g a} : whole j -> tends g a -> tends (fun n => g (n + j)) a.
Proof. intros J G r R; destruct (G r R) as [N P]; exists (N - j); intros; apply P; wholes; lra. Qed.

Lemma approaches_tends g c : approaches (fun t => g (1 / t)) c -> tends g c.
Proof.
  rewrite approaches_is; intros H r R; destruct (H r R) as [d [D P]]; exists (1 / d); intros n _ L.
  pose proof (Rinv_0_lt_compat d D); replace n with (1 / (1 / n)) by (field; lra); apply P.
  assert (d * (1 / d) = 1 /\ n * (1 / n) = 1) as [] by (split; field; lra).
  assert (0 < 1 / n) by (apply Rdiv_lt_0_compat; lra); assert (1 < d * n) by nra; nra.
Qed.

Lemma series_from {f j l} m : whole j -> whole m -> tends (sum f j) l ->
  tends (sum f m) (l + sum f m (j - 1) - sum f j (m - 1)).
Proof.
  intros J M T; pose proof (tends_plus T (tends_constant (sum f m (j - 1) - sum f j (m - 1)))) as U.
  apply (tends_as _ _ (Rmax j m) U); [ring|]; intros n N L; apply Rmax_Rlt in L as [].
  destruct (Rle_dec j m).
  - rewrite (sum_splits f j (m - 1) n), (sum_empty f m (j - 1)) by (wholes; lra).
    replace (m - 1 + 1) with m by ring; ring.
  - rewrite (sum_splits f m (j - 1) n), (sum_empty f j (m - 1)) by (wholes; lra).
    replace (j - 1 + 1) with j by ring; ring.
Qed.

Lemma series_splits f m j : whole m -> whole j -> summable f m -> m <= j + 1 ->
  series f m = sum f m j + series f (j + 1).
Proof.
  intros M J [l T] L; rewrite (series_is T), (series_is (series_from (j + 1) M ltac:(wholes) T)).
  replace (j + 1 - 1) with j by ring; rewrite (sum_empty f (j + 1)); wholes; lra.
Qed.

Lemma series_linear c {f g m a b} : whole m -> tends (sum f m) a -> tends (sum g m) b ->
  forall h, (forall k, whole k -> m <= k -> h k = f k + c * g k) -> tends (sum h m) (a + c * b).
Proof.
  intros M F G h E; apply (tends_as _ _ 0 (tends_plus F (tends_scaled c G))); auto; intros.
  rewrite <- sum_scales, <- sum_plus by auto; apply sum_equal; auto.
Qed.

Lemma series_equal f g m l : whole m -> (forall k, whole k -> k >= m -> f k = g k) ->
  tends (sum g m) l -> tends (sum f m) l.
Proof. intros M E G; apply (tends_as _ _ 0 G); auto; intros; apply sum_equal; auto with real. Qed.

Lemma series_pointwise f g m : (forall k, whole k -> m <= k -> f k = g k) ->
  series f m = series g m.
Proof.
  intros E; assert (S : forall n, sum f m n = sum g m n) by auto using sum_pointwise.
  destruct (classic (summable g m)) as [[l G]|N].
  - rewrite (series_is G); apply series_is, (tends_as _ _ 0 G); auto.
  - rewrite !series_diverges; auto; intros [l F]; apply N; exists l; apply (tends_as _ _ 0 F); auto.
Qed.

Lemma series_order f g m : whole m -> summable f m -> summable g m ->
  (forall k, whole k -> k >= m -> f k <= g k) -> series f m <= series g m.
Proof.
  intros M [a F] [b G] L; rewrite (series_is F), (series_is G); apply (tends_order _ _ _ _ m F G).
  intros; apply (sum_keeps AtMost); simpl; auto with real; easy.
Qed.

Lemma sums_rise f m j n : whole m -> whole j -> whole n -> m <= j <= n ->
  (forall k, whole k -> m <= k -> 0 <= f k) -> sum f m j <= sum f m n.
Proof.
  intros M J N L P; pattern n; apply (upwards _ j); auto; try lra; intros k; intros.
  rewrite sum_next by (auto; lra); specialize (P (k + 1) ltac:(wholes)); lra.
Qed.

Lemma bounded_summable f m B : whole m -> (forall k, whole k -> m <= k -> 0 <= f k) ->
  (forall n, whole n -> m <= n -> sum f m n <= B) -> summable f m.
Proof.
  intros M P L; set (E := fun x => exists n, whole n /\ m <= n /\ x = sum f m n).
  destruct (completeness E) as [l [U S]].
  - exists B; intros x (n & ? & ? & ->); auto.
  - exists (sum f m m), m; auto with real.
  - exists l; intros r R; destruct (classic (exists x, E x /\ l - r < x)) as [[x [X Y]]|N].
    + destruct X as (j & J & ? & ->); exists j; intros n N ?.
      pose proof (sums_rise f m j n M J N ltac:(lra) P).
      enough (sum f m n <= l) by lra; apply U; exists n; repeat split; auto; lra.
    + enough (l <= l - r) by lra; apply S; intros x X; apply Rnot_lt_le; eauto.
Qed.

Lemma dominated f g m B : whole m -> (forall k, whole k -> m <= k -> Rabs (f k) <= g k) ->
  (forall n, whole n -> m <= n -> sum g m n <= B) -> summable f m.
Proof.
  intros M D L; assert (A : forall k, whole k -> m <= k -> - g k <= f k <= g k).
  { intros k K H; specialize (D k K H); unfold Rabs in D; destruct (Rcase_abs _); lra. }
  assert (S : forall c, 0 <= c <= 0.5 -> summable (fun k => 0.5 * g k + c * f k) m).
  { intros c C; apply (bounded_summable _ m B M); [intros k K H; specialize (A k K H); nra|].
    intros n N H; apply Rle_trans with (2 := L n N H), (sum_keeps AtMost); simpl; auto; [easy|].
    intros k K I _; specialize (A k K I); nra. }
  destruct (S 0.5) as [a F], (S 0) as [b G]; try lra; eexists.
  pose proof (series_linear (-1) M F G (fun k => 0.5 * f k) ltac:(intros; cbv beta; lra)) as H.
  apply (series_linear 1 M H H); intros; lra.
Qed.

Lemma log_series_step q k : q > 1 -> 3 <= k ->
  (q - 1) / (k * ln k ^ q) <= ln (k - 1) ^ (1 - q) - ln k ^ (1 - q).
Proof.
  intros Q K; assert (L : forall x, 2 <= x -> ln x > 0).
  { intros; apply (ln_meets Above); simpl; rewrite ?exp_0; lra. }
  pose proof (power_positive _ q (L k ltac:(lra))); set (c := (q - 1) / (k * ln k ^ q)).
  enough (- ln (k - 1) ^ (1 - q) - c * (k - 1) <= - ln k ^ (1 - q) - c * k) by lra.
  apply (grows (fun x => - ln x ^ (1 - q) - c * x)); intros x X; specialize (L x ltac:(lra)).
  pose proof (power_positive _ q L); exists ((q - 1) / (x * ln x ^ q) - c); split.
  - pose proof (slope_ln (slope_variable x) ltac:(cbv beta; lra)) as S.
    apply (slope_power (1 - q) (- q)) in S; [|ring|now left].
    eapply slope_equal.
    + exact (slope_minus (slope_opp S) (slope_times (slope_constant c x) (slope_variable x))).
    + cbv beta; rewrite (power_opposite _ (- q) q), power_inverse by ring; field; lra.
  - enough (c <= (q - 1) / (x * ln x ^ q)) by lra.
    apply Rmult_le_compat_l, Rinv_le_contravar, Rmult_le_compat; try nra.
    assert (ln x <= ln k) by (apply (ln_meets AtMost); simpl; rewrite ?exp_ln; lra).
    apply (power_order AtMost (ln x) (ln k) q); simpl; lra.
Qed.

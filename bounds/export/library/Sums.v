(* Finite sums and products, and induction over the integers. *)

Ltac wholes := auto using whole_plus, whole_minus, whole_IZR, whole_INR.

Lemma upwards (P : R -> Prop) m n : whole m -> whole n -> m <= n -> P m ->
  (forall k, whole k -> m <= k -> k < n -> P k -> P (k + 1)) -> P n.
Proof.
  intros M N L B S; destruct (whole_natural (n - m)) as [j J]; [wholes|lra|].
  replace n with (m + INR j) by lra; assert (I : m + INR j <= n) by lra; clear J.
  induction j; [simpl; now rewrite Rplus_0_r|].
  rewrite S_INR, <- Rplus_assoc in *; pose proof (pos_INR j).
  apply S; [wholes|lra..|apply IHj; lra].
Qed.

Lemma whole_by_steps f : whole (f 0) -> (forall k, whole k -> whole (f (k + 1) - f k)) ->
  forall n, whole n -> whole (f n).
Proof.
  intros Z S n N; assert (D : forall a b, whole a -> whole b -> a <= b -> whole (f b - f a)).
  { intros a b A B L; pattern b; apply (upwards _ a); auto.
    - apply (@whole_as _ 0); [ring|wholes].
    - intros k K _ _ IH; apply (@whole_as _ (f (k + 1) - f k + (f k - f a)));
        [ring|auto using whole_plus]. }
  destruct (Rle_dec 0 n).
  - apply (@whole_as _ (f n - f 0 + f 0)); [ring|auto using whole_plus, whole_IZR].
  - apply (@whole_as _ (f 0 - (f 0 - f n))); [ring|apply whole_minus, D; wholes; lra].
Qed.

Lemma sum_is f m n : whole m -> whole n -> sum f m n = terms f m (Z.to_nat (Int_part (n - m + 1))).
Proof. intros M N; unfold sum, ceil; now rewrite N, (whole_opp M), Ropp_involutive. Qed.

Lemma sum_empty f m n : whole m -> whole n -> n < m -> sum f m n = 0.
Proof.
  intros M N L; rewrite sum_is by auto; integers; apply lt_IZR in L.
  rewrite <- minus_IZR, <- plus_IZR, Int_part_IZR; now replace (Z.to_nat _) with O by lia.
Qed.

Lemma sum_next f m n : whole m -> whole n -> m <= n + 1 -> sum f m (n + 1) = sum f m n + f (n + 1).
Proof.
  intros M N L; rewrite !sum_is by wholes.
  destruct (whole_natural (n - m + 1)) as [j J]; [wholes|lra|].
  replace (n + 1 - m + 1) with (INR (S j)) by (rewrite S_INR; lra).
  rewrite J, !Int_part_INR, !Nat2Z.id; simpl; do 2 f_equal; lra.
Qed.

(* Induction on the upper limit of a sum. *)
Lemma lengthening (P : R -> Prop) m : whole m -> (forall n, whole n -> n < m -> P n) ->
  (forall n, whole n -> m <= n + 1 -> P n -> P (n + 1)) -> forall n, whole n -> P n.
Proof.
  intros M B S n N; destruct (Rlt_le_dec n m); auto.
  apply (upwards P (m - 1)); wholes; [lra|apply B; wholes; lra|intros; apply S; auto; lra].
Qed.

Ltac lengthen m n :=
  match goal with N : whole n |- _ => revert n N end;
  refine (lengthening _ m _ _ _); [wholes|intros n ? ?|intros n ? ? IH].

Lemma sum_one f m : whole m -> sum f m m = f m.
Proof.
  intros M; pose proof (sum_next f m (m - 1)) as E; replace (m - 1 + 1) with m in E by lra.
  rewrite E, sum_empty; wholes; lra.
Qed.

Lemma sum_splits f m j n : whole m -> whole j -> whole n -> m <= j + 1 -> j <= n ->
  sum f m n = sum f m j + sum f (j + 1) n.
Proof.
  intros M J N A B; pattern n; apply (upwards _ j); auto.
  - rewrite (sum_empty f (j + 1)); wholes; lra.
  - intros; rewrite !sum_next; wholes; lra.
Qed.

Lemma sum_first f m n : whole m -> whole n -> m <= n -> sum f m n = f m + sum f (m + 1) n.
Proof. intros; rewrite (sum_splits f m m n), sum_one; auto; lra. Qed.

Lemma sum_plus f g m n : whole m -> whole n ->
  sum (fun k => f k + g k) m n = sum f m n + sum g m n.
Proof. intros; lengthen m n; [rewrite !sum_empty|rewrite !sum_next]; auto; lra. Qed.

Lemma sum_keeps op f g m n : whole m -> whole n -> op <> Unequal -> m <= n \/ compares op 0 0 ->
  (forall k, whole k -> m <= k -> k <= n -> compares op (f k) (g k)) ->
  compares op (sum f m n) (sum g m n).
Proof.
  intros M N O F H; destruct (Rlt_le_dec n m); [rewrite !sum_empty; auto; destruct F; auto; lra|].
  pattern n; apply (upwards _ m); auto; [rewrite !sum_one; auto with real|].
  intros k K A B IH; rewrite !sum_next by (auto; lra); apply whole_gap in B; auto.
  specialize (H (k + 1) ltac:(wholes) ltac:(lra) B); destruct op; simpl in *; try lra; now case O.
Qed.

Lemma sum_equal f g m n : whole m -> whole n ->
  (forall k, whole k -> m <= k -> k <= n -> f k = g k) -> sum f m n = sum g m n.
Proof. intros; apply (sum_keeps Equal); simpl; auto; discriminate. Qed.

Lemma sum_pointwise f g m n :
  (forall k, whole k -> m <= k -> k <= n -> f k = g k) -> sum f m n = sum g m n.
Proof.
  intros H; pose proof (floor_bounds n); pose proof (floor_bounds (- m)).
  assert (E : forall h, sum h m n = sum h (ceil m) (floor n)).
  { intros; now rewrite (sum_is h (ceil m)) by auto using whole_ceil, whole_floor. }
  rewrite !E; apply sum_equal; auto using whole_ceil, whole_floor.
  unfold ceil; intros; apply H; auto; lra.
Qed.

Lemma sum_zero m n : whole m -> whole n -> sum (fun _ => 0) m n = 0.
Proof. intros; lengthen m n; [rewrite !sum_empty|rewrite !sum_next]; auto; lra. Qed.

Lemma whole_sum f m n : (forall k, whole k -> whole (f k)) -> whole (sum f m n).
Proof. intros F; unfold sum; induction (Z.to_nat _); simpl; pose proof (whole_ceil m); wholes. Qed.

Lemma whole_factorial n : whole (factorial n).
Proof. unfold factorial; destruct (Req_EM_T _ _); [destruct (Rle_dec _ _)|]; wholes. Qed.

Lemma whole_binomial n k : whole (binomial n k).
Proof. unfold binomial; repeat destruct Req_EM_T; repeat destruct Rle_dec; wholes. Qed.

Lemma sum_scales c f m n : whole m -> whole n -> sum (fun k => c * f k) m n = c * sum f m n.
Proof. intros; lengthen m n; [rewrite !sum_empty|rewrite !sum_next, IH]; auto; lra. Qed.

Lemma sum_shifts f j m n : whole j -> whole m -> whole n ->
  sum f m n = sum (fun k => f (k + j)) (m - j) (n - j).
Proof.
  intros; lengthen m n; [rewrite !sum_empty; wholes; lra|].
  replace (n + 1 - j) with (n - j + 1) by ring; rewrite !sum_next, IH by (wholes; lra).
  do 2 f_equal; ring.
Qed.

Lemma sum_telescopes g f m n : whole m -> whole n -> (forall k, f k = g (k + 1) - g k) ->
  m <= n + 1 -> sum f m n = g (n + 1) - g m.
Proof.
  intros M N F; lengthen m n; intros L.
  - assert (E : n + 1 = m) by (apply Rle_antisym; auto using whole_gap).
    rewrite sum_empty, <- E; auto; lra.
  - rewrite sum_next, IH, F; auto; lra.
Qed.

(* No sum of terms that are not negative exceeds the one over all that are not 0. *)
Lemma sum_part f i j m n : whole i -> whole j -> whole m -> whole n -> m <= n ->
  (forall k, 0 <= f k) -> (forall k, whole k -> k < m \/ n < k -> f k = 0) ->
    sum f i j <= sum f m n.
Proof.
  intros I J M N L P Z.
  assert (U : forall a b, 0 <= sum f a b).
  { intros; unfold sum; induction (Z.to_nat _) as [|c]; simpl; [|specialize (P (ceil a + INR c))];
      lra. }
  destruct (Rlt_le_dec j i); [rewrite sum_empty; auto|].
  pose proof (whole_min I M) as A; pose proof (whole_max J N) as B.
  pose proof (Rmin_l i m); pose proof (Rmin_r i m); pose proof (Rmax_l j n);
    pose proof (Rmax_r j n).
  set (a := Rmin i m) in *; set (b := Rmax j n) in *.
  assert (S : forall u v, whole u -> whole v -> a <= u <= v -> v <= b ->
              sum f a b = sum f a (u - 1) + sum f u v + sum f (v + 1) b).
  { intros; rewrite (sum_splits f a v b), (sum_splits f a (u - 1) v) by (wholes; lra).
    now replace (u - 1 + 1) with u by ring. }
  pose proof (S m n M N ltac:(lra) ltac:(lra)) as E; specialize (S i j I J ltac:(lra) ltac:(lra)).
  rewrite (sum_equal f (fun _ => 0) a (m - 1)), (sum_equal f (fun _ => 0) (n + 1) b),
    !sum_zero in E;
    wholes; try (intros; apply Z; auto; lra).
  pose proof (U a (i - 1)); pose proof (U (j + 1) b); lra.
Qed.

Lemma alternates c f g m n : whole m -> whole n ->
  (forall k, whole k -> k >= m ->
    f k = c * (- (1)) ^ k * g k /\ 0 <= g (k + 1) /\ g (k + 1) <= g k) ->
  Rmin 0 (f m) <= sum f m n <= Rmax 0 (f m).
Proof.
  intros M N H; pose proof (Rmin_l 0 (f m)); pose proof (Rmax_l 0 (f m)).
  destruct (Rlt_le_dec n m); [rewrite sum_empty; auto|].
  assert (A : forall j, whole j -> 0 <= j -> m <= n - j ->
              exists r, 0 <= r <= g (n - j) /\ sum f (n - j) n = c * (- (1)) ^ (n - j) * r).
  { intros j J P; pattern j; apply (upwards _ 0); wholes; [rewrite Rminus_0_r|intros k K ? _ IH];
      intros L.
    - exists (g n); rewrite sum_one by auto; destruct (H n); auto; lra.
    - destruct IH as [s [B E]]; [lra|]; set (i := n - (k + 1)) in *;
        assert (I : whole i) by (unfold i; wholes).
      replace (n - k) with (i + 1) in * by (unfold i; ring); destruct (H i) as [F G]; auto; [lra|].
      exists (g i - s); rewrite sum_first, E, F, power_next; auto; unfold i in *; lra. }
  destruct (A (n - m)) as [s [B E]]; wholes; try lra; replace (n - (n - m)) with m in * by ring.
  destruct (H m) as [-> _]; auto; [lra|]; rewrite E; set (w := c * _).
  unfold Rmin, Rmax; destruct (Rle_dec 0 w), (Rle_dec 0 (w * g m)); nra.
Qed.

Lemma product_is f m n :
  whole m -> whole n -> product f m n = factors f m (Z.to_nat (Int_part (n - m + 1))).
Proof. intros M N; unfold product, ceil; now rewrite N, (whole_opp M), Ropp_involutive. Qed.

Lemma product_empty f m n : whole m -> whole n -> n < m -> product f m n = 1.
Proof.
  intros M N L; rewrite product_is by auto; integers; apply lt_IZR in L.
  rewrite <- minus_IZR, <- plus_IZR, Int_part_IZR; now replace (Z.to_nat _) with O by lia.
Qed.

Lemma product_next f m n :
  whole m -> whole n -> m <= n + 1 -> product f m (n + 1) = product f m n * f (n + 1).
Proof.
  intros M N L; rewrite !product_is by wholes.
  destruct (whole_natural (n - m + 1)) as [j J]; [wholes|lra|].
  replace (n + 1 - m + 1) with (INR (S j)) by (rewrite S_INR; lra).
  rewrite J, !Int_part_INR, !Nat2Z.id; simpl; do 2 f_equal; lra.
Qed.

(* The inequality of Cauchy and Schwarz for two terms. *)
Lemma two_squares a b c u v w : 0 <= a -> 0 <= b -> 0 <= u -> 0 <= v ->
  c * c <= a * b -> w * w <= u * v -> (c + w) * (c + w) <= (a + u) * (b + v).
Proof.
  intros; enough (2 * c * w <= a * v + u * b) by lra; apply Rsqr_incr_0_var; [unfold Rsqr|nra].
  assert (c * c * (w * w) <= a * b * (u * v)) by (apply Rmult_le_compat; nra).
  pose proof (Rle_0_sqr (a * v - u * b)); unfold Rsqr in *; lra.
Qed.

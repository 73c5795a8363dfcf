(* Derivatives, continuity, and limits as t falls to 0. *)

Definition slope (f : R -> R) (x l : R) : Prop := derivable_pt_lim f x l.

Definition continuous (f : R -> R) (x : R) : Prop := continuity_pt f x.

Definition differentiable (f : R -> R) (x : R) : Prop := exists l, slope f x l.

Definition approaches (f : R -> R) (c : R) : Prop := limit1_in f (fun t => 0 < t) c 0.

Definition diff (f : R -> R) (x : R) : R := proj1_sig (the_one _ (uniqueness_limite f x)).

Lemma derivative {f x l} : slope f x l -> differentiable f x /\ diff f x = l.
Proof.
  intros H; split; [now exists l|now apply (proj2_sig (the_one _ (uniqueness_limite f x)))].
Qed.

Lemma slope_is f x l : differentiable f x -> diff f x = l -> slope f x l.
Proof. intros [k S] <-; now rewrite (proj2 (derivative S)). Qed.

Lemma slope_continuous {f x l} : slope f x l -> continuous f x.
Proof. intros H; apply derivable_continuous_pt; now exists l. Qed.

Lemma slope_equal f x l k : slope f x l -> l = k -> slope f x k.
Proof. now intros H <-. Qed.

Lemma slope_near f g x l r :
  r > 0 -> (forall y, x - r < y < x + r -> f y = g y) -> slope g x l -> slope f x l.
Proof.
  intros P E; apply (derivable_pt_lim_locally_ext g f x (x - r) (x + r)); [lra|].
  symmetry; auto.
Qed.

Lemma slope_variable x : slope (fun y => y) x 1.
Proof. apply derivable_pt_lim_id. Qed.

Lemma slope_constant c x : slope (fun _ => c) x 0.
Proof. apply derivable_pt_lim_const. Qed.

Lemma slope_opp {f x a} : slope f x a -> slope (fun y => - f y) x (- a).
Proof. apply derivable_pt_lim_opp. Qed.

Lemma slope_plus {f g x a b} : slope f x a -> slope g x b -> slope (fun y => f y + g y) x (a + b).
Proof. apply derivable_pt_lim_plus. Qed.

Lemma slope_minus {f g x a b} : slope f x a -> slope g x b -> slope (fun y => f y - g y) x (a - b).
Proof. apply derivable_pt_lim_minus. Qed.

Lemma slope_times {f g x a b} :
  slope f x a -> slope g x b -> slope (fun y => f y * g y) x (a * g x + f x * b).
Proof. apply derivable_pt_lim_mult. Qed.

Lemma slope_over {f g x a b} : slope f x a -> slope g x b -> g x <> 0 ->
  slope (fun y => f y / g y) x ((a - f x / g x * b) / g x).
Proof.
  intros; eapply slope_equal; [apply derivable_pt_lim_div; eauto|unfold Rsqr; now field].
Qed.

Lemma slope_inside g f x a b : slope f x a -> slope g (f x) b -> slope (fun y => g (f y)) x (b * a).
Proof. apply derivable_pt_lim_comp. Qed.

Lemma slope_exp {f x a} : slope f x a -> slope (fun y => exp (f y)) x (exp (f x) * a).
Proof. intros; apply slope_inside, derivable_pt_lim_exp; auto. Qed.

Lemma slope_ln {f x a} : slope f x a -> f x > 0 -> slope (fun y => ln (f y)) x (a / (f x * 1)).
Proof.
  intros; eapply slope_equal; [apply (slope_inside ln), derivable_pt_lim_ln; eauto|field; lra].
Qed.

Lemma slope_log2 {f x a} :
  slope f x a -> f x > 0 -> slope (fun y => log2 (f y)) x (a / (f x * ln 2)).
Proof.
  intros F P; pose proof ln_lt_2.
  eapply slope_equal; [apply (slope_over (slope_ln F P) (slope_constant (ln 2) x))|field]; lra.
Qed.

Lemma slope_sqrt {f x a} :
  slope f x a -> f x > 0 -> slope (fun y => sqrt (f y)) x (1 / 2 * a / sqrt (f x)).
Proof.
  intros F P; pose proof (sqrt_lt_R0 _ P).
  eapply slope_equal; [apply (slope_inside sqrt), derivable_pt_lim_sqrt; eauto|field; lra].
Qed.

Lemma slope_sin {f x a} : slope f x a -> slope (fun y => sin (f y)) x (cos (f x) * a).
Proof. intros; apply slope_inside, derivable_pt_lim_sin; auto. Qed.

Lemma slope_cos {f x a} : slope f x a -> slope (fun y => cos (f y)) x (- (sin (f x) * a)).
Proof.
  intros; eapply slope_equal; [apply (slope_inside cos), derivable_pt_lim_cos; eauto|ring].
Qed.

Lemma continuous_is f x : continuous f x <->
  forall r, r > 0 -> exists d, d > 0 /\ forall y, x - d < y < x + d -> f x - r < f y < f x + r.
Proof.
  split; intros C r P; destruct (C r P) as [d [D H]]; exists d; split; auto; simpl in *.
  - intros y Y; destruct (Req_dec x y) as [->|N]; [lra|].
    enough (A : Rabs (f y - f x) < r) by (apply Rabs_def2 in A; lra).
    apply H; repeat split; auto; apply Rabs_def1; lra.
  - intros y [_ Y]; apply Rabs_def2 in Y; specialize (H y); apply Rabs_def1; lra.
Qed.

Lemma slope_raised {f g x a b} : slope f x a -> slope g x b -> f x > 0 ->
  slope (fun y => f y ^ g y) x (f x ^ g x * (b * ln (f x) + g x * a / f x)).
Proof.
  intros F G P; destruct (proj1 (continuous_is _ _) (slope_continuous F) _ P) as [d [D N]].
  apply (slope_near _ (fun y => exp (g y * ln (f y))) _ _ d D).
  - intros y Y; apply power_of_positive; specialize (N y Y); lra.
  - eapply slope_equal; [exact (slope_exp (slope_times G (slope_ln F P)))|].
    rewrite power_of_positive by auto; field; lra.
Qed.

Lemma slope_power_0 f x : slope (fun y => f y ^ 0) x 0.
Proof. apply (slope_near _ (fun _ => 1) _ _ 1); auto using power_0, slope_constant with real. Qed.

Lemma slope_power {f x a} k j : slope f x a -> k = j + 1 ->
  f x > 0 \/ whole j /\ (f x <> 0 \/ 0 <= j) -> slope (fun y => f y ^ k) x (k * f x ^ j * a).
Proof.
  intros F -> H; apply (slope_inside (fun y => y ^ (j + 1))); auto; set (u := f x) in *.
  destruct (Rtotal_order u 0) as [N|[Z|P]].
  - destruct H as [|[W _]]; [lra|].
    apply (slope_near _ (fun y => y * (alternating j * exp (j * ln (- y)))) _ _ (- u)); [lra|..].
    + intros; rewrite power_next, power_of_negative; auto; lra.
    + eapply slope_equal.
      * pose proof (slope_ln (slope_opp (slope_variable u)) (Ropp_0_gt_lt_contravar u N)) as L.
        pose proof (slope_exp (slope_times (slope_constant j u) L)) as E.
        exact (slope_times (slope_variable u) (slope_times (slope_constant (alternating j) u) E)).
      * cbv beta; rewrite power_of_negative by auto; field; lra.
  - destruct H as [|[W [|J]]]; try lra; destruct (whole_natural j W J) as [n ->].
    rewrite <- S_INR, power_natural; apply (slope_near _ (fun y => pow y (S n)) _ _ 1); [lra|..].
    + intros; apply power_natural.
    + apply derivable_pt_lim_pow.
  - eapply slope_equal; [apply (slope_raised (slope_variable u) (slope_constant _ u) P)|].
    rewrite !power_of_positive, Rmult_plus_distr_r, Rmult_1_l, exp_plus, exp_ln by auto; field; lra.
Qed.

Lemma continuous_variable x : continuous (fun y => y) x.
Proof. exact (slope_continuous (slope_variable x)). Qed.

Lemma continuous_constant c x : continuous (fun _ => c) x.
Proof. exact (slope_continuous (slope_constant c x)). Qed.

Lemma continuous_inside g {f x} : continuous f x -> continuous g (f x) ->
  continuous (fun y => g (f y)) x.
Proof. apply continuity_pt_comp. Qed.

Lemma continuous_opp {f x} : continuous f x -> continuous (fun y => - f y) x.
Proof. apply continuity_pt_opp. Qed.

Lemma continuous_plus {f g x} :
  continuous f x -> continuous g x -> continuous (fun y => f y + g y) x.
Proof. apply continuity_pt_plus. Qed.

Lemma continuous_minus {f g x} :
  continuous f x -> continuous g x -> continuous (fun y => f y - g y) x.
Proof. apply continuity_pt_minus. Qed.

Lemma continuous_times {f g x} :
  continuous f x -> continuous g x -> continuous (fun y => f y * g y) x.
Proof. apply continuity_pt_mult. Qed.

Lemma continuous_over {f g x} :
  continuous f x -> continuous g x -> g x <> 0 -> continuous (fun y => f y / g y) x.
Proof. apply continuity_pt_div. Qed.

Lemma continuous_exp {f x} : continuous f x -> continuous (fun y => exp (f y)) x.
Proof.
  intros F; exact (continuous_inside exp F (slope_continuous (derivable_pt_lim_exp _))).
Qed.

Lemma continuous_ln {f x} : continuous f x -> f x > 0 -> continuous (fun y => ln (f y)) x.
Proof.
  intros F P; exact (continuous_inside ln F (slope_continuous (derivable_pt_lim_ln _ P))).
Qed.

Lemma continuous_log2 {f x} : continuous f x -> f x > 0 -> continuous (fun y => log2 (f y)) x.
Proof.
  intros F P; apply (continuous_inside log2 F).
  exact (slope_continuous (slope_log2 (slope_variable _) P)).
Qed.

Lemma continuous_sin {f x} : continuous f x -> continuous (fun y => sin (f y)) x.
Proof. intros F; exact (continuous_inside sin F (continuity_sin _)). Qed.

Lemma continuous_cos {f x} : continuous f x -> continuous (fun y => cos (f y)) x.
Proof. intros F; exact (continuous_inside cos F (continuity_cos _)). Qed.

Lemma continuous_abs {f x} : continuous f x -> continuous (fun y => Rabs (f y)) x.
Proof. intros F; exact (continuous_inside Rabs F (Rcontinuity_abs _)). Qed.

Lemma continuous_near f g x r :
  r > 0 -> (forall y, x - r < y < x + r -> f y = g y) -> continuous g x -> continuous f x.
Proof.
  intros P E; apply (continuity_pt_locally_ext g f r); auto.
  intros y Y; apply Rabs_def2 in Y; symmetry; apply E; lra.
Qed.

Lemma min_by_abs a b : Rmin a b = (a + b - Rabs (a - b)) * / 2.
Proof. unfold Rmin, Rabs; destruct Rle_dec, Rcase_abs; lra. Qed.

Lemma continuous_min {f g x} :
  continuous f x -> continuous g x -> continuous (fun y => Rmin (f y) (g y)) x.
Proof.
  intros F G; eapply (continuous_near _ _ _ 1); [lra|intros; apply min_by_abs|].
  apply continuous_times, continuous_constant.
  exact (continuous_minus (continuous_plus F G) (continuous_abs (continuous_minus F G))).
Qed.

Lemma continuous_max {f g x} :
  continuous f x -> continuous g x -> continuous (fun y => Rmax (f y) (g y)) x.
Proof.
  intros F G; pose proof (continuous_minus (continuous_plus F G) (continuous_min F G)) as C.
  revert C; apply (continuous_near _ _ _ 1); [lra|].
  intros; unfold Rmax, Rmin; destruct Rle_dec; lra.
Qed.

Lemma continuous_raised {f g x} :
  continuous f x -> continuous g x -> f x > 0 -> continuous (fun y => f y ^ g y) x.
Proof.
  intros F G P; destruct (proj1 (continuous_is _ _) F _ P) as [d [D N]].
  apply (continuous_near _ (fun y => exp (g y * ln (f y))) _ d D).
  - intros y Y; apply power_of_positive; specialize (N y Y); lra.
  - exact (continuous_exp (continuous_times G (continuous_ln F P))).
Qed.

Lemma continuous_power {f x} k :
  continuous f x -> f x <> 0 \/ 0 <= k -> continuous (fun y => f y ^ k) x.
Proof.
  intros F H; apply (continuous_inside (fun y => y ^ k) F); set (u := f x) in *.
  pose proof (continuous_variable u) as V; pose proof (fun c => continuous_constant c u) as C.
  destruct (Rtotal_order u 0) as [N|[Z|P]]; [| |exact (continuous_raised V (C k) P)].
  - apply (continuous_near _ (fun y => alternating k * (- y) ^ k) _ (- u)); [lra|..].
    + intros; rewrite power_of_negative, power_of_positive; lra.
    + apply (continuous_times (C _)), (continuous_raised (continuous_opp V) (C k)); lra.
  - destruct H as [|[K| <-]]; [lra| |exact (slope_continuous (slope_power_0 _ _))].
    rewrite Z; apply continuous_is; intros r P; pose proof (power_positive r (/ k) P).
    assert (E : (r ^ / k) ^ k = r) by (rewrite (power_of_power r _ _ 1), power_1; try field; lra).
    exists (r ^ / k); split; auto; intros y Y; rewrite power_of_zero by lra.
    pose proof (power_rises y (r ^ / k) k); pose proof (power_rises (- y) (r ^ / k) k).
    pose proof (power_size y k); pose proof (power_unsigned y k); lra.
Qed.

Lemma continuous_sqrt {f x} : continuous f x -> continuous (fun y => sqrt (f y)) x.
Proof.
  intros F; eapply (continuous_near _ _ _ 1); [lra|intros; apply sqrt_is_power|].
  apply (continuous_power _ F); lra.
Qed.

Definition between (a b x : R) : Prop := a < x < b \/ b < x < a.

Lemma mean_value f a b : a <> b -> continuous f a -> continuous f b ->
  (forall x, between a b x -> differentiable f x) ->
  exists x, between a b x /\ f b - f a = diff f x * (b - a).
Proof.
  assert (M : forall a b, a < b -> continuous f a -> continuous f b ->
    (forall x, a < x < b -> differentiable f x) ->
    exists x, a < x < b /\ f b - f a = diff f x * (b - a)).
  { clear; intros a b L A B D.
    assert (S : forall x, a < x < b -> slope f x (diff f x)).
    { intros x X; destruct (D x X) as [l H]; now rewrite (proj2 (derivative H)). }
    destruct (MVT f id a b (fun x X => exist _ _ (S x X)) (fun x _ => derivable_pt_id x) L)
      as [x [X E]].
    - intros x [[X| <-] [Y| ->]]; auto; exact (slope_continuous (S x (conj X Y))).
    - intros; apply continuous_variable.
    - exists x; split; auto; rewrite derive_pt_id in E; unfold id in E; simpl in E; lra. }
  unfold between; intros N A B D; destruct (Rdichotomy _ _ N) as [L|L].
  all: destruct (M _ _ L) as [x X]; auto; exists x; lra.
Qed.

Lemma grows f a b :
  (forall x, a <= x <= b \/ b <= x <= a -> exists l, slope f x l /\ 0 <= l * (b - a)) -> f a <= f b.
Proof.
  intros H; destruct (Req_dec a b) as [->|N]; [lra|].
  destruct (mean_value f a b N) as [x [X E]]; unfold between in *.
  - destruct (H a) as [l [S _]]; [lra|exact (slope_continuous S)].
  - destruct (H b) as [l [S _]]; [lra|exact (slope_continuous S)].
  - intros x X; destruct (H x) as [l [S _]]; [lra|now exists l].
  - destruct (H x) as [l [S P]]; [lra|]; rewrite (proj2 (derivative S)) in E; lra.
Qed.

Lemma scaled_grows c f g a b : a <= b -> (forall x, a <= x <= b -> slope f x (g x)) ->
  (forall x, a <= x <= b -> c * g x >= 0) -> c * f a <= c * f b.
Proof.
  intros L S P; apply (grows (fun x => c * f x)); intros x X; specialize (P x ltac:(lra)).
  eexists; split; [exact (slope_times (slope_constant c x) (S x ltac:(lra)))|cbv beta; nra].
Qed.

Lemma area c f g a b : a < b -> (forall x, a <= x <= b -> slope f x (g x)) ->
  exists x, a <= x <= b /\ c * (f b - f a) = c * g x * (b - a).
Proof.
  intros L S; destruct (mean_value f a b) as [x [X E]]; unfold between in *;
    try (eapply slope_continuous, S); try lra.
  - intros x X; exists (g x); apply S; lra.
  - exists x; rewrite E, (proj2 (derivative (S x ltac:(lra)))); lra.
Qed.

Ltac differentiate :=
  lazymatch goal with
  | |- slope (fun y => y) _ _ => apply slope_variable
  | |- slope (fun _ => ?c) _ _ => apply slope_constant
  | |- slope (fun y => - _) _ _ => eapply slope_opp; differentiate
  | |- slope (fun y => _ + _) _ _ => eapply slope_plus; differentiate
  | |- slope (fun y => _ - _) _ _ => eapply slope_minus; differentiate
  | |- slope (fun y => _ * _) _ _ => eapply slope_times; differentiate
  | |- slope (fun y => _ / _) _ _ => eapply slope_over; [differentiate..|nra]
  | |- slope (fun y => exp _) _ _ => eapply slope_exp; differentiate
  | |- slope (fun y => ln _) _ _ => eapply slope_ln; [differentiate|nra]
  | |- slope exp _ _ => apply derivable_pt_lim_exp
  | |- slope ln _ _ => apply derivable_pt_lim_ln; lra
  | |- slope (Rmult _) _ _ => apply (slope_times (slope_constant _ _) (slope_variable _))
  | |- slope (Rplus _) _ _ => apply (slope_plus (slope_constant _ _) (slope_variable _))
  | |- slope (Rminus _) _ _ => apply (slope_minus (slope_constant _ _) (slope_variable _))
  | |- slope Ropp _ _ => apply (slope_opp (slope_variable _))
  | |- _ => idtac
  end.

(* Adds the fact f(a) <= f(b), and leaves it to show that the slope d has the sign of b - a. *)
Ltac growing f d a b :=
  let G := fresh "G" in let x := fresh "x" in
  assert (G : f a <= f b);
  [ apply (grows f); intros x ?; exists (d x); split;
    [eapply slope_equal; [differentiate|cbv beta; field; nra]|cbv beta]
  | cbv beta in G ].

Definition eventually (P : R -> Prop) : Prop := exists d, d > 0 /\ forall t, 0 < t < d -> P t.

Lemma eventually_both {P Q} (S : R -> Prop) : eventually P -> eventually Q ->
  (forall t, 0 < t -> P t -> Q t -> S t) -> eventually S.
Proof.
  intros [d [D A]] [r [R B]] H; exists (Rmin d r); split; [now apply Rmin_pos|].
  pose proof (Rmin_l d r); pose proof (Rmin_r d r); intros; apply H; [|apply A|apply B]; lra.
Qed.

Lemma eventually_small d : d > 0 -> eventually (fun t => t < d).
Proof. now exists d. Qed.

Lemma eventually_large b : eventually (fun t => b < 1 / t).
Proof.
  pose proof (Rabs_pos b); pose proof (Rle_abs b).
  exists (/ (Rabs b + 1)); split; [apply Rinv_0_lt_compat; lra|]; intros t [P T].
  apply Rinv_lt_contravar in T; [rewrite Rinv_inv in T; lra|nra].
Qed.

Lemma approaches_is f c :
  approaches f c <-> forall r, r > 0 -> eventually (fun t => c - r < f t < c + r).
Proof.
  split; intros C r P; destruct (C r P) as [d [D H]]; exists d; split; auto; simpl in *.
  - intros t T; enough (A : Rabs (f t - c) < r) by (apply Rabs_def2 in A; lra).
    apply H; split; [|apply Rabs_def1]; lra.
  - intros t [? T]; apply Rabs_def2 in T; specialize (H t); apply Rabs_def1; lra.
Qed.

Lemma approaches_inside f g a :
  approaches g a -> continuous f a -> approaches (fun t => f (g t)) (f a).
Proof.
  rewrite !approaches_is, continuous_is; intros G F r P; destruct (F r P) as [d [D H]].
  apply (eventually_both _ (G d D) (G d D)); auto.
Qed.

(* f rises towards b on the range D, which the path comes from the far end of. s is 1 or -1. *)
Lemma climbs op s (D : R -> Prop) path f b c m :
  op = Above \/ op = AtLeast -> s = 1 \/ s = -1 -> D m -> (forall x, D x -> s * x < s * b) ->
  (forall x y, D x -> between x b y -> D y) ->
  eventually (fun t => D (path t) /\ s * path t < s * m) ->
  approaches (fun t => f (path t)) c -> continuous f b ->
  (forall x, D x -> differentiable f x /\ compares op (s * diff f x) 0) -> compares op (f b) c.
Proof.
  intros O S M Before Inside Far Limit B Slope.
  assert (C : forall x, D x -> continuous f x).
  { intros x X; destruct (Slope x X) as [[l L] _]; exact (slope_continuous L). }
  assert (Rise : forall x y, D x -> continuous f y -> s * x < s * y <= s * b ->
                 compares op (f y) (f x)).
  { intros x y X Y L; assert (I : forall z, between x y z -> D z).
    { intros z Z; apply (Inside x); auto; unfold between in *; destruct S; subst; lra. }
    destruct (mean_value f x y) as [z [Z E]]; auto; [nra|intros; now apply Slope, I|].
    destruct (Slope z (I z Z)) as [_ P]; destruct O, S; subst; simpl in *; nra. }
  assert (c <= f m).
  { apply Rnot_lt_le; intros L; rewrite approaches_is in Limit.
    destruct (eventually_both (fun _ => False) Far (Limit (c - f m) ltac:(lra))) as [d [P N]].
    - intros t _ [X Y] Z; specialize (Rise _ m X (C m M)); specialize (Before m M).
      destruct O; subst; simpl in *; lra.
    - apply (N (d / 2)); lra. }
  specialize (Rise m b M B); specialize (Before m M); destruct O; subst; simpl in *; lra.
Qed.

(* Applies the last lemma. It leaves the goal that the path starts beyond m. *)
Ltac climbing s D path m :=
  lazymatch goal with
  | H : context [differentiable] |- ?order (?f ?b) ?c =>
      change (fun y => f y) with f in *;
      let op := lazymatch order with Rgt => Above | Rge => AtLeast end in
      apply (climbs op s D path f b c m); auto; unfold between; try (intros; lra);
      [|intros x ?; destruct (H x); try lra; split; auto; simpl; lra]
  end.

Lemma ln_tangent a : a > 0 -> ln a <= a - 1.
Proof. intros P; pose proof (exp_tangent (ln a)) as H; rewrite exp_ln in H; lra. Qed.

Lemma ln_is_slow q d : d > 0 -> exists K, forall u, 1 <= u -> q * ln u <= d * u + K.
Proof.
  intros D; pose proof (Rabs_pos q); pose proof (Rle_abs q); set (w := Rabs q + 1).
  assert (P : 0 < d / w) by (apply Rdiv_lt_0_compat; unfold w; lra).
  assert (E : d = d / w * w) by (field; unfold w; lra).
  exists (- w * ln (d / w)); intros u U.
  pose proof (ln_tangent (d / w * u)) as T; rewrite ln_mult in T by lra.
  assert (0 <= ln u) by (apply Rge_le, (ln_meets AtLeast); simpl; rewrite ?exp_0; lra).
  assert (ln (d / w) + ln u <= d / w * u - 1) by nra; rewrite E at 1; unfold w in *; nra.
Qed.

(* In terms of u = -ln(t), which grows without bound. *)
Lemma vanishes g q :
  (forall M, exists U, forall t, 0 < t -> U < - ln t -> g t + q * ln (- ln t) < M) ->
  approaches (fun t => exp (g t) * ln t ^ q) 0.
Proof.
  intros H; apply approaches_is; intros r P; destruct (H (ln r)) as [U L].
  apply (eventually_both _ (eventually_small _ (exp_pos (- U))) (eventually_small 1 Rlt_0_1)).
  intros t T A B; apply ln_increasing in A, B; auto; rewrite ln_exp in A; rewrite ln_1 in B.
  specialize (L t T ltac:(lra)); apply exp_increasing in L.
  rewrite exp_plus, exp_ln, exp_of_ln in L by lra.
  pose proof (power_size _ q B); pose proof (exp_pos (g t)); nra.
Qed.

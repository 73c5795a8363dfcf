(* The algebra of limits as t falls to 0. *)

Lemma eventually_if {P} (S : R -> Prop) : eventually P -> (forall t, 0 < t -> P t -> S t) ->
  eventually S.
Proof. intros H; intros; apply (eventually_both _ H H); auto. Qed.

Lemma approaches_constant c : approaches (fun _ => c) c.
Proof. apply approaches_is; intros r P; exists r; split; intros; lra. Qed.

Lemma approaches_plus {f g a b} :
  approaches f a -> approaches g b -> approaches (fun t => f t + g t) (a + b).
Proof. apply limit_plus. Qed.

Lemma approaches_times {f g a b} :
  approaches f a -> approaches g b -> approaches (fun t => f t * g t) (a * b).
Proof. apply limit_mul. Qed.

Lemma approaches_soon {g b P} f a : approaches g b -> eventually P -> b = a ->
  (forall t, 0 < t -> P t -> f t = g t) -> approaches f a.
Proof.
  rewrite !approaches_is; intros G E <- H r Q; apply (eventually_both _ (G r Q) E).
  intros; rewrite H; auto.
Qed.

Lemma approaches_as {g b} f a :
  approaches g b -> b = a -> (forall t, 0 < t -> f t = g t) -> approaches f a.
Proof. intros G; intros; apply (approaches_soon f a G (eventually_small 1 Rlt_0_1)); auto. Qed.

Lemma soon_positive {h d} : approaches h d -> d > 0 -> eventually (fun t => h t > 0).
Proof. rewrite approaches_is; intros H D; apply (eventually_if _ (H d D)); intros; lra. Qed.

Lemma exp_vanishes f : approaches (fun t => exp (f t)) 0 <->
  forall M, eventually (fun t => f t < M).
Proof.
  rewrite approaches_is; split; intros H r.
  - apply (eventually_if _ (H _ (exp_pos r))); intros; apply exp_lt_inv; lra.
  - intros P; apply (eventually_if _ (H (ln r))); intros t _ L; apply exp_increasing in L.
    rewrite exp_ln in L by auto; pose proof (exp_pos (f t)); lra.
Qed.

Lemma unbounded {f} : approaches (fun t => exp (- f t)) 0 ->
  forall M, eventually (fun t => M < f t).
Proof.
  intros H M; apply (eventually_if _ (proj1 (exp_vanishes (fun t => - f t)) H (- M))); intros; lra.
Qed.

(* Closes an identity in quotients of exponentials. *)
Ltac exponents :=
  intros; cbv beta; unfold Rminus; rewrite ?exp_plus, ?exp_Ropp, ?exp_0;
  field; repeat split; try apply Rgt_not_eq, exp_pos; try lra.

(* Names the hypothesis that a term approaches something. *)
Ltac limit H f := eassert (H : approaches f _) by eassumption.

(** Probability on finitely many outcomes: expectation, the union bound and independent draws. *)

From Coq Require Import Reals Lra List Classical ClassicalDedekindReals.
Import ListNotations.
Open Scope R_scope.

(** A random value is a list of outcomes, each with its weight. *)
Definition random (A : Type) : Type := list (R * A).

(** The weighted sum of f over the outcomes. *)
Fixpoint expect {A} (D : random A) (f : A -> R) : R :=
  match D with
  | [] => 0
  | (weight, a) :: rest => weight * f a + expect rest f
  end.

(** No weight is negative, and they add up to 1. This is any distribution with finite support. *)
Definition distribution {A} (D : random A) : Prop :=
  Forall (fun outcome => 0 <= fst outcome) D /\ expect D (fun _ => 1) = 1.

(** 1 if P holds, and 0 if not. The library's real numbers already assume [sig_not_dec]. *)
Definition indicator (P : Prop) : R := if sig_not_dec P then 1 else 0.

(** The probability of an event. *)
Definition Pr {A} (D : random A) (event : A -> Prop) : R := expect D (fun a => indicator (event a)).

(** The value a, for certain. *)
Definition surely {A} (a : A) : random A := [(1, a)].

(** [a <- D ;; next] draws a from D, and goes on with [next]. The weights multiply. *)
Definition andthen {A B} (D : random A) (next : A -> random B) : random B :=
  flat_map (fun '(p, a) => map (fun '(q, b) => (p * q, b)) (next a)) D.
Notation "a <- D ;; next" := (andthen D (fun a => next))
  (at level 61, D at next level, right associativity).

(** True with probability p. *)
Definition coin (p : R) : random bool := [(p, true); (1 - p, false)].

(** m independent draws from D. *)
Fixpoint draws {A} (m : nat) (D : random A) : random (list A) :=
  match m with
  | O => surely []
  | S m' => a <- D ;; rest <- draws m' D ;; surely (a :: rest)
  end.

(** * Indicators *)

Lemma indicator_cases P : P /\ indicator P = 1 \/ ~ P /\ indicator P = 0.
Proof. unfold indicator. destruct (sig_not_dec P) as [H | H]; [apply NNPP in H |]; auto. Qed.

(** Splits into the cases of each indicator in the goal. *)
Ltac by_cases :=
  repeat match goal with
  | |- context [indicator ?P] => destruct (indicator_cases P) as [[? ->] | [? ->]]
  end.

Lemma indicator_bool (b : bool) : indicator (b = true) = if b then 1 else 0.
Proof. destruct b; by_cases; congruence. Qed.

(** * Expectation is linear and monotone *)

Section Expectation.
  Context {A : Type}.
  Implicit Types (D : random A) (f g : A -> R).

  Lemma expect_ext D f g : (forall a, f a = g a) -> expect D f = expect D g.
  Proof. intros H. induction D as [| [p a] D IH]; simpl; congruence. Qed.

  Lemma expect_add D f g : expect D (fun a => f a + g a) = expect D f + expect D g.
  Proof. induction D as [| [p a] D IH]; simpl; lra. Qed.

  Lemma expect_scale D c f : expect D (fun a => c * f a) = c * expect D f.
  Proof. induction D as [| [p a] D IH]; simpl; [| rewrite IH]; ring. Qed.

  Lemma expect_const D c : distribution D -> expect D (fun _ => c) = c.
  Proof.
    intros [_ Htotal]. rewrite (expect_ext D _ (fun _ => c * 1)) by (intros; ring).
    rewrite expect_scale, Htotal. ring.
  Qed.

  Lemma expect_le D f g : distribution D -> (forall a, f a <= g a) -> expect D f <= expect D g.
  Proof.
    intros [Hweights _] H. induction Hweights as [| [p a] D Hp _ IH]; simpl in *; [lra |].
    specialize (H a). nra.
  Qed.

  Lemma expect_surely (a : A) f : expect (surely a) f = f a.
  Proof. simpl. ring. Qed.

  Lemma expect_app D D' f : expect (D ++ D') f = expect D f + expect D' f.
  Proof. induction D as [| [p a] D IH]; simpl; lra. Qed.

  (** A value that is v on an event and u off it. *)
  Lemma expect_two_values D event u v f : distribution D ->
    (forall a, f a = u + (v - u) * indicator (event a)) -> expect D f = u + (v - u) * Pr D event.
  Proof. intros HD H. now rewrite (expect_ext D _ _ H), expect_add, expect_scale, expect_const. Qed.
End Expectation.

Lemma expect_andthen {A B} (D : random A) (next : A -> random B) f :
  expect (andthen D next) f = expect D (fun a => expect (next a) f).
Proof.
  induction D as [| [p a] D IH]; simpl; [reflexivity |]. rewrite expect_app, IH. f_equal.
  induction (next a) as [| [q b] rest IHrest]; simpl; [| rewrite IHrest]; ring.
Qed.

(** * What is built from distributions is one *)

Lemma surely_distribution {A} (a : A) : distribution (surely a).
Proof. split; [repeat apply Forall_cons | ]; simpl; auto; lra. Qed.

Lemma coin_distribution p : 0 <= p <= 1 -> distribution (coin p).
Proof. split; [repeat apply Forall_cons | ]; simpl; auto; lra. Qed.

Lemma andthen_distribution {A B} (D : random A) (next : A -> random B) :
  distribution D -> (forall a, distribution (next a)) -> distribution (andthen D next).
Proof.
  intros [Hweights Htotal] Hnext. split.
  - apply Forall_flat_map. revert Hweights. apply Forall_impl. intros [p a] Hp.
    apply Forall_map. generalize (proj1 (Hnext a)). apply Forall_impl. intros [q b] Hq.
    now apply Rmult_le_pos.
  - rewrite expect_andthen. rewrite <- Htotal at 1. apply expect_ext. intros a. apply Hnext.
Qed.

#[export] Hint Resolve surely_distribution coin_distribution andthen_distribution : core.

Lemma draws_distribution {A} m (D : random A) : distribution D -> distribution (draws m D).
Proof. intros HD. induction m; simpl; auto. Qed.

#[export] Hint Resolve draws_distribution : core.

(** * Events *)

Section Events.
  Context {A : Type} (D : random A) (HD : distribution D).
  Implicit Types (P Q : A -> Prop).

  Lemma Pr_le P Q : (forall a, P a -> Q a) -> Pr D P <= Pr D Q.
  Proof.
    intros H. apply expect_le; [assumption |]. intros a. specialize (H a). by_cases; lra || tauto.
  Qed.

  Lemma Pr_not P : Pr D (fun a => ~ P a) = 1 - Pr D P.
  Proof.
    unfold Pr at 1. rewrite (expect_two_values D P 1 0); [ring | assumption |].
    intros a. by_cases; lra || tauto.
  Qed.

  Lemma Pr_range P : 0 <= Pr D P <= 1.
  Proof.
    split; [rewrite <- (expect_const D 0 HD) | rewrite <- (expect_const D 1 HD)].
    all: apply expect_le; [assumption |]; intros a; by_cases; lra.
  Qed.

  Lemma Pr_never P : (forall a, ~ P a) -> Pr D P = 0.
  Proof.
    intros H. rewrite <- (expect_const D 0 HD). apply expect_ext.
    intros a. specialize (H a). by_cases; tauto.
  Qed.

  Lemma union_of_two P Q Q' : (forall a, P a -> Q a \/ Q' a) -> Pr D P <= Pr D Q + Pr D Q'.
  Proof.
    intros H. unfold Pr. rewrite <- expect_add. apply expect_le; [assumption |].
    intros a. specialize (H a). by_cases; lra || tauto.
  Qed.

  (** The union bound, over those members of a list that are [chosen]. *)
  Lemma union_bound {I} (l : list I) (chosen : I -> Prop) (event : I -> A -> Prop) p :
    0 <= p -> (forall i, chosen i -> Pr D (event i) <= p) ->
    Pr D (fun a => exists i, In i l /\ chosen i /\ event i a) <= INR (length l) * p.
  Proof.
    intros Hp Heach. induction l as [| i l IH].
    - rewrite Pr_never; [simpl; lra | now intros a (i & [] & _)].
    - assert (Pr D (fun a => chosen i /\ event i a) <= p) as Hfirst.
      { destruct (classic (chosen i)) as [Hi | Hi]; [| rewrite Pr_never; tauto].
        apply Rle_trans with (2 := Heach i Hi), Pr_le. tauto. }
      cbn [length]. rewrite S_INR, Rmult_plus_distr_r, Rmult_1_l.
      apply Rle_trans with (2 := Rplus_le_compat _ _ _ _ IH Hfirst), union_of_two.
      intros a (j & [<- | Hj] & H); eauto.
  Qed.

  (** Markov's inequality. *)
  Lemma markov P f : (forall a, 0 <= f a) -> (forall a, P a -> 1 <= f a) -> Pr D P <= expect D f.
  Proof. intros Hf HP. apply expect_le; [assumption |]. intros a. by_cases; auto. Qed.
End Events.

(** * Independence: over independent draws, the mean of a product is the product of the means *)

Lemma independence {A} (D : random A) (f : list A -> R) (factor : A -> R) m :
  f [] = 1 -> (forall a rest, f (a :: rest) = factor a * f rest) ->
  expect (draws m D) f = expect D factor ^ m.
Proof.
  intros Hnil Hcons. induction m as [| m IH]; cbn [draws pow].
  - now rewrite expect_surely.
  - rewrite expect_andthen, Rmult_comm, <- expect_scale. apply expect_ext. intros a.
    rewrite expect_andthen, Rmult_comm, <- IH, <- expect_scale. apply expect_ext. intros rest.
    now rewrite expect_surely.
Qed.

(** Angluin and Laird's model: the noisy oracle, distance, disagreements, and the learners. *)

From Coq Require Import Reals Lra Lia List Bool.
From NoisyPAC Require Import Rules Probability Tails.
Import ListNotations.
Open Scope R_scope.

(** A sample is a list of points with their labels. *)
Notation sample X := (list (X * bool)).

(** The oracle draws a point from D, and flips the target's label with probability eta. *)
Definition oracle {X} (D : random X) (target : rule X) (eta : R) : random (X * bool) :=
  x <- D ;; flip <- coin eta ;; surely (x, xorb (target x) flip).

(** The probability that two rules label a drawn point differently. *)
Definition distance {X} (D : random X) (h g : rule X) : R := Pr D (fun x => h x <> g x).

Definition disagrees {X} (h : rule X) (example : X * bool) : bool :=
  xorb (h (fst example)) (snd example).

(** The number of examples whose label is not the rule's. *)
Definition disagreements {X} (h : rule X) (s : sample X) : nat := count (disagrees h) s.

(** A learner that outputs a rule of H with no disagreement, whenever there is one. *)
Definition consistent {X} (H : list (rule X)) (learn : sample X -> rule X) : Prop :=
  forall s, (exists h, In h H /\ disagreements h s = O) ->
    In (learn s) H /\ disagreements (learn s) s = O.

(** A learner that outputs a rule of H with the fewest disagreements, breaking ties in any way. *)
Definition minimizes_disagreements {X} (H : list (rule X)) (learn : sample X -> rule X) : Prop :=
  forall s, In (learn s) H /\
    forall h, In h H -> (disagreements (learn s) s <= disagreements h s)%nat.

Lemma oracle_distribution {X} (D : random X) target eta :
  distribution D -> 0 <= eta <= 1 -> distribution (oracle D target eta).
Proof. unfold oracle. auto. Qed.

Lemma class_size {X} (H : list (rule X)) h : In h H -> 1 <= INR (length H).
Proof. intros Hin. apply (le_INR 1). destruct H; [easy | simpl; lia]. Qed.

Section Oracle.
  Context {X : Type} (D : random X) (HD : distribution D) (target : rule X).

  Lemma distance_self : distance D target target = 0.
  Proof. now apply Pr_never. Qed.

  (** The mean of anything that depends only on whether h and the target disagree with the label. *)
  Lemma expect_oracle eta h (f : bool -> bool -> R) :
    expect (oracle D target eta) (fun e => f (disagrees h e) (disagrees target e)) =
    (1 - distance D h target) * (eta * f true true + (1 - eta) * f false false)
      + distance D h target * (eta * f false true + (1 - eta) * f true false).
  Proof.
    unfold oracle, distance. rewrite expect_andthen.
    rewrite (expect_two_values D (fun x => h x <> target x)
      (eta * f true true + (1 - eta) * f false false)
      (eta * f false true + (1 - eta) * f true false)); [ring | assumption |].
    intros x. unfold disagrees. simpl.
    destruct (h x), (target x); simpl; by_cases; ring || (exfalso; intuition congruence).
  Qed.

  (** A rule at distance d disagrees with an example with probability eta + d (1 - 2 eta). *)
  Lemma chance_of_disagreement eta h :
    Pr (oracle D target eta) (fun e => disagrees h e = true) =
    eta + distance D h target * (1 - 2 * eta).
  Proof.
    unfold Pr. rewrite (expect_oracle eta h (fun wrong _ => indicator (wrong = true))).
    rewrite !indicator_bool. ring.
  Qed.

  Lemma noiseless_distribution : distribution (oracle D target 0).
  Proof. apply oracle_distribution; [assumption | lra]. Qed.

  Lemma chance_to_survive m h :
    Pr (draws m (oracle D target 0)) (fun s => disagreements h s = O) =
    (1 - distance D h target) ^ m.
  Proof.
    unfold disagreements.
    rewrite none_succeeds, chance_of_disagreement by apply noiseless_distribution. f_equal. ring.
  Qed.

  (** Without noise the target is always consistent, so an event may assume that. *)
  Lemma target_survives m (event implied : sample X -> Prop) :
    (forall s, disagreements target s = O -> event s -> implied s) ->
    Pr (draws m (oracle D target 0)) event <= Pr (draws m (oracle D target 0)) implied.
  Proof.
    intros H. pose proof noiseless_distribution. eapply Rle_trans.
    - apply union_of_two with (Q := implied) (Q' := fun s => disagreements target s <> O); [auto |].
      intros s Hs. destruct (Nat.eq_dec (disagreements target s) O); auto.
    - rewrite Pr_not, chance_to_survive, distance_self, Rminus_0_r, pow1 by auto. lra.
  Qed.
End Oracle.

(** * A problem for the examples: a fair coin, and two rules at distance 1/2 *)

Definition never : rule bool := fun _ => false.

Definition two_rules : list (rule bool) := [(fun x => x); never].

(** It prefers the wrong rule on a tie. *)
Definition fewest (s : sample bool) : rule bool :=
  cheapest (fun h => disagreements h s) (fun x => x) [never].

Lemma fair_coin : distribution (coin (1 / 2)).
Proof. apply coin_distribution. lra. Qed.

Lemma never_is_a_rule : In never two_rules.
Proof. simpl. auto. Qed.

Lemma fewest_minimizes : minimizes_disagreements two_rules fewest.
Proof. split; [apply cheapest_in | apply (cheapest_le (fun h => disagreements h s))]. Qed.

Lemma fewest_consistent : consistent two_rules fewest.
Proof.
  intros s (h & Hh & Hnone). destruct (fewest_minimizes s) as [Hin Hleast].
  specialize (Hleast h Hh). split; [assumption | lia].
Qed.

(** So a learner can fail here: with no examples, this one does. *)
Example failure_is_possible : distance (coin (1 / 2)) (fewest []) never = 1 / 2.
Proof.
  unfold distance, Pr, fewest, never. simpl. by_cases; lra || (exfalso; intuition congruence).
Qed.

(** Rules, and counting in lists. *)

From Coq Require Import List Arith Bool Lia.
Import ListNotations.

(** A rule labels each point of X. A finite class is a list of rules. *)
Definition rule (X : Type) : Type := X -> bool.

(** How many members of a list pass a test. *)
Definition count {A} (test : A -> bool) (l : list A) : nat := length (filter test l).

Lemma count_cons {A} test (a : A) l : count test (a :: l) = Nat.b2n (test a) + count test l.
Proof. unfold count. simpl. now destruct (test a). Qed.

Lemma count_app {A} test (l l' : list A) : count test (l ++ l') = count test l + count test l'.
Proof. unfold count. now rewrite filter_app, app_length. Qed.

Lemma count_map {A B} test (f : A -> B) l : count test (map f l) = count (fun a => test (f a)) l.
Proof. induction l as [| a l IH]; [reflexivity |]. simpl map. now rewrite !count_cons, IH. Qed.

Lemma count_mono {A} (p q : A -> bool) l :
  (forall a, In a l -> p a = true -> q a = true) -> count p l <= count q l.
Proof.
  induction l as [| a l IH]; intros H; [reflexivity |]. rewrite !count_cons.
  apply Nat.add_le_mono; [| apply IH; auto with datatypes].
  specialize (H a (in_eq a l)). destruct (p a); [rewrite H |]; simpl; lia.
Qed.

Lemma count_negb {A} (test : A -> bool) l :
  count test l + count (fun a => negb (test a)) l = length l.
Proof.
  induction l as [| a l IH]; [reflexivity |]. rewrite !count_cons. destruct (test a); simpl; lia.
Qed.

Lemma count_zero {A} (test : A -> bool) l : count test l = 0 <-> forall a, In a l -> test a = false.
Proof.
  rewrite <- Forall_forall. induction l as [| a l IH]; [now split |].
  rewrite count_cons, Forall_cons_iff, <- IH. destruct (test a); simpl; lia.
Qed.

(** The first member of [a :: l] whose cost is least. The examples build their learners from it. *)
Fixpoint cheapest {A} (cost : A -> nat) (a : A) (l : list A) : A :=
  match l with
  | [] => a
  | b :: rest => cheapest cost (if cost b <? cost a then b else a) rest
  end.

Lemma cheapest_in {A} cost (a : A) l : In (cheapest cost a l) (a :: l).
Proof.
  revert a. induction l as [| b l IH]; intros a; simpl; [auto |].
  destruct (cost b <? cost a); [destruct (IH b) | destruct (IH a)]; auto.
Qed.

Lemma cheapest_le {A} cost (a : A) l b : In b (a :: l) -> cost (cheapest cost a l) <= cost b.
Proof.
  revert a b. induction l as [| c l IH]; intros a b Hb; simpl.
  - now destruct Hb as [-> | []].
  - destruct Hb as [<- | [<- | Hb]]; [| | now apply IH; right].
    all: rewrite (IH _ _ (in_eq _ l)); destruct (Nat.ltb_spec (cost c) (cost a)); lia.
Qed.

(* Comparisons, and replacing equals by equals. *)

Inductive comparison := Below | AtMost | Equal | Unequal | AtLeast | Above.

Definition compares (op : comparison) (a b : R) : Prop :=
  match op with
  | Below => a < b | AtMost => a <= b | Equal => a = b
  | Unequal => a <> b | AtLeast => a >= b | Above => a > b
  end.

Definition opposite (op : comparison) : comparison :=
  match op with
  | Below => AtLeast | AtMost => Above | Equal => Unequal
  | Unequal => Equal | AtLeast => Below | Above => AtMost
  end.

Lemma opposite_holds op a b : ~ compares op a b -> compares (opposite op) a b.
Proof. destruct op; simpl; lra. Qed.

Lemma opposite_fails op a b : compares op a b -> ~ compares (opposite op) a b.
Proof. destruct op; simpl; lra. Qed.

Lemma by_cases (A : Prop) {B : Prop} : (A -> B) -> (~ A -> B) -> B.
Proof. destruct (classic A); auto. Qed.

Lemma applied {S T : Type} {f g : S -> T} {a b : S} : f = g -> a = b -> f a = g b.
Proof. congruence. Qed.

Lemma transported {A B : Prop} : A = B -> A -> B.
Proof. intros <-; auto. Qed.

Lemma neither {A B : Prop} : ~ A -> ~ B -> ~ (A \/ B).
Proof. tauto. Qed.

Lemma both_hold {A B : Prop} : ~ ~ A -> ~ ~ B -> ~ ~ (A /\ B).
Proof. tauto. Qed.

Lemma not_the_first {A B : Prop} : A \/ B -> ~ A -> B.
Proof. tauto. Qed.

Lemma not_the_second {A B : Prop} : A \/ B -> ~ B -> A.
Proof. tauto. Qed.

(* Gives a tactic the comparison that the goal ends in. *)
Ltac for_the_order tactic :=
  let rec find claim :=
    lazymatch claim with
    | _ < _ => Below | _ <= _ => AtMost | _ = _ => Equal
    | _ <> _ => Unequal | _ >= _ => AtLeast | _ > _ => Above
    | _ -> ?rest => find rest
    end in
  lazymatch goal with |- ?claim => let op := find claim in tactic op end.

(* The one number with a property, or 0. It is a least upper bound, so no choice is needed. *)
Lemma the_one (P : R -> Prop) : (forall a b, P a -> P b -> a = b) ->
  {d | (forall l, P l -> d = l) /\ (~ (exists l, P l) -> d = 0)}.
Proof.
  intros Once; set (E := fun l => P l \/ ~ (exists l, P l) /\ l = 0).
  assert (U : exists l, E l /\ forall k, E k -> k = l).
  { unfold E; destruct (classic (exists l, P l)) as [[l L]|N].
    - exists l; split; auto; intros k [K|[[] _]]; eauto.
    - exists 0; split; auto; intros k [K|[]]; auto; destruct N; eauto. }
  destruct (completeness E) as [d [B L]].
  - destruct U as [l [_ U]]; exists l; intros k K; right; auto.
  - destruct U as [l []]; eauto.
  - exists d; enough (forall k, E k -> d = k) by (unfold E in *; auto).
    intros k K; destruct U as [l [I U]]; rewrite (U k K).
    apply Rle_antisym; auto; apply L; intros j J; right; auto.
Qed.

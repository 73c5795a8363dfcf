(** Exact learning: a learner asks for labels until one rule is left. *)

From Coq Require Import List Arith Bool Lia.
From NoisyPAC Require Import Rules.
Import ListNotations.

(** The rules of V that agree with the labelling f on all of the points. *)
Definition agreeing {X} (V : list (rule X)) (f : rule X) (points : list X) : list (rule X) :=
  filter (fun h => forallb (fun x => Bool.eqb (h x) (f x)) points) V.

(** While several rules V are live, ask about the points [ask V] and drop the contradicted rules.
    This gives the rules that are left after at most so many rounds, and the labels asked for. *)
Fixpoint interrogate {X} (ask : list (rule X) -> list X) (target : rule X)
    (rounds : nat) (V : list (rule X)) : list (rule X) * nat :=
  match rounds with
  | O => (V, 0)
  | S later =>
      if length V <=? 1 then (V, 0) else
      let (left_over, labels) := interrogate ask target later (agreeing V target (ask V)) in
      (left_over, length (ask V) + labels)
  end.

(** Starting from the class H, the learner ends with the target alone, after so many labels. *)
Definition identifies {X} (ask : list (rule X) -> list X) (H : list (rule X)) (target : rule X)
    (labels : nat) : Prop :=
  interrogate ask target (length H) H = ([target], labels).

Lemma target_agrees {X} (V : list (rule X)) target points :
  In target V -> In target (agreeing V target points).
Proof.
  intros H. apply filter_In. split; [assumption |]. apply forallb_forall. auto using eqb_reflx.
Qed.

Lemma alone {A} (a : A) l : In a l -> length l <= 1 -> l = [a].
Proof. destruct l as [| b [| c l]]; simpl; [easy | now intros [-> | []] | lia]. Qed.

(** If [within k V] promises that k rounds are enough, and a round costs at most [price] labels,
    then the learner needs at most price * k. *)
Lemma rounds_bound_labels {X} ask (target : rule X) (within : nat -> list (rule X) -> Prop) price :
  (forall k V, within k V -> In target V -> 1 < length V ->
     exists k', k = S k' /\ length (ask V) <= price /\ within k' (agreeing V target (ask V))) ->
  forall rounds k V, k <= rounds -> within k V -> In target V ->
  exists labels, interrogate ask target rounds V = ([target], labels) /\ labels <= price * k.
Proof.
  intros Hround. induction rounds as [| later IH]; intros k V Hk HV Htarget; simpl.
  all: destruct (Nat.leb_spec (length V) 1) as [Hone | Hseveral];
    [exists 0; rewrite (alone target V) by assumption; split; [reflexivity | lia] |].
  all: destruct (Hround k V HV Htarget Hseveral) as (k' & -> & Hprice & Hnext).
  - lia.
  - destruct (IH k' _ ltac:(lia) Hnext (target_agrees _ _ _ Htarget)) as (labels & -> & Hlabels).
    eexists. split; [reflexivity | lia].
Qed.

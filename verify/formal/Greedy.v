(** The greedy learner settles a threshold on m points with ceil (log2 (m + 1)) labels. *)

From Coq Require Import List Arith Bool Lia.
From NoisyPAC Require Import Rules Queries.
Import ListNotations.

(** Rule t calls the points 0, ..., t - 1 negative, and the rest positive. *)
Definition threshold (t : nat) : rule nat := fun x => t <=? x.

(** The m + 1 thresholds on the points 0, ..., m - 1. *)
Definition thresholds (m : nat) : list (rule nat) := map threshold (seq 0 (m + 1)).

(** The lighter side of a point's split. Under the uniform prior, weight is a number of rules. *)
Definition evenness (V : list (rule nat)) (x : nat) : nat :=
  min (count (fun h => h x) V) (count (fun h => negb (h x)) V).

(** A greedy choice: none of the m points splits the live rules more evenly. Ties go any way. *)
Definition greedy (m : nat) (choose : list (rule nat) -> nat) : Prop :=
  forall V x, x < m -> evenness V x <= evenness V (choose V).

(** The live rules are always a run of neighbouring thresholds. *)
Definition run (first size : nat) : list (rule nat) := map threshold (seq first size).

(** A point parts a run into two runs. *)
Lemma split_run x size : forall first, let below := min size (S x - first) in
  filter (fun h => h x) (run first size) = run first below /\
  filter (fun h => negb (h x)) (run first size) = run (first + below) (size - below).
Proof.
  induction size as [| size IH]; intros first below; [easy |].
  destruct (IH (S first)) as [Hyes Hno]. unfold run in *. cbn [seq map filter].
  rewrite Hyes, Hno. change (threshold first x) with (first <=? x).
  destruct (Nat.leb_spec first x); cbn [negb].
  - replace below with (S (min size (S x - S first))) by lia. now rewrite <- Nat.add_succ_comm.
  - replace below with 0 by lia. replace (min size (S x - S first)) with 0 by lia.
    now rewrite !Nat.add_0_r, !Nat.sub_0_r.
Qed.

Lemma run_length first size : length (run first size) = size.
Proof. unfold run. now rewrite map_length, seq_length. Qed.

Lemma run_evenness first size x :
  let below := min size (S x - first) in evenness (run first size) x = min below (size - below).
Proof.
  unfold evenness, count. destruct (split_run x size first) as [-> ->]. now rewrite !run_length.
Qed.

Lemma one_label (V : list (rule nat)) target x :
  agreeing V target [x] =
  if target x then filter (fun h => h x) V else filter (fun h => negb (h x)) V.
Proof.
  unfold agreeing. simpl. destruct (target x); apply filter_ext; intros h; now destruct (h x).
Qed.

(** Some point halves a run, so greedy's point leaves at most half of it, rounded up. *)
Lemma greedy_halves m choose target first size :
  greedy m choose -> first + size <= m + 1 -> 1 < size ->
  exists first' size',
    agreeing (run first size) target [choose (run first size)] = run first' size' /\
    first' + size' <= m + 1 /\ 2 * size' <= size + 1.
Proof.
  intros Hgreedy Hrange Hsize.
  assert (exists half, 2 * half <= size <= 2 * half + 1) as [half Hhalf].
  { destruct (Nat.Even_or_Odd size) as [[half ->] | [half ->]]; exists half; lia. }
  specialize (Hgreedy (run first size) (first + half - 1) ltac:(lia)).
  set (x := choose (run first size)) in *. rewrite !run_evenness in Hgreedy.
  rewrite one_label. destruct (split_run x size first) as [Hyes Hno].
  assert (min size (S (first + half - 1) - first) = half) as Hmiddle by (clear Hgreedy; lia).
  rewrite Hmiddle in Hgreedy. clear Hmiddle. set (below := min size (S x - first)) in *.
  assert (below <= size) by apply Nat.le_min_l. clearbody below.
  destruct (target x); do 2 eexists; (split; [eassumption | lia]).
Qed.

(** Every greedy learner finds every threshold on m points with at most ceil
    (log2 (m + 1)) labels, which is [Nat.log2_up (m + 1)]. *)
Theorem greedy_line :
  forall m choose target, greedy m choose -> In target (thresholds m) ->
  exists labels,
    identifies (fun V => [choose V]) (thresholds m) target labels /\
    labels <= Nat.log2_up (m + 1).
Proof.
  intros m choose target Hgreedy Htarget. rewrite <- (Nat.mul_1_l (Nat.log2_up _)).
  apply rounds_bound_labels with (within := fun k V =>
    exists first size, V = run first size /\ first + size <= m + 1 /\ size <= 2 ^ k).
  - intros k V (first & size & -> & Hrange & Hsize) _ Hseveral. rewrite run_length in Hseveral.
    destruct k as [| k]; [simpl in Hsize; lia |]. exists k. repeat split; [easy |].
    destruct (greedy_halves m choose target first size) as (first' & size' & H & ? & ?);
      [easy .. |].
    exists first', size'. simpl in Hsize. repeat split; [exact H | lia ..].
  - change (thresholds m) with (run 0 (m + 1)). rewrite run_length. apply Nat.log2_up_le_lin. lia.
  - exists 0, (m + 1). repeat split; [easy | apply Nat.log2_up_le_pow2; lia].
  - assumption.
Qed.

(** The choice of learners/greedy.py: the first of the most even points. *)
Definition first_best (m : nat) (V : list (rule nat)) : nat :=
  cheapest (fun x => length V - evenness V x) 0 (seq 0 m).

Lemma first_best_is_greedy m : greedy m (first_best m).
Proof.
  intros V x Hx.
  assert (length V - evenness V (first_best m V) <= length V - evenness V x) as H.
  { apply (cheapest_le (fun x => length V - evenness V x)). right. apply in_seq. lia. }
  assert (evenness V x <= length V); [| lia].
  unfold evenness. pose proof (count_negb (fun h : rule nat => h x) V). unfold rule in *. lia.
Qed.

Example greedy_line_example :
  exists labels, identifies (fun V => [first_best 7 V]) (thresholds 7) (threshold 5) labels /\
                 labels <= 3.
Proof. apply (greedy_line 7); [apply first_best_is_greedy | apply in_map, in_seq; lia]. Qed.
